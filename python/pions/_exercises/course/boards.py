"""`teste_solution`: solutions, and boards that just miss being one."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from pions._conventions.parameters import Role
from pions._conventions.pegs import only_the_first
from pions._conventions.trial import Bench, Trial
from pions._core import mistakes
from pions._core.grading import BEST_WRONG_SUCCESS, boards_of_other_sizes
from pions._exercises.all_outputs import tried_on
from pions._exercises.course.enumerated import ExamAnswers
from pions._exercises.plan import Exercise
from pions._heuristics import identifiers
from pions._model.result import Result, Verdict
from pions._student.call.cases import Case, ExamKey
from pions._student.outcome import Outcome


class _BoardCheck(ExamAnswers):
    case_roles = ("board", "row targets", "column targets")
    figure = "board"
    # The boards are the same under any rules of Mastermind.
    exam_key = ExamKey("teste_solution", 6, 4, False, False, False)

    def constants(self) -> dict[str, Any]:
        return {"length": 5}

    def conditions(self) -> str:
        others = ", puis d'autres tailles" if self.setting.has_any_boards else ""
        return f"Des plateaux de 5 lignes et 5 colonnes, comme au bac{others}."

    def findings(self, trial: Trial) -> Result:
        result = super().findings(trial)
        failures = self._on_other_sizes(trial.bench) if result.is_right else []
        if not failures:
            return result
        board, expected, outcome = failures[0]
        return replace(
            result,
            verdict=Verdict.WRONG,
            cases=result.cases + len(boards_of_other_sizes()),
            failures=len(failures),
            success=BEST_WRONG_SUCCESS,
            mistake=mistakes.ONE_SIZE,
            counterexample=self.counterexample(board, expected, outcome, figure=self.figure),
        )

    def is_right(self, bench: Bench) -> bool:
        return super().is_right(bench) and not self._on_other_sizes(bench)

    def _on_other_sizes(self, bench: Bench) -> list[tuple[tuple[Any, ...], bool, Outcome]]:
        """Lists the boards that it fails, each with the answer due and the outcome."""
        # A function that is told the size cannot be asked about others.
        if not self.setting.has_any_boards or self.convention.gives("length"):
            return []
        boards = boards_of_other_sizes()
        trial = tried_on(self, bench, [Case(board) for board, _ in boards])
        return [
            (board, expected, outcome)
            for (board, expected), outcome in zip(boards, trial)
            if self.answer(outcome) != expected
        ]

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
