"""Un exercice de chaque sorte, dans le style de l'épreuve pratique. Écrits pour le projet.

Pour en tirer l'énoncé et les fichiers des élèves : pions sujet exercices.py
"""

from pions import Exercice, cas


def ecart(nombres):
    """Renvoie la différence entre le plus grand et le plus petit des `nombres`.

    Une liste vide est refusée.
    """
    if len(nombres) == 0:
        raise ValueError("la liste est vide")
    petit = grand = nombres[0]
    for nombre in nombres:
        if nombre < petit:
            petit = nombre
        if nombre > grand:
            grand = nombre
    return grand - petit


def trier(tab):
    """Range les éléments de `tab` dans l'ordre croissant.

    Coup de pouce : cherchez le plus petit élément, et échangez-le avec le premier.
    """
    for i in range(len(tab)):
        for j in range(i + 1, len(tab)):
            if tab[j] < tab[i]:
                tab[i], tab[j] = tab[j], tab[i]


def position(valeur, tab):
    """Renvoie un indice de `valeur` dans la liste triée `tab`, ou `None` si elle n'y est pas."""
    for i in range(len(tab)):
        if tab[i] == valeur:
            return i
    return None


def est_une_position(arguments, obtenu):
    valeur, tab = arguments
    return obtenu is None if valeur not in tab else obtenu >= 0 and tab[obtenu] == valeur


def miroir(image):
    """Renvoie une nouvelle image, dont chaque ligne est celle de `image` lue à l'envers."""
    return [ligne[::-1] for ligne in image]


def escalier(n):
    """Affiche un escalier de `n` marches : un `#` sur la première ligne, deux sur la suivante…"""
    for marche in range(1, n + 1):
        print("#" * marche)


class Noeud:
    """Un nœud d'un arbre binaire. L'arbre vide est None."""

    def __init__(self, valeur, gauche, droite):
        self.valeur = valeur
        self.gauche = gauche
        self.droite = droite


def feuilles(arbre):
    """Renvoie la liste des valeurs des feuilles de `arbre`, de gauche à droite."""
    if arbre is None:
        return []
    if arbre.gauche is None and arbre.droite is None:
        return [arbre.valeur]
    return feuilles(arbre.gauche) + feuilles(arbre.droite)


class File:
    """Une file d'attente : le premier arrivé est le premier servi."""

    def __init__(self):
        """Crée une file vide."""
        self.elements = []

    def est_vide(self):
        """Renvoie True si la file est vide, et False sinon."""
        return len(self.elements) == 0

    def enfiler(self, element):
        """Ajoute un élément à la fin de la file."""
        self.elements.append(element)

    def defiler(self):
        """Retire le plus ancien élément de la file, qui n'est pas vide, et le renvoie."""
        return self.elements.pop(0)


ECART = Exercice(ecart, cas.listes(), leve=ValueError, interdits=["min", "max", "sorted", "sort"])
TRIER = Exercice(trier, cas.listes(), en_place=True, interdits=["sorted", "sort"])
POSITION = Exercice(
    position, cas.croiser(cas.entiers(-2, 3), cas.listes_triees()), accepte=est_une_position
)
MIROIR = Exercice(miroir, cas.grilles([0, 1]), intacts=True)
ESCALIER = Exercice(escalier, cas.entiers(0, 12))
FEUILLES = Exercice(feuilles, cas.arbres(Noeud))
FILE = Exercice(File, cas.suites("est_vide", "defiler", enfiler=[1, 2]))
