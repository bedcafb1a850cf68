"""Lays a copy's data files in the worker's own folder, where its programs expect them."""

from __future__ import annotations

import builtins
import io
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

from pions._source.source import Source

_SPARE_BYTES = 100_000


def lay_out(files: dict[str, bytes], sources: Sequence[Source]) -> None:
    """The paths start from the program's folder. Those that would leave it are left out."""
    if any("sqlite3" in source.modules for source in sources):
        _open_databases_without_locks()
    for name, content in files.items():
        parts = PurePosixPath(name.replace("\\", "/")).parts
        if parts and not any(part in ("..", "/") or ":" in part for part in parts):
            path = Path(*parts)
            # A name that this system refuses is one that the program cannot open either.
            with suppress(OSError, ValueError):
                if len(parts) > 1:
                    path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                if content.startswith(b"SQLite format"):
                    _open_databases_without_locks()
                elif content.decode(errors="ignore").encode() != content:
                    _read_as_on_windows().add(os.path.abspath(path))


@cache
def _open_databases_without_locks() -> None:
    """The sandbox refuses file locks, which could reach other processes. The file is a copy."""
    with suppress(ImportError):
        import sqlite3

        real_connect = sqlite3.connect

        def connect(database: Any, *more: Any, **named: Any) -> Any:
            if named.get("uri"):
                database += "&nolock=1" if "?" in database else "?nolock=1"
            elif (
                database not in (":memory:", "") and Path.cwd() in Path(database).resolve().parents
            ):
                # A game puts back the files that it has opened for writing.
                with suppress(OSError):
                    builtins.open(database, "ab").close()
                database = f"{Path(database).absolute().as_uri()}?nolock=1"
            connection = real_connect(database, *more, **{**named, "uri": True})
            connection.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
            return connection

        vars(sqlite3)["connect"] = vars(sqlite3.dbapi2)["connect"] = connect


@cache
def _read_as_on_windows() -> set[str]:
    """Gives the set of files that `open` takes for cp1252 when it is told no encoding.

    It does so on the French Windows that saved them, and where their program worked.
    """
    files: set[str] = set()
    real_open = builtins.open

    def windows_open(
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: Any = None,
        *more: Any,
        **named: Any,
    ) -> Any:
        is_ours = isinstance(file, (str, os.PathLike)) and os.path.abspath(file) in files
        if is_ours and "b" not in mode and encoding in (None, "locale"):
            encoding = "cp1252"
        return real_open(file, mode, buffering, encoding, *more, **named)

    builtins.open = io.open = windows_open
    # `Path.read_text` chooses its encoding before it opens.
    vars(io)["text_encoding"] = lambda encoding, *_: encoding
    return files


def forget_encodings() -> None:
    """For a process that has put `open` back, and goes on."""
    _read_as_on_windows.cache_clear()


def tidier() -> Callable[[], None]:
    """Makes a function that cuts the folder's files back to their present size.

    A log that grows over every case is our doing, and not the student's.
    """
    sizes = _sizes()

    def tidy() -> None:
        for name, size in _sizes().items():
            if size > sizes.get(name, 0) + _SPARE_BYTES:
                with suppress(OSError), open(name, "r+b") as file:
                    file.truncate(sizes.get(name, 0))

    return tidy


def _sizes() -> dict[str, int]:
    with suppress(OSError), os.scandir() as entries:
        return {each.name: os.lstat(each.name).st_size for each in entries if each.is_file()}
    return {}
