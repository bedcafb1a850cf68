"""Runs a teacher's code as from its own folder, and observes the files that it reads."""

from __future__ import annotations

import os
import sys
from _thread import RLock
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import cache
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

from pions._student.functions import is_library

_LARGEST_KEPT = 50_000_000
_OF_THE_SYSTEM = ("/proc/", "/sys/", "/dev/")
_observers: ContextVar[tuple[set[Path], ...]] = ContextVar("observers", default=())
_home: ContextVar[Path | None] = ContextVar("home", default=None)
_is_read_only: ContextVar[bool] = ContextVar("is_read_only", default=False)
_MAY_CHANGE_FILES = {"open", "sqlite3.connect", "os.remove", "os.rename", "os.mkdir", "os.rmdir"}
# The current folder and the imported modules belong to the whole process.
_one_at_a_time = RLock()


@contextmanager
def files_read() -> Iterator[set[Path]]:
    """Gathers the files that this thread opens to read, or tries to. Libraries are left out."""
    _listen()
    found: set[Path] = set()
    token = _observers.set((*_observers.get(), found))
    try:
        yield found
    finally:
        _observers.reset(token)


@contextmanager
def read_only() -> Iterator[None]:
    """Refuses to change any file: derived cases and mutants must not touch the teacher's."""
    _listen()
    token = _is_read_only.set(True)
    try:
        yield
    finally:
        _is_read_only.reset(token)


@contextmanager
def files_kept(paths: Sequence[Path]) -> Iterator[None]:
    """Puts back a database that has changed: SQLite writes without telling Python."""
    contents = {path: path.read_bytes() for path in paths if path.stat().st_size < _LARGEST_KEPT}
    try:
        yield
    finally:
        for path, content in contents.items():
            if path.read_bytes() != content:
                path.write_bytes(content)


@cache
def _listen() -> None:
    """Python's audit events tell of every opening, however it is written."""
    is_ending = sys.is_finalizing
    # A hook cannot be removed, and outlives this module's names.
    sys.addaudithook(lambda event, details: None if is_ending() else _note(event, details))


def _note(event: str, details: tuple[Any, ...]) -> None:
    if event in _MAY_CHANGE_FILES and _is_read_only.get() and _changes_a_file(event, details):
        raise PermissionError("lecture seule")
    if event not in ("open", "sqlite3.connect") or not _observers.get():
        return
    is_written = event == "open" and details[2] & os.O_WRONLY
    if isinstance(details[0], (str, bytes, os.PathLike)) and not is_written:
        path = os.path.abspath(os.fsdecode(details[0]))
        if not (is_library(path) or path.startswith(_OF_THE_SYSTEM)):
            for found in _observers.get():
                found.add(Path(path))


def _changes_a_file(event: str, details: tuple[Any, ...]) -> bool:
    if event == "open":
        return bool(details[2] & (os.O_WRONLY | os.O_RDWR))
    return event != "sqlite3.connect" or not (
        details[0] == ":memory:" or os.path.exists(details[0])
    )


def home() -> Path:
    """The folder of the teacher's file that is running, or else the current one."""
    return _home.get() or Path.cwd()


@contextmanager
def inside(folder: Path) -> Iterator[None]:
    """Makes relative paths and imports start from this folder, which is given in full.

    The teacher's modules are read afresh each time: they may have been edited since the last.
    """
    with _one_at_a_time, ExitStack() as undo:
        undo.callback(_home.reset, _home.set(folder))
        undo.callback(os.chdir, os.getcwd())
        os.chdir(folder)
        undo.callback(setattr, sys, "path", sys.path)
        sys.path = [str(folder), *sys.path]
        hidden = {name: sys.modules.pop(name) for name in _imported_from(folder)}
        undo.callback(sys.modules.update, hidden)
        finder = _FreshFinder()
        undo.callback(finder.forget)
        sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
        undo.callback(sys.meta_path.remove, finder)
        invalidate_caches()
        yield


def _imported_from(folder: Path) -> list[str]:
    """Names the modules of that folder that the caller had imported for itself."""
    own = {name.removesuffix(".py") for name in os.listdir(folder)} - {"pions", "__main__"}
    return [
        name
        for name, module in list(sys.modules.items())
        if name.partition(".")[0] in own
        and folder in Path(getattr(module, "__file__", None) or "").parents
    ]


class _FreshFinder:
    def __init__(self) -> None:
        self._names: list[str] = []

    def find_spec(self, name: str, path: Sequence[str] | None, *_: object) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin and not is_library(spec.origin):
            if isinstance(spec.loader, SourceFileLoader):
                spec.loader = _FromText(name, spec.origin)
                self._names.append(name)
            return spec
        return None

    def forget(self) -> None:
        for name in self._names:
            sys.modules.pop(name, None)


class _FromText(SourceFileLoader):
    """Ignores `__pycache__`, which misses an edit of equal length made within the second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)
