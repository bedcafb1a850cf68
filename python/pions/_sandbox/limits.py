"""How much of the machine one worker may use, and the folder in which it may write."""

from __future__ import annotations

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

MEBIBYTE = 1 << 20
OUT_OF_MEMORY = 113
"""The exit status of a worker that has no memory left to reply with."""
TRAPPED = 114
"""That of a WebAssembly host that has met a limit of its own."""
WASM_SLOWNESS = 3
"""Its CPU time counts for this much less, so that no verdict depends on the host."""


@dataclass(frozen=True)
class ProcessLimits:
    request_cpu_seconds: float = 5
    total_cpu_seconds: int = 300
    blocked_seconds: float = 3
    """Within one request, asleep rather than computing or waiting for a processor."""
    total_blocked_seconds: float = 20
    total_wall_seconds: float = 1200
    """A backstop, far beyond what a busy machine makes of an honest check."""
    memory_bytes: int = 512 * MEBIBYTE
    """On top of what the interpreter uses at the start."""
    file_bytes: int = 16 * MEBIBYTE
    scratch_bytes: int = 32 * MEBIBYTE
    scratch_files: int = 1000


def sizes(folder: Path) -> Iterator[int]:
    """Yields the size of each file and folder in it.

    Raises `OSError` where a part cannot be looked at.
    """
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
