"""One of the student's functions or methods, with the variables that it reaches."""

from __future__ import annotations

import builtins
import dis
from collections.abc import Callable
from functools import cached_property, lru_cache
from types import CodeType, FunctionType
from typing import Any

from pions._runtime.instrument import nested_codes
from pions._runtime.reach import Reach, Snapshot

Function = Callable[..., object]
Variable = tuple[dict[str, Any], str]
"""A namespace, and a name in it."""


class Callee:
    def __init__(self, name: str, function: Function, seen: dict[str, Any] | None = None) -> None:
        """Its state is the one that it has now."""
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
        """Before a call, when its state should last only so many."""
        if lifetime == 1 or self.calls_since_reset >= lifetime:
            self.reset()
        self.calls_since_reset += 1

    @cached_property
    def functions(self) -> list[FunctionType]:
        """Its own, then those that it may call. An instance leads to its methods by name only."""
        if not self.reach.instances:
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
        used = (each for function in self.functions for each in operations(function))
        return {name for _, operation, name in used if operation in ("STORE_GLOBAL", "STORE_ATTR")}

    @cached_property
    def variables(self) -> dict[str, Variable]:
        """Globals and attributes that its code names, set or not, as a student writes them."""
        found: dict[str, Variable] = {}
        owner = getattr(self.function, "__self__", None)
        for function in self.functions:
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
    """Those of its bytecode that use a name, each with the name used just before."""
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
