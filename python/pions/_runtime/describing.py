"""The request that describes the session's functions, so that the judge can try to call them."""

from __future__ import annotations

import inspect
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from pions._heuristics import identifiers
from pions._runtime.callee import Callee
from pions._runtime.instrument import nested_codes
from pions._runtime.members import UNKNOWN
from pions._runtime.observing import as_plain
from pions._runtime.own_palettes import own_palettes
from pions._runtime.session import Session
from pions._source.flows import Flows
from pions._source.location import CodeLine

_MOST_VARIABLES = 60


class Parameter(NamedTuple):
    name: str
    kind: str
    is_required: bool
    is_seen: bool = False
    value: Any = None
    """What its program passes, when that was seen."""


class Variable(NamedTuple):
    """A global or an attribute."""

    name: str
    value: Any
    """None too when it is not set."""


@dataclass(frozen=True)
class Signature:
    name: str
    parameters: list[Parameter]
    variables: list[Variable]
    palettes: list[list[Any]]
    helpers: list[str]
    """The student's other functions that it reaches."""
    line: CodeLine | None
    asks: bool
    draws: bool
    compares: bool
    is_used: bool = True
    """Whether the rest of its program mentions it."""
    is_reset: bool = False
    """Whether its program sets again a variable that it changes."""
    is_subtracted: bool = False
    """Whether its program subtracts from its result."""
    drawn: tuple[str, ...] = ()
    """The parameters and variables that its program draws at random."""

    @property
    def values(self) -> dict[str, Any]:
        """What its variables hold, and what its parameters were seen to be given."""
        return {**dict(self.variables), **{each.name: each.value for each in self.parameters}}


@dataclass(frozen=True)
class Describe:
    def answer(self, session: Session) -> list[Signature]:
        flows = Flows(session.program)
        return [_signature(callee, flows) for callee in session.callees.values()]


def _signature(callee: Callee, flows: Flows) -> Signature:
    callee.reset()
    functions, short_name = callee.functions, callee.name.rpartition(".")[2]
    is_used = flows.mentions(short_name)
    names = {n for each in functions for code in nested_codes(each.__code__) for n in code.co_names}
    held = {label: space.get(name) for label, (space, name) in callee.variables.items()}
    # A constructor was given a stand-in for what only its program knows.
    values = {label: None if value is UNKNOWN else value for label, value in held.items()}
    variables = [
        Variable(label, as_plain(value))
        for label, value in values.items()
        if not (callable(value) or isinstance(value, ModuleType))
        # A name that a whole program never sets is a slip, and no input.
        if value is not None or flows.binds(label.rpartition(".")[2]) or not is_used
    ]
    own = [each.__name__ for each in functions]
    changed = callee.assigned | {
        name.rpartition(".")[2] for name, value in variables if value in ([], {})
    }
    parameters = _parameters(callee)
    return Signature(
        callee.name,
        parameters,
        variables[:_MOST_VARIABLES],
        list(map(as_plain, own_palettes(callee.reach))),
        [each.__qualname__ for each in functions if each.__qualname__ != callee.name],
        _first_line(functions[0]) if functions else None,
        asks=not names.isdisjoint(identifiers.ASKING),
        draws=not names.isdisjoint(identifiers.DRAWING),
        compares=flows.compares(own),
        is_used=is_used,
        is_reset=flows.sets_again(changed, outside=own),
        is_subtracted=flows.subtracts_from({short_name, *changed}, outside=own),
        drawn=tuple(sorted(flows.drawn & {*names, *(each.name for each in parameters)})),
    )


def _first_line(function: FunctionType) -> CodeLine:
    return CodeLine.of_code(function.__code__, function.__code__.co_firstlineno)


def _parameters(callee: Callee) -> list[Parameter]:
    try:
        parameters = inspect.signature(callee.function).parameters.values()
    except (TypeError, ValueError):
        return [Parameter("arguments", "VAR_POSITIONAL", False)]
    return [
        Parameter(
            each.name,
            each.kind.name,
            each.default is each.empty and not each.kind.name.startswith("VAR"),
            each.name in callee.seen,
            as_plain(callee.seen.get(each.name)),
        )
        for each in parameters
    ]
