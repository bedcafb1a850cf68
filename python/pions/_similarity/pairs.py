"""Weighs what each pair of copies shares, and flags those that a teacher should read."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import median
from typing import Any

from pions._similarity.passages import Passage, passages
from pions._similarity.statements import Span, statements
from pions._similarity.traits import Trait, traits
from pions._source.source import Source
from pions._text.french import listed

# A trait is common when over a third of the class has it, within these bounds. The upper one
# limits the pairs that a trait makes, which keeps the work linear.
_FEWEST_HOLDERS, _MOST_HOLDERS = 4, 30
# In traits that only the pair has. A line of code makes about two.
_LEAST_EVIDENCE = 25
# Where the usual copy has more of its own than this, students do not converge, and less will do.
_WEIGHT_OF_SHORT_WORK, _LEAST_EVIDENCE_OF_ALL = 20, 6
_FEWEST_TO_TELL = 10
_MISTAKE_EVIDENCE = 5
_MOST_MISTAKES = 2
# In a smaller class, that three copies have a trait does not show that it is natural.
_USUAL_CLASS = 30


@dataclass(frozen=True)
class Submission:
    name: str
    sources: Sequence[Source]
    mistakes: Collection[str] = ()
    """One French label for each diagnosis, equal when the mistake is the same."""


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
    classroom = _Classroom(submissions, starter)
    declared = {pair for group in partners for pair in combinations(sorted(group), 2)}
    flagged, least = [], classroom.least_evidence()
    for one, other, evidence in classroom.overlaps():
        if (one.name, other.name) in declared:
            continue
        share = evidence / min(classroom.weight(one), classroom.weight(other))
        mistakes = classroom.rare_mistakes(one, other)
        evidence += _MISTAKE_EVIDENCE * min(len(mistakes), _MOST_MISTAKES)
        # Long copies meet here and there by chance: half of one must hold four times as much.
        if evidence * share**2 >= least:
            flagged.append(classroom.pair(one, other, round(share, 2), mistakes))
    return sorted(flagged, key=lambda pair: (-pair.share, -len(pair.mistakes), pair.students))


class _Copy:
    def __init__(self, submission: Submission) -> None:
        self.name = submission.name
        self.mistakes = set(submission.mistakes)
        self.statements = statements(submission.sources)
        self.traits = traits(self.statements)


class _Classroom:
    """Knows who has each trait, and so how much it means to share it."""

    def __init__(self, submissions: Sequence[Submission], starter: Sequence[Source]) -> None:
        self._copies = [_Copy(each) for each in sorted(submissions, key=lambda each: each.name)]
        self._makers = Counter(mistake for copy in self._copies for mistake in copy.mistakes)
        holders: dict[Trait, list[_Copy]] = {}
        for copy in self._copies:
            for trait in copy.traits:
                holders.setdefault(trait, []).append(copy)
        given = traits(statements(starter))
        most = min(max(len(self._copies) // 3, _FEWEST_HOLDERS), _MOST_HOLDERS)
        self._holders = {
            trait: copies
            for trait, copies in holders.items()
            if len(copies) <= most and trait not in given
        }
        self._weights = {copy: sum(map(self._rarity, self._own(copy))) for copy in self._copies}

    def weight(self, copy: _Copy) -> float:
        return self._weights[copy]

    def least_evidence(self) -> float:
        if len(self._copies) < _FEWEST_TO_TELL:
            return _LEAST_EVIDENCE
        variety = max(median(self._weights.values()) / _WEIGHT_OF_SHORT_WORK, 1)
        return max(_LEAST_EVIDENCE / variety, _LEAST_EVIDENCE_OF_ALL)

    def overlaps(self) -> Iterator[tuple[_Copy, _Copy, float]]:
        """Each pair that shares something, in the order of names, with the weight of it."""
        for copy in self._copies:
            shared: dict[_Copy, float] = {}
            for trait in self._own(copy):
                rarity = self._rarity(trait)
                for other in self._holders[trait]:
                    if other.name > copy.name:
                        shared[other] = shared.get(other, 0) + rarity
            for other, evidence in shared.items():
                yield copy, other, evidence

    def rare_mistakes(self, one: _Copy, other: _Copy) -> tuple[str, ...]:
        most = max(2, len(self._copies) // 10)
        return tuple(sorted(m for m in one.mistakes & other.mistakes if self._makers[m] <= most))

    def pair(self, one: _Copy, other: _Copy, share: float, mistakes: tuple[str, ...]) -> Pair:
        # A trait that occurs once leaves no doubt about which lines go together.
        surest_first = sorted(self._own(one), key=lambda trait: len(one.traits[trait]))
        anchors = (
            anchor
            for trait in surest_first
            for anchor in zip(one.traits[trait], other.traits.get(trait, ()))
        )
        shown = passages(one.statements, other.statements, anchors)
        return Pair((one.name, other.name), share, _sentence(share, mistakes), shown, mistakes)

    def _own(self, copy: _Copy) -> list[Trait]:
        """Its traits that are neither given nor common."""
        return [trait for trait in copy.traits if trait in self._holders]

    def _rarity(self, trait: Trait) -> float:
        """1 for a trait of one or two copies, and less as more have it."""
        size = max(len(self._copies), _USUAL_CLASS)
        return math.log(size / max(len(self._holders[trait]), 2)) / math.log(size / 2)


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
