"""Cuts any text into statements, and keeps of each what a disguise does not change."""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from pions._source.lexing import IN_STRING, code_only
from pions._source.source import Source

MAX_TOKENS = 100_000
"""Read in one copy: about 10,000 lines."""

_TOKEN = re.compile(
    rf'(?P<text>[rRbBuUfF]{{0,2}}"(?:\n*{IN_STRING}+)*)|\\\n|\n|\w+|[-+*/%<>=!:]=|\S'
)
_TEXT = '"'
_KEYWORDS = frozenset(keyword.kwlist)
_HEADERS = frozenset(
    ["class", "def", "elif", "else", "except", "finally", "for", "if", "try", "while", "with"]
)
_NEVER_IN_BRACKETS = frozenset(["class", "def", "elif", "import", "return", "while"])
# Functions and methods that nobody can rename.
_LIBRARY = frozenset(
    [
        "abs",
        "all",
        "any",
        "bool",
        "chr",
        "dict",
        "enumerate",
        "exit",
        "float",
        "input",
        "int",
        "isinstance",
        "len",
        "list",
        "map",
        "max",
        "min",
        "open",
        "ord",
        "print",
        "range",
        "reversed",
        "round",
        "set",
        "sorted",
        "str",
        "sum",
        "tuple",
        "type",
        "zip",
        "add",
        "append",
        "capitalize",
        "clear",
        "copy",
        "count",
        "extend",
        "format",
        "get",
        "index",
        "insert",
        "isdigit",
        "items",
        "join",
        "keys",
        "lower",
        "pop",
        "remove",
        "replace",
        "reverse",
        "sort",
        "split",
        "strip",
        "upper",
        "values",
        "choice",
        "choices",
        "randint",
        "randrange",
        "sample",
        "shuffle",
    ]
)
# Formatters add and remove them.
_OPTIONAL = frozenset("(),")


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
    """Without layout or wording, and with its names numbered: `$0 = $0 + len $1`."""
    names: tuple[str, ...]
    """What each number stands for."""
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
                shape, names = _shape(_spelt_out([token.text for token in each]))
                place = source.location(cell, each[0].line)
                span = Span(place.file, place.cell, place.line, each[-1].line)
                # A string on its own is a comment.
                if shape not in ("", _TEXT):
                    found.append(Statement(shape, names, each[0].column, span))
    return found


def _tokens(text: str) -> Iterator[_Token]:
    line, line_start = 1, 0
    for found in _TOKEN.finditer(code_only(text).expandtabs(4)):
        written = found.group()
        if written != "\\\n":
            yield _Token(_TEXT if found["text"] else written, line, found.start() - line_start)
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


def _spelt_out(words: list[str]) -> list[str]:
    """`n += 1` gives `n = n + 1`."""
    for rank, word in enumerate(words):
        if word in ("+=", "-=", "*="):
            return [*words[:rank], "=", *words[:rank], word[0], *words[rank + 1 :]]
    return words


def _shape(words: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    shape: list[str] = []
    names: dict[str, str] = {}
    for word, following in zip(words, [*words[1:], ""]):
        is_fixed = word in _KEYWORDS or (word in _LIBRARY and following == "(")
        continues_text = word == _TEXT and shape[-1:] == [_TEXT]
        if word.isidentifier() and not is_fixed:
            shape.append(names.setdefault(word, f"${len(names)}"))
        elif word not in _OPTIONAL and not continues_text:
            shape.append(word)
    return " ".join(shape), tuple(names)
