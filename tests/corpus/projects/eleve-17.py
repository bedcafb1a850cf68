import random

choix_couleurs = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]

def random_combinaison():
    global combinaison
    combinaison = random.sample(choix_couleurs, 4)

def valeur_utilisateur():
    proposition = []
    while len(proposition) < 4:
        print("Rappel :", len(proposition), "pions", proposition, "parmi", choix_couleurs)
        entree = input("Donnez une couleur\n")
        if entree in choix_couleurs and entree not in proposition:
            proposition.append(entree)
        else:
            print("Cette entrée ne convient pas")
    return proposition

def positionement(proposition):
    correct = 0
    deplace = 0
    for rang in range(4):
        if proposition[rang] == combinaison[rang]:
            correct = correct + 1
        elif proposition[rang] in combinaison:
            deplace = deplacer + 1
    print(correct, "couleur(s) bien placée(s),", deplace, "mal placée(s)")

def victoire(proposition):
    return proposition == combinaison

def jeu():
    print("Vous devez deviner 4 couleurs différentes. Vous disposez de 10 tentatives.")
    random_combinaison()
    for tentative in range(10):
        proposition = valeur_utilisateur()
        positionement(proposition)
        if victoire(proposition):
            print("Vous avez gagné la partie")
            return
    print("Vous avez perdu, il fallait trouver", combinaison)

jeu()
