"""How a case and its answer are written, for a report or a statement."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from pions._judge.exercises.custom.key import Answer, Key, Solved
from pions._runtime.plain import shown
from pions._runtime.staging import Staged
from pions._text.french import ascii_only

_LONGEST = 2_000


def call_lines(key: Key, case: Staged, name: str) -> list[str]:
    """Python, ready to paste. Arguments that may change are first given a name."""
    if key.stage.is_class:
        variable = _variable(key)
        calls = (f"{variable}.{method}({_listed(given)})" for method, given in case.calls)
        return [f"{variable} = {name}({_listed(case.arguments)})", *calls]
    named = _watched(key, case)
    lines = [f"{each} = {shown(case.arguments[rank], _LONGEST)}" for rank, each in named.items()]
    given = (named.get(rank) or shown(each, _LONGEST) for rank, each in enumerate(case.arguments))
    return [*lines, f"{name}({', '.join(given)})"]


def effects(key: Key, solved: Solved, answer: Answer) -> list[tuple[str, str]]:
    """What the call does: French words, each followed by Python."""
    if answer.raised:
        return [("lève", answer.raised)]
    found = []
    if solved.method in key.returning:
        found.append(("renvoie", shown(answer.value)))
    if solved.method in key.printing:
        found.append(("affiche", answer.printed[:_LONGEST]))
    if key.stage.is_class and key.is_in_place:
        found.append((f"{_variable(key)} vaut ensuite", shown(answer.state)))
    elif type(answer.state) is list:
        names = _watched(key, solved.case)
        states = (each for each in enumerate(answer.state) if each[0] in names)
        found += [(f"{names[rank]} vaut ensuite", shown(value)) for rank, value in states]
    return found


def sentence(key: Key, solved: Solved, answer: Answer) -> str:
    parts = (
        (f"affiche {code!r}" if code else "n'affiche rien")
        if words == "affiche"
        else f"{words} {code}"
        for words, code in effects(key, solved, answer)
    )
    return " ; ".join(parts) or "se termine sans erreur"


def _watched(key: Key, case: Staged) -> dict[int, str]:
    if not key.stage.shows_state:
        return {}
    fixed = (int, float, str, type(None))
    return {
        rank: name
        for rank, (name, value) in enumerate(zip(key.parameters, case.arguments))
        if not isinstance(value, fixed)
    }


def _variable(key: Key) -> str:
    return ascii_only(key.name)[:1].lower().replace("_", "") or "objet"


def _listed(arguments: Iterable[Any]) -> str:
    return ", ".join(shown(each, _LONGEST) for each in arguments)
