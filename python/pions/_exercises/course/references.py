"""Right versions of the course's functions, as Python, to stand in for a student's wrong ones.

They take whatever their caller gives, since a copy may pass its palette or its length too.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pions._model.setting import Setting

_SOURCE = """\
import random

def _codes(given):
    return [each for each in given if isinstance(each, (list, tuple, str))]

def _in_its_form(code):
    return "".join(map(str, code)) if AS_STRING else code

def victoire(*given):
    secret, guess = _codes(given)[:2]
    return list(secret) == list(guess)

def positionnement(*given):
    secret, guess = map(list, _codes(given)[:2])
    well_placed = sum(one == other for one, other in zip(secret, guess))
    common = sum(min(secret.count(peg), guess.count(peg)) for peg in set(guess))
    return well_placed, common - well_placed

def well_placed(*given):
    return positionnement(*given)[0]

def misplaced(*given):
    return positionnement(*given)[1]

def random_combinaison(*given, **options):
    pegs = COLOURS * (LENGTH if REPEATS else 1) + [None] * (LENGTH if HOLES else 0)
    return _in_its_form(random.sample(pegs, LENGTH))

def informations(*given, **options):
    pass

def valeur_utilisateur(*given, **options):
    pegs, code = {str(colour): colour for colour in COLOURS}, []
    while len(code) < LENGTH:
        text = input("Pion : ").strip()
        if text in pegs and (REPEATS_IN_GUESSES or pegs[text] not in code):
            code.append(pegs[text])
        elif HOLES and text == "vide":
            code.append(None)
    return _in_its_form(code)

def teste_solution(board, row_targets, column_targets, *given):
    sums = list(map(sum, board)), list(map(sum, zip(*board)))
    return sums == (list(row_targets), list(column_targets))
"""
HALVES = ("well_placed", "misplaced")
"""What it defines for a scorer that is a pair of functions."""


def course_references(setting: Setting, colours: Sequence[Any]) -> str:
    rules = setting.regles
    values = {
        "COLOURS": list(colours),
        "LENGTH": rules.longueur,
        "REPEATS": rules.doublons,
        "REPEATS_IN_GUESSES": rules.doublons or setting.repeats_in_guesses,
        "HOLES": rules.vides,
        "AS_STRING": bool(setting.as_string),
    }
    return "".join(f"{name} = {value!r}\n" for name, value in values.items()) + _SOURCE
