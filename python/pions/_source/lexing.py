"""Tells code from strings and comments, in text that need not be valid Python."""

from __future__ import annotations

import re

IN_STRING = "\x01"
"""Stands for each character of a string after its first quote."""

_OPENING = re.compile(r"""#[^\n]*|'''|\"\"\"|['"]""")
_CLOSING = {
    quote: re.compile(rf"\\[\s\S]|{quote}" + (r"|\n" if len(quote) == 1 else ""))
    for quote in ("'", '"', "'''", '"""')
}
_LINE = re.compile(r"[^\n]+")


def code_only(text: str) -> str:
    """The same lines and columns, with comments blanked and strings filled with `IN_STRING`.

    A string that is never closed does not go past its line.
    """
    pieces = []
    position = 0
    unpaired = {quote for quote in ("'''", '"""') if text.count(quote) % 2}
    never_closed: set[str] = set()
    while opening := _OPENING.search(text, position):
        start, token = opening.start(), opening.group()
        pieces.append(text[position:start])
        position = opening.end()
        if token.startswith("#"):
            pieces.append(" " * len(token))
            continue
        end = None if token in never_closed else string_end(text, position, token)
        if end is None:
            never_closed.add(token)
        elif token in unpaired and _is_runaway_docstring(text, start, end):
            unpaired.remove(token)
        else:
            position = end
        pieces.append('"' + _LINE.sub(_filled, text[start + 1 : position]))
    pieces.append(text[position:])
    return "".join(pieces)


def string_end(text: str, start: int, quote: str) -> int | None:
    for found in _CLOSING[quote].finditer(text, start):
        if found.group() == quote:
            return found.end()
        if found.group() == "\n":
            return found.start()
    return len(text) if len(quote) == 1 else None


def _is_runaway_docstring(text: str, start: int, end: int) -> bool:
    """Left open, it would swallow the next function, up to that one's own docstring."""
    is_indented = text[start - 1 : start] in (" ", "\t")
    ends_under_header = text[start : end - 3].rstrip().endswith(":")
    return (is_indented or ends_under_header) and text.find("\ndef ", start, end) >= 0


def _filled(line: re.Match[str]) -> str:
    return IN_STRING * len(line.group())
