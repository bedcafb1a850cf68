"""Finds the copies of a class that look alike. Only the teacher sees it, and no mark moves."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from pions._assignment.assignment import Assignment
from pions._classroom.cache import Cache, digest
from pions._classroom.gradebook_rows import Row
from pions._copies.model import Copy
from pions._core import text
from pions._source.source import Source
from pions._text.french import listed
from pions._text.people_names import sorted_words


class SharedLines(NamedTuple):
    """Whole lines, counted from 1 as in a `Location`."""

    file: str
    cell: int | None
    first: int
    last: int


Passage = tuple[SharedLines, SharedLines]


@dataclass(frozen=True)
class Submission:
    name: str
    sources: Sequence[Source]
    mistakes: Collection[str] = ()
    """One French label for each mistake, equal when the mistake is the same."""


@dataclass(frozen=True)
class Pair:
    students: tuple[str, str]
    share: float
    """How much of the shorter copy's own code is in the other, from 0 to 1."""
    sentence: str
    passages: tuple[Passage, ...]
    mistakes: tuple[str, ...]
    """Those that both made, and few others."""

    def as_json(self) -> dict[str, Any]:
        return {
            "eleves": list(self.students),
            "part": self.share,
            "phrase": self.sentence,
            "erreurs_communes": list(self.mistakes),
            "passages": [[_span_json(span) for span in passage] for passage in self.passages],
        }


def similar_pairs(
    submissions: Sequence[Submission],
    starter: Sequence[Source] = (),
    partners: Iterable[Collection[str]] = (),
) -> list[Pair]:
    """The flagged pairs, most alike first. `partners` are groups of names that worked together."""
    declared = {pair for group in partners for pair in combinations(sorted(group), 2)}
    ordered = sorted(submissions, key=lambda submission: submission.name)
    copies = [(_cells(copy.sources), sorted(set(copy.mistakes))) for copy in ordered]
    flagged = []
    for ranks, share, mistakes, spans in text.similar_pairs(copies, _cells(starter)):
        one, other = (ordered[rank] for rank in ranks)
        if (one.name, other.name) not in declared:
            passages = tuple((_span(one, *left), _span(other, *right)) for left, right in spans)
            share, names = round(share, 2), (one.name, other.name)
            flagged.append(Pair(names, share, _sentence(share, mistakes), passages, (*mistakes,)))
    return sorted(flagged, key=lambda pair: (-pair.share, -len(pair.mistakes), pair.students))


def _cells(sources: Sequence[Source]) -> list[str]:
    return [cell for source in sources for cell in source.cells]


def _span(copy: Submission, cell: int, first: int, last: int) -> SharedLines:
    """Locates shared lines. `cell` counts through all the copy's files."""
    for source in copy.sources:
        if cell < len(source.cells):
            break
        cell -= len(source.cells)
    return SharedLines(source.name, source.location(cell, first).cell, first, last)


def _sentence(share: float, mistakes: Sequence[str]) -> str:
    sentence = (
        f"Ces deux copies se ressemblent : environ {round(share * 20) * 5} % de la plus courte se "
        "retrouve dans l'autre, sans compter le code fourni ou répandu dans la classe."
    )
    if mistakes:
        what = "une erreur rare" if len(mistakes) == 1 else "des erreurs rares"
        quoted = listed(f"« {mistake} »" for mistake in mistakes)
        sentence += f" Elles ont aussi en commun {what} : {quoted}."
    return f"{sentence} Une même source ou un travail à deux peut l'expliquer."


def _span_json(span: SharedLines) -> dict[str, Any]:
    return {"fichier": span.file, "cellule": span.cell, "debut": span.first, "fin": span.last}


@dataclass(frozen=True)
class Likeness:
    rows: tuple[Row, Row]
    """The first holder of each copy."""
    pair: Pair

    def as_json(self) -> dict[str, Any]:
        return {**self.pair.as_json(), "eleves": [row.name for row in self.rows]}

    def lines(self, side: int, span: SharedLines) -> list[str]:
        copy = self.rows[side].copy
        assert copy
        document = next(
            each for each, _ in copy.programs if copy.short_paths[each.path] == span.file
        )
        return document.written[(span.cell or 1) - 1].split("\n")[span.first - 1 : span.last]


def likenesses(rows: Sequence[Row], assignment: Assignment, cache: Cache) -> list[Likeness]:
    """Finds the pairs of copies that look alike, most alike first."""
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
    found = (
        Likeness((holders[each.students[0]], holders[each.students[1]]), each) for each in pairs
    )
    return [each for each in found if each.rows[1].handle not in each.rows[0].unlike]


# The desk marks the same class again after each edit.
_pairs = lru_cache(maxsize=2)(similar_pairs)


def _starter(assignment: Assignment, cache: Cache) -> Source:
    key = digest("starter", cache.questions(assignment))
    if not (starter := cache.read(key, Source)):
        from pions._handout.lesson import BlockKind, Lesson

        cells: tuple[str, ...] = ()
        with suppress(ValueError):  # No hand-out can be made, so none was given.
            code = (BlockKind.CELL, BlockKind.GIVEN, BlockKind.ANSWER, BlockKind.LAUNCH)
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
