"""Les exercices de mastermind.ipynb qui ne sont pas des fonctions du cours."""

from itertools import permutations

import pions


def reference_bien_places(secret, proposition):
    return pions.positionnement(secret, proposition)[0]


def reference_partie(secret, propositions):
    jeu = pions.mastermind.Partie(secret=secret)
    while not jeu.terminee:
        jeu.proposer(propositions.pop(0))
    return jeu.points


def cas_partie():
    for secret in CODES[::45]:
        ratees = [code for code in CODES[7::23] if code != secret]
        for rang in range(12):
            yield secret, [*ratees[:rang], secret]
            yield secret, [*ratees[:rang], secret, secret[::-1], secret]


CODES = [list(code) for code in permutations(pions.COULEURS, 4)]
PAIRES = [(secret, proposition) for secret in CODES[::45] for proposition in CODES]
BIEN_PLACES = pions.Exercice(reference_bien_places, PAIRES, nom="bien_places")
PARTIE = pions.Exercice(reference_partie, cas_partie, nom="partie")
