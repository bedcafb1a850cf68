"""The keyboard and the screen that a student's code meets."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable
from typing import NamedTuple, Optional

from pions._core.grading import METER

Typist = Callable[[str], Optional[str]]
"""Is given what was shown since its last entry, prompt included. None means no more entries."""

_MOST_EXCHANGES = 1_000
_MOST_CHARACTERS = 300_000


class Exchange(NamedTuple):
    shown: str
    typed: str


def script(entries: Iterable[str]) -> Typist:
    """A typist who does not look at the screen."""
    waiting = iter(entries)
    return lambda shown: next(waiting, None)


class Keyboard(io.TextIOBase):
    """Asking for more than the typist gives ends the call, whatever handlers it has."""

    def __init__(self) -> None:
        self.load(script([]))

    def load(self, typist: Typist) -> None:
        self._typist = typist
        self._room = _MOST_CHARACTERS
        self.typed = 0
        self.transcript: list[Exchange] = []
        """The start of the dialogue, when it is very long."""
        self.unanswered = ""
        """What was shown before the first question that got no entry."""

    def input(self, prompt: object = "", *_: object, **__: object) -> str:
        METER.write(str(prompt))
        shown = METER.take_printed()
        entry = self._typist(shown)
        if entry is None:
            self.unanswered = self.unanswered or shown
            METER.interrupt("input")
        self.typed += 1
        self._room -= len(shown)
        if self._room >= 0 and self.typed <= _MOST_EXCHANGES:
            self.transcript.append(Exchange(shown, entry))
        return entry

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        return self.input() + "\n"

    def read(self, size: int | None = -1) -> str:
        return self.readline()

    def close(self) -> None:
        """`exit()` closes standard input."""


class Screen(io.TextIOBase):
    encoding = "utf-8"
    write = staticmethod(METER.write)

    def reconfigure(self, **options: object) -> None:
        pass

    def close(self) -> None:
        pass


KEYBOARD = Keyboard()
