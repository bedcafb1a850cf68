"""Working out what to pass for each parameter of a student's function."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

_MOST_PARAMETERS = 5
_MOST_BINDINGS = 24


@dataclass(frozen=True)
class Role:
    """Something that a function may ask for, and the parameter names that suggest it."""

    name: str
    pattern: str = "$^"
    is_needed: bool = False
    # Worth trying for a parameter whose name says nothing.
    is_likely: bool = False

    def suits(self, parameter: str) -> bool:
        bare = unicodedata.normalize("NFKD", parameter).encode("ascii", "ignore").decode()
        return re.search(self.pattern, bare.lower().replace("_", "")) is not None


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str
    is_required: bool


# For each argument of a call: its keyword, or None to pass it by position, and its role's name.
Binding = tuple[tuple["str | None", str], ...]

_NUMBER_OF = "(nb|nbr|nbre|nombre|n)(de)?"
LENGTH = (
    r"^(longueur|taille|length|size|dim|lg|long)"
    rf"|^({_NUMBER_OF}(pions?|cases|trous|positions)?|k|l)$"
)
COLOUR_COUNT = rf"^{_NUMBER_OF}(couleurs?|coul|colou?rs)$"
PALETTE = (
    r"^(liste?|les|tab|l|ens)?(de|des)?(couleurs?|coul|colou?rs?)"
    r"(dispo.*|possibles|valides|autorisees|jeu|list)?$|palette|alphabet"
)
REPEATS = Role("repeats", r"^(avec|autoriser?)?(doublons?|repetitions?)")
HOLES = Role("holes", r"^(avec|autoriser?)?(vides?|trous)$")


def bindings(
    parameters: Sequence[Parameter], roles: Sequence[Role], has_palette: bool
) -> list[Binding]:
    """The ways of calling the function that its parameters' names favour most. Maybe none."""
    needed = [role for role in roles if role.is_needed]
    filled = _to_fill(parameters, len(needed))
    if len(filled) > max(_MOST_PARAMETERS, len(needed)) or len(filled) < len(needed):
        return []
    choices = [tuple(needed)] if len(filled) == len(needed) else permutations(roles, len(filled))
    fitting = [
        chosen
        for chosen in choices
        if [role for role in chosen if role.is_needed] == needed
        and all(
            role.is_needed or role.is_likely or role.suits(p.name)
            for p, role in zip(filled, chosen)
        )
    ]

    def matches(chosen: Sequence[Role]) -> int:
        return sum(role.suits(parameter.name) for parameter, role in zip(filled, chosen))

    best = max(map(matches, fitting), default=0)
    favoured = [chosen for chosen in fitting if matches(chosen) == best][:_MOST_BINDINGS]
    optional = [
        p for p in parameters if p not in filled and p.kind.endswith(("KEYWORD", "KEYWORD_ONLY"))
    ]
    # A function's default palette is its own, and stands unless the assignment sets another.
    offered = [
        role for role in roles if not role.is_needed and (has_palette or "colours" not in role.name)
    ]
    return [
        (
            *(
                (p.name if p.kind == "KEYWORD_ONLY" else None, role.name)
                for p, role in zip(filled, chosen)
            ),
            *_by_keyword(optional, [role for role in offered if role not in chosen]),
        )
        for chosen in favoured
    ]


def _to_fill(parameters: Sequence[Parameter], least: int) -> list[Parameter]:
    """The required parameters, and then optional ones until there are `least`."""
    filled = [parameter for parameter in parameters if parameter.is_required]
    for parameter in parameters:
        if not parameter.is_required and parameter.kind != "VAR_KEYWORD":
            room = least if parameter.kind == "VAR_POSITIONAL" else 1
            filled += [parameter] * min(room, least - len(filled))
    return filled


def _by_keyword(optional: Sequence[Parameter], roles: list[Role]) -> list[tuple[str, str]]:
    """Only a clear name is worth overriding a default for: `n=0` may be a recursion's counter."""
    given = []
    for parameter in optional:
        role = next((role for role in roles if role.suits(parameter.name)), None)
        if role is not None and len(parameter.name) > 2 and parameter.kind != "VAR_KEYWORD":
            roles.remove(role)
            given.append((parameter.name, role.name))
    return given
