"""How a convention differs from the course's, and how a student would write its call."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pions._conventions.parameters import SETTINGS
from pions._conventions.pegs import Pegs
from pions._conventions.trial import Trial
from pions._core import mistakes
from pions._core.mistakes import Mistake
from pions._model.result import Departure
from pions._model.setting import Setting
from pions._student.call.convention import SEEN, Call, Channel, Convention, Form, Input
from pions._student.call.describe import Signature
from pions._student.plain_values import shown
from pions._text.french import listed

_OF_FORM = ("resultats_inverses", "return_manquant", "forme_du_resultat")
_AS_A_LIST = (Form.AS_IS, Form.TEXTS, Form.NUMBERS)


def of(convention: Convention, pegs: Pegs, setting: Setting) -> tuple[Departure, ...]:
    found = set(_of_the_call(convention))
    if pegs.departs_from(setting):
        found.add(Departure.PALETTE)
    if setting.as_string not in (None, pegs.as_string) or pegs.hole is not None:
        found.add(Departure.FORM)
    if setting.is_peg_by_peg and pegs.separator is not None:
        found.add(Departure.ENTRY)
    return tuple(each for each in Departure if each in found)


def _of_the_call(convention: Convention) -> Iterator[Departure]:
    is_method = any("." in call.function for call in convention.calls)
    if is_method:
        yield Departure.METHOD
    elif convention.is_fresh:
        yield Departure.GLOBAL
    used = [(each.channel, each.name) for each in convention.inputs if each.role not in SETTINGS]
    for channel, name in (*used, *((each.channel, each.name) for each in convention.outputs)):
        # A method's attributes are part of being a method.
        if channel is Channel.VARIABLE and not (is_method and "." in name):
            yield Departure.GLOBAL
        elif channel is Channel.KEYBOARD:
            yield Departure.ENTRY
        elif channel is Channel.PRINTED:
            yield Departure.PRINTED
    for each in convention.inputs:
        if each.form not in _AS_A_LIST and each.channel is not Channel.KEYBOARD:
            yield Departure.FORM
    if any(each.channel in (Channel.RETURNED, Channel.ARGUMENT) for each in convention.outputs):
        yield Departure.FORM


def mistake_of_form(
    convention: Convention, returned: Trial, named: Mistake | None
) -> Mistake | None:
    """Names the mistake by which right logic fails the course's own call.

    `returned` is a trial of that call, and `named` the mistake that the trial suggests.
    """
    is_of_form = named is not None and named.id in _OF_FORM
    return _slip(convention, returned) or (named if is_of_form else None)


def _slip(convention: Convention, returned: Trial) -> Mistake | None:
    if convention.reading is None:
        return None
    terms, values = convention.reading.terms, [each.value for each in returned.distinct()]
    if terms[0].output.channel is Channel.PRINTED:
        return mistakes.PRINTS
    if terms[0].output.channel is not Channel.RETURNED or terms[0].measure is None:
        return None
    if len(terms) == 1:
        if all(value in (True, None) for value in values):
            return mistakes.FALSE_MISSING
        return mistakes.TRUTH_AS_TEXT if any(isinstance(each, str) for each in values) else None
    is_a_pair = isinstance(values[0], (tuple, list)) and {type(v) for v in values[0]} == {int}
    has_numbers = "number" in terms[0].measure.cue.kind
    return mistakes.COUNTS_AS_TEXT if has_numbers and not is_a_pair else None


def written(
    convention: Convention, case: Mapping[str, Any], signatures: Sequence[Signature]
) -> str:
    """Writes the call as Python, ready to paste: the variables that are set, the call, and what is
    then typed.
    """
    seen = {each.name: each.value for signature in signatures for each in signature.parameters}

    def value(given: Input) -> Any:
        plain = seen[given.name] if given.role == SEEN else case.get(given.role, given.constant)
        return given.form.of(plain, tuple(case.values()))

    def call_text(call: Call) -> str:
        arguments = (
            (f"{each.name}=" if each.channel is Channel.KEYWORD else "")
            + _literal(value(each), each.form)
            for each in call.inputs
            if each.channel in (Channel.ARGUMENT, Channel.KEYWORD)
        )
        owner, dot, name = call.function.rpartition(".")
        built = [each for each in call.inputs if each.channel is Channel.CONSTRUCTOR]
        owner = f"{owner}({_literal(value(built[0]), built[0].form)})" if built else owner.lower()
        return f"{owner}{dot}{name}({', '.join(arguments)})"

    settings = {
        f"{each.name} = {_literal(value(each), each.form)}": None
        for each in convention.inputs
        if each.channel is Channel.VARIABLE
    }
    text = "; ".join([*settings, ", ".join(map(call_text, convention.calls))])
    for typed in (value(each) for each in convention.inputs if each.channel is Channel.KEYBOARD):
        entries = [typed] if isinstance(typed, str) else typed
        text += f"  # on tape {listed(f'« {entry} »' for entry in entries)}"
    return text


def _literal(value: Any, form: Form) -> str:
    return f"[{shown(value[0])}] * {len(value)}" if form is Form.EVERY_ROW else shown(value, 2000)
