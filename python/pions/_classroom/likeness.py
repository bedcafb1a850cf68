"""The copies of a class that look alike. It is for the teacher's eyes, and changes no mark."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from pions._classroom.cache import Cache, digest
from pions._classroom.marks import Row
from pions._classroom.similarity import Pair, Span, Submission, similar_pairs
from pions._copies.model import Copy
from pions._grading.assignment import Assignment
from pions._source.source import Source
from pions._text.names import sorted_words


@dataclass(frozen=True)
class Likeness:
    rows: tuple[Row, Row]
    """The first holder of each copy."""
    pair: Pair

    def as_json(self) -> dict[str, Any]:
        return {**self.pair.as_json(), "eleves": [row.name for row in self.rows]}

    def lines(self, side: int, span: Span) -> list[str]:
        copy = self.rows[side].copy
        assert copy
        document = next(
            each for each, _ in copy.programs if copy.short_paths[each.path] == span.file
        )
        return document.written[(span.cell or 1) - 1].split("\n")[span.first - 1 : span.last]


def likenesses(rows: Sequence[Row], assignment: Assignment, cache: Cache) -> list[Likeness]:
    """Most alike first."""
    holders: dict[str, Row] = {}
    for row in rows:
        if row.copy and row.copy.programs:
            holders.setdefault(row.copy.name, row)
    copies = [(row.copy, row) for row in holders.values() if row.copy]
    given = tuple(dict.fromkeys(source for copy, _ in copies for source in copy.shared))
    submissions = tuple(_submission(copy, row) for copy, row in copies)
    partners = tuple(_partners(rows))
    # The hand-out is slow to make, and is only needed to clear a pair.
    if pairs := _pairs(submissions, given, partners):
        pairs = _pairs(submissions, (*given, _starter(assignment, cache)), partners)
    return [
        Likeness((holders[each.students[0]], holders[each.students[1]]), each) for each in pairs
    ]


# The desk marks the same class again after each edit.
_pairs = lru_cache(maxsize=2)(similar_pairs)


def _starter(assignment: Assignment, cache: Cache) -> Source:
    key = digest("starter", cache.questions(assignment))
    if not (starter := cache.read(key, Source)):
        from pions._handout.lesson import Kind, Lesson

        cells: tuple[str, ...] = ()
        with suppress(ValueError):  # No hand-out can be made, so none was given.
            code = (Kind.CELL, Kind.GIVEN, Kind.ANSWER, Kind.LAUNCH)
            cells = tuple(each.text for each in Lesson(assignment).blocks if each.kind in code)
        starter = Source("starter", cells, notebook=True)
        cache.write(key, starter)
    return starter


def _submission(copy: Copy, row: Row) -> Submission:
    sources = (replace(source, name=copy.short_paths[each.path]) for each, source in copy.programs)
    mistakes = (
        f"{item.task.name} : {result.mistake.title}"
        for item in row.items
        if (result := item.standing.result) and result.mistake
        if result.mistake.id != "resultat_constant"
        and (result.repair or result.failures < result.cases)
    )
    return Submission(copy.name, tuple(sources), tuple(mistakes))


def _partners(rows: Sequence[Row]) -> Iterator[tuple[str, ...]]:
    """The copies of those who worked together, and each handed one in."""
    groups: list[set[str]] = []
    for one, other in _declared(rows):
        if one.copy and other.copy:
            names = {one.copy.name, other.copy.name}
            joined = names.union(*(group for group in groups if group & names))
            groups = [*(group for group in groups if not group & names), joined]
    return (tuple(sorted(group)) for group in groups)


def _declared(rows: Sequence[Row]) -> Iterator[tuple[Row, Row]]:
    # A student who is given their partner's copy leaves their own at the end of the list.
    left = {sorted_words(row.name): row for row in rows if row.listed is False}
    by_handle = {row.handle: row for row in rows}
    for row in rows:
        if own := left.get(sorted_words(row.name)):
            yield row, own
        yield from ((row, by_handle[handle]) for handle in row.partners)
