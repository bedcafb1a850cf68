"""Reads a program's answers, in any wording, as two counts or as marks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from pions._core.text import screen_numbers
from pions._judge.learning import Fit, columns, fits
from pions._judge.play.sample import Row
from pions._judge.play.secrets import cues_in
from pions._runtime.cues import Cue, Measure, is_tally
from pions._text.french import unaccented

Answer = tuple[int, int]
View = Callable[[Row], str]

_LEAST_AGREEMENT = 0.4
_MOST_TIED = 8
_SIDES = ("before", "after")
_FEWEST_ROWS = 12
"""On fewer, a number may follow a count by luck."""
_SAYS_MISPLACED = re.compile(
    r"(?<!ou )(?<!or )(mal[ _-]?(plac|posit)|misplaced|mauvais\w* (plac|posit|endroit))"
)

_measured = lru_cache(maxsize=4096)(Measure.read)


@dataclass(frozen=True)
class Count:
    """One of the two counts, on the screen."""

    measure: Measure
    agreement: float
    """On plain first guesses."""
    out_of: int | None = None
    """When what is shown is the other pegs, such as a dash for each one not found."""
    is_total: bool = False
    """For the misplaced: whether the well placed are counted with them."""

    def read(self, text: str) -> int:
        shown = _measured(self.measure, text)
        return shown if self.out_of is None else self.out_of - shown

    @property
    def is_sure(self) -> bool:
        """A tally that is only roughly right is more likely our misreading than its mistake."""
        return self.agreement == 1 or not (self.out_of or is_tally(self.measure.cue))


@dataclass(frozen=True)
class Reading:
    view: View
    well_placed: Count
    misplaced: Count
    is_swapped: bool
    errors: int = 0
    """On the rows that it was tried on."""

    @property
    def is_sure(self) -> bool:
        return self.well_placed.is_sure and self.misplaced.is_sure

    def answer(self, row: Row) -> Answer:
        text = self.view(row)
        well = self.well_placed.read(text)
        other = self.misplaced.read(text) - well * self.misplaced.is_total
        return (other, well) if self.is_swapped else (well, other)


def best_reading(plain: Sequence[Row], rows: Sequence[Row]) -> Reading | None:
    """The one that is kindest to the program. It is learnt on `plain`, then tried on `rows`."""
    best = None
    for view in (_whole_screen, _without_guess, _new_lines):
        reading = _reading(view, plain, rows)
        if reading and (best is None or _merit(reading) > _merit(best)):
            best = reading
        if best and (not best.errors or _is_wrong_at_once(best, rows)):
            break
    return best


def is_belied(row: Row, answer: Answer) -> bool:
    """Whether a person would see on the screen that this wrong answer is not the one given."""
    if answer == row.right_answer:
        return False
    if min(answer) < 0 and str(min(answer)) not in row.screen:
        return True
    seen = screen_numbers(row.screen, "labelled numbers")
    return any(
        tuple(seen.get((side, word)) for word in ("bien", "mal")) == row.right_answer
        for side in _SIDES
    )


def _is_wrong_at_once(reading: Reading, rows: Sequence[Row]) -> bool:
    """Right on plain guesses, wrong on another first one: no echo or board is to blame."""
    firsts = (row for row in rows if row.number == 1 and row.has_repeat)
    is_perfect = reading.well_placed.agreement == reading.misplaced.agreement == 1
    return is_perfect and any(reading.answer(row) != row.right_answer for row in firsts)


def _merit(reading: Reading) -> tuple[bool, bool, int]:
    return not reading.errors, reading.is_sure, -reading.errors


def _reading(view: View, plain: Sequence[Row], rows: Sequence[Row]) -> Reading | None:
    if len(plain) < _FEWEST_ROWS:
        return None
    seen = [cues_in(view(row)) for row in plain]
    varying, length = columns(seen), len(plain[0].guess)
    wells, misplaced = zip(*(row.right_answer for row in plain))
    totals = [well + other for well, other in zip(wells, misplaced)]

    def counts(values: Sequence[int], is_total: bool = False) -> Iterator[Count]:
        yield from (Count(*fit, None, is_total) for fit in _best(fits(varying, values)))
        others = [length - value for value in values]
        yield from (Count(*fit, length, is_total) for fit in _best(fits(varying, others)))

    firsts = list(counts(wells))
    if not firsts:
        return None
    cases = [(view(row), *row.right_answer) for row in rows]
    first = _closest(firsts, cases, lambda count, text, well, _: count.read(text) == well)

    def is_another(count: Count) -> bool:
        """What shows the first count does not show the second, however well it seems to fit."""
        return any(
            each.get(count.measure.cue, 0) != each.get(first.measure.cue, 0) for each in seen
        )

    seconds = list(filter(is_another, counts(misplaced)))
    as_totals = list(filter(is_another, counts(totals, is_total=True)))
    if any(_SAYS_MISPLACED.search(unaccented(row.screen).casefold()) for row in plain):
        # A total that is called "mal placés" is a mistake, and no longer a convention.
        called = [Count(each.measure, each.agreement) for each in as_totals if not each.out_of]
        seconds = seconds if _best_of(seconds) >= _best_of(called) else called
        seconds = seconds or list(filter(is_another, _named_misplaced(firsts, seen)))
    else:
        seconds += as_totals
    if not seconds:
        return None
    second = _closest(
        seconds,
        cases,
        lambda count, text, well, other: count.read(text) == other + well * count.is_total,
    )
    reading = Reading(view, first, second, _are_labels_swapped(firsts, seconds))
    return replace(reading, errors=sum(reading.answer(row) != row.right_answer for row in rows))


def _named_misplaced(firsts: list[Count], seen: Sequence[Mapping[Cue, int]]) -> Iterator[Count]:
    """However wrong, the number that stands to "mal" as the right one does to "bien"."""
    right = [count.measure.cue for count in firsts if count.agreement == 1 and not count.out_of]
    for side in _SIDES:
        cue = _labelled(side, "mal")
        if _labelled(side, "bien") in right and all(cue in each for each in seen):
            yield Count(Measure(cue), 0)


def _labelled(side: str, word: str) -> Cue:
    return Cue((), "labelled numbers", (side, word))


def _best(found: list[Fit]) -> list[Fit]:
    best = found[0].agreement if found else 0
    return [fit for fit in found[:_MOST_TIED] if fit.agreement == best >= _LEAST_AGREEMENT]


def _best_of(counts: Sequence[Count]) -> float:
    return max((count.agreement for count in counts), default=0)


def _closest(
    counts: list[Count],
    cases: list[tuple[str, int, int]],
    agrees: Callable[[Count, str, int, int], bool],
) -> Count:
    """Of those that do best on plain guesses, the one that is the least often wrong."""
    tied = [count for count in counts if count.agreement == _best_of(counts)]
    best, fewest = tied[0], len(cases) + 1
    for count in tied:
        wrong = (case for case in cases if not agrees(count, *case))
        if (errors := len(list(islice(wrong, fewest)))) < fewest:
            best, fewest = count, errors
    return best


def _are_labels_swapped(firsts: list[Count], seconds: list[Count]) -> bool:
    """The numbers alone cannot show it: each is right, under the other's name."""

    def sides(counts: list[Count], word: str) -> set[str]:
        keys = [each.measure.cue.key for each in counts if each.agreement == 1]
        return {side for side in _SIDES if (side, word) in keys}

    swapped = sides(firsts, "mal") & sides(seconds, "bien")
    return bool(swapped) and not sides(firsts, "bien") & sides(seconds, "mal")


def _whole_screen(row: Row) -> str:
    return row.screen


def _without_guess(row: Row) -> str:
    return row.game.way.without(row.guess, row.screen)


def _new_lines(row: Row) -> str:
    """A board shows all the earlier answers too."""
    earlier = Counter(row.game.screen(row.number - 1).split("\n"))
    new = Counter(row.screen.split("\n")) - earlier
    return row.game.way.without(row.guess, "\n".join(new.elements()))
