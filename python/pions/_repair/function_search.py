"""The oracle that repairs a function: a version is right if it passes every case.

Every edit is tried on one failing case, its survivors on a small sample, and theirs on all cases.
If none passes, the few edits that did the most good are each edited in turn, up to three deep.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from math import sqrt

from pions._conventions.trial import PROBE, STAGES, Trial
from pions._core.grading import MOST_EDITS
from pions._repair.edits.edit import (
    CERTAIN,
    COMMON,
    EVIDENT,
    FAR_FETCHED,
    MOST_BORROWED,
    RARE,
    Change,
    EditKind,
    applied,
    shortest_repairs,
)
from pions._repair.workshop import Line, Outcomes, Span, Watched, Workshop
from pions._student.outcome import Outcome

_OPENING = 8
_FAILING_KEPT, _PASSING_KEPT = 5, 3


@dataclass(frozen=True)
class EditedVersion:
    """The student's functions after a few edits, and how they did on the sample."""

    texts: list[str]
    changes: tuple[Change, ...] = ()
    outcomes: Outcomes = field(default_factory=dict)
    failing: tuple[int, ...] = ()
    failure_rate: float = 1.0
    """Over more cases, if it passes the sample."""
    distance: float = 0.0
    """A guess at how far from right it is."""

    @property
    def behaviour(self) -> str:
        outcomes = self.outcomes.values()
        return repr(
            [(each.value, each.printed, each.error, each.interruption) for each in outcomes]
        )


def sample_of(shop: Workshop, trial: Trial, simplest: int | None) -> list[Span]:
    """Chooses the cases to try edits on: failing ones, passing ones, then the first in a series."""
    seen = list(islice(enumerate(trial), STAGES[2]))
    failing = [case for case, outcome in seen if not shop.plan.passes(case, outcome)]
    failing = failing or list(islice(shop.failing_in(trial), 1 if simplest is None else 0))
    passing = sorted({case for case, _ in seen} - {*failing})
    cases = [
        *([] if simplest is None else [simplest]),
        *_varied(trial, failing, _FAILING_KEPT),
        *_varied(trial, passing, _PASSING_KEPT),
    ]
    first = failing[0] if failing and failing[0] < PROBE else 0
    opening = min(max(_OPENING, first + 1), shop.plan.size)
    return [*((case, case + 1) for case in dict.fromkeys(cases)), (0, opening)]


def _varied(trial: Trial, cases: list[int], most: int) -> list[int]:
    by_outcome: dict[str, int] = {}
    for case in cases:
        by_outcome.setdefault(trial[case].obtained, case)
    return list(dict.fromkeys([*by_outcome.values(), *cases]))[:most]


def suspicion(runs: list[tuple[Watched, bool]]) -> dict[Line, float]:
    """Rates lines by Ochiai's measure: 1 if every failing run reaches it, and no passing one."""
    failing = [run.lines for run, has_failed in runs if has_failed]
    return {
        line: sum(line in lines for lines in failing)
        / sqrt(len(failing) * sum(line in run.lines for run, _ in runs))
        for line in set().union(*failing)
    }


def gets_further(before: Outcomes, after: Outcomes) -> bool:
    """Whether a call that gave nothing now gives a value, if a wrong one, or stops further on."""
    return any(_gets_further(before[case], after[case]) for case in before if case in after)


def _gets_further(before: Outcome, after: Outcome) -> bool:
    if before.has_value:
        return before.value is None and after.has_value and after.value is not None
    if after.has_value or not (before.line and after.line):
        return after.has_value
    is_later = after.line.location.line > before.line.location.line
    is_another = after.error is not None and after.error != before.error
    return is_another and (is_later or before.lacks_a_name)


def is_better(parent: EditedVersion, child: EditedVersion) -> bool:
    return (
        child.changes[-1].edit.rarity == CERTAIN
        or bool(set(parent.failing) - set(child.failing))
        or child.failure_rate < parent.failure_rate
        or gets_further(parent.outcomes, child.outcomes)
    )


def broken(parent: EditedVersion, child: EditedVersion) -> set[int]:
    """The cases that passed before the edit, and fail after it."""
    return set(child.failing) & set(parent.outcomes) - set(parent.failing)


def distance(parent: EditedVersion, child: EditedVersion) -> float:
    """Guesses how far from right it is. A constant passes many cases, and is very far."""
    outcomes, cases = child.outcomes.values(), max(len(child.outcomes), 1)
    silent = sum(not each.has_value for each in outcomes) / cases
    is_constant = not silent and len({(each.obtained, each.printed) for each in outcomes}) == 1
    rarities = [change.edit.rarity for change in child.changes]
    oddity = sum(rarities) / 12 - rarities.count(CERTAIN) / 2
    failures = child.failure_rate + len(broken(parent, child)) / cases
    return failures + silent / 4 + is_constant / 2 + oddity


