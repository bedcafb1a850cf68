"""Keeps of a statement what a disguise does not change."""

from __future__ import annotations

import keyword
import re
from itertools import groupby

TEXT = '"'
"""Stands for any string."""

_KEYWORDS = frozenset(keyword.kwlist)
_AROUND_A_TEST = frozenset(
    ["=", "and", "elif", "else", "for", "if", "not", "or", "return", "while"]
)
# Functions and methods that nobody can rename.
_LIBRARY = re.compile(
    "abs|all|any|bool|chr|dict|enumerate|exit|float|input|int|isinstance|len|list|map|max|min|open|"
    "ord|print|range|reversed|round|set|sorted|str|sum|tuple|type|zip|"
    "add|append|capitalize|clear|copy|count|extend|format|get|index|insert|isdigit|items|join|keys|"
    "lower|pop|remove|replace|reverse|sort|split|strip|upper|values|"
    "choice|choices|randint|randrange|sample|shuffle"
)
# Formatters add and remove them.
_OPTIONAL = frozenset("(),")


def shape_and_names(words: list[str]) -> tuple[str, tuple[str, ...]]:
    """`n += len(code)` has the shape `$0 = $0 + len() $1`, and the names `n` and `code`."""
    marked = [
        f"{word}()" if following == "(" and _LIBRARY.fullmatch(word) else word
        for word, following in zip(words, [*words[1:], ""])
        if word not in _OPTIONAL
    ]
    shape: list[str] = []
    names: dict[str, str] = {}
    for word in _with_ordered_tests(_spelt_out(marked)):
        if _is_name(word):
            shape.append(names.setdefault(word, f"${len(names)}"))
        elif word != TEXT or shape[-1:] != [TEXT]:
            shape.append(word)
    return " ".join(shape), tuple(names)


def _is_name(word: str) -> bool:
    return word.isidentifier() and word not in _KEYWORDS


def _spelt_out(words: list[str]) -> list[str]:
    """`n += 1` gives `n = n + 1`."""
    for rank, word in enumerate(words):
        if word in ("+=", "-=", "*="):
            return [*words[:rank], "=", *words[:rank], word[0], *words[rank + 1 :]]
    return words


def _with_ordered_tests(words: list[str]) -> list[str]:
    """`4 == n` and `n == 4` give the same words."""
    ordered = []
    for _, group in groupby(words, _AROUND_A_TEST.__contains__):
        part = list(group)
        signs = [rank for rank, word in enumerate(part) if word in ("==", "!=")]
        if len(signs) == 1:
            sides = sorted((part[: signs[0]], part[signs[0] + 1 :]), key=_nameless)
            part = [*sides[0], part[signs[0]], *sides[1]]
        ordered += part
    return ordered


def _nameless(words: list[str]) -> list[str]:
    return ["" if _is_name(word) else word for word in words]
