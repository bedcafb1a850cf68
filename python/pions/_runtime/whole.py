"""Runs a program from its first line to its last, as many times as wanted, in one process."""

from __future__ import annotations
import __future__

import ast
import linecache
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import NamedTuple

from pions._core.grading import METER
from pions._runtime import stand_ins
from pions._runtime.instrument import compile_program
from pions._runtime.keyboard import KEYBOARD, Typist, flush_screen, script
from pions._runtime.launches import Launch, asks_directly, pieces_of
from pions._runtime.observing import outcome_of
from pions._runtime.outcome import Outcome
from pions._source import newer
from pions._source.location import CodeLine
from pions._source.program import Program
from pions._source.siblings import module_parts
from pions._source.source import Source
from pions._source.statements import Broken, Piece

_SECONDS = 3.0
_STEPS_AROUND = 200_000
"""For each statement that is not the game's own, such as a test."""
_STAR = re.compile(rf"from +({'|'.join(sorted(stand_ins.REPLACED))})\b.*\*")
_FLAGS = __future__.annotations.compiler_flag


class _Step(NamedTuple):
    code: CodeType
    cell: int
    asks: bool
    defines: bool


class Whole:
    """The first source is the one started. Use it inside `contained()`."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources
        if any(_STAR.search(cell) for each in sources for cell in each.cells):
            stand_ins.expect(Program(sources))
        self.modules: list[ModuleType] = []
        """Of the latest run, the started one first."""
        self.filenames: set[str] = set()
        self.has_window = False
        """Whether a game has drawn in one."""
        self._shown, self._typist, self._most_steps = "", script([]), 0
        self._faults: dict[str, Outcome] = {}
        self._steps = [self._compiled(piece) for piece in pieces_of(sources[0])]
        self._useless: set[int] = set()
        self._importable: dict[str, Source | None] = {}
        self._codes: dict[str, CodeType] = {}
        self._imported: list[str] = []
        # Alone, the started file may be called `numpy.py`.
        for source in reversed(sources if len(sources) > 1 else []):
            parts = module_parts(source.name)
            for start in range(len(parts)):
                for end in range(start + 1, len(parts)):
                    self._importable.setdefault(".".join(parts[start:end]), None)
                self._importable[".".join(parts[start:])] = source

    def run(self, launch: Launch, typist: Typist, steps: int = 1_000_000) -> tuple[Outcome, str]:
        """How it ended, and what it showed after its last entry. Its modules stay alive."""
        source = self.sources[0]
        if self._faults and not source.notebook:
            return next(iter(self._faults.values())), ""
        main = self._fresh_main()
        self._shown, self._typist, self._most_steps = "", typist, steps
        sys.meta_path.insert(0, self)
        try:
            ending = self._prepare(launch, main) or self._play(launch, main)
        finally:
            sys.meta_path.remove(self)
        return ending, self._shown

    def _fresh_main(self) -> ModuleType:
        while self._imported:
            sys.modules.pop(self._imported.pop(), None)
        main = sys.modules["__main__"] = ModuleType("__main__")
        main.__file__ = self.sources[0].name
        sys.argv = [main.__file__]
        self.modules = [main]
        return main

    def _prepare(self, launch: Launch, main: ModuleType) -> Outcome | None:
        """What stands around the game: a failure there only costs its own statement."""
        later = range(launch.start, len(self._steps)) if self.sources[0].notebook else ()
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
        if not self.sources[0].notebook:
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
        def execute() -> None:
            try:
                with suppress(KeyboardInterrupt):
                    for code in codes:
                        exec(code, vars(main))
            finally:
                flush_screen()
                self._shown += METER.take_printed()

        KEYBOARD.load(self._type if has_keyboard else script([]))
        ending = outcome_of(
            execute, (self._most_steps if has_keyboard else _STEPS_AROUND, _SECONDS)
        )
        self.has_window |= stand_ins.take_window_use() and has_keyboard
        return ending

    def _type(self, shown: str) -> str | None:
        earlier, self._shown = self._shown, ""
        return self._typist(earlier + shown)

    def _compiled(self, piece: Piece) -> _Step:
        source, cell = self.sources[0], piece.span.cell
        name = self._registered(source, cell)
        if isinstance(piece, Broken):
            line, explanation = piece.line, piece.explanation
        else:
            node = piece.node
            defines = isinstance(node, (ast.FunctionDef, ast.Import, ast.ImportFrom))
            try:
                code = compile_program([node], name, _FLAGS)
            except (SyntaxError, ValueError) as error:
                line, explanation = getattr(error, "lineno", None) or node.lineno, str(error)
            else:
                return _Step(code, cell, asks_directly(node), defines)
        text = linecache.getline(name, line).strip()[:200]
        where = CodeLine(source.location(cell, line), "<module>", text)
        self._faults.setdefault(name, Outcome(error=("SyntaxError", explanation), line=where))
        return _Step(compile("", name, "exec"), cell, False, False)

    def _registered(self, source: Source, cell: int) -> str:
        name = source.location(cell, 1).filename
        if name not in self.filenames:
            self.filenames.add(name)
            lines = [f"{line}\n" for line in source.cells[cell].split("\n")]
            linecache.cache[name] = (0, None, lines, name)
        return name

    # Python's import protocol, for the copy's other files.

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._importable:
            return None
        is_package = any(other.startswith(f"{name}.") for other in self._importable)
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self._imported.append(module.__name__)
        if source := self._importable[module.__name__]:
            name = module.__file__ = self._registered(source, 0)
            if name not in self._codes:
                self._codes[name] = compile_program(newer.parse(source.cells[0]).body, name, _FLAGS)
            self.modules.append(module)
            exec(self._codes[name], vars(module))
