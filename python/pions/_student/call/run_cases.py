"""The request that calls the session's functions on case after case, by a convention."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial
from time import process_time
from typing import Any, NamedTuple, cast

from pions._core import take_reached
from pions._core.grading import METER, Arguments, Relay, call_on_cases, summary
from pions._student import plain_values
from pions._student.call.cases import (
    ArgumentMaker,
    Cases,
    ExamCases,
    ListedCases,
    StagedCases,
    TestedVersions,
    exam_for,
)
from pions._student.call.convention import (
    SEEN,
    Call,
    Channel,
    Convention,
    Form,
    Input,
    Output,
    Reading,
)
from pions._student.functions import Callee, Function, Variable, is_own_instance
from pions._student.guard import CALL_LIMITS, observed
from pions._student.outcome import Outcome
from pions._student.patterns.blindfolded import blindfolded
from pions._student.plain_values import USUAL_ROOM
from pions._student.session import Session
from pions._student.stand_ins.chance import reseed
from pions._student.stand_ins.keyboard import KEYBOARD, script

_LAST_CHARACTERS = 3_000
_MOST_REMEMBERED = 50_000
_NO_RECORDS = (tuple, list, str, int, dict, Enum)

_Case = tuple[Any, ...]


def callables(
    convention: Convention, callees: Sequence[Callee], roles: Sequence[str], game_length: int
) -> list[Function]:
    """Makes the functions that take a case and return its answer.

    `roles` name the values of a case. State lasts `game_length` calls, or for ever if 0.
    """
    as_the_course = [(Channel.ARGUMENT, role, Form.AS_IS) for role in roles]
    is_direct = all(
        [(each.channel, each.role, each.form) for each in call.inputs] == as_the_course
        for call in convention.calls
    )
    piles_up = game_length and any(callee.is_stateful for callee in callees)
    is_plain = not (convention.reading or convention.is_fresh or convention.is_chained)
    if is_direct and is_plain and not piles_up:
        return [callee.function for callee in callees]
    lifetime = 1 if convention.is_fresh else game_length if piles_up else 0
    steps = [_PreparedCall(*each, roles, lifetime) for each in zip(convention.calls, callees)]
    if convention.reading is None and convention.is_chained:
        return [lambda *case: tuple(step.call(*case) for step in steps)]
    if convention.reading is None:
        return [step.call for step in steps]
    if not convention.reading.terms:
        return [partial(_everything, steps)]
    return [_Reader(steps, convention.reading, convention.is_chained).call]


class _Relayed(NamedTuple):
    """An input, as the core takes it."""

    source: int | Callable[[_Case], object]
    stores: list[Variable]
    is_positional: bool


class _PreparedCall:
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
        before = {
            each: plain_values.encode(value) for each, value in held.items() if not callable(value)
        }
        returned = self._callee.function(*arguments, **self._keywords)
        changed = [
            (channel, name)
            for (channel, name), old in before.items()
            if name.rpartition(".")[2] in self._callee.assigned
            or plain_values.encode(self.getter(channel, name)(None)) != old
        ]
        outputs = [(Channel.RETURNED, ""), (Channel.PRINTED, ""), *changed]
        return {each: self.getter(*each)(returned) for each in outputs}


def _source(given: Input, roles: Sequence[str], callee: Callee) -> int | Callable[[_Case], object]:
    """The input's place in the case, or else how to make it."""
    form, is_typed = given.form, given.channel is Channel.KEYBOARD
    place = roles.index(given.role) if given.role in roles else None
    is_built = given.channel is Channel.CONSTRUCTOR
    if place is not None and form is Form.AS_IS and not (is_typed or is_built):
        return place
    constant = plain_values.copier(
        callee.seen[given.name] if given.role == SEEN else given.constant
    )

    def make(case: _Case) -> object:
        value = form.of(constant() if place is None else case[place], case)
        if is_typed:
            KEYBOARD.load(script([value] if isinstance(value, str) else value))
        if is_built:
            cast(Any, callee.function).__self__.__init__(value)
        return value

    return make


def _everything(steps: list[_PreparedCall], *case: object) -> dict[tuple[int, str, str], Any]:
    return {
        Output(rank, *where).key: value
        for rank, step in enumerate(steps)
        for where, value in step.everything(
            plain_values.copied(case) if len(steps) > 1 else case
        ).items()
    }


class _Reader:
    def __init__(self, steps: list[_PreparedCall], reading: Reading, is_chained: bool) -> None:
        self._reading, self._copies = reading, len(steps) > 1 and not is_chained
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
            returned = call(*plain_values.copied(case)) if self._copies else call(*case)
            for get in getters:
                values.append(get(returned))
        if self._is_as_it_is:
            return plain_values.copied(values[0])
        # Few outputs differ, and reading a text costs more than the call did.
        key = summary(values) or repr(values)
        if key not in self._answers:
            if len(self._answers) == _MOST_REMEMBERED:
                self._answers.clear()
            self._answers[key] = self._answer(values)
        return self._answers[key]

    def _answer(self, values: list[Any]) -> object:
        read = dict(zip(self._outputs, plain_values.decode(plain_values.encode(values))))
        return self._reading.answer(read)


def _opened(value: object) -> object:
    """Gives a result of the student's own class, as its attributes."""
    is_record = not isinstance(value, _NO_RECORDS) and is_own_instance(value)
    return dict(vars(value)) if is_record else value


_NO_RESULT = (None, (None, None))
_LONGEST_PRINTED_RESULT = 300


