"""The requests that play a copy's game many times.

What to type is decided by the judge.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import FrameType, ModuleType

from pions._core import take_reached
from pions._play.worker.memory import Row, rows_in
from pions._play.worker.whole_program import WholeProgram, replayable
from pions._source.game_starts import GameHints, Launch, game_hints
from pions._source.program import Program
from pions._source.source import Source, with_imports
from pions._student.data_files import lay_out
from pions._student.environment import contained
from pions._student.error_messages import Interruption
from pions._student.outcome import Outcome
from pions._student.session import Session
from pions._student.stand_ins import chance, text_styles
from pions._student.stand_ins.keyboard import script

_KEPT_OF_A_SCREEN = 4_000
_MOST_ASIDES = 200
_MOST_ENDLESS = 2
_MOST_MISSING = 8
_ALLOWANCES = ((30_000, 1), (200_000, 4), (1_000_000, 25))
"""Steps, and how many usual games they are worth. A usual game takes a few thousand."""
_PATIENCE = 12_000_000
"""Steps, given once, to tell a program that is slow from one that never ends."""
_PERSONS_STEPS = 2_000_000_000
_RECURSION = 3_000
_REFERENCES = ("random_combinaison", "victoire", "positionnement")


@dataclass(frozen=True)
class Opening:
    """How to bring a copy's game to the end of its first guess, which is wrong."""

    launch: Launch
    seed: int
    entries: tuple[str, ...]
    secret: tuple[int, ...]
    guess: tuple[int, ...]
    """Both as places in `labels`."""
    labels: tuple[str, ...]
    """What is typed for each colour."""
    values: tuple[str, ...] = ()
    """`str` of what the program's secret holds for each colour, when it was seen."""


def program_of(sources: Sequence[Source], opening: Opening) -> WholeProgram:
    """`sources` are all the copy's files."""
    started = next(source for source in sources if source.name == opening.launch.file)
    return WholeProgram(Program(with_imports(started, sources)))


def run_opening(whole: WholeProgram, opening: Opening) -> list[ModuleType]:
    """Runs the program until it asks for more, and gives its modules, the started one first.

    Call it inside `contained()`, with the data files laid out.
    """
    # The first run imports the libraries, which may use up some chance.
    for entries in ((), opening.entries):
        chance.reseed(opening.seed)
        with replayable(opening.seed):
            whole.run(opening.launch, script(entries))
    return whole.runner.modules


@dataclass(frozen=True)
class OpenGame:
    """Reads a file and those that it imports, for the requests that follow."""

    sources: list[Source]
    data_files: dict[str, bytes]
    elsewhere: str
    """The text of the whole copy."""

    def answer(self, session: Session) -> GameHints:
        lay_out(self.data_files, self.sources)
        sys.setrecursionlimit(_RECURSION)
        opened = session.keep(_OpenedGame(Program(self.sources), os.getcwd()))
        return game_hints(opened.program, self.elsewhere)


@dataclass
class _OpenedGame:
    """What this process plays."""

    program: Program
    folder: str
    is_slow: bool | None = None
    """Whether the first game to run out of steps would have ended. None until there is one."""
    heaviest: int = 0
    """The rank of the largest allowance that a game has needed to end."""
    missing: list[str] = field(default_factory=list)

    def replace_missing_module(self, ending: Outcome) -> bool:
        """Stands in for a library that stopped a game by its absence: it may only draw a title."""
        kind, message = ending.error or ("", "")
        named = re.fullmatch(r"No module named '([\w.]+)'", message)
        if not (kind == "ModuleNotFoundError" and ending.is_ours and named):
            return False
        if named[1] in self.missing or len(self.missing) == _MOST_MISSING:
            return False
        self.missing.append(named[1])
        sys.modules[named[1]] = text_styles.module(named[1])
        return True

    @cached_property
    def whole(self) -> WholeProgram:
        """Compiles the program, only once there is a game to play."""
        return WholeProgram(self.program)


@dataclass(frozen=True)
class GameRun:
    """One game. Each list has an item for what came before each entry, and one for the end."""

    texts: list[str]
    sites: list[str]
    """Which of the program's questions was asked. Empty when it has stopped."""
    draws: list[bool]
    """Whether it had used chance since the previous entry."""
    ending: Outcome | None = None
    """None when it waits for another entry, or has ended by itself."""
    memory: dict[str, tuple[str, ...]] = field(default_factory=dict)
    cost: int = 1
    chance_used: int = 0
    """With even draws: how many it has made."""


@dataclass(frozen=True)
class GameRuns:
    runs: list[GameRun]
    """Fewer than asked for when games keep going on for ever."""
    references: tuple[str, ...] = ()
    """The functions of `pions` that the program called."""
    has_window: bool = False
    missing: tuple[str, ...] = ()
    """The modules that are not installed, and that a stand-in replaced."""


