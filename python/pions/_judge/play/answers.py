"""The check `reponses`: each answer shown is right for the secret."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from pions._heuristics import thresholds
from pions._judge.play.findings import HOLDS, Finding
from pions._judge.play.reading import Answer, best_reading, is_belied
from pions._judge.play.rounds import Rounds
from pions._judge.play.sample import Row, Sample
from pions._text.french import count


class Answers:
    def __init__(self, rounds: Rounds, sample: Sample) -> None:
        self._rounds, self._sample = rounds, sample
        self.read: list[tuple[Row, Answer]] = []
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
        if self._confusion:
            row, other = self._confusion
            return _should_be(
                row,
                f". Or l'affichage est le même quand le secret est "
                f"{row.game.way.named(other.game.secret)}, où la réponse est "
                f"{in_words(other.right_answer)}.",
            )
        row = (rows or self._sample.cut_short)[0]
        explanation = (
            "Le correcteur n'a pas su lire les réponses. Ici, la bonne est "
            f"{in_words(row.right_answer)}."
        )
        return row.game.shows(None, explanation, row.number)

    @cached_property
    def _confusion(self) -> tuple[Row, Row] | None:
        """One screen for two different answers: a proof that needs no reading."""
        seen: dict[object, Row] = {}
        for row in self._sample.answered:
            if row.number == 1:
                other = seen.setdefault((row.guess, row.screen), row)
                if other.right_answer != row.right_answer:
                    return row, other
        return None

    def _shortest(self, row: Row, answer: Answer) -> tuple[Row, Answer]:
        """The same guess, played first, if it gets a wrong answer there too."""
        if row.number == 1:
            return row, answer
        (game,) = self._rounds.play([(row.game.script[0], [row.guess])])
        alone = Row(game, 1)
        is_same = self._reading and self._reading.answer(alone) == answer
        return (alone if is_same and not is_belied(alone, answer) else row), answer


def in_words(answer: Answer) -> str:
    well, misplaced = answer
    first = count(well, "bien placé", "bien placés")
    return f"{first} et {count(misplaced, 'mal placé', 'mal placés')}"


def _should_be(row: Row, rest: str) -> Finding:
    guess = row.game.way.named(row.guess)
    explanation = f"Pour {guess}, la réponse doit être {in_words(row.right_answer)}{rest}"
    return row.game.shows(False, explanation, row.number)


def _trusted(read: Sequence[tuple[Row, Answer]]) -> list[tuple[Row, Answer]]:
    """An answer seems wrong only if it is worded like one that was read as right."""

    def wording(row: Row) -> frozenset[str]:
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
