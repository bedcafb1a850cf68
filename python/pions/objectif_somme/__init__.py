"""Objectif Somme : vérifier, résoudre, expliquer, créer, jouer et imprimer des grilles.

>>> from pions.objectif_somme import generer
>>> grille = generer(niveau="facile", graine=1)
>>> grille.verifier(grille.solution()).ok
True

jouer() lance une partie au clavier, et plateau_cliquable() une partie dans un notebook.
fiche() prépare des grilles à imprimer.
"""

from pions._core.somme import Etape, Explication, Grille, Partie, Verification, generer, masques
from pions.objectif_somme._clickable import plateau_cliquable
from pions.objectif_somme._play import jouer
from pions.objectif_somme._worksheet import fiche

__all__ = [
    "Etape",
    "Explication",
    "Grille",
    "Partie",
    "Verification",
    "fiche",
    "generer",
    "jouer",
    "masques",
    "plateau_cliquable",
]
