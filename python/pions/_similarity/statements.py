"""Cuts any text into statements, whether or not it is valid Python."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from pions._similarity.shapes import TEXT, shape_and_names
from pions._source.lexing import IN_STRING, code_only
from pions._source.source import Source

MAX_TOKENS = 100_000
"""Read in one copy: about 10,000 lines."""

_TOKEN = re.compile(
    rf'(?P<text>[rRbBuUfF]{{0,2}}"(?:\n*{IN_STRING}+)*)|\\\n|\n|\w+|[-+*/%<>=!:]=|\S'
)
_HEADERS = frozenset(
    ["class", "def", "elif", "else", "except", "finally", "for", "if", "try", "while", "with"]
)
_NEVER_IN_BRACKETS = frozenset(["class", "def", "elif", "import", "return", "while"])


@dataclass(frozen=True)
class Span:
    """Whole lines, counted from 1 as in a `Location`."""

    file: str
    cell: int | None
    first: int
    last: int


@dataclass(frozen=True)
class Statement:
    shape: str
    names: tuple[str, ...]
    indent: int
    span: Span


class _Token(NamedTuple):
    text: str
    line: int
    column: int


def statements(sources: Sequence[Source]) -> list[Statement]:
    found, budget = [], MAX_TOKENS
    for source in sources:
        for cell, text in enumerate(source.cells):
            tokens = list(islice(_tokens(text), budget))
            budget -= len(tokens)
            for each in _cut(tokens):
                shape, names = shape_and_names([token.text for token in each])
                place = source.location(cell, each[0].line)
                span = Span(place.file, place.cell, place.line, each[-1].line)
                # A string on its own is a comment.
                if shape not in ("", TEXT):
                    found.append(Statement(shape, names, each[0].column, span))
    return found


def _tokens(text: str) -> Iterator[_Token]:
    line, line_start = 1, 0
    for found in _TOKEN.finditer(code_only(text).expandtabs(4)):
        written = found.group()
        if written != "\\\n":
            yield _Token(TEXT if found["text"] else written, line, found.start() - line_start)
        if "\n" in written:
            line += written.count("\n")
            line_start = found.start() + written.rindex("\n") + 1


def _cut(tokens: Sequence[_Token]) -> Iterator[list[_Token]]:
    """At a line's end, a semicolon or a header's colon, outside brackets."""
    closing = _closing_brackets(tokens)
    current: list[_Token] = []
    bracket_end = -1
    for rank, token in enumerate(tokens):
        bracket_end = max(bracket_end, closing.get(rank, -1))
        ends_header = token.text == ":" and bool(current) and current[0].text in _HEADERS
        if rank > bracket_end and (token.text in ("\n", ";") or ends_header):
            if current:
                yield current
            current = []
        elif token.text != "\n":
            current.append(token)
    if current:
        yield current


def _closing_brackets(tokens: Sequence[_Token]) -> dict[int, int]:
    """Where each bracket closes. One that was left open is not there, and so swallows nothing."""
    closing, opened = {}, []
    for rank, token in enumerate(tokens):
        if token.text in ("(", "[", "{"):
            opened.append(rank)
        elif token.text in (")", "]", "}") and opened:
            closing[opened.pop()] = rank
        elif token.text in _NEVER_IN_BRACKETS:
            opened.clear()
    return closing
