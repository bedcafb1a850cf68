"""Judges a student's tests: they must accept the reference, and refuse its faulty versions."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from pions._conventions.trial import Trial
from pions._core import mistakes
from pions._exercises.plan import Plan
from pions._exercises.teacher.answer_key import Tested
from pions._model.result import Parts, Pointer, Result, Verdict
from pions._student.call.cases import TestedVersions
from pions._student.outcome import Outcome
from pions._text.french import count

_REFUSES = "Cette assertion échoue sur une fonction juste. Que doit vraiment donner cet appel ?"


class TestsPlan(Plan):
    may_be_repaired = False

    def __init__(self, tested: Tested, *rest: Any) -> None:
        super().__init__(*rest)
        self.tested = tested
        self.sources = tested.sources or (f"{tested.name} = None",)

    @property
    def size(self) -> int:
        return len(self.sources)

    def cases(self, start: int, stop: int) -> TestedVersions:
        return TestedVersions(self.tested.name, self.sources[start:stop])

    def passes(self, case: int, outcome: Outcome) -> bool:
        return outcome.has_value == (case == 0)

    def failures(self, trial: Trial) -> int:
        return len(self.failing(trial))

    def unreadable(self, trial: Trial) -> int:
        return 0

    def resembles(self, trial: Trial) -> bool:
        return trial[0].has_value and not all(outcome.has_value for outcome in trial)

    def judge(self, trial: Trial) -> Result:
        if self.tested.sources:
            return super().judge(trial)
        return self.held(
            f"Vos tests seront essayés à la correction, sur une fonction {self.tested.name} juste "
            "et sur plusieurs fausses. D'ici là, essayez-les sur la vôtre."
        )

    def findings(self, trial: Trial) -> Result:
        name, on_the_reference = self.tested.name, trial[0]
        result = Result(self.exercise.name, Verdict.RIGHT)
        if not on_the_reference.has_value:
            return self._refusing(result, on_the_reference)
        faulty = self.size - 1
        caught = len(trial) - 1 - self.failures(trial)
        message = (
            f"Vos tests acceptent une fonction {name} juste, et repèrent "
            f"{count(caught, 'version fausse', 'versions fausses')} sur {faulty}."
        )
        if not caught:
            message += f" Seuls comptent les assert écrits dans la fonction {self.exercise.name}."
        if caught == faulty:
            return replace(result, message=message, success=1.0)
        return replace(
            result,
            verdict=Verdict.WRONG,
            message=message,
            mistake=mistakes.WEAK_TESTS,
            success=caught / faulty,
            parts=Parts(caught, faulty, "Versions fausses repérées"),
        )

    def _refusing(self, result: Result, outcome: Outcome) -> Result:
        is_refusal = outcome.error is not None and outcome.error[0] == "AssertionError"
        question = _REFUSES if is_refusal else outcome.incident
        return replace(
            result,
            verdict=Verdict.WRONG if is_refusal else Verdict.of(outcome),
            message=f"Avec une fonction {self.tested.name} juste, on obtient : {outcome.obtained}.",
            mistake=mistakes.WRONG_TEST if is_refusal else None,
            suspects=(Pointer(outcome.line, question),) if outcome.line else (),
        )
