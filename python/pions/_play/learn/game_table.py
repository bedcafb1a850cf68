"""The table at which a copy is played: many games to a request, and a budget of games."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pions._play.worker.game_requests import GameRun, Play
from pions._sandbox.host import Host, garbled
from pions._source.game_starts import Launch
from pions._source.source import CodeLine

Script = tuple[int, tuple[str, ...]]
"""A seed, and what is typed."""

_ENTRIES_A_REQUEST = 400
_MOST_ENDLESS = 12


class OutOfGames(Exception):
    """Playing on would cost more than a copy is given."""


class GameTable:
    def __init__(self, host: Host, launch: Launch, budget: int) -> None:
        self.launch = launch
        self.budget = budget
        """How many more games may be played."""
        self.played = 0
        self.references: set[str] = set()
        """The functions of `pions` that the program called."""
        self.has_window = False
        self.missing: set[str] = set()
        """The modules that are not installed, and that a stand-in replaced."""
        self.overlooked: set[CodeLine | None] = set()
        """A game that fails on one of these lines has merely ended."""
        self.asides: Mapping[str, str] = {}
        """The replies to the questions that come between two guesses, by their site."""
        self.watched: tuple[int | None, str] = None, ""
        """Before which entry the secret is read, and from where, to see it drawn anew."""
        self.endless: list[tuple[Script, GameRun]] = []
        """The games that had to be interrupted."""
        self._host, self._cost = host, 1

    def renew(self, budget: int) -> None:
        self.budget, self.endless = budget, []

    def play(self, scripts: Sequence[Script], look_at: int | None = None) -> list[GameRun]:
        """Plays these games. Raises `OutOfGames` or `ProcessLost`."""
        runs: list[GameRun] = []
        look = self.watched if self.watched[1] else (look_at, "")
        while len(runs) < len(scripts):
            size = max(_ENTRIES_A_REQUEST // (len(scripts[len(runs)][1]) + 5) // self._cost, 1)
            batch = list(scripts[len(runs) : len(runs) + size])
            if len(batch) > self.budget or len(self.endless) >= _MOST_ENDLESS:
                raise OutOfGames
            reply = self._host.ask(Play(self.launch, batch, dict(self.asides), *look))
            if not 0 < len(reply.runs) <= len(batch) or not all(map(_is_whole, reply.runs, batch)):
                raise garbled()
            self.budget -= sum(max(run.cost, 1) for run in reply.runs)
            self._cost = max(1, *(run.cost for run in reply.runs))
            self.played += len(reply.runs)
            self.references.update(reply.references)
            self.has_window |= reply.has_window
            self.missing.update(reply.missing)
            self.endless += [
                (script, run)
                for script, run in zip(batch, reply.runs)
                if run.ending and run.ending.is_too_long
            ]
            runs += [
                replace(run, ending=None)
                if run.ending and run.ending.line in self.overlooked
                else run
                for run in reply.runs
            ]
        return runs


def _is_whole(run: GameRun, script: Script) -> bool:
    return 0 < len(run.texts) == len(run.sites) == len(run.draws) <= len(script[1]) + 1
