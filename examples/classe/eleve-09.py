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
    for i in range(len(code)):
        if code[i] != essai[i]:
            return False
    return True


def positionnement(secret, proposition):
    bien, mal, i = 0, 0, 0
    while i < 4:
        if proposition[i] == secret[i]:
            bien += 1
            i += 1
        elif proposition[i] in secret:
            mal += 1
            i += 1
    return bien, mal


def valeur_utilisateur():
    return [input("Votre couleur ? ") for i in range(4)]


def teste_solution(plateau, ciblesLignes, ciblesColonnes):
    for i in range(5):
        ligne = 0
        colonne = 0
        for j in range(6):
            ligne += plateau[i][j]
            colonne += plateau[j][i]
        if ligne != ciblesLignes[i] or colonne != ciblesColonnes[i]:
            return False
    return True
