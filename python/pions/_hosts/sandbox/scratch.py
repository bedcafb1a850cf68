"""Measures and removes the folder in which a worker may write, however deep it has grown."""

from __future__ import annotations

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def sizes(folder: Path) -> Iterator[int]:
    """Of each file and folder in it. Raises `OSError` where a part cannot be looked at."""
    pending = [str(folder)]
    while pending:
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(pending.pop()) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    pending.append(entry.path)
                yield _size(entry.path)


def _size(path: str) -> int:
    try:
        # Not the entry's own `stat`, which on Windows lags behind an open file.
        return os.lstat(path).st_size
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return 0


def remove(folder: Path | str) -> None:
    # `rmtree` is recursive. Windows' paths are too short for that to matter.
    if sys.platform != "win32":
        _flatten(folder)
    shutil.rmtree(folder, ignore_errors=True)


def _flatten(folder: Path | str) -> None:
    """Lifts each inner folder to the top."""
    pending = [str(folder)]
    while pending:
        with suppress(OSError):
            with os.scandir(pending.pop()) as entries:
                inner = [each.path for each in entries if each.is_dir(follow_symlinks=False)]
            for path in inner:
                lifted = os.path.join(tempfile.mkdtemp(dir=folder), "lifted")
                os.rename(path, lifted)
                pending.append(lifted)
