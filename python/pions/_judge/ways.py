"""The ways in which a function's inputs may reach it: parameters, variables or the keyboard."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, Union

from pions._heuristics import identifiers
from pions._heuristics.identifiers import bare
from pions._judge.setting import Setting
from pions._judge.signatures import MOST_BINDINGS, SETTINGS, Role, bindings, is_a_board, pegs_in
from pions._runtime.convention import SEEN, SEPARATORS, Call, Channel, Form, Input
from pions._runtime.describing import Parameter, Signature, Variable

_Home = Union[Variable, Form, None]
"""Where a needed value goes: a variable, the keyboard in some form, or None for a parameter."""

_TYPED = (Form.JOINED, Form.TEXTS, Form.SPACED, Form.WITH_COMMAS)


def ways(
    signature: Signature, roles: Sequence[Role], setting: Setting, is_hinted: bool
) -> Iterator[Call]:
    """Likeliest first. A function that has a parameter for each needed value must use them: one
    that reads a global in its parameter's place is mistaken."""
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
    """Its program was seen to pass something that no case would change."""
    return parameter.is_seen and not any(role.may_be(parameter.value, length) for role in needed)


def _may_be_needed(parameter: Parameter, roles: Sequence[Role]) -> bool:
    suiting = [role for role in roles if role.suits(parameter.name)]
    return not suiting or any(role.is_needed for role in suiting)


def _is_believable(parameter: Parameter, role: Role, parameters: int, is_hinted: bool) -> bool:
    """`est_valide(code, couleurs)` would pass for a `victoire` that ignores order."""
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


def _are_apart(homes: Sequence[_Home]) -> bool:
    names = [home.name for home in homes if isinstance(home, Variable)]
    return len(set(names)) == len(names)


def _evidence(
    homes: Sequence[_Home], roles: Sequence[Role], signature: Signature, length: int
) -> int:
    """A variable's name says what it is. So does being drawn, and holding a whole code already."""
    score = 0
    for home, role in zip(homes, roles):
        if isinstance(home, Variable):
            name = home.name.rpartition(".")[2]
            is_secret = name in signature.drawn and not role.is_typed
            score += 2 * (role.suits(name) + is_secret) + (len(pegs_in(home.value)) == length)
        elif home is not None:
            score += 2
    return score


def _arguments(cast: list[tuple[Parameter, Role]], parameters: list[Parameter]) -> Iterator[Input]:
    """By position as long as no parameter is skipped."""
    cast = sorted(cast, key=lambda each: parameters.index(each[0]))
    filled = [parameter for parameter, _ in cast]
    for parameter, role in cast:
        earlier = parameters[: parameters.index(parameter)]
        is_keyword = parameter.kind == "KEYWORD_ONLY" or any(e not in filled for e in earlier)
        channel = Channel.KEYWORD if is_keyword else Channel.ARGUMENT
        yield Input(channel, parameter.name, role.name, role.form)


def _elsewhere(placed: tuple[Role, Variable | Form]) -> Input:
    role, home = placed
    if isinstance(home, Form):
        return Input(Channel.KEYBOARD, "", role.name, home)
    return Input(Channel.VARIABLE, home.name, role.name, role.form)


def _aliases(signature: Signature, cast: list[tuple[Parameter, Role]]) -> list[Input]:
    """A global that was seen to be the very thing that its program passes."""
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
    """Such as a length that a menu would have set."""
    for variable in signature.variables:
        name = variable.name.rpartition(".")[2]
        role = next((each for each in roles if each.name in SETTINGS and each.suits(name)), None)
        if role and variable.value is None and variable not in placed.values() and len(name) > 2:
            yield Input(Channel.VARIABLE, variable.name, role.name)


def _in_each_form(signature: Signature, inputs: list[Input], length: int) -> Iterator[Call]:
    """As the course writes codes, then as the program was seen to."""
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
