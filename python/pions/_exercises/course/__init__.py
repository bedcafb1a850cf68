"""The course's exercises, in the course's order."""

from pions._exercises.course import boards, dialogue, draws, pairs, reminder
from pions._exercises.plan import Exercise

COURSE: dict[str, Exercise] = {
    exercise.name: exercise
    for exercise in (
        draws.EXERCISE,
        pairs.VICTORY,
        pairs.SCORING,
        dialogue.EXERCISE,
        reminder.EXERCISE,
        boards.EXERCISE,
    )
}
