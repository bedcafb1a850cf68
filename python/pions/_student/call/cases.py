"""The cases of a request: enumerated by the core, listed, or staged for a teacher's exercise."""

from __future__ import annotations

import ast
import sys
from collections.abc import Callable, ItemsView, Iterator, KeysView, ValuesView
from contextlib import nullcontext
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple, Union

from pions._core import Regles
from pions._core.grading import METER, Arguments, Exam
from pions._student import plain_values, references
from pions._student.call.counting import count_items, counting
from pions._student.functions import Callee, Function, is_own_instance, operations
from pions._student.plain_values import LARGEST_ROOM, USUAL_ROOM, Instance
from pions._student.session import Session
from pions._student.stand_ins.calendar import on_day
from pions._student.stand_ins.keyboard import KEYBOARD, script
from pions._student.step_counter import compile_guarded

ArgumentMaker = Union[Callable[[int], tuple[Any, ...]], tuple[Any, ...]]
"""From a case's rank to its arguments, or else those of every case, if they cannot change."""


class ExamKey(NamedTuple):
    """Both sides build the same cases from these few numbers, so cases never cross the pipe."""

    exercise: str
    colours: int
    length: int
    repeats: bool
    holes: bool
    is_glance: bool
    has_distinct_secrets: bool = False
    is_patterns: bool = False
    """One pair of each pattern of equal and different pegs, to be run on opaque pegs."""


@lru_cache(maxsize=12)
def exam_for(key: ExamKey) -> Exam:
    rules = Regles(key.colours, key.length, doublons=key.repeats, vides=key.holes)
    return Exam(key.exercise, rules, key.is_glance, key.has_distinct_secrets, key.is_patterns)


@dataclass(frozen=True)
class ExamCases:
    """Those that the core enumerates."""

    key: ExamKey
    colours: tuple[Any, ...]
    as_string: bool
    has_identical_pegs: bool

    def maker(self, start: int, session: Session) -> ArgumentMaker:
        colours = session.real(list(self.colours))
        pegs = [colours if self.has_identical_pegs else list(map(twin, colours)) for _ in range(2)]
        return Arguments(exam_for(self.key), pegs, self.as_string)


class Case(NamedTuple):
    arguments: tuple[Any, ...]
    typed: tuple[str, ...] = ()


@dataclass(frozen=True)
class ListedCases:
    """From the request's first case on. A single one stands for them all."""

    cases: tuple[Case, ...]

    @property
    def is_typed(self) -> bool:
        return any(case.typed for case in self.cases)

    def maker(self, start: int, session: Session) -> ArgumentMaker:
        cases = [(plain_values.copier(session.real(given)), typed) for given, typed in self.cases]
        is_typed = self.is_typed
        if len(cases) == 1 and not is_typed:
            only = cases[0][0]
            return only() if self.cases[0].arguments == (None,) else lambda case: only()

        def make(case: int) -> tuple[Any, ...]:
            fresh_arguments, typed = cases[(case - start) % len(cases)]
            if is_typed:
                KEYBOARD.load(script(typed))
            return tuple(fresh_arguments())

        return make


def twin(peg: Any) -> Any:
    """Makes an equal value in a new object, as after `input`, wherever Python allows one."""
    if type(peg) is str:
        return "".join(list(peg))
    if type(peg) in (int, float):
        return type(peg)(repr(peg))
    if type(peg) in (tuple, list):
        return type(peg)([*peg])
    return peg


_CONTAINERS = (list, tuple, set, frozenset)
_LAZY = (Iterator, range, KeysView, ValuesView, ItemsView)
_DEEPEST = 45


class Staged(NamedTuple):
    arguments: tuple[Any, ...]
    """The function's, or the constructor's."""
    calls: tuple[tuple[str, tuple[Any, ...]], ...] = ()
    """Methods, with their arguments. The result is that of the last one."""

    @property
    def method(self) -> str:
        """The last one called. Empty for a function, and for a constructor alone."""
        return self.calls[-1][0] if self.calls else ""


@dataclass(frozen=True)
class Stage:
    """What the statement says of every case. It holds no answer."""

    is_class: bool = False
    shows_state: bool = False
    """The result is a pair: what was returned, and the arguments or the object afterwards."""
    raises: tuple[str, ...] = ()
    """The exceptions that stand for their subclasses."""
    classes: str = ""
    """The source of the classes that the statement provides."""
    asked: str = ""
    """The exercise's name. Objects of the class that is asked for are made of the student's."""
    room: int = USUAL_ROOM
    """The most values in a result."""
    today: int = 0
    """The day that the calendar shows, as an ordinal, if the reference can read it."""


@dataclass(frozen=True)
class StagedCases:
    """From the request's first case on."""

    stage: Stage
    cases: tuple[Staged, ...]
    has_identical_values: bool = False
    """Otherwise equal values are distinct objects, wherever Python allows it."""
    is_for_cost: bool = False
    """Only the steps count, and each look at an item is one. There is no result."""

    def maker(self, start: int, session: Session) -> ArgumentMaker:
        """Gives what `around` takes. Objects are built during the call, under the guard."""

        def make(case: int) -> tuple[Any, ...]:
            staged = self.cases[case - start]
            known: dict[object, object] | None = {} if self.has_identical_values else None
            calls = [(name, _fresh(given, known)) for name, given in staged.calls]
            return [*_fresh(staged.arguments, known)], calls

        return make

    def around(self, function: Function, callee: Callee) -> Function:
        stage, builder = self.stage, _Builder(callee, self.stage)

        def call(arguments: list[Any], calls: list[tuple[str, tuple[Any, ...]]]) -> object:
            arguments = list(map(counting, arguments)) if self.is_for_cost else arguments
            built = builder.built(arguments) if stage.classes else arguments
            try:
                with on_day(stage.today, callee.reach.variables) if stage.today else nullcontext():
                    if stage.is_class:
                        value, state = _sequence(_class_of(callee), built, calls, builder)
                    else:
                        value, state = function(*built), built
            except Exception as error:
                raise _as_stated(error, stage.raises) from error.__cause__
            if isinstance(value, _LAZY) and not is_own_instance(value):
                items = list(islice(value, 2 * stage.room))
                value = Instance(type(value).__name__, {plain_values.YIELDED: items})
            if self.is_for_cost:
                count_items(value)
                return None
            return as_data((value, state) if stage.shows_state else value, room=stage.room)

        return call


