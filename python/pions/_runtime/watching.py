"""Follows calls line by line: which lines run, and what the variables hold."""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any, NamedTuple

from pions._runtime import plain
from pions._runtime.instrument import nested_codes
from pions._runtime.tracing import is_traced

_EVENTS_EXAMINED, _MOST_EVENTS = 400, 6_000
_MOST_STEPS = 200
_LONGEST_VALUE = 44
_SCALARS = (bool, int, float, str, type(None))
_CONTAINERS = (list, tuple, set, dict)


class Step(NamedTuple):
    """The variables, as text, once a line has run. Line 1 is the `def`."""

    line: int
    values: dict[str, str]


class Watcher:
    def __init__(self, codes: dict[int, CodeType], tabulated: int | None = None) -> None:
        """`codes` are edited ones, by rank. The first call of `tabulated` leaves its steps."""
        self._ranks = {
            id(inner): rank for rank, code in codes.items() for inner in nested_codes(code)
        }
        self._tabulated = None if tabulated is None else codes[tabulated]
        self._frame: FrameType | None = None
        self._previous: Any = None
        self._line = 1
        self._events = 0
        self.lines: set[tuple[int, int]] = set()
        """The rank of a function, and a line of it."""
        self.types: dict[int, dict[str, set[str]]] = {rank: defaultdict(set) for rank in codes}
        self.steps: list[Step] = []

    @property
    def has_given_up(self) -> bool:
        """On a long run, which tracing makes ten times longer. `lines` then lacks some."""
        return self._events > _MOST_EVENTS

    @contextmanager
    def watching(self) -> Iterator[None]:
        """`lines` starts afresh."""
        self._previous, self.lines, self._events = sys.gettrace(), set(), 0
        sys.settrace(self._on_event)
        try:
            yield
        finally:
            sys.settrace(self._previous)

    def _on_event(self, frame: FrameType, event: str, argument: object) -> Any:
        rank = self._ranks.get(id(frame.f_code))
        if rank is None:
            # A function without source is kept from looping by the tracer that this one displaced.
            is_held = self._previous and is_traced(frame.f_code)
            return self._previous(frame, event, argument) if is_held else None
        if self.has_given_up:
            frame.f_trace = None
            return None
        line = (frame.f_lineno or 0) - 1
        is_new = (rank, line) not in self.lines
        self.lines.add((rank, line))
        self._events += 1
        if is_new or self._events < _EVENTS_EXAMINED:
            for name, value in frame.f_locals.items():
                self.types[rank][name].add(type(value).__name__)
        if event == "call" and frame.f_code is self._tabulated and not self._frame:
            self._frame = frame
        if frame is self._frame and event != "exception" and len(self.steps) < _MOST_STEPS:
            values = {name: as_text(value) for name, value in frame.f_locals.items()}
            self.steps.append(
                Step(self._line, {name: text for name, text in values.items() if text})
            )
            self._line = line
        return self._on_event


def as_text(value: object, longest: int = _LONGEST_VALUE) -> str:
    """Nothing for an object: its `repr` would be the student's code."""
    return plain.shown(value, longest) if _is_data(value, 3) else ""


def _is_data(value: Any, depth: int) -> bool:
    if type(value) not in _CONTAINERS:
        return type(value) in _SCALARS and sys.getsizeof(value) < 500
    items = [*value, *value.values()] if type(value) is dict else value
    return depth > 0 and len(items) <= 100 and all(_is_data(item, depth - 1) for item in items)
