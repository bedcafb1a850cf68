"""Turns a convention into a function that takes a case and returns the course's kind of result."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial
from typing import Any, NamedTuple

from pions._core.grading import METER, Relay, summary
from pions._runtime import plain
from pions._runtime.callee import Callee, Function, Variable
from pions._runtime.convention import SEEN, Call, Channel, Convention, Form, Input, Output, Reading
from pions._runtime.keyboard import KEYBOARD, script
from pions._runtime.reach import is_own_instance

_LAST_CHARACTERS = 3_000
_MOST_REMEMBERED = 50_000
_NO_RECORDS = (tuple, list, str, int, dict, Enum)

_Case = tuple[Any, ...]


def callables(
    convention: Convention, callees: Sequence[Callee], roles: Sequence[str], game_length: int
) -> list[Function]:
    """`roles` name the values of a case. State lasts `game_length` calls, or for ever if 0."""
    as_the_course = [(Channel.ARGUMENT, role, Form.AS_IS) for role in roles]
    is_direct = all(
        [(each.channel, each.role, each.form) for each in call.inputs] == as_the_course
        for call in convention.calls
    )
    piles_up = game_length and any(callee.is_stateful for callee in callees)
    if is_direct and not (convention.reading or convention.is_fresh or piles_up):
        return [callee.function for callee in callees]
    lifetime = 1 if convention.is_fresh else game_length if piles_up else 0
    steps = [_Step(*each, roles, lifetime) for each in zip(convention.calls, callees)]
    if convention.reading is None:
        return [step.call for step in steps]
    if not convention.reading.terms:
        return [partial(_everything, steps)]
    return [_Reader(steps, convention.reading).call]


class _Relayed(NamedTuple):
    """An input, as the core takes it."""

    source: int | Callable[[_Case], object]
    stores: list[Variable]
    is_positional: bool


class _Step:
    """One call of a convention."""

    def __init__(self, call: Call, callee: Callee, roles: Sequence[str], lifetime: int) -> None:
        self._callee, self._variables = callee, callee.variables
        self._keywords: dict[str, object] = {}
        self._given: dict[str, object] = {}
        inputs = [self._relayed(each, roles) for each in call.inputs]
        before = partial(callee.count_call, lifetime) if lifetime else None
        self.call = Relay(callee.function, inputs, self._keywords, before)

    def _relayed(self, given: Input, roles: Sequence[str]) -> _Relayed:
        stores = [(self._given, given.name)]
        if given.channel is Channel.KEYWORD:
            stores.append((self._keywords, given.name))
        elif given.channel is Channel.VARIABLE:
            stores.append(self._variables[given.name])
        source = _source(given, roles, self._callee)
        return _Relayed(source, stores, given.channel is Channel.ARGUMENT)

    def getter(self, channel: Channel, name: str) -> Callable[[object], Any]:
        """Gives one output, from what the call returned. What was printed can be got only once."""
        if channel is Channel.RETURNED:
            return _opened
        if channel is Channel.PRINTED:
            return lambda returned: METER.take_printed()[-_LAST_CHARACTERS:]
        if channel is Channel.VARIABLE:
            namespace, key = self._variables[name]
            return lambda returned: _opened(namespace.get(key))
        return lambda returned: _opened(self._given[name])

    def everything(self, case: _Case) -> dict[tuple[Channel, str], Any]:
        """Calls from a fresh state, and gives what was returned, printed, and changed."""
        self._callee.reset()
        arguments = self.call.prepare(case)
        stores = [(Channel.VARIABLE, name) for name in self._variables]
        stores += [(Channel.ARGUMENT, name) for name in self._given if name not in self._variables]
        held = {each: self.getter(*each)(None) for each in stores}
        before = {each: plain.encode(value) for each, value in held.items() if not callable(value)}
        returned = self._callee.function(*arguments, **self._keywords)
        changed = [
            (channel, name)
            for (channel, name), old in before.items()
            if name.rpartition(".")[2] in self._callee.assigned
            or plain.encode(self.getter(channel, name)(None)) != old
        ]
        outputs = [(Channel.RETURNED, ""), (Channel.PRINTED, ""), *changed]
        return {each: self.getter(*each)(returned) for each in outputs}


def _source(given: Input, roles: Sequence[str], callee: Callee) -> int | Callable[[_Case], object]:
    """The input's place in the case, or else how to make it."""
    form, is_typed = given.form, given.channel is Channel.KEYBOARD
    place = roles.index(given.role) if given.role in roles else None
    if place is not None and form is Form.AS_IS and not is_typed:
        return place
    constant = plain.copier(callee.seen[given.name] if given.role == SEEN else given.constant)

    def make(case: _Case) -> object:
        value = form.of(constant() if place is None else case[place], case)
        if is_typed:
            KEYBOARD.load(script([value] if isinstance(value, str) else value))
        return value

    return make


def _everything(steps: list[_Step], *case: object) -> dict[tuple[int, str, str], Any]:
    return {
        Output(rank, *where).key: value
        for rank, step in enumerate(steps)
        for where, value in step.everything(plain.copied(case) if len(steps) > 1 else case).items()
    }


class _Reader:
    def __init__(self, steps: list[_Step], reading: Reading) -> None:
        self._reading, self._is_pair = reading, len(steps) > 1
        outputs = dict.fromkeys(term.output for term in reading.terms)
        self._outputs = sorted(outputs, key=lambda output: output.call)
        self._calls = [
            (step.call, [step.getter(*each[1:]) for each in self._outputs if each.call == rank])
            for rank, step in enumerate(steps)
        ]
        self._is_as_it_is = reading.terms[0].measure is None
        self._answers: dict[bytes | str, object] = {}

    def call(self, *case: Any) -> object:
        if self._reading.skips_wins and case[0] == case[1]:
            return len(case[0]), 0
        values = []
        for call, getters in self._calls:
            returned = call(*plain.copied(case)) if self._is_pair else call(*case)
            for get in getters:
                values.append(get(returned))
        if self._is_as_it_is:
            return plain.copied(values[0])
        # Few outputs differ, and reading a text costs more than the call did.
        key = summary(values) or repr(values)
        if key not in self._answers:
            if len(self._answers) == _MOST_REMEMBERED:
                self._answers.clear()
            self._answers[key] = self._answer(values)
        return self._answers[key]

    def _answer(self, values: list[Any]) -> object:
        read = dict(zip(self._outputs, plain.decode(plain.encode(values))))
        return self._reading.answer(read)


def _opened(value: object) -> object:
    """A result of the student's own class, as its attributes."""
    is_record = not isinstance(value, _NO_RECORDS) and is_own_instance(value)
    return dict(vars(value)) if is_record else value
