"""Objectif Somme : vérifier, résoudre, expliquer, créer, jouer et imprimer des grilles.

>>> from pions.objectif_somme import generer
>>> grille = generer(niveau="facile", graine=1)
>>> grille.verifier(grille.solution()).ok
True
"""

from pions._core.somme import Etape, Explication, Grille, Partie, Verification, generer, masques

__all__ = ["Etape", "Explication", "Grille", "Partie", "Verification", "generer", "masques"]
