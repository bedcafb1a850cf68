"""The check `reponses`: each answer on the screen is read, and must be right for the secret."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pions._conventions.answer_reader import Count, Example, learn_counts
from pions._core.text import screen_numbers
from pions._heuristics import thresholds, wording
from pions._play.checks.aimed_guesses import GuessRow, GuessSample
from pions._play.checks.rounds import HOLDS, Finding, Rounds
from pions._student.call.convention import Channel, Output, Reading, is_tally
from pions._text.french import count, unaccented

Answer = tuple[int, int]
View = Callable[[GuessRow], str]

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

    def answer(self, row: GuessRow) -> Answer:
        answer: Answer = self.reading.answer({_SCREEN: self.view(row)})
        return answer


def best_reading(plain: Sequence[GuessRow], rows: Sequence[GuessRow]) -> ScreenReading | None:
    """Gives the reading that is kindest to the program. `rows` start with the `plain` ones."""
    best = None
    if len(plain) < thresholds.FEWEST_ROWS:
        return None
    views = [_whole_screen, _without_guess, _new_lines]
    for view in [*views, _whole_row] if plain[0].game.way.step > 1 else views:
        reading = _reading(view, plain, rows)
        if reading and (best is None or _merit(reading) > _merit(best)):
            best = reading
        if best and (not best.errors or _is_wrong_at_once(best, rows)):
            break
    return best


def is_belied(row: GuessRow, answer: Answer) -> bool:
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


def _is_wrong_at_once(reading: ScreenReading, rows: Sequence[GuessRow]) -> bool:
    """Whether it fails on a first guess with repeats, where no echo or board can be to blame."""
    firsts = (row for row in rows if row.number == 1 and row.has_repeat)
    return reading.is_perfect and any(reading.answer(row) != row.right_answer for row in firsts)


def _merit(reading: ScreenReading) -> tuple[bool, bool, int]:
    return not reading.errors, reading.is_sure, -reading.errors


def _reading(
    view: View, plain: Sequence[GuessRow], rows: Sequence[GuessRow]
) -> ScreenReading | None:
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
    if first is None or second is None or _are_complements(first, second, examples, plain):
        return None
    reading = ScreenReading(
        view,
        Reading((first.term, second.term), second.is_total and not says_misplaced),
        is_sure=_is_sure(first, are_labelled) and _is_sure(second, are_labelled),
        is_perfect=first.agreement == second.agreement == 1,
    )
    return replace(reading, errors=sum(reading.answer(row) != row.right_answer for row in rows))


def _are_complements(
    first: Count, second: Count, examples: Sequence[Example], plain: Sequence[GuessRow]
) -> bool:
    """Whether the second count is only the marks for the pegs that are not well placed.

    With as many colours as pegs, those equal the misplaced ones on every plain guess.
    """
    length = len(plain[0].guess)
    screens = [each.outputs[_SCREEN] for each in examples if sum(each.expected) < length]
    filling = sum(
        first.measure.read(each) + second.measure.read(each) == length for each in screens
    )
    return is_tally(second.measure.cue) and 2 * filling > len(screens) > 0


def _is_sure(count: Count, is_labelled: bool) -> bool:
    """Whether a wrong count read there is the program's mistake.

    A tally that is only roughly right is more likely our misreading than its mistake.
    """
    is_a_number = not (count.measure.out_of or is_tally(count.measure.cue))
    return count.agreement == 1 or (is_a_number and (count.is_convincing or is_labelled))


def _whole_screen(row: GuessRow) -> str:
    return row.screen


def _whole_row(row: GuessRow) -> str:
    """Gives what followed each peg of the guess, for a program that answers them one by one."""
    game = row.game
    return "\n".join(game.run.texts[game.rank(row.number - 1) + 1 : game.rank(row.number) + 1])


def _without_guess(row: GuessRow) -> str:
    return row.game.way.without(row.guess, row.screen)


def _new_lines(row: GuessRow) -> str:
    """Gives the lines that this row added to the screen.

    A board shows all the earlier answers too.
    """
    earlier = Counter(row.game.screen(row.number - 1).split("\n"))
    new = Counter(row.screen.split("\n")) - earlier
    return row.game.way.without(row.guess, "\n".join(new.elements()))


class AnswerCheck:
    def __init__(self, rounds: Rounds, sample: GuessSample) -> None:
        self._rounds, self._sample = rounds, sample
        self.read: list[tuple[GuessRow, Answer]] = []
        """The rows whose answer could be read with confidence."""
        reading = self._reading = best_reading(sample.plain, sample.answered)
        if reading and (reading.is_sure or not reading.errors):
            read = [(row, reading.answer(row)) for row in sample.answered]
            self.read = _trusted([each for each in read if not is_belied(*each)])
        self.wrong = [(row, answer) for row, answer in self.read if answer != row.right_answer]
        self.wrong.sort(key=lambda each: (each[0].number, each[0].has_repeat))
        self.failed = [row for row in sample.cut_short if row.game.has_failed(row.number)]

    @cached_property
    def finding(self) -> Finding:
        if self.wrong:
            row, answer = self._shortest(*self.wrong[0])
            return _should_be(row, f", et non {in_words(answer)}.")
        if self.failed:
            row = min(self.failed, key=lambda each: each.number)
            return _should_be(row, ".")
        rows = self._sample.answered
        if rows and len(self.read) >= (1 - thresholds.MOST_UNREAD) * len(rows):
            return HOLDS
        if self.confusion:
            row, other = self.confusion
            named = row.game.way.named
            change = f"pour {named(other.guess)} quand le secret est {named(other.game.secret)}"
            return _should_be(
                row,
                f". Or l'affichage est le même {change}, où la réponse est "
                f"{in_words(other.right_answer)}.",
            )
        row = (rows or self._sample.cut_short)[0]
        explanation = (
            "Le correcteur n'a pas su lire les réponses. Ici, la bonne est "
            f"{in_words(row.right_answer)}."
        )
        return row.game.shows(None, explanation, row.number)

    @cached_property
    def gives_well_placed(self) -> bool:
        """Whether the screens at least show the pegs well placed."""
        rows = self._sample.plain
        examples = [Example(row.right_answer, True, {_SCREEN: row.screen}) for row in rows]
        first = learn_counts(examples, self._rounds.way.length).well_placed
        return first is not None and first.agreement == 1

    def is_given_for(self, wins: Sequence[GuessRow]) -> bool:
        """Whether these winning rows show an answer, in the words that the others do."""
        answers = [row.game.words(1) - row.game.words(0) for row in self._sample.plain]
        usual = {
            word for word in frozenset.intersection(*answers or [frozenset()]) if word.isalpha()
        }
        return not usual or any(usual <= row.game.words(row.number) for row in wins)

    @cached_property
    def confusion(self) -> tuple[GuessRow, GuessRow] | None:
        """One screen for two different answers: a proof that needs no reading."""
        seen: dict[str, GuessRow] = {}
        for row in sorted(self._sample.answered, key=lambda each: each.number):
            # With a single secret, only different guesses can be compared, and they may be shown.
            screen = _without_pegs(row) if self._rounds.has_one_secret else _whole_row(row)
            other = seen.setdefault(screen, row)
            if other.right_answer != row.right_answer:
                return row, other
        return None

    def _shortest(self, row: GuessRow, answer: Answer) -> tuple[GuessRow, Answer]:
        """The same guess, played first, if it gets a wrong answer there too."""
        if row.number == 1:
            return row, answer
        (game,) = self._rounds.play([(row.game.script[0], [row.guess])])
        alone = GuessRow(game, 1)
        is_same = self._reading and self._reading.answer(alone) == answer
        return (alone if is_same and not is_belied(alone, answer) else row), answer


def _without_pegs(row: GuessRow) -> str:
    labels = sorted(row.game.way.labels, key=len, reverse=True)
    if any(label.isdecimal() for label in labels):
        return _without_guess(row)
    return re.sub(rf"\b(?:{'|'.join(map(re.escape, labels))})+\b", "", row.screen)


def in_words(answer: Answer) -> str:
    well, misplaced = answer
    first = count(well, "bien placé", "bien placés")
    return f"{first} et {count(misplaced, 'mal placé', 'mal placés')}"


def _should_be(row: GuessRow, rest: str) -> Finding:
    guess = row.game.way.named(row.guess)
    explanation = f"Pour {guess}, la réponse doit être {in_words(row.right_answer)}{rest}"
    return row.game.shows(False, explanation, row.number)


def _trusted(read: Sequence[tuple[GuessRow, Answer]]) -> list[tuple[GuessRow, Answer]]:
    """Keeps the answers that were surely read as they were given.

    An answer seems wrong only if it is worded like one that was read as right.
    """

    def wording(row: GuessRow) -> frozenset[str]:
        return row.game.words(row.number) - {"-"}

    is_right = [answer == row.right_answer for row, answer in read]
    if all(is_right):
        return list(read)
    known = {wording(row) for (row, _), right in zip(read, is_right) if right}
    meanings: dict[frozenset[str], list[Answer]] = defaultdict(list)
    for row, _ in read:
        meanings[wording(row)].append(row.right_answer)
    # A sentence that is kept for one answer, such as "Presque !", stands for that answer.
    kept = {words for words, answers in meanings.items() if len(set(answers)) == 1 < len(answers)}
    trusted, doubted = [], None
    for row, answer in read:
        if known and wording(row) in kept - known:
            trusted.append((row, row.right_answer))
            continue
        # An unknown wording may be a refusal, after which the rows are not those that we count.
        if known and wording(row) not in known and row.game.way.step > 1:
            doubted = row.game
        if answer == row.right_answer or (
            row.game is not doubted and (not known or wording(row) in known)
        ):
            trusted.append((row, answer))
    return trusted
