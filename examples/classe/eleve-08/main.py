# Copie d'exemple, écrite pour le projet pions : ce n'est pas le travail d'un élève.
import random
from reglages import *


def random_combinaison():
    return random.sample(COULEURS, LONGUEUR)


def victoire(secret, proposition):
    return secret == proposition


def positionnement(code, essai):
    bien_placés = 0
    mal_placés = 0
    for i in range(LONGUEUR):
        if essai[i] == code[i]:
            bien_placés += 1
        elif essai[i] in code:
            mal_placés += 1
    return [bien_placés, mal_placés]


def valeur_utilisateur():
    choix = []
    for i in range(4):
        c = input("Couleur : ")
        if c in COULEURS and c not in choix:
            choix.append(c)
    return choix


def teste_solution(plateau, ciblesLignes, ciblesColonnes):
    for i in range(5):
        ligne = 0
        colonne = 0
        for j in range(5):
            ligne += plateau[i][j]
            colonne += plateau[i][j]
        if ligne != ciblesLignes[i] or colonne != ciblesColonnes[i]:
            return False
    return True


secret = random_combinaison()
for tour in range(10):
    essai = valeur_utilisateur()
    if victoire(secret, essai):
        print("Gagné en", tour + 1, "coups !")
        break
    print(positionnement(secret, essai))
