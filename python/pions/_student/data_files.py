"""Lays a copy's data files in the worker's own folder, where its programs expect them."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePosixPath

_SPARE_BYTES = 100_000


def lay_out(files: dict[str, bytes]) -> None:
    """The paths start from the program's folder. Those that would leave it are left out."""
    for name, content in files.items():
        parts = PurePosixPath(name.replace("\\", "/")).parts
        if parts and not any(part in ("..", "/") or ":" in part for part in parts):
            path = Path(*parts)
            # A name that this system refuses is one that the program cannot open either.
            with suppress(OSError, ValueError):
                if len(parts) > 1:
                    path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)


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
