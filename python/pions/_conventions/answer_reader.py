"""Learns where a function's results, or a game's screens, give their answer.

It is the one reader of answers. It looks for the cue that follows the right count, over examples
on which right and nearly right work agree, so that no reading makes a mistake pass.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from pions._core.text import agreement, varying_numbers
from pions._heuristics import thresholds, wording
from pions._student.call.convention import Cue, Measure, Output, Reading, Term, cues, is_tally

_MOST_TIED = 8


class Fit(NamedTuple):
    measure: Measure
    agreement: float
    """From 0, what the commonest count would get by itself, to 1 for every case."""


Columns = Mapping[Cue, Sequence[int]]
"""The cues that vary, each with its value in every case."""


def columns(results: Sequence[Any]) -> Columns:
    """Finds them in plain values."""
    found: dict[Cue, list[int]] = defaultdict(lambda: [0] * len(results))
    if all(type(result) is str for result in results):
        found[Cue((), "size", None)] = list(map(len, results))
        found.update((Cue((), kind, key), values) for kind, key, values in varying_numbers(results))
    else:
        for case, result in enumerate(results):
            for cue, value in cues(result).items():
                found[cue][case] = value
    return {cue: values for cue, values in found.items() if len(set(values)) > 1}


def fits(varying: Columns, counts: Sequence[int], out_of: int | None = None) -> list[Fit]:
    """Ranks every cue, the one that most often equals its case's count first.

    Among equals the plainest cue comes first. A number is taken as it is, so one that is always one
    too many is a mistake, and not a convention.
    """
    chance = max(Counter(counts).values(), default=0)
    found = []
    for cue, values in varying.items():
        cases, offset = agreement(values, counts, is_tally(cue))
        found.append(
            Fit(Measure(cue, offset, out_of), max(cases - chance, 0) / max(len(counts) - chance, 1))
        )
    return sorted(found, key=lambda fit: -fit.agreement)


class Example(NamedTuple):
    """A case, and everything that the work gave for it."""

    expected: Any
    is_plain: bool
    """Right and nearly right work agree on it."""
    outputs: Mapping[Output, Any]


class Count(NamedTuple):
    """One place where a count may be given."""

    output: Output
    measure: Measure
    agreement: float
    is_total: bool = False
    """It is the pegs well placed and misplaced together."""

    @property
    def term(self) -> Term:
        return Term(self.output, self.measure)

    @property
    def is_convincing(self) -> bool:
        return self.agreement >= thresholds.CONVINCING_AGREEMENT


class Counts(NamedTuple):
    """Where the two counts are given. A function may give only one."""

    well_placed: Count | None = None
    misplaced: Count | None = None
    are_labelled: bool = False
    """The words beside them say which is which."""


def learn_truth(examples: Sequence[Example], is_hinted: bool) -> Reading | None:
    """Finds what says yes or no.

    Any scorer shows a win somehow, so only a real boolean counts unless the name is a hint.
    """
    found = _Examples(examples).counts([int(example.expected) for example in examples])
    found = [count for count in found if count.is_convincing]
    words = (count.measure.cue.key for count in found if count.measure.cue.kind == "words")
    if any(map(wording.MEANS_NO.fullmatch, words)):
        return None
    wins = [example for example in examples if example.expected]
    for count in found:
        if is_hinted or all(_is_boolean(count, example) for example in wins):
            return Reading((count.term,))
    return None


def learn_counts(examples: Sequence[Example], length: int | None = None) -> Counts:
    """Finds the pegs well placed, and those misplaced or their total, in guesses that do not win.

    With a code's `length`, a count may also be shown by the pegs that it leaves out.
    """
    seen, answers = _Examples(examples), [example.expected for example in examples]
    wells = seen.counts([well for well, _ in answers], length)
    misplaced = seen.counts([other for _, other in answers], length)
    totals = [each._replace(is_total=True) for each in seen.counts([*map(sum, answers)], length)]
    seconds = sorted([*misplaced, *totals], key=lambda count: -count.agreement)
    if not (wells and (wells[0].is_convincing or seconds[0].is_convincing)):
        return Counts()
    first: Count | None = wells[0]
    second: Count | None = seconds[0]
    if wells[0].agreement >= seconds[0].agreement:
        second = seen.partner(wells[0], seconds, misplaced)
    else:
        first = seen.partner(seconds[0], wells, wells)
    if first is None or second is None:
        return Counts(first, second)
    are_labelled = seen.are_labelled(first, second)
    if not are_labelled and not second.is_total and seen.are_labelled(second, first):
        # Each number is right, under the other's name: that is a mistake, and no convention.
        return Counts(second, first, are_labelled=True)
    return Counts(first, second, are_labelled)


class _Examples:
    def __init__(self, examples: Sequence[Example]) -> None:
        self._examples = examples
        plain = [example for example in examples if example.is_plain]
        self._answers = [example.expected for example in plain]
        outputs = dict.fromkeys(output for example in plain for output in example.outputs)
        self._columns = {
            output: columns([example.outputs.get(output) for example in plain])
            for output in outputs
            if len({repr(example.outputs.get(output)) for example in plain}) > 1
        }

    def counts(self, targets: Sequence[int], length: int | None = None) -> list[Count]:
        """Ranks what may stand for these targets. The examples that are not plain break ties."""
        plain = [target for target, each in zip(targets, self._examples) if each.is_plain]
        found: list[Count] = []
        for out_of in dict.fromkeys((None, length)):
            shown = plain if out_of is None else [out_of - target for target in plain]
            for output, varying in self._columns.items():
                found += (Count(output, *fit) for fit in fits(varying, shown, out_of))
        found.sort(key=lambda count: -count.agreement)
        tied = [count for count in found if count.agreement == found[0].agreement]
        if len(tied) > 1 and found[0].is_convincing:
            best = self._least_wrong(tied, targets)
            found.insert(0, found.pop(found.index(best)))
        return found

    def partner(self, known: Count, fitting: list[Count], others: list[Count]) -> Count | None:
        """Finds the other count: one that convinces, or else, however wrong, one given beside."""
        shown = self._shown(known)
        best = next((count for count in fitting if self._shown(count) != shown), None)
        if best and best.is_convincing:
            return best
        beside = [count for count in others if self._shown(count) != shown]
        beside = [count for count in beside if count.measure.out_of is None]
        labelled = (
            count
            for count in beside
            if count.measure.cue.kind == "labelled numbers" and self.are_labelled(known, count)
        )
        return next(labelled, None) or next(self._given_alike(known, beside), None)

    def are_labelled(self, well_placed: Count, misplaced: Count) -> bool:
        """Whether each is called by that name, both by a key or both on the same side."""
        sides = self._sides(well_placed, wording.WELL_PLACED_LABEL)
        return not sides.isdisjoint(self._sides(misplaced, wording.MISPLACED_LABEL))

    def _shown(self, count: Count) -> Sequence[int]:
        return self._columns[count.output][count.measure.cue]

    def _sides(self, count: Count, label: str) -> set[object]:
        return {
            cue.key[0] if cue.kind == "labelled numbers" else None
            for output, varying in self._columns.items()
            for cue, values in varying.items()
            if values == self._shown(count) and cue.kind != "spelled numbers"
            if re.search(rf"(?<![a-z]){label}", f"{output.name} {cue.path} {cue.key}".lower())
        }

    def _given_alike(self, known: Count, others: list[Count]) -> Iterator[Count]:
        """Yields the counts that are given in the same form as the known one.

        In a text it must follow from the answer: the guess and the turn are numbers too.
        """
        cue = known.measure.cue
        for other in others:
            follows = len(set(zip(self._answers, self._shown(other)))) == len(set(self._answers))
            is_a_number = cue.kind == "number" and len(other.measure.cue.path) == len(cue.path)
            if other.measure.cue.kind == cue.kind and (
                is_a_number or (follows and "number" in cue.kind)
            ):
                yield other

    def _least_wrong(self, tied: list[Count], targets: Sequence[int]) -> Count:
        """Tries the plainest few, and as many of those that show the other pegs."""
        direct = [count for count in tied if count.measure.out_of is None]
        others = [count for count in tied if count.measure.out_of is not None]
        best, fewest = tied[0], len(targets) + 1
        for count in (*direct[:_MOST_TIED], *others[:_MOST_TIED]):
            wrong = (
                example
                for example, target in zip(self._examples, targets)
                if count.measure.read(example.outputs.get(count.output)) != target
            )
            if (errors := len(list(islice(wrong, fewest)))) < fewest:
                best, fewest = count, errors
        return best


def _is_boolean(count: Count, example: Example) -> bool:
    value: Any = example.outputs.get(count.output)
    try:
        for step in count.measure.cue.path:
            value = value[step]
    except (LookupError, TypeError):
        return False
    return isinstance(value, bool)