@dataclass(frozen=True)
class TestedVersions:
    """For a student's tests: each case is a version of what they test."""

    name: str
    sources: tuple[str, ...]

    def maker(self, start: int, session: Session) -> ArgumentMaker:
        return lambda case: (self.sources[case - start],)

    def around(self, function: Function, callee: Callee) -> Function:
        def call(source: str) -> None:
            users = (each for each in callee.reach.variables if each[1] == self.name)
            for namespace, _ in users:
                namespace[self.name] = references.defined(source, self.name)
            try:
                function()
            finally:
                callee.reset()

        return call


Cases = Union[ExamCases, ListedCases, StagedCases, TestedVersions]


def as_data(value: Any, classes: dict[str, type] | None = None, room: int = LARGEST_ROOM) -> Any:
    """Turns objects of a program's own classes into `Instance`s.

    `classes` receives those met in a teacher's cases. Without it the value is a result, in which a
    `Fraction` or a `Decimal` counts for the number that it is.
    """
    most = room = 2 * room

    def convert(each: Any, depth: int) -> Any:
        nonlocal room
        room -= 1
        kind = type(each)
        if room < 0 or depth > _DEEPEST:
            return plain_values.Opaque("...")
        if kind in (list, tuple) and len(each) < most:
            return kind([convert(item, depth + 1) for item in each])
        if kind is dict and len(each) < most:
            return {key: convert(item, depth + 1) for key, item in each.items()}
        if kind is Instance:
            return Instance(each.kind, convert(each.attributes, depth))
        if classes is None and kind.__module__ in ("fractions", "decimal"):
            return int(each) if each % 1 == 0 else float(each)
        if isinstance(each, (Enum, dict, str, int, *_CONTAINERS)) or not is_own_instance(each):
            return each
        if classes is not None:
            classes[kind.__name__] = kind
        return Instance(kind.__name__, convert(dict(vars(each)), depth))

    return convert(value, 0)


def _fresh(value: Any, known: dict[object, object] | None) -> Any:
    kind = type(value)
    if kind in _CONTAINERS:
        return kind([_fresh(item, known) for item in value])
    if kind is dict:
        return {_fresh(key, known): _fresh(item, known) for key, item in value.items()}
    if kind is Instance:
        return Instance(value.kind, {k: _fresh(v, known) for k, v in value.attributes.items()})
    if known is None:
        return twin(value)
    return sys.intern(value) if kind is str else known.setdefault((kind, value), value)


def _class_of(callee: Callee) -> Any:
    """Gives the class that is graded. A class under another name is found by its constructor."""
    owner = getattr(callee.function, "__self__", None)
    return type(owner) if callee.name.endswith(".__init__") else callee.function


def _sequence(
    kind: Any, arguments: list[Any], calls: list[tuple[str, tuple[Any, ...]]], builder: _Builder
) -> tuple[object, object]:
    instance, value = kind(*arguments), None
    for name, given in calls:
        METER.take_printed()
        value = getattr(instance, name)(*builder.built(given))
    return value, instance


def _as_stated(error: Exception, raises: tuple[str, ...]) -> Exception:
    stated = next((base for base in type(error).__mro__ if base.__name__ in raises), type(error))
    if stated is type(error):
        return error
    renamed: Exception = type(stated.__name__, (Exception,), {})(*error.args)
    return renamed.with_traceback(error.__traceback__)


class _Builder:
    """Uses the program's own class of that name, so that its `isinstance` and methods hold."""

    def __init__(self, callee: Callee, stage: Stage) -> None:
        source = self._source = stage.classes
        homes = (each.__globals__ for each in callee.functions[:1])
        values = [*(value for home in homes for value in home.values()), *callee.reach.values]
        self._own = {each.__name__: each for each in values if type(each) is type} if source else {}
        if stage.is_class:
            self._own[stage.asked] = _class_of(callee)

    def built(self, value: Any) -> Any:
        kind = type(value)
        if kind in (list, tuple):
            return kind(map(self.built, value))
        if kind is dict:
            return {key: self.built(item) for key, item in value.items()}
        if kind is not Instance:
            return value
        own = self._own.get(value.kind)
        if own and not _constructed(own) <= value.attributes.keys():
            # It keeps its data in another way than the statement's: a failure proves nothing.
            METER.mislead()
        made: object = object.__new__(own or _provided(self._source)[value.kind])
        vars(made).update(self.built(value.attributes))
        return made


@lru_cache(maxsize=32)
def _constructed(kind: type) -> set[str]:
    constructor = vars(kind).get("__init__")
    steps = operations(constructor) if constructor and hasattr(constructor, "__code__") else []
    return {name for _, operation, name in steps if operation == "STORE_ATTR"}


@lru_cache(maxsize=8)
def _provided(source: str) -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": "__main__"}
    exec(compile_guarded(ast.parse(source), "<énoncé>"), names)
    return names
