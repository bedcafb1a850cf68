# Copie d'exemple, écrite pour le projet pions : ce n'est pas le travail d'un élève.
import random

liste_couleurs = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    return [random.choice(liste_couleurs) for i in range(4)]


def victoire(secret, proposition):
    return secret == proposition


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
