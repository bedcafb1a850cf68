"""The checks `victoire`, `dernier_coup` and `points`, and whether a loss is announced.

A win is told from a loss by what is said after one and not after the other.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property

from pions._conventions.answer_reader import columns, fits
from pions._core.text import screen_numbers
from pions._heuristics import wording
from pions._play.checks.aimed_guesses import GuessRow, GuessSample
from pions._play.checks.rounds import HOLDS, Finding, Rounds

Words = frozenset[str]

_WON_GAMES = 12


class Endings:
    def __init__(self, rounds: Rounds, sample: GuessSample) -> None:
        self._rounds, self._sample = rounds, sample
        limit = rounds.limit
        self._last = limit or rounds.setting.regles.coups
        early = max(min(self._last - 1, 3), 1)
        rows = [1 + rank % early for rank in range(_WON_GAMES)]
        self.wins = self._won(zip(rounds.seeds(_WON_GAMES), rows))
        self.losses = [
            GuessRow(game, limit)
            for game in rounds.lost
            if limit and rounds.last_row(game) == limit and not game.has_failed(limit)
        ]
        rows_played = (row for row in sample.answered if limit != 1)
        self._ordinary = _any(_words(row) for row in rows_played)
        ended = [row for row in self.wins if self._has_ended(row)]
        self._of_win = _all(map(_words, ended)) - self._ordinary
        self._of_loss = _all(map(_words, self.losses)) - self._ordinary
        self._only_win = self._of_win - _any(map(_words, self.losses))
        self._only_loss = self._of_loss - _any(map(_words, ended))

    @cached_property
    def early(self) -> list[GuessRow]:
        """Wrong guesses that ended their round too soon, as opposed to being refused."""
        after = {"", *(_site(row) for row in (*self.wins, *self.losses) if self._has_ended(row))}
        rows = (row for row in self._sample.cut_short if not row.game.has_failed(row.number))
        return [row for row in rows if _site(row) in after]

    @cached_property
    def false_wins(self) -> list[GuessRow]:
        rows = [row for row in self.early if self._is_win(row)]
        rows += self.losses if self.is_loss_a_false_win else []
        return sorted(rows, key=lambda row: row.number)

    @cached_property
    def is_loss_a_false_win(self) -> bool:
        """Whether even the guesses farthest from the secret win, long before the last row."""
        is_early = 2 * self._last <= self._rounds.setting.regles.coups
        return (
            is_early and not self._only_win and self._shares_a_line(wording.WINNING, wording.LOSING)
        )

    @property
    def is_right_at_first(self) -> bool:
        """Whether the test of victory is right on the first row."""
        return all(row.number > 1 for row in (*self.missed_wins, *self.false_wins))

    @cached_property
    def missed_wins(self) -> list[GuessRow]:
        rows = [row for row in self.wins if not self._has_ended(row)]
        # A program that starts again at once may, one time, draw the very same secret.
        if len(rows) == 1 and self._of_win and self._of_win <= _words(rows[0]):
            return []
        return sorted(rows, key=lambda row: row.number)

    @cached_property
    def victory(self) -> Finding:
        if self.missed_wins:
            return self._not_won(self.missed_wins[0])
        if self.false_wins:
            return _shows(self.false_wins[0], False, "Cette proposition ne doit pas faire gagner.")
        if self._adds_no_line(self.wins):
            explanation = "La partie s'arrête sans annoncer qu'elle est gagnée."
            return _shows(self.wins[0], False, explanation)
        if not self._only_loss and self._shares_a_line(wording.LOSING, wording.WINNING):
            explanation = "Il est trouvé, mais le message de la défaite s'affiche."
            return _shows(self.wins[0], False, explanation)
        is_swapped = self._says(self._only_win, wording.LOSING) and self._says(
            self._only_loss, wording.WINNING
        )
        if is_swapped and not self._says(self._of_win, wording.WINNING):
            doubt = "Il est trouvé, mais les messages de victoire et de défaite semblent échangés."
            return _shows(self.wins[0], None, doubt)
        differ = self._only_win or self._only_loss or self._numbers_of_loss
        if (
            self.losses
            and self._of_win
            and not differ
            and not self._says(self._of_win, wording.WINNING)
        ):
            return _shows(self.wins[0], None, "Une victoire finit comme une défaite.")
        return HOLDS

    @cached_property
    def announced_loss(self) -> Finding:
        """Supposes that the round ends when it should."""
        loss = self.losses[0]
        shows_secret = (self._rounds.way.find(row.game.secret, row.screen) for row in self.losses)
        if self._adds_no_line(self.losses) and not any(shows_secret):
            return _shows(loss, False, "La partie s'arrête sans annoncer qu'elle est perdue.")
        if not self._only_win and self._shares_a_line(wording.WINNING, wording.LOSING):
            return _shows(loss, False, "Il n'est pas trouvé, mais la victoire est annoncée.")
        return HOLDS

    @cached_property
    def last_row(self) -> Finding:
        """On the program's own last row, so that a wrong limit is charged once."""
        coups, seed = self._rounds.setting.regles.coups, self._rounds.seeds(1)[0]
        is_own = self._last > 1 and not self._rounds.lost[0].has_failed(self._last)
        numbers = sorted({min(coups, self._last), self._last}) if is_own else [coups]
        for row in self._won((seed, number) for number in numbers):
            if not self._has_ended(row) or self._is_loss(row):
                return self._not_won(row)
        return HOLDS

    @cached_property
    def points(self) -> Finding:
        """The codemaker scores the row on which the code is found, or one more than the rows."""
        seed = self._rounds.seeds(1)[0]
        late = self._won((seed, number) for number in {max(self._last - 1, 1), self._last})
        due = [(row, row.number) for row in (*self.wins, *late) if self._has_ended(row)]
        due += [(row, row.number + 1) for row in self.losses]
        best = fits(columns([row.screen for row, _ in due]), [points for _, points in due])[:1]
        labelled = [
            [
                value
                for kind in ("labelled numbers", "spelled numbers")
                for (_, label), value in screen_numbers(row.screen, kind).items()
                if label == wording.POINTS_LABEL
            ]
            for row, _ in due
        ]
        for (row, points), values in zip(due, labelled):
            is_absent = str(points) not in re.findall(r"\d+", row.screen)
            if is_absent or (values and points not in values):
                return _shows(row, False, f"Les points du codeur doivent être annoncés : {points}.")
        if self.losses and (all(labelled) or (best and best[0].agreement == 1)):
            return HOLDS
        return _shows(self.wins[0], None, "Le correcteur n'a pas su lire les points de la partie.")

    def _won(self, plans: Iterable[tuple[int, int]]) -> list[GuessRow]:
        rounds = self._rounds
        games = rounds.play(
            [(seed, [*rounds.misses(seed, row - 1), rounds.drawn[seed]]) for seed, row in plans]
        )
        return [GuessRow(game, len(game.guesses)) for game in games]

    def _not_won(self, row: GuessRow) -> Finding:
        last = self._rounds.last_row(row.game)
        if last and last < row.number:
            explanation = f"La partie s'arrête avant le coup n° {row.number}, qui l'aurait trouvé."
            return row.game.shows(False, explanation, last)
        explanation = f"Il est trouvé au coup n° {row.number} : la partie doit être gagnée."
        return _shows(row, False, explanation)

    def _has_ended(self, row: GuessRow) -> bool:
        """Whether the round ended on this very row, without failing."""
        game, number = row
        return self._rounds.last_row(game) == number and not game.has_failed(number)

    def _is_win(self, row: GuessRow) -> bool:
        words = _words(row)
        return self._only_win <= words if self._only_win else not self._only_loss & words

    def _is_loss(self, row: GuessRow) -> bool:
        words = _words(row)
        if self._only_loss:
            return self._only_loss <= words
        if self._only_win:
            return not words - _any(map(_words, self.losses)) - self._ordinary
        return bool(self._numbers_of_loss) and self._numbers_of_loss <= self._numbers(row)

    @cached_property
    def _numbers_of_loss(self) -> set[tuple[int, int]]:
        """Those that have one value after every loss and another after every win, as in a tally."""
        wins = [row for row in self.wins if self._has_ended(row)]
        # With wins on a single row, the number of that row would pass for one.
        if not self.losses or len({row.number for row in wins}) < 2:
            return set()
        won = dict(set.intersection(*map(self._numbers, wins)))
        lost = set.intersection(*map(self._numbers, self.losses))
        return {(rank, value) for rank, value in lost if won.get(rank, value) != value}

    def _numbers(self, row: GuessRow) -> set[tuple[int, int]]:
        """Reads the numbers on the lines that only an ending shows."""
        way = self._rounds.way
        own = "\n".join(line for line in row.screen.split("\n") if way.words(line) - self._ordinary)
        return set(screen_numbers(own, "ranked numbers").items())

    def _shares_a_line(self, saying: re.Pattern[str], opposite: re.Pattern[str]) -> bool:
        """Whether wins and losses have such a sentence in common. A tally of games is not one."""
        way = self._rounds.way
        sentences = (
            {
                way.words(line)
                for line in row.screen.split("\n")
                if not wording.TALLY_OF_GAMES.search(line)
            }
            for row in (*filter(self._has_ended, self.wins), *self.losses)
        )
        shared = set.intersection(*sentences) if self.losses and self._of_win else set()
        own = [words - self._ordinary for words in shared]
        return any(self._says(words, saying) and not self._says(words, opposite) for words in own)

    def _adds_no_line(self, last_rows: list[GuessRow]) -> bool:
        """Whether these rows show only what any other does."""
        way = self._rounds.way
        if any(_words(row) - self._ordinary for row in last_rows):
            return False
        usual = {
            way.words(line) for row in self._sample.answered for line in row.screen.split("\n")
        }
        lines = (line for row in last_rows for line in row.screen.split("\n") if line.strip())
        return all(way.words(line) in usual for line in lines)

    @staticmethod
    def _says(words: Words, pattern: re.Pattern[str]) -> bool:
        return any(map(pattern.fullmatch, words))


def _words(row: GuessRow) -> Words:
    return row.game.words(row.number)


def _site(row: GuessRow) -> str:
    game, number = row
    return game.run.sites[game.rank(number)] if game.reaches(number) else ""


def _any(words: Iterable[Words]) -> Words:
    return frozenset().union(*words)


def _all(words: Iterable[Words]) -> Words:
    sets = list(words)
    return frozenset.intersection(*sets) if sets else frozenset()


def _shows(row: GuessRow, holds: bool | None, explanation: str) -> Finding:
    return row.game.shows(holds, explanation, row.number)
