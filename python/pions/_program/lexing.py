"""Tells code from strings and comments, in text that need not be valid Python."""

from __future__ import annotations

import re

_OPENING = re.compile(r"""#[^\n]*|'''|\"\"\"|['"]""")
_CLOSING = {
    quote: re.compile(rf"\\[\s\S]|{quote}" + (r"|\n" if len(quote) == 1 else ""))
    for quote in ("'", '"', "'''", '"""')
}
_ANYTHING_BUT_NEWLINE = re.compile(r"[^\n]+")
FILLER = "~"
"""Stands for each character of a string."""


def code_only(text: str) -> str:
    """The same lines and columns, with comments as spaces and strings as fillers.

    A line that starts inside a string starts with a filler, which no valid statement of a
    beginner does. A string that is never closed stops at the end of its line.
    """
    pieces = []
    position = 0
    never_closed: set[str] = set()
    while opening := _OPENING.search(text, position):
        pieces.append(text[position : opening.start()])
        token, position = opening.group(), opening.end()
        if token.startswith("#"):
            pieces.append(" " * len(token))
            continue
        end = None if token in never_closed else _string_end(text, position, token)
        if end is None:
            never_closed.add(token)
        else:
            position = end
        string = text[opening.start() : position]
        pieces.append(_ANYTHING_BUT_NEWLINE.sub(lambda line: FILLER * len(line.group()), string))
    pieces.append(text[position:])
    return "".join(pieces)


def _string_end(text: str, start: int, quote: str) -> int | None:
    for found in _CLOSING[quote].finditer(text, start):
        if found.group() == quote:
            return found.end()
        if found.group() == "\n":
            return found.start()
    return len(text) if len(quote) == 1 else None
