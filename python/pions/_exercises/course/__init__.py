"""The course's exercises, in the course's order."""

from dataclasses import replace

from pions._exercises.course import boards, dialogue, draws, pairs, reminder
from pions._exercises.course.models import MODELS
from pions._exercises.plan import Exercise

COURSE: dict[str, Exercise] = {
    exercise.name: replace(exercise, reference=MODELS)
    for exercise in (
        draws.EXERCISE,
        pairs.VICTORY,
        pairs.SCORING,
        dialogue.EXERCISE,
        reminder.EXERCISE,
        boards.EXERCISE,
    )
}
