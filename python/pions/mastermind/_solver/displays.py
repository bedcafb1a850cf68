"""How the solver shows the rows of a game, the bars of a chart and the progress of a search."""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pions._core import Regles
from pions._text.french import number
from pions._text.terminal import say
from pions._ui.pegs import (
    code_html,
    code_labels,
    code_text,
    feedback_labels,
)
from pions._ui.tables import (
    Paint,
    gauge_html,
    table_html,
    table_text,
    unpainted,
    words_html,
)

Answer = tuple[int, int]
Row = tuple[list[Any], Answer]

BAR_CHARACTERS, _BAR_PIXELS = 24, 120
_ROWS_AT_EACH_END = 6
_SUSPECT = "à vérifier"


def board_text(
    regles: Regles, rows: Sequence[Row], paint: Paint = unpainted, suspects: Collection[int] = ()
) -> str:
    return table_text([_BOARD_HEADINGS, *_board_lines(regles, rows, paint, suspects)])


def failed_game_text(regles: Regles, secret: list[Any], rows: Sequence[Row]) -> str:
    title = f"Le secret était : {code_text(secret, regles.couleurs)}."
    if not rows:
        return f"{title} L'historique était encore vide."
    lines = [
        (f"{row:>4}", code_text(guess, regles.couleurs), str(answer))
        for row, (guess, answer) in enumerate(rows, 1)
    ]
    if len(lines) > 2 * _ROWS_AT_EACH_END + 1:
        lines[_ROWS_AT_EACH_END:-_ROWS_AT_EACH_END] = [(" ...", "", "")]
    return f"{title}\n{table_text([('Coup', 'Proposition', 'Réponse'), *lines])}"


_BOARD_HEADINGS = ("Coup", "Proposition", "Bien placés", "Mal placés", "")


def _board_lines(
    regles: Regles, rows: Sequence[Row], paint: Paint, suspects: Collection[int]
) -> list[tuple[str, ...]]:
    return [
        (
            f"{row:>4}",
            code_labels(guess, regles.couleurs, paint),
            *feedback_labels(answer, paint),
            f"<- {_SUSPECT}" if row in suspects else "",
        )
        for row, (guess, answer) in enumerate(rows, 1)
    ]


def board_html(regles: Regles, rows: Sequence[Row], suspects: Collection[int] = ()) -> str:
    mark = f" <strong>← {_SUSPECT}</strong>"
    cells = [
        (
            str(row),
            code_html(guess, feedback=answer, palette=regles.couleurs) + mark * (row in suspects),
        )
        for row, (guess, answer) in enumerate(rows, 1)
    ]
    return table_html(("Coup", "Proposition et réponse"), cells)


def bar_text(share: float, width: int = BAR_CHARACTERS) -> str:
    return "#" * math.ceil(share * width)


def bar_html(share: float, value: int) -> str:
    width = math.ceil(share * _BAR_PIXELS)
    return gauge_html(width, width + 6 * bool(width)) + words_html(number(value))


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
