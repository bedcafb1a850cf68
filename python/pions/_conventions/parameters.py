"""Works out where a function takes each of its inputs: parameters, variables or the keyboard."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from typing import Any, Union

from pions._heuristics import identifiers
from pions._heuristics.identifiers import bare
from pions._model.setting import Setting
from pions._student.call.convention import SEEN, SEPARATORS, Call, Channel, Form, Input
from pions._student.call.describe import Parameter, Signature, Variable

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
    """Gives each name a role. Those that the names favour most, then those that they leave open."""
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
    """Gives roles to optional parameters.

    Only a clear name is worth overriding a default for: `n=0` may be a recursion's counter.
    """
    given = []
    for parameter in optional:
        role = next((role for role in roles if role.suits(parameter.name)), None)
        if role is not None and len(parameter.name) > 2 and parameter.kind != "VAR_KEYWORD":
            roles.remove(role)
            given.append((parameter, role))
    return given


_Home = Union[Variable, Form, Parameter, None]
"""Where a needed value goes: a variable, the keyboard in some form, the constructor's parameter,
or None for one of the function's own."""

_TYPED = (Form.JOINED, Form.TEXTS, Form.SPACED, Form.WITH_COMMAS)


def ways(
    signature: Signature, roles: Sequence[Role], setting: Setting, is_hinted: bool
) -> Iterator[Call]:
    """Yields the ways of calling a function, likeliest first.

    A function that has a parameter for each needed value must use them: one that reads a global in
    its parameter's place is mistaken.
    """
    needed, length = [role for role in roles if role.is_needed], setting.regles.longueur
    given = [each for each in signature.parameters if _is_setting(each, needed, length)]
    parameters = [each for each in signature.parameters if each not in given]
    capable = [each for each in parameters if each.is_required and _may_be_needed(each, roles)]
    options = [[None, *_homes(signature, role, length)] for role in needed]
    choices = [
        homes
        for homes in product(*options)
        if homes.count(None) >= min(len(capable), len(needed)) and _are_apart(homes)
    ]
    choices.sort(
        key=lambda homes: (-homes.count(None), -_evidence(homes, needed, signature, length))
    )
    for homes in choices[:MOST_BINDINGS]:
        placed = {role: home for role, home in zip(needed, homes) if home is not None}
        left = [role for role in roles if role not in placed]
        for binding in bindings(parameters, left, setting.has_palette):
            if not all(_is_believable(*each, len(binding), is_hinted) for each in binding):
                continue
            cast = [*binding, *((each, Role(SEEN)) for each in given)]
            inputs = [*_arguments(cast, signature.parameters), *map(_elsewhere, placed.items())]
            inputs += [*_aliases(signature, cast), *_unset_settings(signature, placed, roles)]
            yield from _in_each_form(signature, inputs, length)


def _is_setting(parameter: Parameter, needed: Sequence[Role], length: int) -> bool:
    """Whether its program was seen to pass something that no case would change."""
    return parameter.is_seen and not any(role.may_be(parameter.value, length) for role in needed)


def _may_be_needed(parameter: Parameter, roles: Sequence[Role]) -> bool:
    suiting = [role for role in roles if role.suits(parameter.name)]
    return not suiting or any(role.is_needed for role in suiting)


def _is_believable(parameter: Parameter, role: Role, parameters: int, is_hinted: bool) -> bool:
    """Whether a parameter may have this role.

    `est_valide(code, couleurs)` would pass for a `victoire` that ignores order.
    """
    if role.form is not Form.AS_IS:
        return parameters == 1 or role.suits(parameter.name)
    is_palette = re.search(identifiers.PALETTE, bare(parameter.name)) and not parameter.is_seen
    return is_hinted or not (role.is_needed and is_palette)


def _homes(signature: Signature, role: Role, length: int) -> Iterator[_Home]:
    for variable in signature.variables:
        is_palette = re.search(identifiers.PALETTE, bare(variable.name.rpartition(".")[2]))
        if not is_palette and (variable.value is None or role.may_be(variable.value, length)):
            yield variable
    if role.is_typed and signature.asks:
        yield from _TYPED
    if signature.built_from and role.form is Form.AS_IS:
        yield signature.built_from


