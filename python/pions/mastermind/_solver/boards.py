"""The rows of a game and the bars of a chart, as the solver shows them."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from typing import Any

from pions._core import Regles
from pions._text.french import number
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
