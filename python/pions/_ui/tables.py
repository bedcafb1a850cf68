"""Tables as aligned text and as HTML."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from html import escape

from pions._core.text import unstyled

# Takes a text and an ANSI style, as `_terminal.paint` does.
Paint = Callable[[str, str], str]
Rows = Sequence[Sequence[str]]

_CELL = 'style="text-align:left;vertical-align:middle;padding:2px 10px"'


def unpainted(text: str, style: str) -> str:
    return text


def columns(text: str) -> int:
    """How many columns of a terminal the text takes."""
    visible = unstyled(text)
    spacing = (char for char in visible if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)


def padded(text: str, width: int) -> str:
    return text + " " * (width - columns(text))


def table_text(rows: Rows) -> str:
    widths = [max(map(columns, column)) for column in zip(*rows)]
    return "\n".join("  ".join(map(padded, row, widths)).rstrip() for row in rows)


def table_html(headings: Sequence[str], rows: Rows) -> str:
    """The headings are text; the cells are HTML already."""
    head = "".join(f"<th {_CELL}>{escape(heading)}</th>" for heading in headings)
    body = ("".join(f"<td {_CELL}>{cell}</td>" for cell in row) for row in rows)
    return (
        '<table style="margin:4px 0;table-layout:auto;border-collapse:collapse">'
        f"<thead><tr>{head}</tr></thead>"
        f"<tbody>{''.join(f'<tr>{cells}</tr>' for cells in body)}</tbody></table>"
    )


def paragraph_html(text: str) -> str:
    return f'<p style="margin:4px 0">{words_html(text)}</p>'


def words_html(text: str) -> str:
    """A line never breaks inside a number such as 4 320."""
    return re.sub(r"(?<=\d) (?=\d{3})", "&#160;", escape(text))


def gauge_html(width: int, room: int) -> str:
    """A bar of `width` pixels, at the start of `room` pixels."""
    return (
        f'<span style="display:inline-block;width:{room}px"><span style="display:block;'
        f'width:{width}px;border-top:10px solid;border-radius:2px;opacity:.45"></span></span>'
    )


def block_html(*parts: str) -> str:
    """The classes keep MathJax from reading a name with two dollar signs as a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
