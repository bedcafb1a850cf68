"""Numbers and texts that take a step each time they are looked at.

The step counter sees only the student's own loops. With these, `x in tab` costs what it walks.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sized
from typing import Any

from pions._core.grading import STEP
from pions._student.plain_values import Instance

_LOOKS = ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__", "__hash__", "__radd__")
_SCANS = ("__contains__", "count", "find", "index", "replace")


def _take_steps(count: int) -> None:
    for _ in range(count):
        0 in STEP  # noqa: B015


def _costing(method: Callable[..., Any], is_a_scan: bool) -> Callable[..., Any]:
    def costly(self: Any, *arguments: object) -> Any:
        _take_steps(len(self) if is_a_scan else 1)
        return method(self, *arguments)

    return costly


def _characters(text: str) -> Iterator[str]:
    return (character for character in str.__iter__(text) if 0 in STEP)


def _counting_type(base: type) -> type:
    names = [name for name in (*_LOOKS, *_SCANS) if hasattr(base, name)]
    methods = {name: _costing(getattr(base, name), name in _SCANS) for name in names}
    if base is str:
        methods["__iter__"] = _characters
    return type(base.__name__, (base,), methods)


_COUNTING = {base: _counting_type(base) for base in (int, float, str)}


def counting(value: Any) -> Any:
    """Gives an equal value. Making it takes no step, so sets and keys are left as they are."""
    kind = type(value)
    if kind in (list, tuple):
        return kind(map(counting, value))
    if kind is dict:
        return {key: counting(item) for key, item in value.items()}
    if kind is Instance:
        return Instance(value.kind, counting(value.attributes))
    return _COUNTING[kind](value) if kind in _COUNTING else value


def count_items(result: object) -> None:
    """A result costs at least its length, however it was built."""
    if type(result) in (list, tuple, str, set, dict) and isinstance(result, Sized):
        _take_steps(len(result))