def _are_apart(homes: Sequence[_Home]) -> bool:
    names = [home.name for home in homes if isinstance(home, (Variable, Parameter))]
    return len(set(names)) == len(names)


def _evidence(
    homes: Sequence[_Home], roles: Sequence[Role], signature: Signature, length: int
) -> int:
    """Scores how well these variables fit these roles: by name, by being drawn, and by length.

    So does being drawn, and holding a whole code already.
    """
    score = 0
    for home, role in zip(homes, roles):
        if isinstance(home, Variable):
            name = home.name.rpartition(".")[2]
            is_secret = name in signature.drawn and not role.is_typed
            score += 2 * (role.suits(name) + is_secret) + (len(pegs_in(home.value)) == length)
        elif home is not None:
            score += 2 if isinstance(home, Form) else 1
    return score


def _arguments(cast: list[tuple[Parameter, Role]], parameters: list[Parameter]) -> Iterator[Input]:
    """Passes the arguments, by position as long as no parameter is skipped."""
    cast = sorted(cast, key=lambda each: parameters.index(each[0]))
    filled = [parameter for parameter, _ in cast]
    for parameter, role in cast:
        earlier = parameters[: parameters.index(parameter)]
        is_keyword = parameter.kind == "KEYWORD_ONLY" or any(e not in filled for e in earlier)
        channel = Channel.KEYWORD if is_keyword else Channel.ARGUMENT
        yield Input(channel, parameter.name, role.name, role.form)


def _elsewhere(placed: tuple[Role, Variable | Form | Parameter]) -> Input:
    role, home = placed
    if isinstance(home, Form):
        return Input(Channel.KEYBOARD, "", role.name, home)
    channel = Channel.CONSTRUCTOR if isinstance(home, Parameter) else Channel.VARIABLE
    return Input(channel, home.name, role.name, role.form)


def _aliases(signature: Signature, cast: list[tuple[Parameter, Role]]) -> list[Input]:
    """Finds the globals that were seen to be the very values that the program passes."""
    return [
        Input(Channel.VARIABLE, variable.name, role.name)
        for parameter, role in cast
        if role.is_needed and parameter.is_seen and pegs_in(parameter.value)
        for variable in signature.variables
        if variable.value == parameter.value
    ]


def _unset_settings(
    signature: Signature, placed: Mapping[Role, object], roles: Sequence[Role]
) -> Iterator[Input]:
    """Sets the settings that have no value, such as a length that a menu would have set."""
    for variable in signature.variables:
        name = variable.name.rpartition(".")[2]
        role = next((each for each in roles if each.name in SETTINGS and each.suits(name)), None)
        if role and variable.value is None and variable not in placed.values() and len(name) > 2:
            yield Input(Channel.VARIABLE, variable.name, role.name)


def _in_each_form(signature: Signature, inputs: list[Input], length: int) -> Iterator[Call]:
    """Yields the call with codes as the course writes them, then as the program was seen to."""
    yield Call(signature.name, tuple(inputs))
    values = signature.values
    as_seen = [
        each._replace(form=_form_of(values.get(each.name), length))
        if each.role in ("secret", "guess") and each.channel is not Channel.KEYBOARD
        else each
        for each in inputs
    ]
    if as_seen != inputs:
        yield Call(signature.name, tuple(as_seen))


def _form_of(value: Any, length: int) -> Form:
    if is_a_board(value, length):
        return Form.EVERY_ROW
    if len(pegs_in(value)) != length:
        return Form.AS_IS
    if isinstance(value, str):
        return next(form for form, sign in reversed(SEPARATORS.items()) if sign in value)
    if isinstance(value, int):
        return Form.ONE_NUMBER
    return {str: Form.TEXTS, int: Form.NUMBERS}.get(type(value[0]), Form.AS_IS)
