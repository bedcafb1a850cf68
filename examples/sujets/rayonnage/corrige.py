"""Le rayonnage d'une bibliothèque : une méthode imposée, et un coût. Sujet écrit pour le projet."""

from pions import Exercice


def est_range(cotes):
    """Renvoie `True` si les `cotes` sont dans l'ordre croissant, et `False` sinon.

    >>> est_range([110, 230, 230, 512])
    True
    >>> est_range([300, 120, 480])
    False
    """
    for i in range(1, len(cotes)):
        if cotes[i - 1] > cotes[i]:
            return False
    return True


def ranger(cotes):
    """Range les `cotes` dans l'ordre croissant, par insertion."""
    for i in range(1, len(cotes)):
        cote = cotes[i]
        j = i
        while j > 0 and cotes[j - 1] > cote:
            cotes[j] = cotes[j - 1]
            j = j - 1
        cotes[j] = cote


def est_en_rayon(cotes, cote):
    """Renvoie `True` si `cote` est dans la liste triée `cotes`. Procédez par dichotomie.

    >>> est_en_rayon([110, 230, 512], 230)
    True
    >>> est_en_rayon([110, 230, 512, 840], 600)
    False
    >>> est_en_rayon([], 110)
    False
    """
    debut, fin = 0, len(cotes)
    while debut < fin:
        milieu = (debut + fin) // 2
        if cotes[milieu] == cote:
            return True
        if cotes[milieu] < cote:
            debut = milieu + 1
        else:
            fin = milieu
    return False


def somme_des_chiffres(numero):
    """Renvoie la somme des chiffres de l'entier naturel `numero`, qui sert de clé de contrôle.

    >>> somme_des_chiffres(2047)
    13
    """
    if numero < 10:
        return numero
    return numero % 10 + somme_des_chiffres(numero // 10)


RANGE = Exercice(est_range, interdits=["sorted", "sort"])
RANGER = Exercice(
    ranger,
    exemples=[[512, 110, 230, 110], [40, 7]],
    en_place=True,
    interdits=["sorted", "sort"],
    depart="""
def ranger(cotes):
    for i in range(1, len(cotes)):
        cote = ...
        j = i
        while j > 0 and ... > cote:
            cotes[j] = ...
            j = j - 1
        cotes[...] = cote
""",
)
RAYON = Exercice(est_en_rayon, efficace=True)
CLE = Exercice(somme_des_chiffres, exige="recursion", interdits=["for", "while", "str"])
