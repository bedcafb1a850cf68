# Copie d'exemple, écrite pour le projet pions : ce n'est pas le travail d'un élève.
import random

couleurs = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = []
    while len(code) < 4:
        pion = random.choice(couleurs)
        if pion not in code:
            code.append(pion)
    return code


def victoire(code, essai):
    for i in range(4):
        if code[i] == essai[i]:
            return True
        else:
            return False


def positionnement(secret, proposition):
    b, m = 0, 0
    for i in range(4):
        if proposition[i] == secret[i]:
            b += 1
        elif proposition[i] in secret:
            m =+ 1
    return b, m


def valeur_utilisateur():
    choix = []
    for i in range(4):
        c = input("Couleur : ")
        if c in couleurs and c not in choix:
            choix.append(c)
    return choix


def teste_solution(plateau, ciblesLignes, ciblesColonnes):
    for i in range(5):
        if sum(plateau[i]) != ciblesLignes[i]:
            return False
    return True
