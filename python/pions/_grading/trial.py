"""Running a function over a plan's cases, stage by stage, for as long as the budget allows."""

from __future__ import annotations

import sys
from array import array
from base64 import b64decode
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Protocol

from pions._core.grading import highest_number
from pions._grading.guard import CALL_LIMITS
from pions._grading.outcomes import Outcome

if TYPE_CHECKING:
    from pions._grading.exercises.plan import Plan

# A check ends on one of these counts or on the last case, so that a sample is always the same one.
STAGES = (16, 80, 400, 2_400, 20_000, sys.maxsize)
PROBE = STAGES[1]
_LARGEST_BATCH = 32_768
_MOST_OUTCOMES = 60_000
# Once a call has run away the function is wrong, and later runaways are cut short.
_FEWEST_STEPS, _SHORT_SECONDS = 10_000, 0.1
_STEPS_AFTER_A_RUNAWAY = 15_000_000
_QUICK_PROBE_SECONDS = 0.05
_GARBLED = "Le programme a perturbé le correcteur, qui n'a pas pu lire ses résultats."


class RunnerDied(Exception):
    """The student's process was lost. `detail` says why, in French."""

    def __init__(self, verdict: str, detail: str) -> None:
        super().__init__(verdict, detail)
        self.verdict, self.detail = verdict, detail


class ReferenceReached(Exception):
    """The function handed its work to pions."""


class Runner(Protocol):
    def ask(self, request: dict[str, Any]) -> dict[str, Any]:
        """What `Session.handle` answers. After raising `RunnerDied`, it starts afresh."""


def read_reply(read: Callable[[], Any]) -> Any:
    try:
        return read()
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError):
        raise RunnerDied("erreur", _GARBLED) from None


class Bench:
    """What the trials of one examination share."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.limits = CALL_LIMITS
        self.longest_call = 0
        # Until calls are known to be quick, each gets a request, and so a time limit, of its own.
        self.calls_are_quick = False

    def run(self, plan: Plan, cases: int, *, from_fresh_state: bool = True) -> Trial:
        trial = Trial(self, plan, from_fresh_state)
        trial.advance(cases)
        return trial


class Trial:
    """The outcomes of one plan."""

    def __init__(self, bench: Bench, plan: Plan, from_fresh_state: bool) -> None:
        self.bench, self.plan, self._is_fresh = bench, plan, from_fresh_state
        # Each case's outcome is a number into its batch's table: few outcomes differ.
        self.batches: list[tuple[array[int], list[Outcome]]] = []
        self.has_printed = self.has_changed_arguments = self.is_over_budget = False
        self.fatal: Outcome | None = None
        self._cases = self._steps = self._distinct = self._deaths = 0
        self._seconds = 0.0
        self._careful_until = 1 if bench.calls_are_quick else STAGES[0]
        self._step_budget = max(60_000_000, 200 * plan.size)
        self._time_budget = max(15.0, 30e-6 * plan.size)

    def __len__(self) -> int:
        return self._cases

    def __iter__(self) -> Iterator[Outcome]:
        return (table[number] for numbers, table in self.batches for number in numbers)

    def __getitem__(self, case: int) -> Outcome:
        for numbers, table in self.batches:
            if case < len(numbers):
                return table[numbers[case]]
            case -= len(numbers)
        raise IndexError(case)

    def distinct(self) -> Iterator[Outcome]:
        """Every outcome at least once."""
        return (outcome for _, table in self.batches for outcome in table)

    def read_as(self, answer: Callable[[Outcome], object]) -> list[tuple[bytes, list[object]]]:
        return [(numbers.tobytes(), list(map(answer, table))) for numbers, table in self.batches]

    def advance(self, cases: int = sys.maxsize) -> None:
        for stage in STAGES:
            stop = min(stage, cases, self.plan.size)
            if stop <= self._cases:
                continue
            if self._is_hopeless():
                return
            growth = stop / max(self._cases, 1)
            if (
                self._steps * growth > self._step_budget
                or self._seconds * growth > self._time_budget
            ):
                self.is_over_budget = True
                return
            while self._cases < stop and not self.fatal:
                if self._steps > 2 * self._step_budget or self._seconds > 3 * self._time_budget:
                    self.is_over_budget = True
                    return
                self._run_batch(stop)
            self.bench.calls_are_quick |= stop == PROBE and self._seconds < _QUICK_PROBE_SECONDS

    def _is_hopeless(self) -> bool:
        never_ends = self._cases > 0 and all(outcome.interruption for outcome in self.distinct())
        never_answers = self._cases >= STAGES[2] and not any(
            outcome.has_value for outcome in self.distinct()
        )
        return bool(self.fatal) or never_ends or never_answers or self._distinct > _MOST_OUTCOMES

    def _run_batch(self, stop: int) -> None:
        """A lost process takes its batch with it, so that batch is run again case by case."""
        start = self._cases
        stop = min(stop, start + (1 if start < self._careful_until else _LARGEST_BATCH))
        request = {
            **self.plan.request(start, stop),
            "reset": start == 0 and self._is_fresh,
            "limits": self.bench.limits,
            "budget": 2 * self._step_budget - self._steps,
        }
        try:
            reply = self.bench.runner.ask(request)
            read_reply(lambda: self._accept(reply, stop - start))
        except RunnerDied as death:
            self._deaths += 1
            self._careful_until = stop
            if stop - start == 1 or self._deaths > 1:
                self._append(array("H", [0]), [Outcome(death=(death.verdict, death.detail))])

    def _accept(self, reply: dict[str, Any], asked: int) -> None:
        if reply["reached"]:
            raise ReferenceReached
        numbers = array("H", b64decode(reply["numbers"]))
        table = [Outcome.read(data) for data in reply["outcomes"]]
        steps, longest, seconds = (
            int(reply["steps"]),
            int(reply["longest"]),
            float(reply["seconds"]),
        )
        if (
            not 0 < len(numbers) <= asked
            or highest_number(numbers.tobytes()) >= len(table)
            or len(table) > len(numbers)
        ):
            raise ValueError("not an answer to this request")
        if not (0 <= steps < 2**60 and 0 <= seconds < 1e6):
            raise ValueError("not a measure")
        self.has_printed |= bool(reply["printed"])
        self.has_changed_arguments |= bool(reply["changed"])
        bench = self.bench
        bench.longest_call = max(bench.longest_call, longest)
        has_run_away = table[numbers[-1]].is_too_long
        if has_run_away:
            self._step_budget = _STEPS_AFTER_A_RUNAWAY
        if has_run_away and bench.limits == CALL_LIMITS:
            most_steps = min(max(_FEWEST_STEPS, 20 * bench.longest_call), CALL_LIMITS[0])
            bench.limits = (most_steps, _SHORT_SECONDS)
            steps, seconds = max(0, steps - CALL_LIMITS[0]), 0.0
        # Neither that one long call, nor a first call that imports a library, foretells the rest.
        if self._cases > 0:
            self._steps += steps
            self._seconds += seconds
        self._append(numbers, table)

    def _append(self, numbers: array[int], table: list[Outcome]) -> None:
        self.batches.append((numbers, table))
        self._cases += len(numbers)
        self._distinct += len(table)
        if table[numbers[-1]].is_fatal:
            self.fatal = table[numbers[-1]]
