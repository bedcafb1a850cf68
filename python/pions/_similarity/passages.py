"""Which lines of two copies to show side by side."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pions._similarity.statements import Span, Statement

Passage = tuple[Span, Span]


def passages(
    left: Sequence[Statement], right: Sequence[Statement], anchors: Iterable[tuple[int, int]]
) -> tuple[Passage, ...]:
    """Grows each anchor, the ranks of two like statements, as far as the copies agree.

    No statement is in two passages, and no passage leaves its file or cell.
    """
    free_left, free_right = set(range(len(left))), set(range(len(right)))

    def agree(i: int, j: int, offset: int) -> bool:
        return (
            i + offset in free_left
            and j + offset in free_right
            and left[i + offset].shape == right[j + offset].shape
            and _in_one_cell(left[i], left[i + offset])
            and _in_one_cell(right[j], right[j + offset])
        )

    found = {}
    for i, j in anchors:
        if not agree(i, j, 0):
            continue
        first = last = 0
        while agree(i, j, first - 1):
            first -= 1
        while agree(i, j, last + 1):
            last += 1
        free_left.difference_update(range(i + first, i + last + 1))
        free_right.difference_update(range(j + first, j + last + 1))
        found[i] = _span(left[i + first], left[i + last]), _span(right[j + first], right[j + last])
    return tuple(found[rank] for rank in sorted(found))


def _in_one_cell(one: Statement, other: Statement) -> bool:
    return (one.span.file, one.span.cell) == (other.span.file, other.span.cell)


def _span(first: Statement, last: Statement) -> Span:
    return replace(first.span, last=last.span.last)
