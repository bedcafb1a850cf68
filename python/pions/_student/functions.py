"""A student's function, with the other functions and the variables that it reaches."""

from __future__ import annotations

import builtins
import dis
import functools
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import Enum
from functools import cached_property, lru_cache
from itertools import islice
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from pions._student.step_counter import nested_codes

_MOST_OBJECTS = 200_000
_LIBRARY_FOLDERS = tuple(
    os.path.dirname(file) + os.sep for file in (functools.__file__, os.path.dirname(__file__))
)
REFERENCE_FILE = "<frozen reference>"
"""Under this name, a reference that stands in for a student's function passes for a library."""
# Read through the built-in type, whose methods no student has redefined.
_CONTAINERS: dict[type, Callable[[Any], Iterable[object]]] = {
    dict: dict.values,
    **{base: base.__iter__ for base in (list, tuple, set, frozenset)},
}
CACHED = type(functools.cache(print))
_ABSENT = object()
_HEAP_TYPE = 1 << 9


class Reach:
    """Follows names, defaults, closures and containers, and stops at libraries."""

    def __init__(self, roots: Iterable[object]) -> None:
        self.functions: list[FunctionType] = []
        self.variables: list[tuple[dict[str, Any], str]] = []
        self.cells: list[CellType] = []
        self.values: list[object] = []
        self.instances: list[object] = []
        """Of the student's own classes."""
        pending = list(roots)
        seen: set[int] = set()
        # Whatever the graded function's own file is, it is the student's.
        self._homes = {id(getattr(root, "__globals__", None)) for root in pending}
        for value in pending:
            if id(value) not in seen and len(seen) < _MOST_OBJECTS:
                seen.add(id(value))
                self.values.append(value)
                pending.extend(self._behind(value))

    def _behind(self, value: Any) -> Iterable[object]:
        kind = type(value)
        if kind is FunctionType:
            return self._used_by(value)
        for base, read in _CONTAINERS.items():
            if issubclass(kind, base):
                return islice(read(value), _MOST_OBJECTS)
        if kind is MethodType:
            return value.__func__, value.__self__
        if kind is functools.partial:
            return value.func, value.args, value.keywords
        if kind is staticmethod or kind is classmethod:
            return (value.__func__,)
        if kind is property:
            return (value.fget,)
        if kind is ModuleType:
            if is_library(vars(value).get("__file__") or "<frozen"):
                return ()
            return [each for name, each in vars(value).items() if not name.startswith("__")]
        if issubclass(kind, type):
            methods = (FunctionType, staticmethod, classmethod, property)
            return [*(v for v in vars(value).values() if isinstance(v, methods)), *value.__bases__]
        try:
            attributes = dict(object.__getattribute__(value, "__dict__"))
        except (AttributeError, TypeError):
            attributes = {}
        # A library's objects lead everywhere, but its decorators keep the function that they wrap.
        if _is_from_library(kind) and not is_own_instance(value):
            return (attributes.get("__wrapped__"),)
        if is_own_instance(value):
            self.instances.append(value)
        return kind, *attributes.values()

    def _used_by(self, function: FunctionType) -> list[object]:
        used: list[object] = [vars(function).get("__wrapped__")]
        namespace, code = function.__globals__, function.__code__
        if is_library(code.co_filename) and id(namespace) not in self._homes:
            return used
        self.functions.append(function)
        used += [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
        for cell in function.__closure__ or ():
            with suppress(ValueError):
                used.append(cell.cell_contents)
                self.cells.append(cell)
        for name in dict.fromkeys(name for inner in nested_codes(code) for name in inner.co_names):
            self.variables.append((namespace, name))
            # The name may also be that of a module imported inside the function.
            used += [namespace.get(name), sys.modules.get(name)]
            if name in ("globals", "eval", "exec"):
                used += [value for value in namespace.values() if type(value) is FunctionType]
        return used


class Snapshot:
    """The student's variables, attributes, lists, sets and dicts, as they are now."""

    def __init__(self, reach: Reach) -> None:
        self._bindings = [
            (space, name, space.get(name, _ABSENT)) for space, name in reach.variables
        ]
        self._cells = [(cell, cell.cell_contents) for cell in reach.cells]
        containers: list[Any] = [each for each in reach.values if type(each) in (list, dict, set)]
        containers += map(vars, reach.instances)
        self._contents = [(container, container.copy()) for container in containers]
        self._caches: list[Any] = [each for each in reach.values if type(each) is CACHED]

    def restore(self) -> None:
        for cached in self._caches:
            cached.cache_clear()
        for namespace, name, value in self._bindings:
            if value is _ABSENT:
                namespace.pop(name, None)
            else:
                namespace[name] = value
        for cell, value in self._cells:
            cell.cell_contents = value
        for container, content in self._contents:
            if isinstance(container, list):
                container[:] = content
            else:
                container.clear()
                container.update(content)

    def has_changed(self) -> bool:
        """Whether any has changed.

        It compares by identity, since `==` may be the student's code.
        """
        return any(
            space.get(name, _ABSENT) is not value for space, name, value in self._bindings
        ) or any(_identities(now) != _identities(before) for now, before in self._contents)


def is_own_instance(value: object) -> bool:
    kind: Any = type(value)
    return _is_own_class(kind) and hasattr(value, "__dict__")


@lru_cache(maxsize=256)
def _is_own_class(kind: type) -> bool:
    if issubclass(kind, (type, ModuleType, FunctionType, Enum)) or not kind.__flags__ & _HEAP_TYPE:
        return False
    home = getattr(sys.modules.get(kind.__module__), "__file__", None)
    return kind.__module__ == "__main__" or not (
        is_library(home) if home else _is_from_library(kind)
    )


def _identities(container: Any) -> list[int]:
    return list(map(id, container.values() if isinstance(container, dict) else container))


def _is_from_library(kind: type) -> bool:
    codes = [method.__code__ for method in vars(kind).values() if type(method) is FunctionType]
    return all(is_library(code.co_filename) for code in codes) and all(
        map(_is_from_library, kind.__bases__)
    )


def is_library(filename: str) -> bool:
    installed = "site-packages" in filename or "dist-packages" in filename
    return installed or filename.startswith(("<frozen", *_LIBRARY_FOLDERS))


Function = Callable[..., object]
Variable = tuple[dict[str, Any], str]
"""A namespace, and a name in it."""


class Callee:
    def __init__(self, name: str, function: Function, seen: dict[str, Any] | None = None) -> None:
        """Takes the function's present state as the one to go back to."""
        self.name = name
        """Such as "noter" or "Jeu.comparer"."""
        self.function = function
        self.seen = seen or {}
        """The arguments that its program gave it, by parameter."""
        self.reach = Reach([function])
        self.state = Snapshot(self.reach)
        self.is_stateful = False
        """Whether a call has been seen to change that state."""
        self.calls_since_reset = 0

    def reset(self) -> None:
        self.state.restore()
        self.calls_since_reset = 0

    def count_call(self, lifetime: int) -> None:
        """Counts a call, and resets the state once it has lasted `lifetime` calls."""
        if lifetime == 1 or self.calls_since_reset >= lifetime:
            self.reset()
        self.calls_since_reset += 1

    @cached_property
    def functions(self) -> list[FunctionType]:
        """All the code that is graded with it. A constructor may stand for its whole class."""
        return self.reach.functions if self.name.endswith(".__init__") else self.called

    @cached_property
    def called(self) -> list[FunctionType]:
        """Its own, then those that it may call. An instance leads to its methods by name only."""
        if isinstance(self.function, type) or not self.reach.instances:
            return self.reach.functions
        found = self.reach.functions[:1]
        for function in found:
            names = {name for code in nested_codes(function.__code__) for name in code.co_names}
            found += [
                each
                for each in self.reach.functions
                if each not in found
                and each.__qualname__.removesuffix(".__init__").rpartition(".")[2] in names
            ]
        return found

    @cached_property
    def assigned(self) -> set[str]:
        """The globals and attributes to which it may give a new value."""
        used = (each for function in self.called for each in operations(function))
        return {name for _, operation, name in used if operation in ("STORE_GLOBAL", "STORE_ATTR")}

    @cached_property
    def variables(self) -> dict[str, Variable]:
        """Globals and attributes that its code names, set or not, as a student writes them."""
        found: dict[str, Variable] = {}
        owner = getattr(self.function, "__self__", None)
        for function in self.called:
            for before, operation, name in operations(function):
                if operation.endswith("_GLOBAL"):
                    if name in function.__globals__ or name not in vars(builtins):
                        found.setdefault(name, (function.__globals__, name))
                elif operation.endswith("_ATTR"):
                    is_inherited = any(name in vars(base) for base in type(owner).__mro__)
                    is_data = before == "self" and not is_inherited
                    for each in self.reach.instances:
                        if name in vars(each) or (is_data and each is owner):
                            label = f"{type(each).__name__.lower()}.{name}"
                            found.setdefault(label, (vars(each), name))
        return found


def operations(function: FunctionType) -> list[tuple[object, str, str]]:
    """Lists the instructions that use a name, each with the name used just before."""
    return [each for code in nested_codes(function.__code__) for each in _operations(code)]


@lru_cache(maxsize=512)
def _operations(code: CodeType) -> list[tuple[object, str, str]]:
    found: list[tuple[object, str, str]] = []
    before = None
    for instruction in dis.get_instructions(code):
        # From Python 3.13, one instruction may load two variables.
        used = instruction.argval
        name = used[-1] if "FAST" in instruction.opname and isinstance(used, tuple) else used
        if isinstance(name, str):
            found.append((before, instruction.opname, name))
            before = name
    return found
