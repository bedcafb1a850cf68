"""Turns a convention into a function that takes a case and returns the course's kind of result."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from typing import Any

from pions._core.grading import METER
from pions._runtime import plain
from pions._runtime.callee import Callee, Function
from pions._runtime.convention import SEEN, Call, Channel, Convention, Form, Output, Reading
from pions._runtime.keyboard import KEYBOARD, script
from pions._runtime.reach import is_own_instance

_LAST_CHARACTERS = 3_000
_MOST_REMEMBERED = 50_000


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
    return list(steps) if convention.reading is None else [_Reader(steps, convention.reading)]


class _Step:
    """One call of a convention."""

    def __init__(self, call: Call, callee: Callee, roles: Sequence[str], lifetime: int) -> None:
        self._callee, self._lifetime = callee, lifetime
        self._inputs = [
            (each, roles.index(each.role) if each.role in roles else None) for each in call.inputs
        ]
        self._variables = callee.variables
        self._given: dict[str, object] = {}
        self._returned: object = None

    def __call__(self, *case: object) -> object:
        return self.call(*self.prepare(case))

    def prepare(self, case: tuple[object, ...]) -> tuple[list[object], dict[str, object]]:
        callee = self._callee
        if self._lifetime and (self._lifetime == 1 or callee.calls_since_reset >= self._lifetime):
            callee.reset()
        callee.calls_since_reset += 1
        positional, keywords = [], {}
        for (channel, name, role, form, constant), place in self._inputs:
            if place is None:
                constant = plain.copied(callee.seen[name] if role == SEEN else constant)
            value = self._given[name] = form.of(constant if place is None else case[place], case)
            if channel is Channel.ARGUMENT:
                positional.append(value)
            elif channel is Channel.KEYWORD:
                keywords[name] = value
            elif channel is Channel.VARIABLE:
                namespace, key = self._variables[name]
                namespace[key] = value
            else:
                KEYBOARD.load(script([value] if isinstance(value, str) else value))
        return positional, keywords

    def call(self, positional: list[object], keywords: dict[str, object]) -> object:
        self._returned = self._callee.function(*positional, **keywords)
        return self._returned

    def output(self, channel: Channel, name: str) -> Any:
        """What was printed can be asked for only once."""
        if channel is Channel.PRINTED:
            return METER.take_printed()[-_LAST_CHARACTERS:]
        if channel is Channel.VARIABLE:
            namespace, key = self._variables[name]
            return _opened(namespace.get(key))
        return _opened(self._returned if channel is Channel.RETURNED else self._given[name])

    def everything(self, case: tuple[object, ...]) -> dict[tuple[Channel, str], Any]:
        """Calls from a fresh state, and gives what was returned, printed, and changed."""
        self._callee.reset()
        arguments = self.prepare(case)
        stores = [(Channel.VARIABLE, name) for name in self._variables]
        stores += [(Channel.ARGUMENT, name) for name in self._given if name not in self._variables]
        stores = [each for each in stores if not callable(self.output(*each))]
        before = [plain.encode(self.output(*each)) for each in stores]
        self.call(*arguments)
        changed = [
            (channel, name)
            for (channel, name), old in zip(stores, before)
            if name.rpartition(".")[2] in self._callee.assigned
            or plain.encode(self.output(channel, name)) != old
        ]
        outputs = [(Channel.RETURNED, ""), (Channel.PRINTED, ""), *changed]
        return {each: self.output(*each) for each in outputs}


class _Reader:
    def __init__(self, steps: list[_Step], reading: Reading) -> None:
        self._steps, self._reading = steps, reading
        self._outputs = list(dict.fromkeys(term.output for term in reading.terms))
        self._known: dict[str, tuple[int, ...]] = {}

    def __call__(self, *case: Any) -> object:
        reading = self._reading
        if not reading.terms:
            return {
                Output(rank, *where).key: value
                for rank, step in enumerate(self._steps)
                for where, value in step.everything(self._fresh(case)).items()
            }
        if reading.skips_wins and case[0] == case[1]:
            return len(case[0]), 0
        values = []
        for rank, step in enumerate(self._steps):
            step(*self._fresh(case))
            values += [step.output(*each[1:]) for each in self._outputs if each.call == rank]
        if reading.terms[0].measure is None:
            return plain.copied(values[0])
        numbers = self._numbers(values)
        if len(numbers) == 1:
            return numbers[0] > 0
        return (numbers[0], numbers[1] - numbers[0]) if reading.is_total else numbers

    def _fresh(self, case: tuple[Any, ...]) -> tuple[Any, ...]:
        return case if len(self._steps) == 1 else plain.copied(case)

    def _numbers(self, values: list[Any]) -> tuple[int, ...]:
        """Few outputs differ, and reading a text costs more than the call did."""
        key = repr(values)
        if key not in self._known:
            if len(self._known) == _MOST_REMEMBERED:
                self._known.clear()
            outputs = sorted(self._outputs, key=lambda output: output.call)
            read = dict(zip(outputs, plain.decode(plain.encode(values))))
            terms = self._reading.terms
            self._known[key] = tuple(m.read(read[output]) for output, m in terms if m is not None)
        return self._known[key]


def _opened(value: object) -> object:
    """A result of the student's own class, as its attributes."""
    is_record = is_own_instance(value) and not isinstance(value, (Enum, tuple, list, dict))
    return dict(vars(value)) if is_record else value
