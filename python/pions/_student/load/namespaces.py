"""A loaded file's variables: keeping its functions, and comparing two loads."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import contextmanager, suppress
from itertools import islice
from types import FunctionType, ModuleType
from typing import Any

from pions._student.stand_ins.fake_windows import StandIn
from pions._student.step_counter import is_guarded

_MOST_WRAPPERS = 10
_DEPTH, _MOST_PARTS = 4, 40


class Namespace:
    """One file's variables, in which the names that are `called` go on meaning functions."""

    def __init__(self, module: ModuleType, called: Set[str]) -> None:
        self.variables = vars(module)
        self._called = called
        self._imported: set[str] = set()

    def function(self, name: str) -> Callable[..., object] | None:
        """Gives the function of this name, or None unless the student made it."""
        value = self.variables.get(name)
        if not callable(value) or isinstance(value, StandIn):
            return None
        return value if _is_own(value) or name not in self._imported else None

    @contextmanager
    def keeping_functions(
        self, defined: Set[str], is_import: bool, is_late: bool
    ) -> Iterator[None]:
        """Undoes what `victoire = victoire(a, b)` or `from pions import *` does to a function.

        A library's function is kept too, from a statement that comes after the graded one.
        """
        variables, built_in = self.variables, vars(builtins)
        before = {name: variables.get(name, built_in.get(name)) for name in self._called}
        try:
            yield
        finally:
            for name, old in before.items():
                new = variables.get(name, built_in.get(name))
                if new is old:
                    continue
                was_defined = _is_own(old) and name not in self._imported
                loses_own = was_defined and (is_import or not _is_own(new))
                loses_library = is_late and callable(old) and not callable(new)
                if (loses_own or loses_library) and not (name in defined and callable(new)):
                    variables[name] = old
                elif is_import:
                    self._imported.add(name)
                else:
                    self._imported.discard(name)


def _is_own(value: Any) -> bool:
    """Whether it was compiled from the student's text, perhaps under a decorator."""
    for _ in range(_MOST_WRAPPERS):
        if isinstance(value, FunctionType) and is_guarded(value.__code__):
            return True
        value = getattr(value, "__wrapped__", None) if callable(value) else None
    return False


def state_of(namespaces: Sequence[Namespace], names: Set[str], working: Set[str]) -> str:
    """The same text for two loads that give these names the same values.

    Of `working` variables, which the function itself changes, only the kind counts.
    """
    spaces = [*(each.variables for each in namespaces), vars(builtins)]
    found = ((name, space[name]) for name in sorted(names) for space in spaces if name in space)
    return repr([(name, _state(value, 0 if name in working else _DEPTH)) for name, value in found])


def _state(value: Any, depth: int) -> object:
    """Runs none of the student's code."""
    kind = type(value)
    if depth == 0:
        return kind.__name__, sorted(vars(value)) if kind is FunctionType else None
    if kind in (bool, int, float, str):
        return hex(value) if kind is int else value
    parts: Iterable[object] = ()
    if kind in (list, tuple, set, frozenset, range):
        parts = value
    elif kind is dict:
        parts = (part for pair in value.items() for part in pair)
    elif kind is FunctionType:
        code = value.__code__
        parts = code.co_filename, code.co_firstlineno, value.__defaults__, vars(value)
    elif kind is not ModuleType and not issubclass(kind, StandIn):
        with suppress(AttributeError, TypeError):
            parts = [dict(object.__getattribute__(value, "__dict__"))]
    return kind.__name__, [_state(part, depth - 1) for part in islice(parts, _MOST_PARTS)]
