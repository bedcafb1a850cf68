"""Sifts the edits of a main program on two or three games each.

A probe only says which edits deserve the whole series of games, which alone gives a verdict.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Protocol

from pions._core.text import unstyled
from pions._heuristics import wording
from pions._play.checks.rounds import Game, Rounds
from pions._play.learn.game_table import Script
from pions._play.learn.way import Code, right_answer
from pions._play.program_result import Played, Stuck
from pions._play.worker.game_requests import GameRun, OpenGame, TryVersion
from pions._repair.edits.edit import Change, EditKind
from pions._repair.revision import Revision
from pions._sandbox.host import Process, ProcessLost
from pions._sandbox.sandbox import Sandbox
from pions._source.source import Source, with_imports

_MOST_FLAWLESS = 4
_EARLY_WIN = 4
_FAILURE = 100.0
_PROBED = {"demarre", "reponses", "victoire", "defaite", "dernier_coup", "secret_cache", "fin"}
# Without an error to show for it, only these prove that a game which we cannot play is at fault.
_TELLING = (EditKind.NOT_CALLED, EditKind.CALLED_TWICE, EditKind.NOT_REPEATED)
# So do these once it answers guesses. Before that, they could merely get round a menu.
_OF_THE_FLOW = (
    *(EditKind.CONDITION, EditKind.COMPARISON, EditKind.REPETITION, EditKind.ASSIGNMENT),
    *(
        EditKind.LOST_RESULT,
        EditKind.NO_STEP,
        EditKind.STUCK_LOOP,
        EditKind.VALUE,
        EditKind.VARIABLE,
    ),
)


class Probe(Protocol):
    scripts: list[Script]
    most_flawed: int
    """How many edits that leave a flaw are judged all the same."""

    def request(self, sources: list[Source]) -> TryVersion: ...

    def flaws(self, runs: Sequence[GameRun]) -> float:
        """0 for games that look right. There are fewer runs than scripts after a failure."""

    def may_try(self, change: Change) -> bool: ...


def probe_of(played: Played, sources: list[Source], rows: int) -> Probe | None:
    failed = {name for name, each in played.findings.items() if each.holds is False}
    if played.games:
        text = "\n".join(cell for source in sources for cell in source.cells)
        return _OfRounds(played.games.rounds, failed, text) if failed & _PROBED else None
    return _OfOneGuess(played.stuck, rows) if played.stuck else None


def promising(
    sandbox: Sandbox,
    data_files: dict[str, bytes],
    shared: Sequence[Source],
    probe: Probe,
    start: Revision,
    changes: Iterable[Change],
) -> Iterator[Change]:
    """Yields those that leave no flaw, then the best of those that leave fewer.

    The caller may use the sandbox in between.
    """
    worker: Process | None = None

    def flaws_of(revision: Revision) -> float:
        nonlocal worker
        own = revision.edited_sources
        sources = with_imports(own[0], [*own, *shared])
        if not (worker and worker.running):
            worker = sandbox.fresh_worker()
            worker.ask(OpenGame(sources, data_files, ""))
            # The very first game imports the libraries, which may use up some chance.
            worker.ask(probe.request(sources))
        return probe.flaws(worker.ask(probe.request(sources)))

    better, flawless = [], 0
    with suppress(ProcessLost):
        before = flaws_of(start)
        for change in filter(probe.may_try, changes if before else ()):
            if not (flaws := flaws_of(start.with_changes([change]))):
                yield change
                if (flawless := flawless + 1) == _MOST_FLAWLESS:
                    return
            elif flaws < before:
                better.append((flaws, change))
    yield from (
        change for _, change in sorted(better, key=lambda each: each[0])[: probe.most_flawed]
    )


class _OfOneGuess:
    """For a program that could not be played: one guess, typed again and again."""

    most_flawed = 7

    def __init__(self, stuck: Stuck, rows: int) -> None:
        self._stuck, self._rows = stuck, rows
        typed = (*stuck.prelude, *stuck.guess * (rows + 2))
        self.scripts = [(seed, typed) for seed in (101, 102, 103)]
        self.scripts += filter(None, [stuck.winning])

    def request(self, sources: list[Source]) -> TryVersion:
        return TryVersion(sources, self._stuck.launch, self.scripts)

    def may_try(self, change: Change) -> bool:
        kinds = (*_TELLING, *_OF_THE_FLOW * self._stuck.is_answered)
        return self._stuck.has_failed or change.edit.kind in kinds

    def flaws(self, runs: Sequence[GameRun]) -> float:
        start, step = len(self._stuck.prelude), len(self._stuck.guess)
        if not runs or runs[-1].ending:
            return _FAILURE - (len(runs[-1].texts) if runs else 0) / _FAILURE
        if not step:
            return 1 if runs[0].sites[-1] else 2
        answers = {tuple(run.texts[start + step :][:1]) for run in runs}
        sites = list(filter(None, runs[0].sites[start:]))
        asked = sum(site in sites[: 2 * step] for site in sites)
        outlasts_a_win = bool(self._stuck.winning) and runs[-1].sites[-1] in sites[: 2 * step]
        return 2 * (len(answers) == 1) + (asked != self._rows * step) + 2 * outlasts_a_win


class _OfRounds:
    """For a program that plays: a game that is won, and one that is lost."""

    most_flawed = 3

    def __init__(self, rounds: Rounds, failed: set[str], text: str) -> None:
        self._rounds, self._failed, setting = rounds, failed, rounds.setting
        is_free = not setting.has_row_count and failed.isdisjoint(("defaite", "dernier_coup"))
        self._limit = rounds.limit if is_free else setting.regles.coups
        seed, other = rounds.seeds(2)
        wins = [_EARLY_WIN] if "dernier_coup" not in failed else [_EARLY_WIN, self._limit or 1]
        self._plans = [
            (seed, [*self._misses(seed, row - 1), rounds.drawn[seed], *self._misses(seed, 1)], row)
            for row in wins
        ]
        if self._limit and not setting.is_unlimited:
            self._plans.append((other, self._misses(other, self._limit + 1), self._limit))
        self.scripts = [rounds.way.script(seed, guesses) for seed, guesses, _ in self._plans]
        words = set(re.findall(r"\w+", text.casefold()))
        self._endings = [
            said if any(map(said.fullmatch, words)) else None
            for said in (wording.WINNING, wording.LOSING)
        ]
        self._as_written: dict[tuple[int, int], str] = {}

    def _misses(self, seed: int, count: int) -> list[Code]:
        """Their two counts differ, so that one cannot pass for the other."""
        secret = self._rounds.drawn[seed]
        codes = dict.fromkeys(self._rounds.random_codes(seed, 8 * count))
        telling = [e for e in codes if e != secret and len(set(right_answer(secret, e))) == 2]
        return [*telling, *self._rounds.misses(seed, count)][:count]

    def request(self, sources: list[Source]) -> TryVersion:
        table = self._rounds.table
        return TryVersion(sources, table.launch, self.scripts, dict(table.asides))

    def may_try(self, change: Change) -> bool:
        return True

    def flaws(self, runs: Sequence[GameRun]) -> float:
        way, total = self._rounds.way, _FAILURE * (len(self.scripts) - len(runs))
        for rank, ((seed, guesses, last), run) in enumerate(zip(self._plans, runs)):
            game = Game(way, self._rounds.drawn[seed], guesses, self.scripts[rank], run)
            ended = next((row for row in range(1, last + 1) if not self._goes_on(game, row)), None)
            total += 5 * (ended != last) + 10 * (run.ending is not None)
            total += self._of_the_ending(game, last)
            total += sum(self._of_an_answer(game, rank, row) for row in range(1, _EARLY_WIN))
        return total

    def _goes_on(self, game: Game, row: int) -> bool:
        if not game.reaches(row):
            return False
        rank, sites = game.rank(row), game.run.sites
        is_the_first_question = sites[rank] == sites[game.rank(0)] and not game.run.draws[rank]
        return bool(sites[rank]) and (is_the_first_question or self._rounds.goes_on(game, row))

    def _of_the_ending(self, game: Game, last: int) -> float:
        def says(said: re.Pattern[str] | None, row: int) -> bool:
            return bool(said and any(map(said.fullmatch, game.words(row))))

        due, other = self._endings[:: 1 if game.guesses[last - 1] == game.secret else -1]
        flaws = [bool(due) and not says(due, last), says(other, last), says(due, 1)]
        if "secret_cache" in self._failed and game.reaches(1):
            flaws.append(bool(game.way.find(game.secret, "".join(game.run.texts[: game.rank(2)]))))
        return sum(flaws)

    def _of_an_answer(self, game: Game, rank: int, row: int) -> float:
        """Compares with what the program first showed, since its answers may not be readable."""
        screen = game.screen(row)
        first = self._as_written.setdefault((rank, row), screen)
        answer = Counter(map(str, right_answer(game.secret, game.guesses[row - 1])))
        now, before = (Counter(re.findall(r"\d+", unstyled(each))) for each in (screen, first))
        has_it, had_it = not answer - now, not answer - before
        if "reponses" not in self._failed:
            return had_it and not has_it
        if not has_it:
            return 0.8 if screen != first and now == before else 1
        is_put_right = not had_it or (screen != first and now == before)
        return 0 if is_put_right else 0.2
