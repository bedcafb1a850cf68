"""The request that describes the session's functions, so that the judge can try to call them."""

from __future__ import annotations

import inspect
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, EnumMeta
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from pions._heuristics import identifiers, wording
from pions._source.source import CodeLine
from pions._source.usage import Usage
from pions._student import plain_values
from pions._student.functions import Callee, Reach
from pions._student.guard import as_plain
from pions._student.load.load_requests import UNKNOWN
from pions._student.session import Session
from pions._student.step_counter import nested_codes

_MOST_OWN = 6
_LARGEST = 10
# Fewer names than the course has colours, scattered in a function, are more likely an oversight.
_FEWEST_SCATTERED = 6
_ENUM_MEMBER = re.compile(r"<\w+\.\w+: .{1,30}>")


def held_palettes(reach: Reach) -> list[list[Any]]:
    """The collections that the function can reach and that could be its colours."""
    literals = [
        constant
        for function in reach.functions
        for code in nested_codes(function.__code__)
        for constant in code.co_consts
        if constant is not function.__doc__
    ]
    constants = [c for c in literals if type(c) is not str or c.isupper() or c.isdigit()]
    named = [namespace.get(name) for namespace, name in reach.variables]
    containers = [each for value in reach.values for each in _unfolded(value)]
    found: list[list[Any]] = []
    for value in (*named, *containers, *constants):
        if type(value) in (list, tuple, str, range, set, frozenset, dict):
            for pegs in _orderings(value):
                if is_palette(pegs) and pegs not in found:
                    found.append(pegs)
    found += [pegs for pegs in _larger_palettes(reach, found) if pegs not in found]
    scattered = _scattered_names([c for c in (*named, *literals) if type(c) is str])
    is_new = not any(set(scattered) <= set(pegs) for pegs in found)
    if is_new and len(scattered) >= _FEWEST_SCATTERED and is_palette(scattered):
        found.append(scattered)
    return found[:_MOST_OWN]


def _larger_palettes(reach: Reach, held: list[list[Any]]) -> list[list[Any]]:
    """Finds, in the rest of the function's file, the palettes of which it holds only a part."""
    around = (value for each in reach.functions[:1] for value in list(each.__globals__.values()))
    return [
        pegs
        for value in around
        if type(value) in (list, tuple, str)
        and len(value) <= _LARGEST
        and is_palette(pegs := list(value))
        and any(set(part) < set(pegs) for part in held)
    ]


def _unfolded(value: Any) -> list[object]:
    """Gives the collections that a value offers: an enum has its names, its values and its
    members."""
    if issubclass(type(value), EnumMeta):
        return [{member.name: member.value for member in value}, list(value)]
    return [] if type(value) is str else [value]


def _scattered_names(texts: Sequence[str]) -> list[str]:
    """Finds colours that no collection holds: listed in a sentence, or compared one by one."""
    letters = [text for text in texts if len(text) == 1 and text.isalpha()]
    if len(set(letters)) >= _FEWEST_SCATTERED:
        return list(dict.fromkeys(letters))
    # A name that stands alone is spelled as the program compares it, so it comes first.
    ordered = sorted(texts, key=lambda text: not text.isalpha())
    names: dict[str, str] = {}
    for name in wording.COLOUR_NAME.findall(" ".join(text[:1000] for text in ordered)):
        names.setdefault(name.lower(), name)
    return list(names.values())


def _orderings(value: Any) -> list[list[Any]]:
    if len(value[: _LARGEST + 1] if type(value) is range else value) > _LARGEST:
        return []
    if type(value) is dict:
        return [list(value), list(value.values())]
    if type(value) in (set, frozenset):
        return [sorted(value, key=str)] if all(type(peg) in (str, int) for peg in value) else []
    return [list(value)]


def is_palette(pegs: Sequence[Any]) -> bool:
    """Whether these are two to ten different pegs of one kind: words, small numbers, RGB triples,
    enum members.
    """

    def is_peg(peg: Any) -> bool:
        if isinstance(peg, Enum):
            return True
        if type(peg) is plain_values.Opaque:
            return bool(_ENUM_MEMBER.fullmatch(peg.description))
        if type(peg) is tuple:
            return len(peg) == 3 and all(type(part) is int and 0 <= part < 256 for part in peg)
        return (type(peg) is str and 0 < len(peg.strip()) < 25) or (
            type(peg) is int and abs(peg) < 1000
        )

    alike = all(map(is_peg, pegs)) and len({type(peg) for peg in pegs}) == 1
    return alike and 2 <= len(set(pegs)) == len(pegs) <= _LARGEST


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
    built_from: Parameter | None = None
    """For a method: its constructor's parameter, if that needs exactly one."""

    @property
    def values(self) -> dict[str, Any]:
        """What its variables hold, and what its parameters were seen to be given."""
        return {**dict(self.variables), **{each.name: each.value for each in self.parameters}}


@dataclass(frozen=True)
class Describe:
    def answer(self, session: Session) -> list[Signature]:
        flows = Usage(session.program)
        return [_signature(callee, flows) for callee in session.callees.values()]


def _signature(callee: Callee, flows: Usage) -> Signature:
    callee.reset()
    functions, short_name = callee.called, callee.name.rpartition(".")[2]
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
        if value is not None
        or flows.binds(label.rpartition(".")[2])
        or not (is_used or "." in label)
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
        list(map(as_plain, held_palettes(callee.reach))),
        [each.__qualname__ for each in functions if each.__qualname__ != callee.name],
        _first_line(functions[0]) if functions else None,
        asks=not names.isdisjoint(identifiers.ASKING),
        draws=not names.isdisjoint(identifiers.DRAWING),
        compares=flows.compares(own),
        is_used=is_used,
        is_reset=flows.sets_again(changed, outside=own),
        is_subtracted=flows.subtracts_from({short_name, *changed}, outside=own),
        drawn=tuple(sorted(flows.drawn & {*names, *(each.name for each in parameters)})),
        built_from=_constructor_parameter(callee),
    )


def _constructor_parameter(callee: Callee) -> Parameter | None:
    owner = type(getattr(callee.function, "__self__", None))
    constructor = vars(owner).get("__init__")
    if not isinstance(constructor, FunctionType) or callee.name.endswith("__init__"):
        return None
    code = constructor.__code__
    required = code.co_varnames[1 : code.co_argcount - len(constructor.__defaults__ or ())]
    return Parameter(required[0], "POSITIONAL_ONLY", True) if len(required) == 1 else None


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
