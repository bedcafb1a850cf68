"""Un tournoi : une base SQLite, un dictionnaire, un graphe. Ce corrigé n'a aucun `Exercice`.

Sujet écrit pour le projet, avec des données inventées.
"""

import sqlite3


def battues_par(equipe):
    """Renvoie les noms des équipes que `equipe` a battues, dans l'ordre alphabétique.

    La base `tournoi.sqlite` a deux tables, `equipe(id, nom)` et `rencontre(id, gagnant, perdant)`.

    >>> battues_par("Aigles")
    ['Castors', 'Renards']
    """
    base = sqlite3.connect("tournoi.sqlite")
    lignes = base.execute(
        "SELECT p.nom FROM rencontre JOIN equipe g ON g.id = gagnant "
        "JOIN equipe p ON p.id = perdant WHERE g.nom = ? ORDER BY p.nom",
        (equipe,),
    ).fetchall()
    base.close()
    return [nom for (nom,) in lignes]


def points(resultats):
    """Renvoie les points de chaque équipe : 3 par victoire, 1 par match nul, 0 par défaite.

    Un résultat est un tuple `(equipe, buts marqués, buts encaissés)`.

    >>> points([("Aigles", 2, 1), ("Hiboux", 0, 3), ("Aigles", 1, 1)])
    {'Aigles': 4, 'Hiboux': 0}
    >>> points([])
    {}
    """
    total = {}
    for equipe, marques, encaisses in resultats:
        if equipe not in total:
            total[equipe] = 0
        if marques > encaisses:
            total[equipe] += 3
        elif marques == encaisses:
            total[equipe] += 1
    return total


def meme_poule(rencontres, une, autre):
    """Renvoie `True` si une suite de rencontres relie les équipes `une` et `autre`.

    `rencontres` associe à chaque équipe la liste de ses adversaires.

    >>> meme_poule({"A": ["B"], "B": ["A", "C"], "C": ["B"], "D": []}, "A", "C")
    True
    >>> meme_poule({"A": ["B"], "B": ["A"], "C": []}, "C", "A")
    False
    """
    vues = [une]
    for equipe in vues:
        for adversaire in rencontres[equipe]:
            if adversaire not in vues:
                vues.append(adversaire)
    return autre in vues
