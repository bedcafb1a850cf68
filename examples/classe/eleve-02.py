# Copie d'exemple, écrite pour le projet pions : ce n'est pas le travail d'un élève.
import os
import random

couleurs = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]
os.system("cls")
prénom = input("Comment t'appelles-tu ? ")


def random_combinaison():
    code = []
    while len(code) < 4:
        pion = random.choice(couleurs)
        if pion not in code:
            code.append(pion)
    return code


def victoire(code, essai):
    for i in range(len(code)):
        if code[i] != essai[i]:
            return False
    return True


def positionnement(code, essai):
    bien_placés = 0
    mal_placés = 0
    for i in range(4):
        if essai[i] == code[i]:
            bien_placés += 1
        elif essai[i] in code:
            mal_placés += 1
    return [bien_placés, mal_placés]


def valeur_utilisateur():
    pions = []
    while len(pions) < 4:
        couleur = input("Couleur du pion " + str(len(pions) + 1) + " : ")
        if couleur in couleurs and couleur not in pions:
            pions.append(couleur)
        else:
            print("Couleur refusée, recommencez.")
    return pions


def teste_solution(plateau, ciblesLignes, ciblesColonnes):
    for i in range(5):
        ligne = 0
        colonne = 0
        for j in range(5):
            ligne += plateau[i][j]
            colonne += plateau[j][i]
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
