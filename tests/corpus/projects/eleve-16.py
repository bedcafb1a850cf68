import random

# j'ai changé les couleurs pour mettre celles de ma boite de jeu
boite = ["rouge", "bleu", "vert", "blanc", "violet", "rose"]

def combinaison_aleatoire():
    return random.sample(boite, 4)

def saisie_joueur():
    rangee = []
    while len(rangee) < 4:
        print("Ta rangée :", rangee, "(", len(rangee), "sur 4 )")
        bille = input("/".join(boite) + " ? ")
        if bille in rangee or bille not in boite:
            print("Oups, essaie autre chose")
        else:
            rangee.append(bille)
    return rangee

def bien_places(rangee, secret):
    total = 0
    for i in range(4):
        if rangee[i] == secret[i]:
            total += 1
    return total

def mal_places(rangee, secret):
    total = 0
    for i in range(4):
        if rangee[i] in secret and rangee[i] != secret[i]:
            total += 1
    return total

print("Devine ma rangée de 4 billes différentes en 10 coups !")
encore = "oui"
while encore == "oui":
    secret = combinaison_aleatoire()
    for coup in range(10):
        rangee = saisie_joueur()
        print("Bien placées :", bien_places(rangee, secret))
        print("Mal placées :", mal_places(rangee, secret))
        if rangee == secret:
            print("Super, tu as gagné !")
            break
    if rangee != secret:
        print("Perdu, j'avais mis", secret)
    encore = input("Rejouer ? (oui/non) ")
print("A bientôt")
