"""A teacher's own exercise. Its reference is run once, into an answer key, which then judges."""

from pions._exercises.teacher.exercice import Exercice, exercise_of

__all__ = ["Exercice", "exercise_of"]
