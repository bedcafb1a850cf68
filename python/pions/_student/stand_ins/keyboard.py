"""The keyboard and the screen that a student's code meets."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Optional

from pions._core.grading import METER

Typist = Callable[[str], Optional[str]]
"""Is given what was shown since its last entry, prompt included. None means no more entries."""

_MOST_EXCHANGES = 1_000
_MOST_CHARACTERS = 300_000


class Exchange(NamedTuple):
    shown: str
    typed: str


def script(entries: Iterable[str]) -> Typist:
    """Makes a typist who does not look at the screen."""
    waiting = iter(entries)
    return lambda shown: next(waiting, None)


class _Stream(io.TextIOBase):
    encoding = "utf-8"
    errors = "strict"

    def __init__(self, name: str, descriptor: int) -> None:
        self.name, self._descriptor = name, descriptor
        self.buffer = _Bytes()

    def fileno(self) -> int:
        return self._descriptor

    def detach(self) -> _Bytes:  # type: ignore[override]
        return self.buffer

    def reconfigure(self, **options: object) -> None:
        pass

    def close(self) -> None:
        """Stays open, since `exit()` closes standard input."""


class _Bytes(io.BufferedIOBase):
    """Under a stream. Programs wrap it again to choose their own encoding."""

    def write(self, data: Any) -> int:
        METER.write(bytes(data).decode(errors="replace"))
        return len(data)

    def readline(self, size: int | None = -1) -> bytes:
        return KEYBOARD.readline().encode()

    read = read1 = readline

    def readable(self) -> bool:
        return True

    writable = readable

    def close(self) -> None:
        pass


class Keyboard(_Stream):
    """Asking for more than the typist gives ends the call, whatever handlers it has."""

    def __init__(self) -> None:
        super().__init__("<stdin>", 0)
        self.load(script([]))

    def load(self, typist: Typist) -> None:
        self._typist = typist
        self._room = _MOST_CHARACTERS
        self.typed = 0
        self.transcript: list[tuple[str, str]] = []
        """What was shown, then typed. Only the start of a very long dialogue."""
        self.unanswered = ""
        """What was shown before the first question that got no entry."""

    def input(self, prompt: object = "", *_: object, **__: object) -> str:
        flush_screen()
        METER.write(str(prompt))
        shown = METER.take_printed()
        entry = self._typist(shown)
        if entry is None:
            self.unanswered = self.unanswered or shown
            METER.interrupt("input")
        self.typed += 1
        self._room -= len(shown)
        if self._room >= 0 and self.typed <= _MOST_EXCHANGES:
            self.transcript.append((shown, entry))
        return entry

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        return self.input() + "\n"

    def read(self, size: int | None = -1) -> str:
        return self.readline()


class Screen(_Stream):
    write = staticmethod(METER.write)

    def __init__(self) -> None:
        super().__init__("<stdout>", 1)


def flush_screen() -> None:
    """Flushes a buffered stream that the program may have put around ours."""
    if type(sys.stdout) is io.TextIOWrapper and not sys.stdout.closed:
        sys.stdout.flush()


KEYBOARD = Keyboard()
# Python's own error messages name a value's class.
Keyboard.__name__ = Screen.__name__ = "TextIOWrapper"
_Bytes.__name__ = "BufferedWriter"
