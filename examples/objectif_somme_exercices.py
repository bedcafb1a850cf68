"""Les exercices de objectif_somme.ipynb qui ne sont pas des fonctions du cours."""

from itertools import product

import pions
from pions.objectif_somme import Grille, generer, masques

TAILLES = [(2, 2), (2, 3), (3, 2), (3, 4), (4, 3), (5, 5)]
GRILLES = [generer(*taille, graine=graine) for taille in TAILLES for graine in range(8)]
RESOLUES = {str(g.solution()): g for g in GRILLES}
LIGNES = {
    (tuple(chiffres), tuple(min(reste, 1) for reste in restes)): restes
    for g in GRILLES
    for chiffres, restes in zip(g.plateau, g.solution())
}
BROUILLEES = [Grille(g.plateau, g.ciblesLignes, g.ciblesColonnes[::-1]) for g in GRILLES[::4]]
IMPOSSIBLES = [g for g in BROUILLEES if g.solution() is None]

SOMME_LIGNE = pions.Exercice(
    lambda plateau, i: RESOLUES[str(plateau)].ciblesLignes[i],
    [(g.solution(), i) for g in GRILLES for i in range(len(g.ciblesLignes))],
    nom="somme_ligne",
)
SOMME_COLONNE = pions.Exercice(
    lambda plateau, j: RESOLUES[str(plateau)].ciblesColonnes[j],
    [(g.solution(), j) for g in GRILLES for j in range(len(g.ciblesColonnes))],
    nom="somme_colonne",
)
APPLIQUER = pions.Exercice(
    lambda chiffres, masque: LIGNES[tuple(chiffres), tuple(masque)],
    [(list(chiffres), list(masque)) for chiffres, masque in LIGNES],
    nom="appliquer",
)
BINAIRE = pions.Exercice(
    lambda n, taille: list(list(product([0, 1], repeat=taille))[n]),
    [(n, taille) for taille in range(1, 7) for n in range(2**taille)],
    nom="binaire",
)
MASQUES_VALIDES = pions.Exercice(
    lambda chiffres, cible: masques(chiffres, cible),
    [(g.plateau[0], cible) for g in GRILLES for cible in range(1, sum(g.plateau[0]) + 2)],
    nom="masques_valides",
)
RESOUDRE = pions.Exercice(
    lambda plateau, ciblesLignes, ciblesColonnes: Grille(
        plateau, ciblesLignes, ciblesColonnes
    ).solution(),
    [(g.plateau, g.ciblesLignes, g.ciblesColonnes) for g in GRILLES + IMPOSSIBLES],
    nom="resoudre",
)
