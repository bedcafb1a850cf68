"""Judging an exercise in which each case has one right answer."""

from __future__ import annotations

import copy
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from pions._core.grading import Arguments, Exam
from pions._judge import diagnoses
from pions._judge.exercises import readings
from pions._judge.exercises.readings import Reading
from pions._judge.plan import Plan
from pions._judge.result import Diagnosis, Family, Result, Verdict
from pions._judge.trial import PROBE, STAGES, Trial
from pions._runtime.cases import ExamCases, ExamKey, exam_for
from pions._runtime.outcome import Outcome
from pions._runtime.plain import shown

_Self = TypeVar("_Self", bound="Answers")

_WORTHLESS = (diagnoses.UNSTABLE.id, "parametre_ignore")
_CHANGES_ARGUMENTS = (
    "Elle modifie une liste qu'elle reçoit. Si elle la relit ensuite, elle n'y trouve plus les "
    "valeurs de départ."
)


class Answers(Plan):
    """By default the answer is True or False."""

    figure = ""
    wrong_shape = diagnoses.NOT_A_BOOLEAN
    # Variants of a plan, run to explain a failure or to add a remark.
    has_identical_pegs = is_glance = False

    @abstractmethod
    def scope(self) -> str:
        """In French, how far the cases go."""

    @cached_property
    def size(self) -> int:
        return len(self.exam)

    @property
    def exam_key(self) -> ExamKey:
        rules = self.rules
        shape = len(self.pegs.colours), rules.longueur, rules.doublons, rules.vides
        return ExamKey(self.exercise.name, *shape, self.is_glance)

    @property
    def exam(self) -> Exam:
        return exam_for(self.exam_key)

    def cases(self, start: int, stop: int) -> ExamCases:
        pegs = self.pegs
        return ExamCases(self.exam_key, pegs.colours, pegs.as_string, self.has_identical_pegs)

    def arguments(self, case: int) -> tuple[Any, ...]:
        return Arguments(self.exam, [self.pegs.colours] * 2, self.pegs.as_string)(case)

    def variant(self: _Self, **changes: object) -> _Self:
        other = copy.copy(self)
        vars(other).pop("size", None)
        vars(other).update(changes)
        return other

    def answer(self, outcome: Outcome) -> object:
        return readings.truth(outcome)

    def slips(self, trial: Trial) -> Iterator[tuple[Diagnosis, Reading]]:
        return readings.truth_slips(trial, set(self.pegs.texts))

    def passes(self, case: int, outcome: Outcome) -> bool:
        return bool(self.answer(outcome) == self.exam.expected(case))

    def failures(self, trial: Trial, reading: Reading | None = None) -> int:
        families, _ = self.exam.judge(trial.read_as(reading or self.answer))
        return sum(total - passed for _, passed, total in families)

    def judge(self, trial: Trial) -> Result:
        counts, simplest = self.exam.judge(trial.read_as(self.answer))
        families = [
            Family(f"réponse attendue {answer}", passed, total) for answer, passed, total in counts
        ]
        diagnosis = None if simplest is None or trial.fatal else self.diagnose(trial)
        result = self.result(
            trial,
            families,
            1 / len(families),
            diagnosis,
            scope=self.scope(),
            is_exhaustive=self.exam.coverage == "everything",
        )
        if simplest is None:
            return replace(result, remarks=tuple(self.remarks(trial)))
        if diagnosis and diagnosis.id in _WORTHLESS:
            ruling = "Un résultat qui ne dépend pas des arguments ne rapporte rien."
            result = replace(result, share=0.0, ruling=ruling)
        return replace(
            result,
            verdict=Verdict.of(trial[simplest]),
            failures=sum(family.total - family.passed for family in families),
            counterexample=self.counterexample(
                self.arguments(simplest),
                self.exam.expected(simplest),
                trial[simplest],
                figure=self.figure,
            ),
            symptoms=tuple(self.symptoms(trial, diagnosis)),
        )

    def remarks(self, trial: Trial) -> list[str]:
        return self.habits(trial)

    def symptoms(self, trial: Trial, diagnosis: Diagnosis | None) -> list[str]:
        changes = [_CHANGES_ARGUMENTS] * trial.has_changed_arguments
        if diagnosis is not None:
            return changes if diagnosis.id == "resultat_constant" else []
        names = [shown(colour, 30) for colour in self.pegs.colours]
        return [*self.exam.symptoms(trial.read_as(self.answer), names), *changes]

    def diagnose(self, trial: Trial) -> Diagnosis | None:
        """Faults of Python come first: they would be mistaken for faults of reasoning."""
        if self.is_unstable(trial):
            return diagnoses.UNSTABLE
        return (
            self.identity_mistake(trial)
            or self.slip(trial)
            or self.same_answer(trial)
            or self.reasoning_mistake(trial)
        )

    def identity_mistake(self, trial: Trial) -> Diagnosis | None:
        return None

    def slip(self, trial: Trial) -> Diagnosis | None:
        likely = (
            (slip, read)
            for slip, read in self.slips(trial)
            if read(trial[0]) == self.exam.expected(0)
        )
        fitting = (slip for slip, read in likely if self.failures(trial, read) == 0)
        return next(fitting, None)

    def same_answer(self, trial: Trial) -> Diagnosis | None:
        if all(map(readings.returns_nothing, trial.distinct())):
            return diagnoses.NO_RETURN
        answers = {self.answer(outcome) for outcome in trial.distinct()}
        if answers == {readings.OTHER}:
            return self.wrong_shape
        is_constant = len(answers) == 1 and answers != {readings.FAILED} and len(trial) >= PROBE
        return diagnoses.constant(answers.pop()) if is_constant else None

    def reasoning_mistake(self, trial: Trial) -> Diagnosis | None:
        mistake = self.exam.mistake(trial.read_as(self.answer))
        return Diagnosis(*mistake) if mistake else None

    def is_unstable(self, trial: Trial) -> bool:
        """Runs the first cases again, without putting the function's variables back."""
        return differ(trial, trial.bench.run(self, STAGES[0], from_fresh_state=False))


def differ(trial: Trial, other: Trial) -> bool:
    return any(
        one.has_value and two.has_value and repr(one.value) != repr(two.value)
        for one, two in zip(trial, other)
    )
