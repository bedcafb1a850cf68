# Copie d'exemple, écrite pour le projet pions : ce n'est pas le travail d'un élève.
import random

couleurs = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    return [random.choice(couleurs) for i in range(4)]


def victoire(secret, proposition):
    if secret == proposition:
        return True
    return False


def positionnement(secret, proposition):
    bien = 0
    mal = 0
    for i in range(4):
        if proposition[i] == secret[i]:
            bien = bien + 1
        if proposition[i] in secret:
            mal = mal + 1
    return bien, mal


def valeur_utilisateur():
    return [input("Votre couleur ? ") for i in range(4)]


def test_solution(plateau, ciblesLignes, ciblesColonnes):
    lignes = [sum(ligne) for ligne in plateau]
    colonnes = [sum(colonne) for colonne in zip(*plateau)]
    return lignes == ciblesLignes and colonnes == ciblesColonnes
