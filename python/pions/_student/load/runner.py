"""Compiles a program's statements, and gives it fresh modules to run them in.

Both ways of running a copy use it: the statements that a function needs, and the whole game.
"""

from __future__ import annotations
import __future__

import linecache
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from weakref import WeakKeyDictionary

from pions._source import newer_python
from pions._source.program import Program, Statement
from pions._source.source import MAX_MODULES, module_parts
from pions._student.stand_ins import fake_windows
from pions._student.step_counter import compile_program

# Annotations are left unevaluated, as by Python 3.14: `a: liste` is no fault.
_FLAGS = __future__.annotations.compiler_flag
_statement_codes: WeakKeyDictionary[Statement, CodeType] = WeakKeyDictionary()
"""Edited versions of a program share most of their statements."""
_imported: list[str] = []
"""The names under which the latest run's modules are in `sys.modules`."""


class Runner:
    """It is also the finder and the loader by which the copy's files import each other."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.modules: list[ModuleType] = []
        """Of the latest run, the started one first."""
        self.filenames: set[str] = set()
        self._files = _files_by_module_name(program)
        self._parts = [module_parts(source.name) for source in program.sources]
        self._runs_imported_files = True
        fake_windows.expect(program)

    def code(self, statement: Statement) -> CodeType:
        """Compiles a statement, once. Raises what `compile` raises."""
        filename = self.filename(statement.file, statement.span.cell)
        if statement not in _statement_codes:
            _statement_codes[statement] = compile_program([statement.node], filename, _FLAGS)
        return _statement_codes[statement]

    def filename(self, file: int, cell: int) -> str:
        """The name under which a cell is compiled, and under which tracebacks find its lines."""
        source = self.program.sources[file]
        name = source.location(cell, 1).filename
        if name not in self.filenames:
            self.filenames.add(name)
            lines = [f"{line}\n" for line in source.cells[cell].split("\n")]
            linecache.cache[name] = (0, None, lines, name)
        return name

    @contextmanager
    def fresh_run(self) -> Iterator[ModuleType]:
        """Gives an empty main module. The other files run when they are imported."""
        while _imported:
            sys.modules.pop(_imported.pop(), None)
        if self._files.get("pions"):
            # Students do call a file that, and it is then theirs that they import.
            sys.modules.pop("pions", None)
        main = sys.modules["__main__"] = self._empty_module(0)
        self.modules, self._runs_imported_files = [main], True
        sys.argv = [self.program.sources[0].name]
        sys.meta_path.insert(0, self)
        try:
            yield main
        finally:
            sys.meta_path.remove(self)

    def empty_modules(self) -> list[ModuleType]:
        """Gives an empty module for each file, already imported, for the caller to fill."""
        with self.fresh_run():
            self.modules += map(self._empty_module, range(1, len(self.program.sources)))
            self._runs_imported_files = False
            for name in self._files:
                # A library that is already loaded keeps its name: the grader relies on it.
                with suppress(ImportError):
                    import_module(name)
        return self.modules

    def _empty_module(self, file: int) -> ModuleType:
        name, parts = self.program.sources[file].name, self._parts[file]
        module = ModuleType(parts[-1] if file else "__main__")
        module.__file__ = name
        module.__package__ = ".".join(parts if name.endswith("__init__.py") else parts[:-1])
        return module

    # Python's import protocol.

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._files:
            return None
        is_package = any(other.startswith(f"{name}.") for other in self._files)
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        file = self._files[spec.name]
        return None if file is None or self._runs_imported_files else self.modules[file]

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        name, file = module.__spec__.name, self._files[module.__spec__.name]
        _imported.append(name)
        # That tells a copy's own `turtle.py` from the library.
        module.__spec__ = None
        if file is not None and self._runs_imported_files:
            filename = module.__file__ = self.filename(file, 0)
            self.modules.append(module)
            exec(_module_code(self.program.sources[file].cells[0], filename), vars(module))


@lru_cache(maxsize=MAX_MODULES)
def _module_code(text: str, filename: str) -> CodeType:
    return compile_program(newer_python.parse(text).body, filename, _FLAGS)


def _files_by_module_name(program: Program) -> dict[str, int | None]:
    """Gives each name that an import may use, with the rank of its file, or None for a folder."""
    files: dict[str, int | None] = {}
    # Alone, the started file may be called `numpy.py`, and must not hide that library.
    if len(program.sources) == 1:
        return files
    for file, source in reversed(list(enumerate(program.sources))):
        parts = module_parts(source.name)
        for start in range(len(parts)):
            for end in range(start + 1, len(parts)):
                files.setdefault(".".join(parts[start:end]), None)
            files[".".join(parts[start:])] = file
    return files
