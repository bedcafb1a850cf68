"""Les étapes qui ne sont pas des fonctions du cours. Ce fichier reste chez le professeur."""

import random

import pions

# Quand pions lit ce fichier pour un sujet, il lui en donne les règles.
REGLES = globals().get("REGLES", pions.mastermind.Regles())


def bien_places(secret, proposition):
    """# Compter les pions bien placés

    Renvoie le nombre de places où les deux codes ont la même couleur.

    Coup de pouce : il faut avancer dans les deux codes en même temps. Parcourez les indices plutôt
    que les couleurs.
    """
    total = 0
    for i in range(len(secret)):
        if secret[i] == proposition[i]:
            total += 1
    return total


def un_code():
    choix = REGLES.couleurs * (REGLES.longueur if REGLES.doublons else 1)
    trous = [None] * REGLES.longueur if REGLES.vides else []
    return random.sample(choix + trous, REGLES.longueur)


def paires():
    for _ in range(150):
        secret = un_code()
        yield secret, secret
        yield secret, random.sample(secret, len(secret))
        yield secret, un_code()


BIEN_PLACES = pions.Exercice(bien_places, paires)
