"""Follows calls line by line, and notes what their variables hold."""

from __future__ import annotations

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from types import CodeType, FrameType
from typing import Any, NamedTuple, cast

from pions._student import plain_values
from pions._student.step_counter import is_traced, nested_codes

_EVENTS_EXAMINED, _MOST_EVENTS = 400, 6_000
_EVENTS_COMPARED = 60
_MOST_STEPS = 200
_LONGEST_VALUE = 44
_SCALARS = (bool, int, float, str, type(None))
_ITEM = re.compile(r"\b(\w+)\[(\w+)\]")
_CONTAINERS = (list, tuple, set, dict)


class TracedStep(NamedTuple):
    """The variables, as text, once a line has run. Line 1 is the `def`."""

    line: int
    values: dict[str, str]


class LineWatcher:
    def __init__(self, codes: dict[int, CodeType], tabulated: int | None = None) -> None:
        """Watches these functions.

        `codes` are edited ones, by rank. The first call of `tabulated` leaves its steps.
        """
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
        self.steps: list[TracedStep] = []
        self.values: dict[int, dict[str, set[tuple[int, str]]]] = {
            rank: defaultdict(set) for rank in codes
        }
        self.arguments: dict[int, list[Any]] = {}
        """By run: those of the first function's first call, if they are plain data."""
        self.run = -1
        self._items: dict[int, list[tuple[str, str]]] = {}

    def compare_values(self, texts: Mapping[int, str]) -> None:
        """Notes from now on the values of these functions' variables, and of their items."""
        self._items = {
            rank: list(dict.fromkeys(_ITEM.findall(text))) for rank, text in texts.items()
        }

    def _note_values(self, rank: int, frame: FrameType) -> None:
        variables = dict(frame.f_locals)
        if rank == 0 and self._events == 1 and all(map(as_text, variables.values())):
            code = frame.f_code
            names = code.co_varnames[: code.co_argcount]
            self.arguments[self.run] = [plain_values.copied(variables[name]) for name in names]
        for name, index in self._items[rank]:
            items, place = variables.get(name), variables.get(index)
            if type(items) in (list, tuple, str) and type(place) is int:
                with suppress(IndexError):
                    variables[f"{name}[{index}]"] = cast(Any, items)[place]
        for name, value in variables.items():
            self.types[rank][name].add(type(value).__name__)
            if text := as_text(list(value) if type(value) is tuple else value):
                self.values[rank][name].add((self.run, text))

    @property
    def has_given_up(self) -> bool:
        """On a long run, which tracing makes ten times longer. `lines` then lacks some."""
        return self._events > _MOST_EVENTS

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Traces the calls that follow. `lines` starts afresh."""
        self._previous, self.lines, self._events = sys.gettrace(), set(), 0
        self.run += 1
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
        if rank in self._items and self._events < _EVENTS_COMPARED:
            self._note_values(rank, frame)
        if event == "call" and frame.f_code is self._tabulated and not self._frame:
            self._frame = frame
        if frame is self._frame and event != "exception" and len(self.steps) < _MOST_STEPS:
            values = {name: as_text(value) for name, value in frame.f_locals.items()}
            self.steps.append(
                TracedStep(self._line, {name: text for name, text in values.items() if text})
            )
            self._line = line
        return self._on_event


def as_text(value: object, longest: int = _LONGEST_VALUE) -> str:
    """Writes a plain value. An object gives nothing: its `repr` would be the student's code."""
    return plain_values.shown(value, longest) if _is_data(value, 3) else ""


def _is_data(value: Any, depth: int) -> bool:
    if type(value) not in _CONTAINERS:
        return type(value) in _SCALARS and sys.getsizeof(value) < 500
    items = [*value, *value.values()] if type(value) is dict else value
    return depth > 0 and len(items) <= 100 and all(_is_data(item, depth - 1) for item in items)
