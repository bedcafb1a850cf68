"""`teste_solution`: solutions, and boards that just miss being one."""

from __future__ import annotations

from typing import Any

from pions._conventions.parameters import Role
from pions._conventions.pegs import only_the_first
from pions._exercises.course.enumerated import ExamAnswers
from pions._exercises.plan import Exercise
from pions._heuristics import identifiers
from pions._student.call.cases import ExamKey


class _BoardCheck(ExamAnswers):
    case_roles = ("board", "row targets", "column targets")
    figure = "board"
    # The boards are the same under any rules of Mastermind.
    exam_key = ExamKey("teste_solution", 6, 4, False, False, False)

    def constants(self) -> dict[str, Any]:
        return {"length": 5}

    def conditions(self) -> str:
        return "Des plateaux de 5 lignes et 5 colonnes, comme au bac."

    def scope(self) -> str:
        return (
            "Ces plateaux sont des solutions, et des presque-solutions qui visent chaque ligne et "
            "chaque colonne. C'est un échantillon, et non une preuve."
        )


_ROLES = (
    Role("board", identifiers.BOARD, is_needed=True, size=5),
    Role("row targets", identifiers.ROW_TARGETS, is_needed=True, size=5),
    Role("column targets", identifiers.COLUMN_TARGETS, is_needed=True, size=5),
    Role("length", identifiers.LENGTH),
)

EXERCISE = Exercise(
    "teste_solution",
    "plateau, ciblesLignes, ciblesColonnes",
    _ROLES,
    _BoardCheck,
    only_the_first,
    may_be_done_by=lambda signature: not signature.asks,
)
