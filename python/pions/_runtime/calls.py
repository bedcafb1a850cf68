"""Requests about the session's functions: what they look like, and what they answer."""

from __future__ import annotations

import inspect
from dataclasses import dataclass, replace
from time import process_time
from typing import Any, NamedTuple

from pions._core import take_reached
from pions._core.grading import call_on_cases
from pions._runtime import plain
from pions._runtime.cases import ExamCases, ListedCases
from pions._runtime.chance import reseed
from pions._runtime.guard import CALL_LIMITS
from pions._runtime.keyboard import KEYBOARD, script
from pions._runtime.observing import observed
from pions._runtime.outcome import Outcome
from pions._runtime.own_palettes import own_palettes
from pions._runtime.session import Function, Session

_NO_RESULT = (None, (None, None))
_LONGEST_PRINTED_RESULT = 300


class Parameter(NamedTuple):
    name: str
    kind: str
    is_required: bool


@dataclass(frozen=True)
class Description:
    signatures: list[list[Parameter]]
    palettes: list[list[Any]]


@dataclass(frozen=True)
class Describe:
    def answer(self, session: Session) -> Description:
        return Description(list(map(_parameters, session.functions)), own_palettes(session.reach))


class Slot(NamedTuple):
    """One argument of a call: a value of the case, or else a constant."""

    keyword: str | None
    place_in_case: int | None
    constant: Any = None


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


@dataclass(frozen=True)
class Run:
    """Calls the functions on the cases from `start` to `stop`, or on fewer if they are slow."""

    exercise: str
    slots: list[list[Slot] | None]
    """For each function. None passes the case as it is."""
    cases: ExamCases | ListedCases
    start: int
    stop: int
    listens: bool
    resets: bool = True
    limits: tuple[int, float] = CALL_LIMITS
    budget: int = 10 * CALL_LIMITS[0]
    """The steps after which the batch ends."""

    def answer(self, session: Session) -> Batch:
        if self.resets:
            session.restore()
            session.previous_list = None
            reseed()
        outcomes: list[Outcome] = []
        numbers: dict[str, int] = {}

        def number(
            value: object, error: BaseException | None, reason: str | None, printed: str
        ) -> int:
            outcome = self._detailed(observed(value, error, reason), printed)
            if type(value) is list:
                outcome = replace(outcome, is_reused=value is session.previous_list)
                session.previous_list = value
            rank = numbers.setdefault(repr(outcome), len(outcomes))
            if rank == len(outcomes):
                outcomes.append(outcome)
            return rank

        functions = list(map(_bound, session.functions, self.slots))
        KEYBOARD.load(script([]))
        take_reached(self.exercise)
        maker = self.cases.maker(self.start)
        began = process_time()
        ran = call_on_cases(
            functions, maker, (self.start, self.stop), self.limits, self.budget, number
        )
        return Batch(
            ran["outcomes"],
            outcomes,
            ran["steps"],
            ran["longest"],
            process_time() - began,
            ran["printed"],
            ran["changed"],
            take_reached(self.exercise),
        )

    def _detailed(self, outcome: Outcome, printed: str) -> Outcome:
        """What is printed in place of a result may be the answer."""
        if not self.listens:
            has_no_result = outcome.has_value and outcome.value in _NO_RESULT
            printed = printed[-_LONGEST_PRINTED_RESULT:] if has_no_result else ""
        if printed or KEYBOARD.typed:
            return replace(outcome, printed=printed, typed=KEYBOARD.typed)
        return outcome


def _parameters(function: Function) -> list[Parameter]:
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return [Parameter("arguments", "VAR_POSITIONAL", False)]
    return [
        Parameter(p.name, p.kind.name, p.default is p.empty and not p.kind.name.startswith("VAR"))
        for p in parameters
    ]


def _bound(function: Function, slots: list[Slot] | None) -> Function:
    if slots is None:
        return function

    def call(*case: object) -> object:
        positional, keywords = [], {}
        for keyword, place, constant in slots:
            value = plain.copied(constant) if place is None else case[place]
            if keyword is None:
                positional.append(value)
            else:
                keywords[keyword] = value
        return function(*positional, **keywords)

    return call