# How many versions are edited further, after one edit and after two.
_WIDTHS = (6, 4)
_MOST_WITNESSES = 3
_MOST_WATCHED_ALONE = 16
_OF_MEMORY = (EditKind.SHARED_LIST, EditKind.NO_START, EditKind.EXTRA)

Witness = tuple[Span, Watched]
"""A run that fails."""


class RepairSearch:
    def __init__(self, workshop: Workshop, trial: Trial, simplest: int | None) -> None:
        self._shop, self.blanks = workshop, workshop.opened.blanks
        self._sample = sample_of(workshop, trial, simplest)
        self.is_case_by_case = not workshop.plan.is_judged_as_a_whole
        self._most = MOST_EDITS
        self._seen = {tuple(workshop.original)}
        self._refuted: set[str] = set()
        self._first_changes: list[Change] = []
        self.original = EditedVersion(workshop.original)
        self.watched: list[tuple[Watched, bool]] = []
        """Single calls of the original, each with whether it failed."""
        self.remembers = False
        """Whether calls change outer variables, and so the answers of later calls."""
        self.improved: list[EditedVersion] = []
        """By one edit, best first."""

    def repair(self, most: int = MOST_EDITS) -> EditedVersion | None:
        self._most = most
        return next(shortest_repairs(self, self.original, most=most), None)

    def next_versions(self, versions: list[EditedVersion], edits: int) -> Iterator[EditedVersion]:
        for parent, version in self._with_parents(versions, edits):
            if self.is_right(version):
                yield version
            elif is_better(parent, version):
                yield replace(version, distance=distance(parent, version))

    def is_right(self, version: EditedVersion) -> bool:
        return version.failure_rate == 0

    def most_promising(self, versions: list[EditedVersion], edits: int) -> list[EditedVersion]:
        distinct: dict[str, EditedVersion] = {}
        for version in sorted(versions, key=lambda version: version.distance):
            distinct.setdefault(version.behaviour, version)
        if edits == 1:
            self.improved = list(distinct.values())
        return list(distinct.values())[: (*_WIDTHS, 0)[edits - 1]]

    def _with_parents(
        self, versions: list[EditedVersion], edits: int
    ) -> Iterator[tuple[EditedVersion, EditedVersion]]:
        """Yields (parent, child) pairs where the child has `edits` edits."""
        for first, *others in self._repeated(edits):
            parent = self.original
            for change in others[::-1]:
                parent = EditedVersion(applied(parent.texts, change), (*parent.changes, change))
            yield from ((self.original, version) for version in self._tried(parent, [first]))
        for version in versions:
            if not self._shop.is_spent:
                parent, witnesses, changes = self._study(version)
                children = self._children(parent, witnesses, changes, goes_on=edits < self._most)
                yield from ((parent, child) for child in children)

    def _repeated(self, times: int) -> list[list[Change]]:
        """Finds one slip made in several places, where repairing one alone may show no progress."""
        places = defaultdict(list)
        for change in sorted(self._first_changes, key=lambda each: (each.piece, each.edit.start)):
            edit = change.edit
            if edit.rarity <= COMMON and edit.start < edit.end:
                old = self.original.texts[change.piece][edit.start : edit.end]
                places[old.strip(), edit.text.strip()].append(change)
        return [same for same in places.values() if len(same) == times > 1]

    def _children(
        self, parent: EditedVersion, witnesses: list[Witness], changes: list[Change], goes_on: bool
    ) -> Iterator[EditedVersion]:
        """Yields the edited versions that are worth judging.

        A repair must change what the first witness does. A step towards one may not.
        """
        done: set[Change] = set()
        for rank, (span, witness) in enumerate(witnesses[: _MOST_WITNESSES if goes_on else 1]):
            relevant = [
                change
                for change in changes
                if (change.piece, change.edit.needs) in witness.lines
                and change.edit.rarity <= (RARE if rank else FAR_FETCHED)
                and change not in done
            ]
            for start in range(0, len(relevant), self._shop.edits_a_request):
                if self._shop.is_spent:
                    return
                some = relevant[start : start + self._shop.edits_a_request]
                hopeful = [
                    change
                    for change, after in zip(some, self._shop.outcomes(parent.texts, some, [span]))
                    if (after != witness.outcomes and not self._shop.failing(after, [span]))
                    or (goes_on and gets_further(witness.outcomes, after))
                    or (goes_on and change.edit.rarity == CERTAIN)
                ]
                done.update(hopeful)
                yield from self._tried(parent, hopeful)

    def _study(self, version: EditedVersion) -> tuple[EditedVersion, list[Witness], list[Change]]:
        """The version with its outcomes, failing runs that differ, and its edits, best first."""
        shop, sample = self._shop, self._sample
        cases = list(dict.fromkeys(case for span in sample for case in range(*span)))
        singles = [(case, case + 1) for case in cases[:_MOST_WATCHED_ALONE]]
        spans = list(dict.fromkeys([*singles, *sample]))
        watched, changes = shop.watch(version.texts, spans)
        runs = dict(zip(spans, watched))
        outcomes = {case: each for span in sample for case, each in runs[span].outcomes.items()}
        failing = tuple(shop.failing(outcomes, sample))
        rate = len(failing) / len(cases) if failing else version.failure_rate
        version = replace(version, outcomes=outcomes, failing=failing, failure_rate=rate)
        failed = [span for span in spans if shop.failing(runs[span].outcomes, [span])]
        alone = [(runs[span], span in failed) for span in singles]
        # A function that remembers its calls may fail only in a series, and a draw only as a whole.
        failed = [span for span in failed if span in singles] or failed or sample[-1:]
        by_path = {frozenset(runs[span].lines): span for span in reversed(failed)}
        chosen = [*(span for span in failed if span in by_path.values()), failed[-1]]
        witnesses = [(span, runs[span]) for span in dict.fromkeys(chosen)]
        in_series = runs[sample[-1]].outcomes
        self.remembers |= any(
            each.obtained != in_series[case].obtained or each.printed != in_series[case].printed
            for span in singles
            for case, each in runs[span].outcomes.items()
            if case in in_series and self._shop.altered
        )
        changes = self._ranked(version, changes, suspicion(alone), witnesses[0][1])
        if not version.changes:
            self.original, self.watched, self._first_changes = version, alone, changes
            self._refuted.add(version.behaviour)
        return version, witnesses, changes

    def _ranked(
        self,
        version: EditedVersion,
        changes: list[Change],
        suspect: dict[Line, float],
        witness: Watched,
    ) -> list[Change]:
        """Ranks the edits by how usual the edit is and how suspect its line, the one that raised an
        error first.
        """
        stops = {
            each.line.location.line - 1
            for each in witness.outcomes.values()
            if each.error and each.line
        }
        ranked = []
        for piece, edit in changes:
            texts = tuple(applied(version.texts, Change(piece, edit)))
            is_at_stop = edit.line in stops
            rarity = edit.rarity - (is_at_stop and edit.rarity > EVIDENT)
            borrowed = edit.borrowed + sum(each.edit.borrowed for each in version.changes)
            if borrowed > MOST_BORROWED:
                continue
            if texts not in self._seen and (rarity < FAR_FETCHED or not version.changes):
                self._seen.add(texts)
                is_in_helper = not self._shop.opened.pieces[piece].is_graded
                rank = rarity - suspect.get((piece, edit.needs), 0) + is_in_helper / 4
                rank -= 2 * (self.remembers and edit.kind in _OF_MEMORY)
                ranked.append((rank, Change(piece, edit._replace(rarity=rarity))))
        return [change for _, change in sorted(ranked, key=lambda pair: pair[0])]

    def _tried(self, parent: EditedVersion, changes: list[Change]) -> Iterator[EditedVersion]:
        """Judges each change. A failure rate is 0 only for a version that passes every case."""
        sample = list(self._sample)
        for change, outcomes in zip(changes, self._shop.outcomes(parent.texts, changes, sample)):
            failing = tuple(self._shop.failing(outcomes, sample))
            rate = len(failing) / len({*outcomes, *failing})
            texts = applied(parent.texts, change)
            version = EditedVersion(texts, (*parent.changes, change), outcomes, failing, rate)
            yield version if failing else replace(version, failure_rate=self._proof(version))

    def _proof(self, version: EditedVersion) -> float:
        is_known = not self.is_case_by_case and version.behaviour in self._refuted
        if is_known or not self._shop.can_prove:
            return 1.0
        refutation = self._shop.refute(version.texts, self.is_case_by_case)
        if refutation is None:
            return 0.0
        self._refuted.add(version.behaviour)
        if refutation.case is not None and self.is_case_by_case:
            self._sample.insert(0, (refutation.case, refutation.case + 1))
        return refutation.failure_rate
