from random import *

tableau = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]

def random_combinaison():
    "fonction qui choisi les couleurs"
    return sample(tableau, 4)

def victoire(pc, humain):
    "fonction qui dit si c'est bon"
    if pc == humain:
        return True
    else:
        return False

def valeur_utilisateur():
    "fonction qui demande les couleurs"
    humain = []
    while len(humain) < 4:
        print(len(humain), "couleurs données", humain)
        question = input("rouge, vert, bleu, jaune, orange ou noir ? ")
        if question == "rouge" or "vert" or "bleu" or "jaune" or "orange" or "noir":
            if question not in humain:
                humain.append(question)
        else:
            print("mauvaise couleur")
    return humain

def positionnement(pc, humain):
    "fonction qui compte les pions"
    bon = 0
    mauvais = 0
    for i in range(4):
        if pc[i] == humain[i]:
            bon = bon + 1
    return bon, mauvais

print("Il faut trouver les 4 couleurs du pc en 10 fois, sans mettre 2 fois la meme")
pc = random_combinaison()
for fois in range(1, 10):
    humain = valeur_utilisateur()
    bon, mauvais = positionnement(pc, humain)
    print("tu en as", bon, "de bien placé et", mauvais, "de mal placé")
    if victoire(pc, humain):
        print("bravo !!!")
        break
if not victoire(pc, humain):
    print("perdu !!!", pc)
