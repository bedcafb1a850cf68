# Copie d'exemple, écrite pour le projet pions : ce n'est pas le travail d'un élève.
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    return random.sample(COULEURS, 4)


def victoire(secret, proposition):
    return secret == proposition


def positionnement(secret, proposition):
    """Renvoie le nombre de pions bien placés, puis mal placés."""
    bien = sum(s == p for s, p in zip(secret, proposition))
    communs = sum(min(secret.count(c), proposition.count(c)) for c in set(secret))
    return bien, communs - bien


def valeur_utilisateur():
    pions = []
    while len(pions) < 4:
        couleur = input("Couleur du pion " + str(len(pions) + 1) + " : ")
        if couleur in COULEURS and couleur not in pions:
            pions.append(couleur)
        else:
            print("Couleur refusée, recommencez.")
    return pions


def teste_solution(plateau, ciblesLignes, ciblesColonnes):
    lignes = [sum(ligne) for ligne in plateau]
    colonnes = [sum(colonne) for colonne in zip(*plateau)]
    return lignes == ciblesLignes and colonnes == ciblesColonnes


if __name__ == "__main__":
    secret = random_combinaison()
    for tour in range(10):
        essai = valeur_utilisateur()
        if victoire(secret, essai):
            print("Gagné en", tour + 1, "coups !")
            break
        print(positionnement(secret, essai))
