"""Uses an installed pions as a class would, and prints as JSON what no platform may change.

It runs as a script and as a notebook cell, with nothing but the wheel.
"""

from __future__ import annotations

import json
import random
import sys
from typing import Any
from xml.etree import ElementTree

import pions
from pions.mastermind import Partie, Regles, Solveur, evaluer_strategie
from pions.objectif_somme import Grille, generer

CODE = ["rouge", "vert", "bleu", "jaune"]
EXAM = (pions.plateau_ex, pions.ciblesLignes_ex, pions.ciblesColonnes_ex)


def course_functions() -> object:
    assert pions.positionnement(CODE, ["rouge", "bleu", "vert", "noir"]) == (1, 2)
    assert pions.victoire(CODE, tuple(CODE)) and not pions.victoire(CODE, CODE[::-1])
    assert not pions.teste_solution(*EXAM)
    try:
        pions.positionnement(CODE, CODE[:3])
    except ValueError as refusal:
        return str(refusal)
    raise AssertionError("codes of different lengths were accepted")


def seeds() -> object:
    random.seed(7)
    large = 2**40 + 1  # More than a browser's 32 bits.
    return {
        "codes": [pions.random_combinaison(graine=seed) for seed in (*range(20), large)],
        "variants": pions.random_combinaison("ABCDEFGH", 8, doublons=True, vides=True, graine=3),
        "random.seed": [pions.random_combinaison(), repr(generer())],
        "puzzles": [
            repr(generer(rows, columns, niveau=level, graine=seed))
            for rows, columns in ((5, 5), (4, 7), (9, 9))
            for level in ("facile", "moyen", "difficile")
            for seed in (1, large)
        ],
    }


def solvers() -> object:
    published = {"knuth": 1490, "entropie": 1450, "optimale": 1446}
    assert {name: evaluer_strategie(name).total for name in published} == published
    assert evaluer_strategie("knuth", Regles(doublons=True)).total == 5801
    (solution,) = Grille(*EXAM).solutions()
    assert solution[0] == [0, 9, 2, 0, 2] and pions.teste_solution(solution, *EXAM[1:])
    assert generer(15, 15, graine=1).nombre_solutions(2) == 1
    rules = Regles(8, 5, doublons=True)
    game, solver = Partie(rules, graine=1), Solveur(rules)
    while not game.terminee:
        guess = solver.conseil()
        solver.enregistrer(guess, game.proposer(guess))
    assert game.gagnee
    return game.historique


def right(secret: list[str], proposition: list[str]) -> tuple[int, int]:
    placed = sum(a == b for a, b in zip(secret, proposition))
    return placed, len(set(secret) & set(proposition)) - placed


def swapped(secret: list[str], proposition: list[str]) -> tuple[int, int]:
    return right(secret, proposition)[::-1]


def endless(secret: list[str], proposition: list[str]) -> None:
    while True:
        pass


def stubborn(secret: list[str], proposition: list[str]) -> None:
    while True:
        try:
            endless(secret, proposition)
        except BaseException:
            continue


def bottomless(secret: list[str], proposition: list[str]) -> object:
    return bottomless(secret, proposition)


def verdicts() -> object:
    functions = (right, swapped, endless, stubborn, bottomless)
    reports = [pions.verifier(each, "positionnement", afficher=False) for each in functions]
    found = [report.verdict for report in reports]
    assert found[:4] == ["juste", "faux", "trop_long", "trop_long"], found
    assert reports[0].cas == 360 * 360
    return [found, str(reports[1]), reports[1]._repr_html_()]


def displays() -> object:
    game = Partie(graine=1)
    game.proposer(CODE)
    puzzle = Grille(*EXAM)
    drawings = [pions.dessiner(CODE), pions.dessiner(*EXAM, sommes=True)]
    assert all(ElementTree.fromstring(drawing.svg).tag.endswith("svg") for drawing in drawings)
    shown: list[Any] = [*drawings, game, game.bilan(), puzzle, puzzle.expliquer()]
    return [(str(each), each._repr_html_()) for each in [*shown, evaluer_strategie("premier")]]


assert "site-packages" in pions.__file__, pions.__file__
parts = (course_functions, seeds, solvers, verdicts, displays)
sys.stdout.write(json.dumps({part.__name__: part() for part in parts}))
