"""What runs tell: which cases to try, which lines to suspect, which edits come closer."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import islice
from math import sqrt

from pions._judge.repair.workshop import Line, Outcomes, Span, Watched, Workshop
from pions._judge.trial import PROBE, STAGES, Trial
from pions._runtime.outcome import Outcome
from pions._source.edits.edit import CERTAIN, Change

_OPENING = 8
_FAILING_KEPT, _PASSING_KEPT = 5, 3


@dataclass(frozen=True)
class Version:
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
    """Failing cases first, then passing ones, then the opening cases in a series."""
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
    """Ochiai's measure: 1 for a line that every failing run reaches, and no passing one."""
    failing = [run.lines for run, has_failed in runs if has_failed]
    return {
        line: sum(line in lines for lines in failing)
        / sqrt(len(failing) * sum(line in run.lines for run, _ in runs))
        for line in set().union(*failing)
    }


def gets_further(before: Outcomes, after: Outcomes) -> bool:
    """A call that gave nothing now gives a value, if a wrong one, or stops further on."""
    return any(_gets_further(before[case], after[case]) for case in before if case in after)


def _gets_further(before: Outcome, after: Outcome) -> bool:
    if before.has_value:
        return before.value is None and after.has_value and after.value is not None
    if after.has_value or not (before.line and after.line):
        return after.has_value
    is_later = after.line.location.line > before.line.location.line
    is_another = after.error is not None and after.error != before.error
    return is_another and (is_later or before.lacks_a_name)


def is_better(parent: Version, child: Version) -> bool:
    return (
        child.changes[-1].edit.rarity == CERTAIN
        or bool(set(parent.failing) - set(child.failing))
        or child.failure_rate < parent.failure_rate
        or gets_further(parent.outcomes, child.outcomes)
    )


def broken(parent: Version, child: Version) -> set[int]:
    """The cases that passed before the edit, and fail after it."""
    return set(child.failing) & set(parent.outcomes) - set(parent.failing)


def distance(parent: Version, child: Version) -> float:
    """A guess at how far from right it is. A constant passes many cases, and is very far."""
    outcomes, cases = child.outcomes.values(), max(len(child.outcomes), 1)
    silent = sum(not each.has_value for each in outcomes) / cases
    is_constant = not silent and len({(each.obtained, each.printed) for each in outcomes}) == 1
    rarities = [change.edit.rarity for change in child.changes]
    oddity = sum(rarities) / 12 - rarities.count(CERTAIN) / 2
    failures = child.failure_rate + len(broken(parent, child)) / cases
    return failures + silent / 4 + is_constant / 2 + oddity
