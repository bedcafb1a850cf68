"""Turns students' values into JSON data and back, so that judging never runs their code."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import Enum
from functools import partial
from itertools import islice
from typing import Any, TypeVar

USUAL_ROOM, LARGEST_ROOM = 2_000, 50_000
"""In values. A student's result gets more than the usual room only if the reference's needs it."""
_DEEPEST = 40
_LARGEST_INT = 10**300
_CONTAINERS: dict[str, Any] = {"tuple": tuple, "set": set, "frozenset": frozenset}
_NESTED = (list, tuple, set, dict)
_MICROSECOND = timedelta(microseconds=1)
# For each type of `datetime`: how it is written, and how that is read.
_MOMENTS: dict[str, tuple[Callable[[Any], object], Callable[[Any], object]]] = {
    "date": (date.toordinal, date.fromordinal),
    "datetime": (datetime.isoformat, datetime.fromisoformat),
    "time": (time.isoformat, time.fromisoformat),
    "timedelta": (lambda span: str(span // _MICROSECOND), lambda text: int(text) * _MICROSECOND),
}

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Opaque:
    """A value that is not plain data, known by its description alone."""

    description: str

    def __repr__(self) -> str:
        return self.description


@dataclass(frozen=True)
class Instance:
    """An object of a class that a statement provides, known by its attributes."""

    kind: str
    attributes: dict[str, Any]

    def __repr__(self) -> str:
        attributes = (f"{name}={value!r}" for name, value in self.attributes.items())
        return f"{self.kind}({', '.join(attributes)})"


YIELDED = "éléments"
"""A generator, a range or the like crosses as an `Instance` with this one attribute."""


def unrolled(value: Any) -> Any:
    """Gives the items of what was a generator, and any other value as it is."""
    is_lazy = isinstance(value, Instance) and value.attributes.keys() == {YIELDED}
    return value.attributes[YIELDED] if is_lazy else value


def encode(value: object, room: int = USUAL_ROOM) -> Any:
    return _Encoder(room).encode(value, 0)


def copied(value: Any) -> Any:
    """Makes fresh containers around the same items."""
    if type(value) is dict:
        return {key: copied(item) for key, item in value.items()}
    return type(value)(map(copied, value)) if type(value) in _NESTED else value


def copier(value: _Value) -> Callable[[], _Value]:
    """Makes a function that copies this value, for one that is copied many times."""
    kind: Any = type(value)
    if kind not in _NESTED:
        return lambda: value
    items: Any = value
    if kind is dict:
        return partial(copied, value)
    if not any(type(item) in _NESTED for item in items):
        return partial(kind, value)
    copiers = list(map(copier, items))
    return lambda: kind([fresh() for fresh in copiers])


def decode(data: Any) -> Any:
    """Turns JSON data back into a value, with fresh containers at each call.

    Raises `TypeError`, `ValueError` or `OverflowError` on malformed data.
    """
    if type(data) is list:
        return [item if type(item) is str else decode(item) for item in data]
    if type(data) is not dict:
        return data
    ((kind, content),) = data.items()
    if kind == "dict":
        return {decode(key): decode(item) for key, item in content}
    if kind in _CONTAINERS:
        return _CONTAINERS[kind](map(decode, content))
    if kind in _MOMENTS:
        return _MOMENTS[kind][1](content)
    if kind == "instance":
        return Instance(str(content[0]), {str(name): decode(item) for name, item in content[1]})
    return Opaque(str(content))


def is_plain(value: object) -> bool:
    encoder = _Encoder(LARGEST_ROOM)
    encoder.encode(value, 0)
    return encoder.is_whole


def room_for(value: object) -> int:
    encoder = _Encoder(LARGEST_ROOM)
    encoder.encode(value, 0)
    return max(LARGEST_ROOM - encoder.room, encoder.longest_text // 2)


def as_json(value: object) -> Any:
    """Gives what `json` would read back: lists for tuples, and the `repr` of what it cannot
    hold."""
    if isinstance(value, (list, tuple)):
        return [as_json(item) for item in value]
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        return {key: as_json(item) for key, item in value.items()}
    if isinstance(value, float):
        return value if value - value == 0 else repr(value)
    return value if value is None or isinstance(value, (int, str)) else shown(value)


def shown(value: object, longest: int = 300) -> str:
    """Gives a `repr` that is the same on every run, cut to length."""
    if isinstance(value, (set, frozenset)) and value:
        text = "{" + ", ".join(sorted(map(repr, value))) + "}"
    else:
        text = repr(value)
    return text if len(text) <= longest else text[:longest] + "..."


class _Encoder:
    """Reads subclasses through their built-in base, whose methods no student has redefined."""

    def __init__(self, room: int) -> None:
        self.room, self._room_for_a_text = room, 2 * room
        self.longest_text = 0
        self.is_whole = True

    def encode(self, value: Any, depth: int) -> Any:
        kind = type(value)
        self.room -= 1
        if self.room < 0 or depth > _DEEPEST:
            return self.opaque("...")
        if value is None or kind is bool or (kind is int and abs(value) < _LARGEST_INT):
            return value
        if kind is Instance:
            pairs = islice(value.attributes.items(), max(self.room, 0) + 1)
            attributes = [[name, self.encode(item, depth + 1)] for name, item in pairs]
            return {"instance": [value.kind, attributes]}
        if issubclass(kind, Enum) and not issubclass(kind, (str, int)):
            return self.opaque(Enum.__repr__(value)[:200])
        if issubclass(kind, str):
            text = str.__str__(value)
            self.room -= len(text) // 50
            self.longest_text = max(self.longest_text, len(text))
            fits = len(text) <= self._room_for_a_text
            return text if fits else self.opaque(repr(text[:60]) + "...")
        if issubclass(kind, int):
            number = int.__int__(value)
            return number if abs(number) < _LARGEST_INT else self.opaque("<un très grand entier>")
        if issubclass(kind, float):
            return float.__float__(value)
        if issubclass(kind, list):
            return self.items(list.__iter__(value), depth)
        if issubclass(kind, dict):
            pairs = islice(dict.items(value), max(self.room, 0) + 1)
            return {"dict": [[self.encode(part, depth + 1) for part in pair] for pair in pairs]}
        for name, base in _CONTAINERS.items():
            if issubclass(kind, base):
                return {name: self.items(base.__iter__(value), depth)}
        if kind in (date, datetime, time, timedelta):
            return {kind.__name__: _MOMENTS[kind.__name__][0](value)}
        if kind.__module__ == "numpy" and getattr(value, "size", USUAL_ROOM) < USUAL_ROOM:
            return self.encode(value.tolist(), depth + 1)
        # A default `repr` holds an address, which would change from one grading to the next.
        text = repr(value)
        return self.opaque(f"<objet {kind.__name__}>" if " at 0x" in text else text[:200])

    def items(self, items: Any, depth: int) -> list[Any]:
        return [self.encode(item, depth + 1) for item in islice(items, max(self.room, 0) + 1)]

    def opaque(self, description: str) -> dict[str, str]:
        self.is_whole = False
        return {"object": description}
