"""Judges an exercise whose cases each have an expected answer: the course's, or a teacher's."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from pions._conventions.trial import STAGES, Trial
from pions._core import mistakes
from pions._core.mistakes import Mistake
from pions._exercises.plan import Plan
from pions._model.result import Counterexample, Family, Result, Verdict
from pions._student.call.convention import Channel
from pions._student.outcome import Outcome
from pions._text.french import ascii_only

# On fewer cases, equal answers may be a coincidence.
_FEWEST_FOR_A_CONSTANT = 4
_TRUTHS = {"true": True, "vrai": True, "false": False, "faux": False}
_CONSTANTS = {"True": mistakes.ALWAYS_TRUE, "False": mistakes.ALWAYS_FALSE}
_CHANGES_ARGUMENTS = (
    "Elle modifie une liste qu'elle reçoit. Si elle la relit ensuite, elle n'y trouve plus les "
    "valeurs de départ."
)


class Tally(NamedTuple):
    families: list[Family]
    """One for each expected answer."""
    baseline: float
    simplest_failure: int | None


class Answers(Plan):
    """The judging that all such exercises share. A subclass says what the answers are."""

    # In this variant of a plan, equal values are one and the same object.
    has_identical_values = False

    @abstractmethod
    def scope(self) -> str:
        """Says in French how far the cases go."""

    @abstractmethod
    def tally(self, trial: Trial) -> Tally: ...

    @abstractmethod
    def failed_case(self, trial: Trial, case: int) -> Counterexample: ...

    @abstractmethod
    def would_pass(self, trial: Trial, change: Callable[[object], object]) -> bool:
        """Whether every case would pass if each returned value went through `change`."""

    @abstractmethod
    def distinct_answers(self, trial: Trial) -> set[str]:
        """The answers given, as Python writes them. Empty if some call gave none."""

    @property
    def is_exhaustive(self) -> bool:
        return False

    def statement_mistake(self, trial: Trial) -> Mistake | None:
        """Names a rule of the statement that accounts for every failure."""
        return None

    def shape_mistake(self, trial: Trial) -> Mistake | None:
        """Names the shape that the answers should have, if none has it."""
        return None

    def reasoning_mistake(self, trial: Trial) -> Mistake | None:
        """Names a known wrong reasoning that gives these very answers."""
        return None

    def symptoms(self, trial: Trial) -> tuple[list[str], bool]:
        """Says what the failures have in common, and whether they all have a repeated colour."""
        return [], False

    def remarks(self, trial: Trial) -> list[str]:
        return self.habits(trial)

    def verdict_on(self, case: int, outcome: Outcome) -> Verdict:
        return Verdict.of(outcome)

    def findings(self, trial: Trial) -> Result:
        families, baseline, simplest = self.tally(trial)
        mistake = None if simplest is None or trial.fatal else self.diagnose(trial)
        result = self.result(
            trial, families, baseline, mistake, scope=self.scope(), is_exhaustive=self.is_exhaustive
        )
        if simplest is None:
            return replace(result, remarks=tuple(self.remarks(trial)))
        symptoms, only_with_repeats = ([], False) if mistake else self.symptoms(trial)
        is_vague = mistake is None or mistake.id == mistakes.CONSTANT.id
        if is_vague and self.spoils_arguments(trial):
            symptoms.append(_CHANGES_ARGUMENTS)
        return replace(
            result,
            verdict=self.verdict_on(simplest, trial[simplest]),
            failures=sum(family.total - family.passed for family in families),
            counterexample=self.failed_case(trial, simplest),
            symptoms=tuple(symptoms),
            fails_only_with_repeats=only_with_repeats,
        )

    def diagnose(self, trial: Trial) -> Mistake | None:
        """Names the mistake. Faults of Python come first: they would pass for wrong reasoning."""
        return (
            self.statement_mistake(trial)
            or self.instability(trial)
            or self.identity_mistake(trial)
            or self.truth_mistake(trial)
            or self.shape_mistake(trial)
            or self.constant_mistake(trial)
            or self.reasoning_mistake(trial)
        )

    def instability(self, trial: Trial) -> Mistake | None:
        """Runs the first cases again, without putting the function's variables back."""
        if any(output.channel is not Channel.RETURNED for output in self.convention.outputs):
            return None
        again = trial.bench.run(self, STAGES[0], from_fresh_state=False)
        return mistakes.UNSTABLE if self._differ(trial, again) else None

    def identity_mistake(self, trial: Trial) -> Mistake | None:
        """Runs cases again with equal values as one object, which changes only what `is` says."""
        if not any(outcome.has_value for outcome in trial.distinct()):
            return None
        plan = self.variant(has_identical_values=True)
        identical = trial.bench.run(plan, min(len(trial), STAGES[3]))
        if not self._differ(trial, identical):
            return None
        # A function that keeps state may also differ from one run to the next.
        if not self._differ(trial.bench.run(self, len(identical)), identical):
            return None
        has_more = plan.failures(identical) > 0
        return mistakes.IS_FOR_EQUALS_AND_MORE if has_more else mistakes.IS_FOR_EQUALS

    def truth_mistake(self, trial: Trial) -> Mistake | None:
        """Names what stands in place of True or False, if that accounts for every failure."""
        changes: dict[Mistake, Callable[[object], object]] = {
            mistakes.TRUTH_AS_TEXT: _as_truth,
            mistakes.FALSE_MISSING: lambda value: False if value is None else value,
            mistakes.TRUE_MISSING: lambda value: True if value is None else value,
        }
        fitting = (name for name, change in changes.items() if self.would_pass(trial, change))
        return next(fitting, None)

    def constant_mistake(self, trial: Trial) -> Mistake | None:
        answers = self.distinct_answers(trial)
        if answers == {"None"}:
            return mistakes.NO_RETURN
        if len(answers) != 1 or len(trial) < _FEWEST_FOR_A_CONSTANT:
            return None
        (answer,) = answers
        return _CONSTANTS.get(answer, mistakes.CONSTANT).about(answer[:40])

    def _differ(self, trial: Trial, other: Trial) -> bool:
        """Whether some case got two answers. Two right ones count as the same."""
        return any(
            repr(one.value) != repr(two.value)
            and not (self.passes(case, one) and self.passes(case, two))
            for case, (one, two) in enumerate(zip(trial, other))
            if one.has_value and two.has_value
        )


def _as_truth(value: object) -> object:
    return _TRUTHS.get(ascii_only(value).lower(), value) if isinstance(value, str) else value