@dataclass(frozen=True)
class Batch:
    numbers: bytes
    """For each case run, two bytes: the place of its outcome in `outcomes`. Few outcomes differ."""
    outcomes: list[Outcome]
    steps: int
    longest: int
    seconds: float
    has_printed: bool
    has_changed_arguments: bool
    has_reached_reference: bool
    may_see_colours: bool = False
    """For patterns: an outcome may not hold for the other pairs of its pattern."""


def _identity(outcome: Outcome) -> object:
    """A key that tells 1 from True, as `==` does not."""
    value, *rest = vars(outcome).values()
    return summary(value) or repr(value), *rest


_NOT_BLIND = Batch(b"", [], 0, 0, 0.0, False, False, False, may_see_colours=True)


@dataclass(frozen=True)
class RunCases:
    """Calls the functions on the cases from `start` to `stop`, or on fewer if they are slow."""

    exercise: str
    convention: Convention
    roles: tuple[str, ...]
    """What each value of a case is."""
    cases: Cases
    start: int
    stop: int
    listens: bool = False
    game_length: int = 0
    """After this many calls, the function's state is put back. 0 lets it pile up."""
    resets: bool = True
    limits: tuple[int, float] = CALL_LIMITS
    budget: int = 10 * CALL_LIMITS[0]
    """The steps after which the batch ends."""

    @property
    def is_on_opaque_pegs(self) -> bool:
        return isinstance(self.cases, ExamCases) and self.cases.key.is_patterns

    def answer(self, session: Session) -> Batch:
        callees = session.focus([call.function for call in self.convention.calls])
        if self.is_on_opaque_pegs:
            return self._on_opaque_pegs(session, callees, cast(ExamCases, self.cases))
        self._prepare(session, callees)
        functions = callables(self.convention, callees, self.roles, self.game_length)
        if isinstance(self.cases, (StagedCases, TestedVersions)):
            functions = [self.cases.around(functions[0], callees[0])]
        maker = self.cases.maker(self.start, session)
        batch, session.previous_list = self._run(functions, maker, session.previous_list)
        for callee in callees:
            callee.is_stateful = callee.is_stateful or callee.state.has_changed()
        return batch

    def _on_opaque_pegs(self, session: Session, callees: list[Callee], cases: ExamCases) -> Batch:
        convention = self.convention
        if any(each.channel is Channel.CONSTRUCTOR for each in convention.inputs):
            return _NOT_BLIND
        codes = [
            callees[0].variables[each.name]
            for each in convention.calls[0].inputs
            if each.channel is Channel.VARIABLE and each.role in self.roles
        ]
        with blindfolded(callees, cases.colours, convention.gives("colours"), codes) as prepared:
            if prepared is None:
                return _NOT_BLIND
            blindfold, pegs = prepared
            functions = callables(convention, callees, self.roles, game_length=0)
            watched: list[Function] = [partial(blindfold.call, each) for each in functions]
            maker = Arguments(exam_for(cases.key), [pegs, pegs], False)
            batch, _ = self._run(watched, maker, session.previous_list)
        return _NOT_BLIND if blindfold.is_lifted else batch

    def _run(
        self, functions: list[Function], maker: ArgumentMaker, last_list: object
    ) -> tuple[Batch, object]:
        """Also gives the last list that a call returned."""
        outcomes: list[Outcome] = []
        numbers: dict[object, int] = {}
        room = self.cases.stage.room if isinstance(self.cases, StagedCases) else USUAL_ROOM

        def number(
            value: object,
            error: BaseException | None,
            reason: str | None,
            printed: str,
            is_reused: bool,
        ) -> int:
            outcome = self._detailed(observed(value, error, reason, room), printed, is_reused)
            rank = numbers.setdefault(_identity(outcome), len(outcomes))
            if rank == len(outcomes):
                outcomes.append(outcome)
            return rank

        KEYBOARD.load(script([]))
        take_reached(self.exercise)
        is_dialogue = isinstance(self.cases, ListedCases) and self.cases.is_typed
        began = process_time()
        ran = call_on_cases(
            functions,
            maker,
            (self.start, self.stop),
            self.limits,
            self.budget,
            number,
            sees_every_call=self.listens or is_dialogue,
            last_list=last_list,
        )
        batch = Batch(
            ran["outcomes"],
            outcomes,
            ran["steps"],
            ran["longest"],
            process_time() - began,
            ran["printed"],
            ran["changed"],
            take_reached(self.exercise),
        )
        return batch, ran["last_list"]

    def _prepare(self, session: Session, callees: list[Callee]) -> None:
        # A repair runs thousands of single cases, and listing a folder costs more than one.
        if self.stop - self.start > 1:
            session.tidy_files()
        if self.resets:
            session.previous_list = None
            reseed()
        for callee in callees:
            if self.resets:
                callee.reset()
            elif self.start == 0:
                # The first cases are run again to see what earlier ones left behind.
                callee.calls_since_reset = 0

    def _detailed(self, outcome: Outcome, printed: str, is_reused: bool) -> Outcome:
        """Adds what was printed and typed.

        What is printed in place of a result may be the answer.
        """
        if not self.listens:
            has_no_result = outcome.has_value and outcome.value in _NO_RESULT
            printed = printed[-_LONGEST_PRINTED_RESULT:] if has_no_result else ""
        if printed or KEYBOARD.typed or is_reused:
            return replace(outcome, printed=printed, typed=KEYBOARD.typed, is_reused=is_reused)
        return outcome
