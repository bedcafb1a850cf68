"""What a whole game needs on top of the usual environment, to be replayed."""

from __future__ import annotations

import builtins
import io
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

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
