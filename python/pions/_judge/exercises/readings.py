"""Reading an answer: as the course asks for it, or as a few telling cases show that it is given."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pions._judge.learning import columns, fits
from pions._runtime.convention import Channel, Output, Reading, Term
from pions._runtime.cues import Cue, Measure, cues
from pions._runtime.outcome import Outcome

FAILED, OTHER = "failed", "other"

_CONVINCING = 0.5
_MEANS_NO = re.compile(r"false|faux|non?|perdu|perdez|lose|lost|wrong|dommage|rate")


def truth(outcome: Outcome) -> object:
    """As `==` sees it: 1 and 0 stand for True and False."""
    if not outcome.has_value:
        return FAILED
    if outcome.value is None:
        return None
    return bool(outcome.value) if outcome.value in (True, False) else OTHER


def counts(outcome: Outcome) -> object:
    if not outcome.has_value:
        return FAILED
    value = outcome.value
    if not isinstance(value, (tuple, list)) or len(value) != 2:
        return None if value is None else OTHER
    are_counts = all(isinstance(item, (int, float)) and item in range(-99, 100) for item in value)
    return tuple(map(int, value)) if are_counts else OTHER


def returns_nothing(outcome: Outcome) -> bool:
    """A pair of functions gives a pair of results."""
    return outcome.has_value and outcome.value in (None, (None, None))


class Example(NamedTuple):
    """A case, and everything that the function gave for it."""

    expected: Any
    is_plain: bool
    """Right and nearly right functions agree on it."""
    outputs: dict[Any, Any]


class _Candidate(NamedTuple):
    term: Term
    agreement: float
    """On the plain examples."""
    values: tuple[int, ...]
    """What it reads in each example."""

    @property
    def cue(self) -> Cue:
        assert self.term.measure
        return self.term.measure.cue


class Examples:
    def __init__(self, examples: Sequence[Example]) -> None:
        self._plain = [rank for rank, each in enumerate(examples) if each.is_plain]
        keys = dict.fromkeys(key for each in examples for key in each.outputs)
        self._cues = {
            Output(key[0], Channel(key[1]), key[2]): [cues(e.outputs.get(key)) for e in examples]
            for key in keys
            if len({repr(each.outputs.get(key)) for each in examples}) > 1
        }
        self._columns = {
            output: columns([seen[rank] for rank in self._plain])
            for output, seen in self._cues.items()
        }

    def candidates(self, targets: Sequence[int]) -> list[_Candidate]:
        """The terms that might stand for these counts, best first. Other examples break ties."""
        found = [
            _Candidate(Term(output, fit.measure), fit.agreement, _values(fit.measure, seen))
            for output, seen in self._cues.items()
            for fit in fits(self._columns[output], [targets[rank] for rank in self._plain])
        ]
        return sorted(
            found, key=lambda each: (-each.agreement, -sum(map(int.__eq__, each.values, targets)))
        )


def _values(measure: Measure, seen: Sequence[dict[Cue, int]]) -> tuple[int, ...]:
    return tuple(each.get(measure.cue, 0) - measure.offset for each in seen)


def truth_reading(examples: Sequence[Example], is_hinted: bool) -> Reading | None:
    """Any scorer shows a win somehow, so only a real boolean counts unless the name says more."""
    found = Examples(examples).candidates([int(each.expected) for each in examples])
    found = [each for each in found if each.agreement >= _CONVINCING]
    if any(each.cue.kind == "words" and _MEANS_NO.fullmatch(each.cue.key) for each in found):
        return None
    for candidate in found:
        if is_hinted or all(_is_boolean(candidate, each) for each in examples if each.expected):
            return Reading((candidate.term,))
    return None


def _is_boolean(candidate: _Candidate, example: Example) -> bool:
    value = example.outputs.get(candidate.term.output.key)
    try:
        for step in candidate.cue.path:
            value = value[step]  # type: ignore[index]
    except (LookupError, TypeError):
        return False
    return isinstance(value, bool)


def counts_reading(
    examples: Sequence[Example], length: int, is_subtracted: bool
) -> tuple[Reading | None, bool]:
    """The reading, if both counts are given; and whether at least one is."""
    wins = [each for each in examples if each.expected[0] == length]
    others = [each for each in examples if each.expected[0] < length]
    answers, learnt = [each.expected for each in others], Examples(others)
    wells = learnt.candidates([well for well, _ in answers])
    if not wells:
        return None, False
    misplaced = learnt.candidates([mis for _, mis in answers])
    totals = learnt.candidates(list(map(sum, answers)))
    if max(each[0].agreement for each in (wells, misplaced, totals)) < _CONVINCING:
        return None, False
    if _are_mislabelled(wells, misplaced):
        wells, misplaced = misplaced, wells
    first, second = _two_terms(wells, misplaced, totals, answers)
    if first is None or second is None:
        return None, True
    is_total = second in totals[:1] and second not in misplaced[:1]
    is_printed = second.term.output.channel is Channel.PRINTED
    skips_wins = bool(wins) and not any(
        first.cue in cues(e.outputs.get(first.term.output.key)) for e in wins
    )
    terms = (first.term, second.term)
    return Reading(terms, is_total and is_subtracted and not is_printed, skips_wins), True


def _two_terms(
    wells: list[_Candidate],
    misplaced: list[_Candidate],
    totals: list[_Candidate],
    answers: list[tuple[int, int]],
) -> tuple[_Candidate | None, _Candidate | None]:
    """One count is convincing. The other, if wrong, is the one that is given beside it."""
    first = wells[0]
    second = max(misplaced[0], totals[0], key=lambda each: each.agreement)
    if min(first.agreement, second.agreement) >= _CONVINCING and first.values != second.values:
        return first, second
    if first.agreement >= second.agreement:
        return first, next(_beside(first, misplaced, answers), None)
    return next(_beside(second, wells, answers), None), second


def _beside(
    known: _Candidate, others: list[_Candidate], answers: list[tuple[int, int]]
) -> Iterator[_Candidate]:
    """In a text, it must follow from the answer: the guess and the turn are numbers too."""
    for other in others:
        is_alike = other.cue.kind == known.cue.kind and other.values != known.values
        follows = len(set(zip(answers, other.values))) == len(set(answers))
        is_count = other.cue.kind == "number" and len(other.cue.path) == len(known.cue.path)
        if is_alike and (is_count or (follows and "number" in other.cue.kind)):
            yield other


def _are_mislabelled(wells: list[_Candidate], misplaced: list[_Candidate]) -> bool:
    """The order of two numbers is free. Calling each by the other's name is a mistake."""

    def labels(candidates: list[_Candidate], word: str) -> set[object]:
        return {
            each.cue.key[0] if each.cue.kind == "labelled numbers" else None
            for each in candidates
            if each.agreement == 1 and re.search(rf"(?<![a-z]){word}", repr(each.term).lower())
        }

    return bool(labels(wells, "mal") & labels(misplaced, "bien"))
