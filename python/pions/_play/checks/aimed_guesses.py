"""Wrong guesses aimed at the places where scorers and tests of victory go wrong."""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import NamedTuple

from pions._play.checks.rounds import Game, Rounds
from pions._play.learn.way import Code, has_repeat, right_answer

_PLAIN_GAMES = 36
_ROWS, _ROWS_WITH_REPEATS = 150, 400
_MOST_GAMES = 48
_USUAL_ROWS = 10


class GuessRow(NamedTuple):
    """One wrong guess of a game."""

    game: Game
    number: int

    @property
    def guess(self) -> Code:
        return self.game.guesses[self.number - 1]

    @property
    def right_answer(self) -> tuple[int, int]:
        return right_answer(self.game.secret, self.guess)

    @property
    def has_repeat(self) -> bool:
        return has_repeat(self.game.secret) or has_repeat(self.guess)

    @property
    def screen(self) -> str:
        return self.game.screen(self.number)


class GuessSample:
    def __init__(self, rounds: Rounds) -> None:
        self._rounds, self._chance = rounds, Random(0)
        self.answered: list[GuessRow] = []
        """After which the round went on. Plain first guesses come first."""
        self.cut_short: list[GuessRow] = []
        """On which the round ended, or the program failed, before its last row."""
        limit = rounds.limit
        games = rounds.play([*self._plain_games(), *self._long_games()])
        for game in games:
            last = rounds.last_row(game)
            rows = [GuessRow(game, number) for number in range(1, (last or len(game.guesses)) + 1)]
            if last and (limit != 1 or game.has_failed(last)):
                self.cut_short.append(rows.pop())
            self.answered += rows
        self.plain = [row for row in self.answered[:_PLAIN_GAMES] if len(row.game.guesses) == 1]
        """First guesses, without repeats if possible: nearly every scorer answers them rightly."""

    def _plain_games(self) -> list[tuple[int, list[Code]]]:
        secrets = self._rounds.secrets
        seeds = [seed for seed in secrets if not has_repeat(secrets[seed])] or list(secrets)
        chosen = [seeds[rank % len(seeds)] for rank in range(_PLAIN_GAMES)]
        return [(seed, self._guesses(secrets[seed], 1, 1, [])) for seed in chosen]

    def _long_games(self) -> list[tuple[int, list[Code]]]:
        """Plans games of many guesses.

        All open with the same guess, so that their first answers can be compared.
        """
        rounds = self._rounds
        rows = max(min(rounds.limit or _USUAL_ROWS, rounds.longest) - 1, 1)
        if rounds.is_redrawn:
            # Only the first guess faces the secret that we know.
            rows = 1
        has_repeats = rounds.most_alike > 1 or any(map(has_repeat, rounds.secrets.values()))
        count = min(-(-(_ROWS_WITH_REPEATS if has_repeats else _ROWS) // rows), _MOST_GAMES)
        first = rounds.way.random_code(self._chance)
        plans = []
        for seed in rounds.seeds(count):
            secret = rounds.secrets[seed]
            start = [first] if first != secret else []
            plans.append((seed, self._guesses(secret, rows, rounds.most_alike, start)))
        return plans

    def _guesses(self, secret: Code, count: int, most_alike: int, start: list[Code]) -> list[Code]:
        found = dict.fromkeys(start)
        for _ in range(50 * count):
            if len(found) >= count:
                break
            guess = self._aimed(secret, most_alike)
            is_allowed = max(Counter(guess).values()) <= most_alike and self._rounds.way.takes(
                guess
            )
            if is_allowed and guess != secret:
                found[guess] = None
        return list(found) or [self._rounds.way.random_code(self._chance)]

    def _aimed(self, secret: Code, most_alike: int) -> Code:
        """Makes a guess near the secret, or made of its colours: that is where pegs are counted
        twice.
        """
        chance, way = self._chance, self._rounds.way
        colours, pegs = range(len(way.labels)), list(secret)
        kind = chance.randrange(4 if most_alike == 1 else 7)
        if kind == 0:
            return way.random_code(chance)
        if kind >= 4:
            return tuple(chance.choices([*secret, *secret, chance.choice(colours)], k=len(secret)))
        if kind == 1:
            chance.shuffle(pegs)
        if kind == 2:
            one, other = chance.sample(range(len(pegs)), 2)
            pegs[one], pegs[other] = pegs[other], pegs[one]
        for _ in range(chance.randrange(3) + (kind == 3)):
            allowed = [colour for colour in colours if pegs.count(colour) < most_alike]
            pegs[chance.randrange(len(pegs))] = chance.choice(allowed or colours)
        return tuple(pegs)
