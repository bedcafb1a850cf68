"""Runs a program from its first line to its last, as many times as wanted, in one process."""

from __future__ import annotations

import ast
import builtins
import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple

from pions._core.grading import METER, Interrupted
from pions._source.game_starts import Launch
from pions._source.program import Program, Statement
from pions._source.source import CodeLine
from pions._source.statements import Broken
from pions._student.error_messages import Interruption
from pions._student.guard import outcome_of, own_lines
from pions._student.load.runner import Runner
from pions._student.outcome import Outcome
from pions._student.stand_ins.fake_windows import take_window_use
from pions._student.stand_ins.keyboard import KEYBOARD, Typist, flush_screen, script

_CLOCKS = ("time", "perf_counter", "monotonic")
# Fixed, so that a secret drawn from the clock is the same on any day.
_START = 1_750_000_000.0


@contextmanager
def replayable(seed: int) -> Iterator[None]:
    """The clock ticks when it is read, and a table of scores is forgotten after the game."""
    ticks = count(_START + seed)
    real_open, clocks = builtins.open, {name: getattr(time, name) for name in _CLOCKS}
    before: dict[Path, bytes | None] = {}

    def remembering_open(file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        is_written = isinstance(file, (str, os.PathLike)) and set(mode) & set("wax+")
        if is_written and (path := Path(file).absolute()) not in before:
            before[path] = path.read_bytes() if path.is_file() else None
        return real_open(file, mode, *more, **options)

    vars(time).update(dict.fromkeys(_CLOCKS, ticks.__next__))
    builtins.open = io.open = remembering_open
    try:
        yield
    finally:
        vars(time).update(clocks)
        builtins.open = io.open = real_open
        for path, content in before.items():
            with suppress(OSError):
                if content is not None:
                    path.write_bytes(content)
                elif path.is_file():
                    path.unlink()


_USUAL_LIMITS, _LIMITS_AROUND = (1_000_000, 3.0), (200_000, 3.0)
"""Steps and seconds: for a game, and for each other statement, such as a test."""
_MOST_CALLERS = 6
_OWN_CALLS = 4
"""At least so many of ours stand between a question and `frames`. Each look at one is costly."""


class _CompiledPart(NamedTuple):
    code: CodeType
    cell: int
    asks: bool
    defines: bool


class WholeProgram:
    """The first source is the one started. Use it inside `contained()`."""

    def __init__(self, program: Program) -> None:
        self.runner, self._source = Runner(program), program.sources[0]
        self.has_window = False
        """Whether a game has drawn in one."""
        self._shown, self._typist, self._limits = "", script([]), _USUAL_LIMITS
        self._faults: dict[str, Outcome] = {}
        self._steps = [self._compiled(part) for part in program.parts_of(0)]
        self._useless: set[int] = set()
        self._sites: dict[object, str] = {}
        self._outermost: FrameType | None = None

    def run(
        self, launch: Launch, typist: Typist, limits: tuple[int, float] = _USUAL_LIMITS
    ) -> tuple[Outcome, str]:
        """Gives how it ended, and what it showed after its last entry. Its modules stay alive."""
        if self._faults and not self._source.notebook:
            return next(iter(self._faults.values())), ""
        self._shown, self._typist, self._limits = "", typist, limits
        with self.runner.fresh_run() as main:
            ending = self._prepare(launch, main) or self._play(launch, main)
        return ending, self._shown

    def frames(self) -> list[FrameType]:
        """The student's own, while the program waits for an entry. The outermost comes first."""
        frames, filenames = [], self.runner.filenames
        frame: FrameType | None = sys._getframe(_OWN_CALLS)
        while frame and frame is not self._outermost:
            if frame.f_code.co_filename in filenames:
                frames.append(frame)
            frame = frame.f_back
        return frames[::-1]

    def site(self, frames: list[FrameType]) -> str:
        """The lines that led to a question. A loop by recursion comes back to the same site."""
        # By address: hashing code, or finding its line, goes through all of it.
        key = tuple([(id(frame.f_code), frame.f_lasti) for frame in frames])
        if key not in self._sites:
            lines: dict[CodeType, int] = {}
            for frame in frames:
                while frame.f_code in lines:
                    lines.popitem()
                lines[frame.f_code] = frame.f_lineno
            places = (f"{code.co_filename}:{line}" for code, line in lines.items())
            self._sites[key] = " ".join(places) or "?"
        return self._sites[key]

    def _prepare(self, launch: Launch, main: ModuleType) -> Outcome | None:
        """Runs what stands around the game. A failure there only costs its own statement."""
        later = range(launch.start, len(self._steps)) if self._source.notebook else ()
        # A notebook's game may stand above the cells that define its functions.
        ranks = [*(rank for rank in later if self._steps[rank].defines), *range(launch.start)]
        for rank in ranks:
            step = self._steps[rank]
            if rank not in self._useless:
                ending = self._execute([step.code], main, has_keyboard=step.asks)
                if step.asks and not ending.has_value:
                    return ending
                if ending.interruption:
                    self._useless.add(rank)
        return None

    def _play(self, launch: Launch, main: ModuleType) -> Outcome:
        steps = self._steps[launch.start : launch.stop]
        if launch.call:
            return self._execute([compile(launch.call, "<appel>", "exec")], main)
        if not self._source.notebook:
            return self._execute([step.code for step in steps], main)
        own = [step.code for step in steps if step.cell == steps[0].cell]
        if fault := self._faults.get(own[0].co_filename):
            return fault
        ending = self._execute(own, main)
        # The next cell may announce the result, or have nothing to do with the game.
        below = steps[len(own) :] if ending.has_value else []
        if codes := [step.code for step in below if step.cell == below[0].cell]:
            self._execute(codes, main, has_keyboard=False)
        return ending

    def _execute(
        self, codes: list[CodeType], main: ModuleType, has_keyboard: bool = True
    ) -> Outcome:
        lines: list[CodeLine] = []

        def execute() -> None:
            self._outermost = sys._getframe()
            try:
                with suppress(KeyboardInterrupt):
                    for code in codes:
                        exec(code, vars(main))
            except BaseException as error:
                # Most games end for want of an entry, which the meter tells by itself.
                if not (type(error) is Interrupted and error.args == (Interruption.INPUT.value,)):
                    lines.extend(own_lines(error, _MOST_CALLERS))
                    raise
            finally:
                flush_screen()
                self._shown += METER.take_printed()

        KEYBOARD.load(self._type if has_keyboard else script([]))
        ending = outcome_of(execute, self._limits if has_keyboard else _LIMITS_AROUND)
        self.has_window |= take_window_use() and has_keyboard
        return replace(ending, callers=tuple(lines[:-1])) if lines else ending

    def _type(self, shown: str) -> str | None:
        earlier, self._shown = self._shown, ""
        return self._typist(earlier + shown)

    def _compiled(self, part: Statement | Broken) -> _CompiledPart:
        cell = part.span.cell
        if isinstance(part, Broken):
            line, explanation = part.line, part.explanation
        else:
            node = part.node
            defines = isinstance(node, (ast.FunctionDef, ast.Import, ast.ImportFrom))
            # As `nom = input()`, which a later cell may rely on.
            asks = isinstance(node, ast.Assign) and "input" in part.mentions
            try:
                return _CompiledPart(self.runner.code(part), cell, asks, defines)
            except (SyntaxError, ValueError) as error:
                line, explanation = getattr(error, "lineno", None) or node.lineno, str(error)
        filename, where = self.runner.filename(0, cell), self._source.line(cell, line)
        self._faults.setdefault(filename, Outcome(error=("SyntaxError", explanation), line=where))
        return _CompiledPart(compile("", filename, "exec"), cell, False, False)
