"""Prepares a function to be run on opaque pegs, if nothing in it could get round them.

The pegs notice most of what is done to them. What they cannot notice is ruled out here, from the
function's syntax and from the values that it reaches. Whatever is not known to be harmless is
refused, and a function that is refused is simply run on every pair.
"""

from __future__ import annotations

import builtins
import collections
import copy
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import FunctionType, MethodType
from typing import Any

from pions._core.grading import Blindfold
from pions._student.functions import Callee, Reach, Snapshot, Variable, is_own_instance, operations
from pions._student.patterns.loop_order import has_set, is_order_unseen
from pions._student.patterns.plain_syntax import Body, is_plain, makes_text
from pions._student.step_counter import syntax_of

_PURE_BUILTINS = (
    *(abs, all, any, bool, dict, enumerate, filter, int, isinstance, len, list, map, max, min),
    *(print, range, reversed, set, sorted, str, sum, tuple, zip),
)
_HARMLESS_LIBRARY = (collections, collections.Counter, copy, copy.copy, copy.deepcopy)
_MOST_VALUES = 500


class _Refused(Exception):
    """The function reaches something that may tell an opaque peg from a colour."""


class _Surroundings:
    """Everything that some functions reach. Raises `_Refused` unless all of it is plain."""

    def __init__(
        self, functions: Sequence[object], colours: Sequence[Any], codes: Sequence[Variable]
    ) -> None:
        self.bodies: list[Body] = []
        self.containers: list[object] = []
        """The lists and dicts that outlive a call."""
        self.palettes: list[Variable] = []
        """The variables that hold the colours, and whose order no loop can see."""
        self.has_text = False
        self._colours, self._seen = colours, set[tuple[int, int]]()
        self._codes = {(id(namespace), name) for namespace, name in codes}
        for function in functions:
            self._add(function)

    def _add(self, value: Any, owner: object = None) -> None:
        """With an `owner`, the value is a function of its class."""
        if type(value) is MethodType:
            value, owner = value.__func__, value.__self__
        kind, key = type(value), (id(value), id(owner))
        if key in self._seen or any(value is each for each in _HARMLESS_LIBRARY):
            return
        self._seen.add(key)
        if len(self._seen) > _MOST_VALUES:
            raise _Refused
        if kind is FunctionType:
            self._add_function(value, owner)
        elif kind in (list, tuple, dict):
            self.containers += [] if kind is tuple else [value]
            for item in [*value, *(value.values() if kind is dict else ())]:
                self._add(item)
        elif kind is str:
            self.has_text = True
        elif value is not None and kind not in (bool, int, range):
            raise _Refused

    def _add_function(self, function: FunctionType, owner: object) -> None:
        code = function.__code__
        if owner is not None and not (code.co_argcount and _has_plain_members(owner)):
            raise _Refused
        body = Body(syntax_of(code), "" if owner is None else code.co_varnames[0])
        if not body.nodes or not is_plain(body) or vars(function) or function.__closure__:
            raise _Refused
        if not is_order_unseen(body):
            raise _Refused
        self.bodies.append(body)
        self.has_text |= makes_text(body)
        for default in (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()):
            self._add(default)
        for _, operation, name in operations(function):
            if operation == "LOAD_GLOBAL":
                self._add_global(function.__globals__, name, body)
        for name in body.members:
            self._add_member(owner, name)

    def _add_member(self, owner: object, name: str) -> None:
        # An instance's own attribute does not hide a property.
        homes = [vars(each) for each in type(owner).__mro__ if name in vars(each)]
        if name.startswith("__") or not (homes or name in vars(owner)):
            raise _Refused
        for inherited in (home[name] for home in homes[:1]):
            if type(inherited) is staticmethod:
                self._add(inherited.__func__)
            else:
                self._add(inherited, owner if type(inherited) is FunctionType else None)
        if name in vars(owner) and (id(vars(owner)), name) not in self._codes:
            self._add(vars(owner)[name])

    def _add_global(self, namespace: dict[str, Any], name: str, reader: Body) -> None:
        if name not in namespace:
            if name in vars(builtins) and not _is_pure(name):
                raise _Refused
        elif name in reader.relied_on:
            raise _Refused
        elif (id(namespace), name) in self._codes:
            return
        elif self._is_palette(namespace[name]):
            if not is_order_unseen(reader, palette=name):
                raise _Refused
            self.palettes.append((namespace, name))
        else:
            self._add(namespace[name])

    def _is_palette(self, value: Any) -> bool:
        if type(value) not in (list, tuple) or len(value) != len(self._colours):
            return False
        kinds = set(map(type, self._colours))
        return set(map(type, value)) == kinds and set(value) == set(self._colours)


def _has_plain_members(owner: object) -> bool:
    """Whether reading one of its attributes runs no code of the student's."""
    return is_own_instance(owner) and type(owner).__getattribute__ is object.__getattribute__


def _is_pure(name: str) -> bool:
    value = vars(builtins)[name]
    is_error = isinstance(value, type) and issubclass(value, Exception)
    return is_error or any(value is each and name == each.__name__ for each in _PURE_BUILTINS)


@contextmanager
def blindfolded(
    callees: Sequence[Callee],
    colours: Sequence[Any],
    is_given_colours: bool,
    codes: Sequence[Variable],
) -> Iterator[tuple[Blindfold, list[Any]] | None]:
    """Gives the blindfold and its pegs, or None. The functions' state is put back afterwards.

    `codes` are the variables that are given a code at the start of each case.
    """
    functions = [callee.function for callee in callees]
    state, counts = Snapshot(Reach(functions)), [each.calls_since_reset for each in callees]
    try:
        # If no pattern changes the first state, then no pair ever meets another.
        for callee in callees:
            callee.reset()
        yield _prepared(functions, colours, is_given_colours, codes)
    finally:
        state.restore()
        for callee, count in zip(callees, counts):
            callee.calls_since_reset = count


def _prepared(
    functions: Sequence[object],
    colours: Sequence[Any],
    is_given_colours: bool,
    codes: Sequence[Variable],
) -> tuple[Blindfold, list[Any]] | None:
    kinds = set(map(type, colours))
    if not kinds <= {str, int}:
        return None
    try:
        around = _Surroundings(functions, colours, codes)
    except _Refused:
        return None
    # A table is searched by hash, so a colour among its keys would never meet the peg. Without
    # any text, the function cannot get hold of a colour's name.
    may_hash = kinds == {str} and not (around.has_text or is_given_colours)
    has_loose_order = bool(around.palettes) or any(map(has_set, around.bodies))
    blindfold = Blindfold(tuple(colours), around.containers, may_hash, not has_loose_order)
    pegs = blindfold.pegs()
    for namespace, name in around.palettes:
        namespace[name] = type(namespace[name])(pegs)
    return blindfold, pegs
