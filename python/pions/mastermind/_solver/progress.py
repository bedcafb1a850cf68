"""Showing that a long search is alive."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pions._text.terminal import say

# In seconds. A short search shows nothing, and a log is not flooded.
_SILENCE = 1.0
_REDRAW_EVERY = 0.25
_LOG_EVERY = 10.0


class _Meter:
    def __init__(self, title: str) -> None:
        # A notebook paints standard error red, and is no terminal though it obeys "\r".
        in_notebook = "ipykernel" in sys.modules
        self._stream = sys.stdout if in_notebook else sys.stderr
        self._redraws = in_notebook or getattr(self._stream, "isatty", bool)()
        self._title = title
        self._start = time.monotonic()
        self._due = _SILENCE
        self._width = 0

    def show(self, done: float) -> None:
        elapsed = time.monotonic() - self._start
        if elapsed < self._due:
            return
        self._due = elapsed + (_REDRAW_EVERY if self._redraws else _LOG_EVERY)
        line = f"{self._title} : {min(99, int(100 * done))} % ({elapsed:.0f} s)"
        self._width = len(line)
        self._write(f"\r{line}" if self._redraws else f"{line}\n")

    def erase(self) -> None:
        if self._redraws and self._width:
            self._write(f"\r{' ' * self._width}\r")

    def _write(self, text: str) -> None:
        if self._stream is not None:
            say(text, end="", file=self._stream)
            self._stream.flush()


@contextmanager
def progress(title: str, shown: bool = True) -> Iterator[Callable[[float], None]]:
    """Gives a function to call, as often as one likes, with the share done."""
    meter = _Meter(title)
    try:
        yield meter.show if shown else lambda done: None
    finally:
        meter.erase()
