"""Runs a function over a plan's cases, stage by stage, for as long as the budget allows."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, Protocol, TypeVar

from pions._core.grading import highest_number
from pions._sandbox.host import Host, ProcessLost, garbled
from pions._student.call.convention import Call, Convention
from pions._student.call.run_cases import Batch, RunCases
from pions._student.guard import CALL_LIMITS
from pions._student.outcome import Cause, Outcome

# A check ends on one of these counts or on the last case, so that a sample is always the same one.
STAGES = (16, 80, 400, 2_400, 20_000, sys.maxsize)
PROBE = STAGES[1]
_LARGEST_BATCH = 32_768
_MOST_OUTCOMES = 60_000
# Once a call has run away the function is wrong, and later runaways are cut short.
_FEWEST_STEPS, _SHORT_SECONDS = 10_000, 0.1
_STEPS_AFTER_A_RUNAWAY = 15_000_000
# The first cases are a win and a miss: after them, a function is known to keep state or not.
_CASES_RUN_ALONE = 2
_STEPS_OF_A_QUICK_CALL = 1_000

_Answer = TypeVar("_Answer")


class ReferenceReached(Exception):
    """The function handed its work to pions."""


class _MaySeeColours(Exception):
    """The function is not known to be blind to colours."""


class Patterns(NamedTuple):
    """One case for each pattern of equal and different pegs."""

    plan: CaseSource
    spread: Callable[[bytes], bytes]
    """From the patterns' outcome numbers, makes those of every case."""


class CaseSource(Protocol):
    """What a trial needs of a plan."""

    @property
    def convention(self) -> Convention: ...

    @property
    def size(self) -> int: ...

    def request(self, start: int, stop: int) -> RunCases: ...

    def patterns(self) -> Patterns | None: ...


