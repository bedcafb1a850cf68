"""Working out what to pass for each parameter of a student's function."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

from pions._heuristics import identifiers
from pions._heuristics.identifiers import bare
from pions._runtime.convention import Form
from pions._runtime.describing import Parameter

_MOST_PARAMETERS = 5
MOST_BINDINGS = 24
SETTINGS = ("length", "number of colours", "colours")
"""The roles that come from the rules."""


@dataclass(frozen=True)
class Role:
    """Something that a function may ask for, and the parameter names that suggest it."""

    name: str
    pattern: str = "$^"
    is_needed: bool = False
    # Worth trying for a parameter whose name says nothing.
    is_likely: bool = False
    # The player may type it.
    is_typed: bool = False
    # How it is worked out from the case, when it is not one of the case's values.
    form: Form = Form.AS_IS
    # The most items in its value, when that is not a code's length.
    size: int | None = None
    # Worth giving to a parameter of that name even when it has a default.
    overrides_default: bool = True

    def may_be(self, value: object, length: int) -> bool:
        """Whether a program that holds this value may hold it for this role."""
        if self.form is Form.WELL_PLACED:
            return type(value) is int
        if type(value) is int:
            return len(pegs_in(value)) == length
        if self.is_typed and is_a_board(value, length):
            return True
        return isinstance(value, (list, tuple, str)) and len(pegs_in(value)) <= (
            self.size or length
        )

    def suits(self, parameter: str) -> bool:
        return re.search(self.pattern, bare(parameter)) is not None


Binding = tuple[tuple[Parameter, Role], ...]


# What a function that is given no code may ask for.
SETTING_ROLES = (
    Role("colours", identifiers.PALETTE, is_likely=True),
    Role("length", identifiers.LENGTH, is_likely=True),
    Role("number of colours", identifiers.COLOUR_COUNT, is_likely=True),
    Role("last index", is_likely=True),
    Role("repeats", identifiers.REPEATS),
    Role("holes", identifiers.HOLES),
)


def bindings(
    parameters: Sequence[Parameter], roles: Sequence[Role], has_palette: bool
) -> list[Binding]:
    """The ways of calling the function that its parameters' names allow, likeliest first."""
    needed = [role for role in roles if role.is_needed]
    filled = _to_fill(parameters, len(needed))
    if len(filled) > max(_MOST_PARAMETERS, len(needed)) or len(filled) < len(needed):
        return []
    optional = [
        p for p in parameters if p not in filled and p.kind.endswith(("KEYWORD", "KEYWORD_ONLY"))
    ]
    # A function's default palette is its own, and stands unless the assignment sets another.
    offered = [
        role
        for role in roles
        if role.overrides_default
        and not role.is_needed
        and (has_palette or "colours" not in role.name)
    ]
    return [
        (
            *zip(filled, chosen),
            *_by_keyword(optional, [role for role in offered if role not in chosen]),
        )
        for chosen in _castings([parameter.name for parameter in filled], roles)
    ]


def is_a_board(value: object, length: int) -> bool:
    """Rows of a code's length, as a game keeps its guesses."""
    rows = value if isinstance(value, list) else []
    return bool(rows) and all(isinstance(row, list) and len(row) == length for row in rows)


def pegs_in(value: object) -> list[Any]:
    """The pegs of a code, however it is written."""
    if type(value) is int:
        return list(str(value))
    if isinstance(value, str):
        words = value.replace(",", " ").split()
        return words if len(words) > 1 else list(value)
    return list(value) if isinstance(value, (list, tuple)) else []


def _castings(names: Sequence[str], roles: Sequence[Role]) -> list[tuple[Role, ...]]:
    """A role for each name. Those that the names favour most, then those that they leave open."""
    needed = [role for role in roles if role.is_needed]
    if len(names) == len(needed):
        return [tuple(needed)]

    def is_possible(chosen: Sequence[Role]) -> bool:
        has_needed = [role for role in chosen if role.is_needed] == needed
        return has_needed and all(
            role.is_needed or role.is_likely or role.suits(name)
            for name, role in zip(names, chosen)
        )

    def matches(chosen: Sequence[Role]) -> int:
        return sum(role.suits(name) for name, role in zip(names, chosen))

    def is_open(name: str) -> bool:
        return bool(re.search(identifiers.VAGUE, bare(name))) or not any(
            role.suits(name) for role in roles
        )

    ranked = sorted(filter(is_possible, permutations(roles, len(names))), key=matches, reverse=True)
    return [
        chosen
        for chosen in ranked
        if matches(chosen) == matches(ranked[0])
        or all(role.suits(name) or is_open(name) for name, role in zip(names, chosen))
    ][:MOST_BINDINGS]


def _to_fill(parameters: Sequence[Parameter], least: int) -> list[Parameter]:
    """The required parameters, and then optional ones until there are `least`."""
    filled = [parameter for parameter in parameters if parameter.is_required]
    for parameter in parameters:
        if not parameter.is_required and parameter.kind != "VAR_KEYWORD":
            room = least if parameter.kind == "VAR_POSITIONAL" else 1
            filled += [parameter] * min(room, least - len(filled))
    return filled


def _by_keyword(optional: Sequence[Parameter], roles: list[Role]) -> list[tuple[Parameter, Role]]:
    """Only a clear name is worth overriding a default for: `n=0` may be a recursion's counter."""
    given = []
    for parameter in optional:
        role = next((role for role in roles if role.suits(parameter.name)), None)
        if role is not None and len(parameter.name) > 2 and parameter.kind != "VAR_KEYWORD":
            roles.remove(role)
            given.append((parameter, role))
    return given
