"""Chooses the part of a game's screens in which its answers are read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pions._core.text import screen_numbers
from pions._heuristics import thresholds, wording
from pions._judge.learning import Count, Example, learn_counts
from pions._judge.play.sample import Row
from pions._runtime.convention import Channel, Output, Reading
from pions._runtime.cues import is_tally
from pions._text.french import unaccented

Answer = tuple[int, int]
View = Callable[[Row], str]

_SCREEN = Output(0, Channel.PRINTED)
_SIDES = ("before", "after")


@dataclass(frozen=True)
class ScreenReading:
    view: View
    reading: Reading
    is_sure: bool
    """A wrong answer read this way is the program's mistake, and not our misreading."""
    is_perfect: bool
    """It is right on every plain first guess."""
    errors: int = 0
    """On the rows that it was tried on."""

    def answer(self, row: Row) -> Answer:
        answer: Answer = self.reading.answer({_SCREEN: self.view(row)})
        return answer


def best_reading(plain: Sequence[Row], rows: Sequence[Row]) -> ScreenReading | None:
    """Gives the reading that is kindest to the program. `rows` start with the `plain` ones."""
    best = None
    if len(plain) < thresholds.FEWEST_ROWS:
        return None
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
        tuple(
            seen.get((side, word)) for word in (wording.WELL_PLACED_LABEL, wording.MISPLACED_LABEL)
        )
        == row.right_answer
        for side in _SIDES
    )


def _is_wrong_at_once(reading: ScreenReading, rows: Sequence[Row]) -> bool:
    """Whether it fails on a first guess with repeats, where no echo or board can be to blame."""
    firsts = (row for row in rows if row.number == 1 and row.has_repeat)
    return reading.is_perfect and any(reading.answer(row) != row.right_answer for row in firsts)


def _merit(reading: ScreenReading) -> tuple[bool, bool, int]:
    return not reading.errors, reading.is_sure, -reading.errors


def _reading(view: View, plain: Sequence[Row], rows: Sequence[Row]) -> ScreenReading | None:
    examples = [
        Example(row.right_answer, rank < len(plain), {_SCREEN: view(row)})
        for rank, row in enumerate(rows)
    ]
    screens = (unaccented(row.screen).casefold() for row in plain)
    says_misplaced = any(map(wording.SAYS_MISPLACED.search, screens))
    first, second, are_labelled = learn_counts(examples, len(plain[0].guess))
    if second and second.is_total and second.measure.out_of and says_misplaced:
        # The pegs not found are shown rightly, but it is the misplaced that are judged.
        first, second, are_labelled = learn_counts(examples)
    if first is None or second is None:
        return None
    reading = ScreenReading(
        view,
        Reading((first.term, second.term), second.is_total and not says_misplaced),
        is_sure=_is_sure(first, are_labelled) and _is_sure(second, are_labelled),
        is_perfect=first.agreement == second.agreement == 1,
    )
    return replace(reading, errors=sum(reading.answer(row) != row.right_answer for row in rows))


def _is_sure(count: Count, is_labelled: bool) -> bool:
    """A tally that is only roughly right is more likely our misreading than its mistake."""
    is_a_number = not (count.measure.out_of or is_tally(count.measure.cue))
    return count.agreement == 1 or (is_a_number and (count.is_convincing or is_labelled))


def _whole_screen(row: Row) -> str:
    return row.screen


def _without_guess(row: Row) -> str:
    return row.game.way.without(row.guess, row.screen)


def _new_lines(row: Row) -> str:
    """A board shows all the earlier answers too."""
    earlier = Counter(row.game.screen(row.number - 1).split("\n"))
    new = Counter(row.screen.split("\n")) - earlier
    return row.game.way.without(row.guess, "\n".join(new.elements()))