class Bench:
    """What the trials of one examination share."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.limits = CALL_LIMITS
        self.longest_call = 0
        self.latest: Trial | None = None
        self.familiar: set[tuple[Call, ...]] = set()
        """The calls that have answered a whole probe, quickly. They need no more small steps."""

    def knows(self, plan: CaseSource) -> bool:
        return plan.convention.calls in self.familiar

    def run(self, plan: CaseSource, cases: int, *, from_fresh_state: bool = True) -> Trial:
        trial = self.latest = Trial(self, plan, from_fresh_state)
        trial.advance(cases)
        return trial


class Trial:
    """The outcomes of one plan."""

    def __init__(self, bench: Bench, plan: CaseSource, from_fresh_state: bool) -> None:
        self.bench, self._plan, self._is_fresh = bench, plan, from_fresh_state
        # Each case's outcome is a number into its batch's table: few outcomes differ.
        self.batches: list[tuple[array[int], list[Outcome]]] = []
        self.has_printed = self.has_changed_arguments = self.is_over_budget = False
        self.is_blind_to_colours: bool | None = None
        """None until that is looked into. If so, its patterns have decided every case."""
        self.fatal: Outcome | None = None
        self._cases = self._steps = self._distinct = self._losses = 0
        self._seconds = 0.0
        self._careful_until = _CASES_RUN_ALONE
        self._step_budget = max(60_000_000, 200 * plan.size)
        self._time_budget = max(15.0, 30e-6 * plan.size)

    def __len__(self) -> int:
        return self._cases

    def __iter__(self) -> Iterator[Outcome]:
        return chain.from_iterable(map(table.__getitem__, batch) for batch, table in self.batches)

    def __getitem__(self, case: int) -> Outcome:
        for numbers, table in self.batches:
            if case < len(numbers):
                return table[numbers[case]]
            case -= len(numbers)
        raise IndexError(case)

    @property
    def has_run_away(self) -> bool:
        return any(outcome.is_too_long for outcome in self.distinct())

    def distinct(self) -> Iterator[Outcome]:
        """Yields every outcome at least once."""
        return (outcome for _, table in self.batches for outcome in table)

    def read_as(self, answer: Callable[[Outcome], object]) -> list[tuple[bytes, list[object]]]:
        return [(numbers.tobytes(), list(map(answer, table))) for numbers, table in self.batches]

    def answers(self, answer: Callable[[Outcome], _Answer]) -> list[_Answer]:
        """Reads each case's outcome, and equal ones only once."""
        read = ((numbers, list(map(answer, table))) for numbers, table in self.batches)
        return [answers[number] for numbers, answers in read for number in numbers]

    def advance(self, cases: int = sys.maxsize) -> None:
        first_batch = min(cases, self._plan.size, STAGES[2])
        if first_batch and not self._cases and self.bench.knows(self._plan):
            self._careful_until = 0
            self._run_batch(first_batch)
        for stage in STAGES:
            stop = min(stage, cases, self._plan.size)
            if stop <= self._cases:
                continue
            if self._is_hopeless():
                return
            if self._cases >= STAGES[2] and min(cases, self._plan.size) > STAGES[3]:
                if self.is_blind_to_colours is None:
                    self.is_blind_to_colours = self._finish_by_patterns()
                if self.is_blind_to_colours:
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
            if self._cases == PROBE and self._answers_quickly():
                self.bench.familiar.add(self._plan.convention.calls)

    def _answers_quickly(self) -> bool:
        is_quick = self._steps < PROBE * _STEPS_OF_A_QUICK_CALL
        return is_quick and all(outcome.has_value for outcome in self.distinct())

    def _finish_by_patterns(self) -> bool:
        """Runs one pair of each pattern on opaque pegs, and lets it stand for the others."""
        patterns = self._plan.patterns()
        if patterns is None or self.has_run_away:
            return False
        blind = Trial(self.bench, patterns.plan, from_fresh_state=False)
        blind._careful_until = 0
        try:
            blind.advance()
        except _MaySeeColours:
            return False
        is_whole = len(blind) == patterns.plan.size and blind._distinct <= _MOST_OUTCOMES
        if not is_whole or any(each.interruption or each.is_fatal for each in blind.distinct()):
            return False
        joined, table = array("H"), list[Outcome]()
        for batch, outcomes in blind.batches:
            joined.extend(number + len(table) for number in batch)
            table += outcomes
        numbers = array("H", patterns.spread(joined.tobytes()))
        # The cases that were run on real pegs are a check on the whole argument.
        if any(outcome != table[number] for outcome, number in zip(self, numbers)):
            return False
        self.has_printed |= blind.has_printed
        self.has_changed_arguments |= blind.has_changed_arguments
        self._append(numbers[self._cases :], table)
        return True

    def _is_hopeless(self) -> bool:
        never_ends = self._cases > 0 and all(outcome.interruption for outcome in self.distinct())
        never_answers = self._cases >= STAGES[2] and not any(
            outcome.has_value for outcome in self.distinct()
        )
        return bool(self.fatal) or never_ends or never_answers or self._distinct > _MOST_OUTCOMES

    def _run_batch(self, stop: int) -> None:
        """Runs the next cases.

        A lost process takes its batch with it, so that batch is run again case by case.
        """
        start = self._cases
        stop = min(stop, start + (1 if start < self._careful_until else _LARGEST_BATCH))
        request = replace(
            self._plan.request(start, stop),
            resets=start == 0 and self._is_fresh,
            limits=self.bench.limits,
            budget=2 * self._step_budget - self._steps,
        )
        try:
            batch = self.bench.host.ask(request)
            if batch.may_see_colours and request.is_on_opaque_pegs:
                raise _MaySeeColours
            self._accept(_checked(batch, stop - start))
        except ProcessLost as error:
            self._losses += 1
            self._careful_until = stop
            if stop - start == 1 or self._losses > 1:
                lost = Outcome(loss=error.loss, is_ours=error.loss.cause is Cause.HOST)
                self._append(array("H", [0]), [lost])

    def _accept(self, batch: Batch) -> None:
        if batch.has_reached_reference:
            raise ReferenceReached
        numbers, table = array("H", batch.numbers), batch.outcomes
        steps, seconds = batch.steps, batch.seconds
        self.has_printed |= batch.has_printed
        self.has_changed_arguments |= batch.has_changed_arguments
        bench = self.bench
        bench.longest_call = max(bench.longest_call, batch.longest)
        has_run_away = table[numbers[-1]].is_too_long
        if has_run_away:
            self._step_budget = _STEPS_AFTER_A_RUNAWAY
        if has_run_away and bench.limits == CALL_LIMITS:
            most_steps = min(max(_FEWEST_STEPS, 20 * bench.longest_call), CALL_LIMITS[0])
            bench.limits = (most_steps, _SHORT_SECONDS)
            steps, seconds = max(0, steps - CALL_LIMITS[0]), 0.0
        # Neither that one long call, nor a first call that imports a library, foretells the rest.
        if self._cases + len(numbers) > 1:
            self._steps += steps
            self._seconds += seconds
        self._append(numbers, table)

    def _append(self, numbers: array[int], table: list[Outcome]) -> None:
        self.batches.append((numbers, table))
        self._cases += len(numbers)
        self._distinct += len(table)
        if table[numbers[-1]].is_fatal:
            self.fatal = table[numbers[-1]]


def _checked(batch: Batch, asked: int) -> Batch:
    """Refuses a batch that makes no sense.

    A student's process can send a batch that is well typed and makes no sense.
    """
    cases, is_odd = divmod(len(batch.numbers), 2)
    is_answer = not is_odd and 0 < cases <= asked
    is_numbered = highest_number(batch.numbers) < len(batch.outcomes) <= cases
    if not (is_answer and is_numbered and 0 <= batch.steps < 2**60 and 0 <= batch.seconds < 1e6):
        raise garbled()
    return batch
