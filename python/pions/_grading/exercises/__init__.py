"""The course's exercises, in the course's order."""

from pions._grading.exercises import answers, dialogue, draws, reminder
from pions._grading.exercises.plan import Exercise

COURSE: dict[str, Exercise] = {
    exercise.name: exercise
    for exercise in (
        draws.EXERCISE,
        answers.VICTORY,
        answers.SCORING,
        dialogue.EXERCISE,
        reminder.EXERCISE,
        answers.BOARD_CHECK,
    )
}
