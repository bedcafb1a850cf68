"""Asks the core which copies resemble each other, and words its answer."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from pions._core import text
from pions._source.source import Source
from pions._text.french import listed


class Span(NamedTuple):
    """Whole lines, counted from 1 as in a `Location`."""

    file: str
    cell: int | None
    first: int
    last: int


Passage = tuple[Span, Span]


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


def _span(copy: Submission, cell: int, first: int, last: int) -> Span:
    """`cell` counts through all the copy's files."""
    for source in copy.sources:
        if cell < len(source.cells):
            break
        cell -= len(source.cells)
    return Span(source.name, source.location(cell, first).cell, first, last)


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


def _span_json(span: Span) -> dict[str, Any]:
    return {"fichier": span.file, "cellule": span.cell, "debut": span.first, "fin": span.last}
