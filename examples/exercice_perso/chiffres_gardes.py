"""Un exercice à soi : une fonction de référence et un générateur de cas.

Exemple écrit pour le projet. Pour noter les copies de ce dossier :

    pions corriger examples/exercice_perso/copies --sujet examples/exercice_perso/sujet.toml
"""

import random
from itertools import product

import pions


def chiffres_gardes(ligne, masque):
    """Renvoie les chiffres de la ligne qui sont en face d'un 1 dans le masque."""
    return [chiffre for chiffre, bit in zip(ligne, masque) if bit == 1]


def cas():
    """Tous les masques des lignes de 1 à 5 cases, sur des chiffres tirés au hasard."""
    for largeur in range(1, 6):
        for masque in product([0, 1], repeat=largeur):
            for _ in range(20):
                yield [random.randint(1, 9) for _ in masque], list(masque)


exercice = pions.Exercice(chiffres_gardes, cas)
