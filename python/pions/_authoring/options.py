"""Checks the options of an `Exercice`, before anything is run."""

from __future__ import annotations

import os
import textwrap
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from pions._authoring.given_cases import is_class
from pions._authoring.stated_examples import globals_of
from pions._exercises.forbidden import can_match, why_no_match
from pions._exercises.teacher.answer_key import Accepts
from pions._student.call.constructs import FORBIDDABLE, REQUIRABLE
from pions._student.call.forbidden_uses import can_be_forbidden
from pions._student.plain_values import shown
from pions._text.french import listed, unaccented

_LONGEST_STARTER = 50_000


@dataclass(frozen=True)
class Options:
    name: str
    is_in_place: bool
    keeps_arguments: bool
    accepts: Accepts | None
    raises: tuple[str, ...]
    forbidden: tuple[str, ...]
    required: tuple[str, ...]
    provided: tuple[str, ...]
    starter: str
    judges_cost: bool
    asks_for_tests: bool


def is_script(reference: object) -> bool:
    return isinstance(reference, (str, os.PathLike)) and os.fspath(reference)[-3:] == ".py"


def checked_options(reference: Any, given: dict[str, Any]) -> Options:
    """`given` are the keyword arguments of `Exercice`. Raises `TypeError` or `ValueError`."""
    if not (callable(reference) or is_script(reference)):
        raise TypeError(
            "reference doit être une fonction, donnée sans parenthèses, ou le nom d'un programme, "
            'comme "jeu.py".'
        )
    for flags in (("en_place", "intacts"), ("efficace", "tests")):
        if not all(isinstance(given[flag], bool) for flag in flags):
            raise TypeError(f"{listed(flags)} valent True ou False.")
    if given["accepte"] is not None and not callable(given["accepte"]):
        raise TypeError("accepte doit être une fonction accepte(arguments, obtenu).")
    _check_together(reference, given)
    own = globals_of(reference)
    options = Options(
        _name(reference, given),
        given["en_place"],
        given["intacts"],
        given["accepte"],
        _exceptions(given["leve"]),
        _constructs(_names(given["interdits"], "interdits", '["sorted", "sort"]'), FORBIDDABLE),
        _constructs(_names(given["exige"], "exige", '["recursion"]'), REQUIRABLE),
        _names(given["fournis"], "fournis", '["Pile"]'),
        _starter(given["depart"]),
        given["efficace"],
        given["tests"],
    )
    for name in options.forbidden:
        if not (callable(own.get(name)) or can_match(name)):
            raise ValueError(f"interdits : {why_no_match(name)}")
    for name in options.required:
        _check_required(name, options, is_script(reference) or callable(own.get(name)))
    return options


def _check_together(reference: object, given: dict[str, Any]) -> None:
    if given["en_place"] and given["intacts"]:
        raise ValueError("en_place et intacts se contredisent : gardez l'un des deux.")
    if is_class(reference) and (given["intacts"] or given["accepte"]):
        raise ValueError("intacts et accepte ne servent que pour une fonction, pas une classe.")
    if given["efficace"] and (is_class(reference) or given["tests"]):
        raise ValueError("efficace ne sert que pour une fonction à écrire.")
    of_functions = ("en_place", "intacts", "accepte", "leve", "fournis", "efficace", "tests")
    if is_script(reference) and (used := [name for name in of_functions if given[name]]):
        raise ValueError(f"Pour un programme entier, enlevez {listed(used)}.")


def _name(reference: object, given: dict[str, Any]) -> str:
    own = getattr(reference, "__name__", "")
    if isinstance(reference, (str, os.PathLike)):
        own = os.path.basename(reference)[:-3]
    name = given["nom"] if given["nom"] is not None else f"test_{own}" if given["tests"] else own
    if not isinstance(name, str) or not name.isidentifier():
        raise ValueError('nom : donnez un nom de fonction à cet exercice, comme nom="double".')
    if given["tests"] and (name == own or not own.isidentifier()):
        raise ValueError(
            "tests : la référence doit être écrite avec def, et nom est celui de la fonction de "
            f'test, comme nom="test_{own if own.isidentifier() else "double"}".'
        )
    return name


def _exceptions(leve: Any) -> tuple[str, ...]:
    kinds = list(leve) if isinstance(leve, (list, tuple, set)) else [leve]
    if not all(isinstance(kind, type) and issubclass(kind, Exception) for kind in kinds):
        raise TypeError("leve attend des types d'erreur, sans guillemets : leve=ValueError.")
    return tuple(sorted(kind.__name__ for kind in kinds))


def _names(given: Any, option: str, example: str) -> tuple[str, ...]:
    items = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    names = [each if isinstance(each, str) else getattr(each, "__name__", "") for each in items]
    if not all(map(can_be_forbidden, names)):
        raise ValueError(
            f"{option} attend des noms, sans point ni parenthèses, comme {example}, et non "
            f"{shown(given, 60)}."
        )
    return tuple(unicodedata.normalize("NFKC", name) for name in names)


def _constructs(names: tuple[str, ...], known: Iterable[str]) -> tuple[str, ...]:
    """A construct may be written with its accents."""
    plain = (unaccented(name).lower() for name in names)
    return tuple(bare if bare in known else name for name, bare in zip(names, plain))


def _check_required(name: str, options: Options, is_defined: bool) -> None:
    if name in options.forbidden:
        raise ValueError(
            f"{name} est à la fois dans exige et dans interdits : gardez l'un des deux."
        )
    is_a_function = is_defined or f"def {name}" in options.starter or can_match(name)
    if name not in REQUIRABLE and (
        name in FORBIDDABLE or not (name.isidentifier() and is_a_function)
    ):
        close = get_close_matches(unaccented(name), list(REQUIRABLE), n=1)
        raise ValueError(
            f"exige : « {name} » n'est ni une fonction, ni l'un de {listed(REQUIRABLE, 'ou')}."
            + (f" Vouliez-vous dire {close[0]} ?" if close else "")
        )


def _starter(depart: object) -> str:
    if depart is None or depart == "":
        return ""
    if not isinstance(depart, str) or not depart.strip() or len(depart) > _LONGEST_STARTER:
        raise TypeError(
            "depart est le code que reçoivent les élèves, entre triples guillemets, et d'au plus "
            "50 000 caractères."
        )
    return textwrap.dedent(depart.expandtabs(4)).strip("\n").rstrip()
