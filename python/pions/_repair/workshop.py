"""Runs and judges edited versions of a function, within a fixed amount of work."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

from pions._conventions.trial import PROBE, STAGES, Bench, ReferenceReached, Trial
from pions._exercises.plan import Plan
from pions._repair.edits.edit import Change, Edit, EditKind, applied
from pions._repair.worker.repair_requests import OpenFunctions, ProposeEdits, TryEdits
from pions._sandbox.host import Host, garbled
from pions._student.call.run_cases import Batch, RunCases
from pions._student.guard import CALL_LIMITS
from pions._student.outcome import Outcome
from pions._student.session import Reply, Request

# Work is counted in edits compiled. So many calls, or steps, take about as long as one.
_CALLS_AN_EDIT, _STEPS_AN_EDIT = 24, 10_000
_WORK_OF_A_PROOF = 400
_FEWEST_STEPS = 1_500
_EDITS_A_REQUEST = 24

Span = tuple[int, int]
"""Consecutive cases, run from a fresh state."""
Line = tuple[int, int]
"""A piece, and a line of its text."""
Outcomes = dict[int, Outcome]


class Watched(NamedTuple):
    outcomes: Outcomes
    lines: set[Line]


class Refutation(NamedTuple):
    """Why a version is not right."""

    failure_rate: float
    case: int | None = None
    """None when cases are judged as a whole, as draws are."""


class Workshop:
    def __init__(self, plan: Plan, bench: Bench, most_work: int) -> None:
        self._reference = ""
        self.plan, self.host = plan, bench.host
        self.opened = self.host.ask(OpenFunctions())
        self.original = [piece.text for piece in self.opened.pieces]
        self._work, self._most_work = 0.0, most_work
        # Many edits make a loop endless. A right version takes about as long as this one.
        steps = min(max(_FEWEST_STEPS, 10 * bench.longest_call), CALL_LIMITS[0])
        self._limits = steps, CALL_LIMITS[1]
        self.edits_a_request = max(1, min(_EDITS_A_REQUEST, 200_000 // steps))
        self.altered: list[str] = []
        """The outer variables that the original's calls change."""
        self._runs: dict[Span, RunCases] = {}
        self._tried: dict[tuple[object, ...], list[Batch]] = {}

    def borrowing(self, reference: str, most_work: int) -> Workshop:
        """Makes a workshop whose edits may borrow from the reference. It runs no edit again."""
        other = copy(self)
        other._reference, other._work, other._most_work = reference, 0.0, most_work
        return other

    @property
    def is_spent(self) -> bool:
        return self._work > self._most_work

    @property
    def can_prove(self) -> bool:
        """A version that has passed the sample deserves its proof, even late."""
        return self._work <= self._most_work + 2 * _WORK_OF_A_PROOF

    @property
    def has_run_out_of_memory(self) -> bool:
        return self._work == float("inf")

    def run(self, span: Span) -> RunCases:
        if span not in self._runs:
            self._runs[span] = replace(self.plan.request(*span), limits=self._limits)
        return self._runs[span]

    def outcomes(
        self, version: list[str], changes: list[Change], spans: Sequence[Span]
    ) -> list[Outcomes]:
        """Runs these cases under each change. A case that is missing was not reached."""
        keys = [(*applied(version, change), *spans) for change in changes]
        new = {key: change for key, change in zip(keys, changes) if key not in self._tried}
        if new:
            ran = self.host.ask(TryEdits(version, [*new.values()], list(map(self.run, spans))))
            if len(ran) != len(new):
                raise garbled()
            self._tried.update(zip(new, ran))
        replies = map(self._tried.__getitem__, keys)
        self._work += len(changes) / 2
        return [
            {case: each for pair in zip(spans, batches) for case, each in self._read(*pair)}
            for batches in replies
        ]

    def watch(
        self, version: list[str], spans: Sequence[Span]
    ) -> tuple[list[Watched], list[Change]]:
        runs = list(map(self.run, spans))
        study = self.host.ask(ProposeEdits(version, runs, self._reference))
        is_sound = all(0 <= change.piece < len(version) for change in study.changes)
        if not is_sound or not len(study.batches) == len(study.lines) == len(spans):
            raise garbled()
        self._work += len(spans) + len(study.changes) / 20
        if version == self.original:
            self.altered = study.altered
        watched = [
            Watched(dict(self._read(span, batch)), set(lines))
            for span, batch, lines in zip(spans, study.batches, study.lines)
        ]
        changes = [each for each in study.changes if not self._is_given(version, each)]
        if self.plan.has_free_wording:
            changes = [each for each in changes if not _adds_text(each.edit)]
        return watched, changes

    def _is_given(self, version: list[str], change: Change) -> bool:
        """Whether the edit rewrites a line that the statement gives."""
        piece, edit = change
        line = "".join(version[piece].split("\n")[edit.line - 1 : edit.line])
        name = self.opened.pieces[piece].name
        return edit.start < edit.end and self.plan.exercise.is_given(name, line)

    def failing(self, outcomes: Outcomes, spans: Sequence[Span]) -> list[int]:
        cases = dict.fromkeys(case for span in spans for case in range(*span))
        return [
            case
            for case in cases
            if case not in outcomes or not self.plan.passes(case, outcomes[case])
        ]

    def refute(self, version: list[str], is_case_by_case: bool) -> Refutation | None:
        """Finds why a version is wrong, or gives None once it has passed every case."""
        try:
            host = _Edited(self.host, version, is_wary=True)
            trial = self._bench(host).run(self.plan, 0)
            for stage in STAGES[: 4 if is_case_by_case else 3]:
                cases, steps = len(trial), host.steps
                trial.advance(stage)
                self._count(len(trial) - cases, host.steps - steps)
                if stage >= PROBE and (failures := self.plan.failures(trial)):
                    return Refutation(failures / len(trial), next(self.failing_in(trial), None))
            if not is_case_by_case and not self.plan.judge(trial).is_right:
                return Refutation(1 / len(trial))
            if trial.is_over_budget or self.plan.is_right(
                self._bench(_Edited(self.host, version, is_wary=False))
            ):
                return None
        except ReferenceReached:
            return Refutation(1.0)
        self._work += _WORK_OF_A_PROOF
        return Refutation(1 / self.plan.size)

    def failing_in(self, trial: Trial) -> Iterator[int]:
        return (case for case, outcome in enumerate(trial) if not self.plan.passes(case, outcome))

    def _count(self, calls: int, steps: int) -> None:
        self._work += calls / _CALLS_AN_EDIT + max(steps, 0) / _STEPS_AN_EDIT

    def _bench(self, host: Host) -> Bench:
        bench = Bench(host)
        # Larger cases than those seen so far may need many more steps.
        bench.limits = min(100 * self._limits[0], CALL_LIMITS[0]), CALL_LIMITS[1]
        return bench

    def _read(self, span: Span, batch: Batch) -> Iterator[tuple[int, Outcome]]:
        if len(batch.numbers) % 2:
            raise garbled()
        numbers = array("H", batch.numbers)
        if max(numbers, default=0) >= len(batch.outcomes):
            raise garbled()
        self._count(1 + len(numbers), batch.steps)
        if any(outcome.is_fatal for outcome in batch.outcomes):
            self._work = float("inf")
        if not batch.has_reached_reference:
            yield from zip(range(*span), (batch.outcomes[number] for number in numbers))


def _adds_text(edit: Edit) -> bool:
    return edit.kind is EditKind.NO_STEP or edit.borrowed > 0


class _Edited:
    """A host whose functions are those of a version."""

    def __init__(self, host: Host, version: list[str], is_wary: bool) -> None:
        self._host, self._version, self._is_wary = host, version, is_wary
        self.steps = 0

    def ask(self, request: Request[Reply]) -> Reply:
        if not isinstance(request, RunCases):
            return self._host.ask(request)
        replies: Any = self._host.ask(TryEdits(self._version, [], [request], self._is_wary))
        if len(replies) != 1 or len(replies[0]) != 1:
            raise garbled()
        self.steps += replies[0][0].steps
        batch: Reply = replies[0][0]
        return batch
