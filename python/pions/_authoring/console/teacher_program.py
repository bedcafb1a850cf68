"""Runs a teacher's script as a student's is run, with a typist who sees its variables."""

from __future__ import annotations

import ast
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple, Optional

from pions._core.grading import METER
from pions._exercises.teacher.answer_key import ScriptRun
from pions._exercises.teacher.console import CopyRun
from pions._student.error_messages import Interruption
from pions._student.guard import outcome_of
from pions._student.outcome import Outcome
from pions._student.stand_ins import chance
from pions._student.stand_ins.keyboard import KEYBOARD, flush_screen
from pions._student.step_counter import compile_program

STEPS_OF_A_GIVEN_RUN, STEPS = 200_000, 10_000
LONGEST_SCREEN = 3_500

Variables = dict[str, Any]
Typist = Callable[[int, Variables], Optional[str]]
"""Is given the line that asks, and the program's variables. None means no more entries."""


class Played(NamedTuple):
    run: ScriptRun
    lines: list[int]
    """The one that asked each question."""
    ending: Outcome | None

    @property
    def as_a_copy(self) -> CopyRun:
        sites = [*map(str, self.lines), ""][: len(self.run.screens)]
        return CopyRun(self.run.screens, sites, self.ending, self.run.chance_used)


class TeacherProgram:
    def __init__(self, source: str, path: Path) -> None:
        self.source, self.path = source, path
        self.tree, self._file = ast.parse(source), str(path)
        self._code = compile_program(ast.parse(source).body, self._file, 0)

    def play(self, seed: int, typist: Typist, steps: int = STEPS) -> Played:
        """Call it inside `contained()`."""
        screens: list[str] = []
        typed: list[str] = []
        lines: list[int] = []

        def answer(shown: str) -> str | None:
            frames = list(self._frames())
            screens.append(shown)
            lines.append(frames[0].f_lineno if frames else 0)
            variables = {name: value for e in frames[::-1] for name, value in e.f_locals.items()}
            entry = typist(lines[-1], variables)
            if entry is not None:
                typed.append(entry)
            return entry

        def execute() -> None:
            try:
                with suppress(SystemExit):
                    exec(self._code, {"__name__": "__main__", "__file__": self._file})
            finally:
                flush_screen()
                if len(screens) == len(typed):
                    screens.append(METER.take_printed())

        chance.reseed(seed)
        KEYBOARD.load(answer)
        with chance.even_draws():
            ending = outcome_of(execute, (steps, 2.0))
        is_waiting = ending.interruption is Interruption.INPUT
        run = ScriptRun(seed, tuple(typed), tuple(screens), is_waiting, chance.draws_made())
        return Played(run, lines, None if is_waiting or ending.has_value else ending)

    def replay(self, run: ScriptRun) -> Played:
        return self.play(run.seed, typing_of(run.typed), STEPS_OF_A_GIVEN_RUN)

    def _frames(self) -> Iterator[FrameType]:
        """Its own, the innermost first."""
        frame: FrameType | None = sys._getframe()
        while frame:
            if frame.f_code.co_filename == self._file:
                yield frame
            frame = frame.f_back


def typing_of(entries: Iterable[str]) -> Typist:
    waiting = iter(entries)
    return lambda line, variables: next(waiting, None)
