"""Un parking : une classe à compléter, un fichier JSON, un arbre. Sujet écrit pour le projet."""

import json

from pions import Exercice


def prix(vehicule, heures):
    """Renvoie le prix d'un stationnement. La première heure est gratuite.

    Le fichier `tarifs.json` donne le prix d'une heure pour chaque sorte de véhicule.

    >>> prix("voiture", 4)
    6
    >>> prix("camion", 1)
    0
    """
    with open("tarifs.json", encoding="utf-8") as fichier:
        tarifs = json.load(fichier)
    return tarifs[vehicule] * (heures - 1)


class Parking:
    """Un parking, dont les places sont numérotées à partir de 0.

    >>> p = Parking(2)
    >>> p.garer("AB")
    0
    >>> p.garer("CD")
    1
    >>> p.garer("EF")
    -1
    >>> p.liberer(0)
    >>> p.places_libres()
    1
    >>> Parking(3).places_libres()
    3
    """

    def __init__(self, nombre):
        """Crée un parking vide."""
        self.places = [None] * nombre

    def liberer(self, numero):
        """Vide cette place."""
        self.places[numero] = None

    def places_libres(self):
        """Renvoie le nombre de places libres."""
        libres = 0
        for place in self.places:
            if place is None:
                libres = libres + 1
        return libres

    def garer(self, plaque):
        """Occupe la première place libre et renvoie son numéro, ou -1 s'il n'y en a pas."""
        for numero in range(len(self.places)):
            if self.places[numero] is None:
                self.places[numero] = plaque
                return numero
        return -1


class Noeud:
    """Un nœud d'un arbre binaire de recherche. L'arbre vide est None."""

    def __init__(self, badge, gauche=None, droite=None):
        self.badge = badge
        self.gauche = gauche
        self.droite = droite


def est_abonne(arbre, badge):
    """Renvoie `True` si `badge` est dans l'arbre binaire de recherche des abonnés.

    >>> est_abonne(Noeud(50, Noeud(20), Noeud(80, Noeud(60))), 60)
    True
    >>> est_abonne(Noeud(50, None, Noeud(80)), 10)
    False
    """
    if arbre is None:
        return False
    if badge == arbre.badge:
        return True
    return est_abonne(arbre.gauche if badge < arbre.badge else arbre.droite, badge)


PRIX = Exercice(prix)
PARKING = Exercice(
    Parking,
    depart="""
class Parking:
    def __init__(self, nombre):
        self.places = [None] * nombre

    def liberer(self, numero):
        self.places[numero] = None

    def places_libres(self):
        ...

    def garer(self, plaque):
        ...
""",
)
ABONNE = Exercice(est_abonne, efficace=True)
