"""Finds the rows of pegs that a program holds in its variables."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from itertools import islice
from typing import Any

Row = tuple[str, ...]

_LONGEST_ROW, _LONGEST_TEXT, _MOST_ROWS, _DEEPEST, _WIDEST = 12, 40, 80, 3, 200
_SEQUENCES = (list, tuple)


def rows_in(
    namespaces: Iterable[tuple[str, Mapping[str, Any]]], own: set[str], wanted: str = ""
) -> dict[str, Row]:
    """Finds the rows in a program's variables, each under a path that is the same in every game.

    `own` names the student's modules.

    With a `wanted` path, only the variable that it starts from is read.
    """
    found = (
        row
        for place, variables in namespaces
        if not wanted or wanted.startswith(place)
        for name, value in _with_series(dict(islice(variables.items(), _WIDEST)), wanted).items()
        if not name.startswith("__") and (not wanted or wanted.startswith(f"{place}.{name}"))
        for row in _rows(f"{place}.{name}", value, own, _DEEPEST)
    )
    return dict(islice(found, _MOST_ROWS))


def _with_series(variables: dict[str, Any], wanted: str) -> dict[str, Any]:
    """Adds a list for each series of variables that hold one peg each, as `p1` to `p4` or `a` to
    `d` do."""
    if wanted and "…" not in wanted:
        return variables
    series: dict[str, list[Any]] = {}
    previous = ""
    for name in sorted(name for name, value in variables.items() if type(value) in (int, str)):
        follows = name[:-1] == previous[:-1] and ord(name[-1]) == ord(previous[-1:] or " ") + 1
        if not follows:
            pegs = series[f"{name}…"] = []
        pegs.append(variables[name])
        previous = name
    return variables | {name: pegs for name, pegs in series.items() if len(pegs) > 2}


def _rows(path: str, value: Any, own: set[str], depth: int) -> Iterator[tuple[str, Row]]:
    kind = type(value)
    inside: Mapping[Any, Any] = {}
    if kind is str or (kind is int and 100 <= value < 10**_LONGEST_ROW):
        words = re.split(r"[\s,;-]+", str(value)[:200].strip())
        yield from _as_row(path, words if len(words) > 1 else words[0], own)
    elif kind in _SEQUENCES:
        yield from _as_row(path, value, own)
        is_small_table = 0 < len(value) <= 3 and any(type(item) in _SEQUENCES for item in value)
        inside = dict(enumerate(value)) if is_small_table else {}
    elif kind is dict and len(value) <= _LONGEST_ROW:
        yield from _as_row(f"{path}.keys", list(value), own)
        yield from _as_row(f"{path}.values", list(value.values()), own)
        inside = {key: item for key, item in value.items() if type(key) is str}
    elif kind.__name__ == "ndarray" and value.size <= _LONGEST_ROW:
        yield from _as_row(path, value.ravel().tolist(), own)
    elif (value if kind is type else kind).__module__ in own:
        inside = getattr(value, "__dict__", {})
    for key, item in list(inside.items()):
        if depth and not str(key).startswith("__"):
            yield from _rows(f"{path}.{key}", item, own, depth - 1)


def _as_row(path: str, values: Any, own: set[str]) -> Iterator[tuple[str, Row]]:
    if 2 <= len(values) <= _LONGEST_ROW:
        texts = tuple(text for value in values if (text := _text(value, own)) is not None)
        if len(texts) == len(values):
            yield path, texts


def _text(value: Any, own: set[str]) -> str | None:
    """Runs none of the student's code."""
    kind = type(value)
    if kind is str:
        return str(value) if len(value) <= _LONGEST_TEXT else None
    if value is None or (kind is int and abs(value) < 10**9):
        return str(value)
    if issubclass(kind, Enum):
        return str(value._name_)
    if kind.__module__ == "numpy" and getattr(value, "ndim", 1) == 0:
        return _text(value.item(), own)
    # A peg may be a list of one colour, an RGB triple or an object.
    is_object = kind.__module__ in own and hasattr(value, "__dict__")
    parts = list(vars(value).values()) if is_object else value if kind in _SEQUENCES else ()
    if 0 < len(parts) <= 3 and all(type(part) in (str, int) for part in parts):
        return " ".join(_text(part, own) or "" for part in parts)
    return None
