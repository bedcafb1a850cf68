"""Which lines of two copies to show side by side."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pions._similarity.statements import Span, Statement

Passage = tuple[Span, Span]
_Run = list[tuple[int, int]]

_SHORTEST = 2


def passages(
    left: Sequence[Statement], right: Sequence[Statement], anchors: Iterable[tuple[int, int]]
) -> tuple[Passage, ...]:
    """Grows each anchor, the ranks of two like statements, as far as the copies agree.

    The longest runs are kept first, and no statement is shown twice.
    """
    runs, seen = [], set()
    for anchor in sorted(anchors):
        if anchor not in seen:
            runs.append(_grown(left, right, *anchor))
            seen.update(runs[-1])
    kept = []
    taken_left: set[int] = set()
    taken_right: set[int] = set()
    for run in sorted(runs, key=len, reverse=True):
        # Longer runs can only have taken its ends, so what is left is in one piece.
        free = [(i, j) for i, j in run if i not in taken_left and j not in taken_right]
        if len(free) >= _SHORTEST:
            kept.append(free)
            taken_left.update(i for i, _ in free)
            taken_right.update(j for _, j in free)
    return tuple(
        (_span(left[run[0][0]], left[run[-1][0]]), _span(right[run[0][1]], right[run[-1][1]]))
        for run in sorted(kept)
    )


def _grown(left: Sequence[Statement], right: Sequence[Statement], i: int, j: int) -> _Run:
    def agree(offset: int) -> bool:
        return (
            0 <= i + offset < len(left)
            and 0 <= j + offset < len(right)
            and left[i + offset].shape == right[j + offset].shape
            and _in_one_cell(left[i], left[i + offset])
            and _in_one_cell(right[j], right[j + offset])
        )

    first = last = 0
    while agree(first - 1):
        first -= 1
    while agree(last + 1):
        last += 1
    return [(i + offset, j + offset) for offset in range(first, last + 1)]


def _in_one_cell(one: Statement, other: Statement) -> bool:
    return (one.span.file, one.span.cell) == (other.span.file, other.span.cell)


def _span(first: Statement, last: Statement) -> Span:
    return replace(first.span, last=last.span.last)
