"""The functions and methods that a student's names lead to."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterable, Iterator, Mapping
from types import FunctionType
from typing import Any

from pions._runtime.callee import Function
from pions._runtime.inert import Inert
from pions._runtime.instrument import is_guarded
from pions._runtime.observing import outcome_of

UNKNOWN = Inert()
"""Given to a constructor for what is not one of the rules."""
_MOST_FUNCTIONS = 200
_CONSTRUCTOR_LIMITS = (300_000, 1.0)


def members(values: Iterable[object], settings: Mapping[str, Any]) -> dict[str, Function]:
    """By qualified name. A method is bound to an instance among `values`, or else to a new one,
    whose constructor gets the setting whose pattern fits each parameter's name."""
    values = list(values)
    found: dict[str, Function] = {}
    for value in values:
        if own_code := _own_function(value):
            found.setdefault(own_code.__qualname__, value)  # type: ignore[arg-type]
        elif isinstance(value, type) and (names := list(_own_methods(value))):
            instance = next((each for each in values if type(each) is value), None)
            owner = _made(value, settings) if instance is None else instance
            for name in names if owner is not None else ():
                found.setdefault(f"{value.__name__}.{name}", getattr(owner, name))
    return dict(list(found.items())[:_MOST_FUNCTIONS])


def _own_function(value: object) -> FunctionType | None:
    if type(value) in (staticmethod, classmethod) or type(value).__module__ == "functools":
        value = getattr(value, "__func__", None) or getattr(value, "__wrapped__", None)
    return value if type(value) is FunctionType and is_guarded(value.__code__) else None


def _own_methods(kind: type) -> Iterator[str]:
    for name, value in vars(kind).items():
        if _own_function(value) and (name == "__init__" or not name.endswith("__")):
            yield name


def _made(kind: Any, settings: Mapping[str, Any]) -> object | None:
    """A constructor that opens a window or starts the game has usually set its attributes first."""
    made: list[Any] = []

    def construct() -> None:
        made.append(kind.__new__(kind))
        parameters = inspect.signature(made[0].__init__).parameters.values()
        required = [each.name for each in parameters if each.default is each.empty]
        named = [each.name for each in parameters if not each.kind.name.startswith("VAR")]
        made[0].__init__(**{name: _setting(name, settings) for name in required if name in named})

    outcome_of(construct, _CONSTRUCTOR_LIMITS)
    return made[0] if made else None


def _setting(parameter: str, settings: Mapping[str, Any]) -> object:
    name = parameter.lower().replace("_", "")
    return next((value for pattern, value in settings.items() if re.search(pattern, name)), UNKNOWN)