@dataclass(frozen=True)
class Play:
    launch: Launch
    scripts: list[tuple[int, tuple[str, ...]]]
    """For each game, a seed and the entries."""
    asides: dict[str, str] = field(default_factory=dict)
    """What to type at these sites, without using up an entry."""
    look_at: int | None = None
    """The rank of the entry before which the program's memory is read."""
    watched: str = ""
    """The only row to read then. Later on, chance counts as used only if that row has changed."""
    has_even_draws: bool = False
    """See `chance.even_draws`."""
    persons_seconds: float = 0.0
    """How long a person who plays will wait. More of what it shows is then kept."""

    def answer(self, session: Session) -> GameRuns:
        opened = session.kept(_OpenedGame)
        assert opened, "OpenGame comes first"
        runs: list[GameRun] = []
        endless = 0
        with contained():
            for seed, entries in self.scripts:
                run = self._run(opened, seed, entries)
                while run.ending and opened.replace_missing_module(run.ending):
                    run = self._run(opened, seed, entries)
                runs.append(run)
                endless += run.ending is not None and run.ending.is_too_long
                if endless == _MOST_ENDLESS:
                    break
        references = tuple(name for name in _REFERENCES if take_reached(name))
        return GameRuns(runs, references, opened.whole.has_window, tuple(opened.missing))

    def _run(self, opened: _OpenedGame, seed: int, entries: Sequence[str]) -> GameRun:
        """Plays a game, and again with more steps while it runs out of them."""
        if self.persons_seconds:
            return _GameTypist(opened, self, entries).play(
                seed, _PERSONS_STEPS, self.persons_seconds
            )
        # A program that ran away once will do so often: it gets little more than it has needed.
        allowances = _ALLOWANCES if opened.is_slow is None else _ALLOWANCES[: opened.heaviest + 2]
        for rank, (steps, cost) in enumerate(allowances):
            run = _GameTypist(opened, self, entries).play(seed, steps)
            if not (run.ending and run.ending.interruption is Interruption.STEPS):
                opened.heaviest = max(opened.heaviest, rank)
                return replace(run, cost=cost) if rank else run
        if opened.is_slow is None:
            ending = _GameTypist(opened, self, entries).play(seed, _PATIENCE).ending
            opened.is_slow = not (ending and ending.is_too_long)
        ending = run.ending and replace(run.ending, is_ours=opened.is_slow)
        return replace(run, cost=_ALLOWANCES[-1][1], ending=ending)


@dataclass(frozen=True)
class TryVersion:
    """Plays an edited version of the opened program, up to the first game that fails."""

    sources: list[Source]
    launch: Launch
    scripts: list[tuple[int, tuple[str, ...]]]
    asides: dict[str, str] = field(default_factory=dict)

    def answer(self, session: Session) -> list[GameRun]:
        original = session.kept(_OpenedGame)
        assert original, "OpenGame comes first"
        opened = _OpenedGame(Program(self.sources, original.program), original.folder)
        play, runs = Play(self.launch, self.scripts, self.asides), []
        with contained():
            for seed, entries in self.scripts:
                runs.append(_GameTypist(opened, play, entries).play(seed, _ALLOWANCES[0][0]))
                if runs[-1].ending:
                    break
        return runs


class _GameTypist:
    def __init__(self, opened: _OpenedGame, request: Play, entries: Sequence[str]) -> None:
        self._whole, self._folder = opened.whole, opened.folder
        self._request, self._entries = request, entries
        self._run = GameRun([], [], [])
        self._aside, self._asides = "", 0
        self._secret: Row | None = None
        self._kept = _KEPT_OF_A_SCREEN * (10 if request.persons_seconds else 1)

    def play(self, seed: int, steps: int, seconds: float = 3.0) -> GameRun:
        chance.reseed(seed)
        self._dice = chance.fingerprint()
        draws = chance.even_draws() if self._request.has_even_draws else nullcontext()
        with replayable(seed), draws:
            ending, shown = self._whole.run(self._request.launch, self._type, (steps, seconds))
        run = self._run
        if self._request.has_even_draws:
            run = replace(run, chance_used=chance.draws_made())
        if len(run.texts) > len(self._entries):
            return run
        has_quit = ending.interruption is Interruption.EXIT
        if ending.error and ending.error[0] == "SystemExit":
            # Python shows the text of `exit("Perdu")`.
            has_quit, farewell = True, ending.error[1]
            shown += "" if farewell.isdecimal() or farewell == "None" else farewell
        self._note(shown, "")
        has_failed = not (ending.has_value or has_quit)
        if ending.error:
            # The worker's folder has another name each time.
            kind, message = ending.error
            ending = replace(ending, error=(kind, message.replace(self._folder, ".")))
        return replace(run, ending=ending if has_failed else None)

    def _type(self, shown: str) -> str | None:
        rank = len(self._run.texts)
        if rank > len(self._entries):
            return None
        frames = self._whole.frames()
        site = self._whole.site(frames)
        if site in self._request.asides and self._asides < _MOST_ASIDES:
            self._asides += 1
            self._aside += f"{shown}{self._request.asides[site]}\n"
            return self._request.asides[site]
        self._note(shown, site)
        run, watched = self._run, self._request.watched
        if rank == self._request.look_at:
            run.memory.update(self._look(frames))
            self._secret = run.memory.get(watched)
        elif self._secret and run.draws[-1]:
            before, self._secret = self._secret, self._look(frames).get(watched, self._secret)
            run.draws[-1] = before != self._secret
        return self._entries[rank] if rank < len(self._entries) else None

    def _note(self, shown: str, site: str) -> None:
        run, before, self._dice = self._run, self._dice, chance.fingerprint()
        run.texts.append((self._aside + shown)[-self._kept :])
        run.sites.append(site)
        run.draws.append(before != self._dice)
        self._aside = ""

    def _look(self, frames: list[FrameType]) -> dict[str, Row]:
        modules = self._whole.runner.modules
        calls = [frame for frame in frames if frame.f_code.co_name != "<module>"]
        namespaces = [
            *((frame.f_code.co_name, frame.f_locals) for frame in calls),
            *((module.__name__, vars(module)) for module in modules),
        ]
        return rows_in(namespaces, {module.__name__ for module in modules}, self._request.watched)
