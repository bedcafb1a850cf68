"""Un pluviomètre : un fichier CSV, des trous, une erreur à corriger et des tests.

Sujet écrit pour le projet, avec des données inventées.
"""

import csv

from pions import Exercice


def pluies_de(nom_fichier, ville):
    """Renvoie la liste des hauteurs de pluie de `ville`, en entiers, dans l'ordre du fichier.

    Le fichier `releves.csv` a trois colonnes, `jour`, `ville` et `pluie`, séparées par `;`.

    >>> pluies_de("releves.csv", "Brest")
    [12, 7, 0, 9, 2]
    """
    with open(nom_fichier, encoding="utf-8") as fichier:
        lignes = csv.DictReader(fichier, delimiter=";")
        return [int(ligne["pluie"]) for ligne in lignes if ligne["ville"] == ville]


def plus_longue_secheresse(pluies):
    """Renvoie le plus grand nombre de jours de suite sans pluie.

    >>> plus_longue_secheresse([4, 0, 0, 7, 0])
    2
    >>> plus_longue_secheresse([3, 1])
    0
    """
    record = 0
    serie = 0
    for pluie in pluies:
        if pluie == 0:
            serie = serie + 1
        else:
            serie = 0
        if serie > record:
            record = serie
    return record


def cumuls(pluies):
    """Renvoie, pour chaque jour, la pluie tombée depuis le premier jour, celui-ci compris.

    >>> cumuls([4, 0, 7, 4])
    [4, 4, 11, 15]
    """
    total = 0
    resultat = []
    for pluie in pluies:
        total = total + pluie
        resultat.append(total)
    return resultat


def alerte(pluie):
    """Renvoie `"rouge"` à partir de 80 mm, `"orange"` à partir de 40 mm, et `"verte"` sinon.

    >>> alerte(55)
    'orange'
    """
    if pluie >= 80:
        return "rouge"
    if pluie >= 40:
        return "orange"
    return "verte"


LIRE = Exercice(pluies_de)
SECHERESSE = Exercice(
    plus_longue_secheresse,
    depart="""
def plus_longue_secheresse(pluies):
    record = 0
    serie = 0
    for pluie in pluies:
        if ...:
            serie = ...
        else:
            serie = ...
        if serie > record:
            record = ...
    return record
""",
)
CUMULS = Exercice(
    cumuls,
    depart="""
def cumuls(pluies):
    total = 0
    resultat = []
    for pluie in pluies:
        resultat.append(total)
        total = total + pluie
    return resultat
""",
)
TESTS = Exercice(alerte, tests=True, nom="test_alerte", fournis=["alerte"])
