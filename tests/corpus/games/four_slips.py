# rules: couleurs=["rouge","bleu","vert","jaune","violet","blanc"]; longueur=4; doublons=false; coups=10
import random

couleurs = ["rouge", "bleu", "vert", "jaune", "violet", "blanc"]


def random_combinaison():
    combi = []
    while len(combi) < 4:
        c = couleurs[random.randint(0, 6)]
        if c not in combi:
            combi.append(c)
    return combi


def victoire(secret, essai):
    if secret == essai:
        return true
    else:
        return false


def informations(essai):
    print("Tu as saisi", len(essai), "pions :", essai)
    print("Couleurs possibles :", couleurs)


def valeur_utilisateur():
    essai = []
    while len(essai) <= 4:
        informations(essai)
        c = input("Couleur ? ")
        if c in couleurs and c not in essai:
            essai.append(c)
        else:
            print("pas valide")
    return essai


def positionnement(secret, essai):
    bien = 0
    mal = 0
    for i in range(4):
        if essai[i] == secret[i]:
            bien += 1
        elif essai[i] in secret:
            mal += 1
    return bien, mals


print("Trouve les 4 couleurs en 10 coups")
secret = random_combinaison()
coup = 0
gagne = False
while coup < 10 and not gagne:
    essai = valeur_utilisateur()
    coup += 1
    if victoire(secret, essai):
        gagne = True
    else:
        print(positionnement(secret, essai))
if gagne:
    print("Gagné en", coup)
else:
    print("Perdu", secret)
