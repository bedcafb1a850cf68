"""Les étapes qui ne sont pas des fonctions du cours. Ce fichier reste chez le professeur."""

import pions
from pions.objectif_somme import Grille, generer


def somme_ligne(plateau, i):
    """# La somme d'une ligne

    Renvoie la somme des chiffres de la ligne `i`.
    """
    return sum(plateau[i])


def somme_colonne(plateau, j):
    """# La somme d'une colonne

    Renvoie la somme des chiffres de la colonne `j`.

    Coup de pouce : une colonne n'est pas une liste toute prête. Il faut prendre un chiffre dans
    chaque ligne.
    """
    return sum(ligne[j] for ligne in plateau)


def appliquer(chiffres, masque):
    """# Appliquer un masque

    Renvoie une nouvelle ligne, où les chiffres que le masque ne garde pas valent `0`.

    Un **masque** décrit ce que l'on fait d'une ligne : `1` veut dire « je garde », et `0` « je
    vide ». Il va servir à trouver la solution. Un plateau de 25 cases se vide de plus de 33
    millions de façons : c'est trop pour tout essayer. Mais une ligne seule n'a que 32 masques, et
    très peu atteignent sa cible.
    """
    return [chiffres[i] * masque[i] for i in range(len(chiffres))]


def binaire(n, taille):
    """# Numéroter les masques

    Renvoie l'écriture binaire de `n` : une liste de `taille` bits, les unités à droite.

    On suppose que `n` tient sur `taille` bits. Un masque est un nombre écrit en binaire :
    `[1, 0, 0, 1, 1]` représente 16 + 2 + 1 = 19. Pour obtenir tous les masques de 5 cases, il
    suffit donc de compter de 0 à 31.

    Coup de pouce : `n % 2` est le bit de droite, et `n // 2` est le nombre que forment les autres.
    """
    bits = []
    for _ in range(taille):
        bits.insert(0, n % 2)
        n = n // 2
    return bits


def masques_valides(chiffres, cible):
    """# Les masques qui atteignent la cible

    Renvoie la liste des masques qui donnent à la ligne la somme `cible`, par numéro croissant.

    | Appel | Résultat |
    |---|---|
    | `masques_valides([2, 3, 5], 5)` | `[[0, 0, 1], [1, 1, 0]]` |
    | `masques_valides([2, 3, 5], 4)` | `[]` |

    Coup de pouce : combien y a-t-il de masques pour `len(chiffres)` cases ? Essayez-les tous, grâce
    à `binaire` et à `appliquer`.
    """
    valides = []
    for n in range(2 ** len(chiffres)):
        masque = binaire(n, len(chiffres))
        if sum(appliquer(chiffres, masque)) == cible:
            valides.append(masque)
    return valides


def resoudre(plateau, ciblesLignes, ciblesColonnes):
    """# Résoudre

    Renvoie la solution sous la forme d'un nouveau plateau, ou `None` s'il n'y en a pas.

    Les grilles essayées ont au plus une solution. La méthode :

    1. pour chaque ligne, faites la liste de ce qu'elle peut devenir, grâce à ses masques valides ;
    2. formez tous les plateaux obtenus en prenant une possibilité par ligne ;
    3. renvoyez celui dont les colonnes atteignent aussi leurs cibles.

    Si une étape précédente vous résiste, vous avez le droit d'appeler ici `pions.teste_solution` ou
    `pions.objectif_somme.masques(chiffres, cible)`.

    | Appel | Résultat |
    |---|---|
    | `resoudre([[1, 2], [3, 4]], [3, 4], [1, 6])` | `[[1, 2], [0, 4]]` |
    | `resoudre([[1, 2], [3, 4]], [3, 4], [6, 1])` | `None` |

    Coup de pouce : tenez à jour une liste de *débuts de plateau*. Au départ, elle ne contient que
    le plateau sans aucune ligne : `[[]]`. À chaque nouvelle ligne, prolongez chaque début de toutes
    les façons possibles.
    """
    debuts = [[]]
    for chiffres, cible in zip(plateau, ciblesLignes):
        lignes = [appliquer(chiffres, masque) for masque in masques_valides(chiffres, cible)]
        debuts = [[*debut, ligne] for debut in debuts for ligne in lignes]
    for essai in debuts:
        if [somme_colonne(essai, j) for j in range(len(essai[0]))] == ciblesColonnes:
            return essai
    return None


TAILLES = [(2, 2), (2, 3), (3, 2), (3, 4), (4, 3), (5, 5)]
GRILLES = [generer(*taille, graine=graine) for taille in TAILLES for graine in range(8)]
BROUILLEES = [Grille(g.plateau, g.ciblesLignes, g.ciblesColonnes[::-1]) for g in GRILLES[::4]]
IMPOSSIBLES = [g for g in BROUILLEES if g.solution() is None]
LIGNES = [
    (chiffres, [min(reste, 1) for reste in restes])
    for g in GRILLES
    for chiffres, restes in zip(g.plateau, g.solution())
]

SOMME_LIGNE = pions.Exercice(
    somme_ligne, [(g.solution(), i) for g in GRILLES for i in range(len(g.ciblesLignes))]
)
SOMME_COLONNE = pions.Exercice(
    somme_colonne, [(g.solution(), j) for g in GRILLES for j in range(len(g.ciblesColonnes))]
)
APPLIQUER = pions.Exercice(appliquer, LIGNES, intacts=True)
BINAIRE = pions.Exercice(binaire, [(n, t) for t in range(1, 7) for n in range(2**t)])
MASQUES_VALIDES = pions.Exercice(
    masques_valides,
    [(g.plateau[0], cible) for g in GRILLES for cible in range(1, sum(g.plateau[0]) + 2)],
)
RESOUDRE = pions.Exercice(
    resoudre, [(g.plateau, g.ciblesLignes, g.ciblesColonnes) for g in GRILLES + IMPOSSIBLES]
)
