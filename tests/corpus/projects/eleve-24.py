import random

mes_couleurs = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]

def random_combinaison():
    tirage = random.sample(mes_couleurs, 4)
    return tirage

def victoire(tirage, mes_pions):
    return tirage == mes_pions

def valeur_utilisateur():
    mes_pions = []
    while len(mes_pions) < 4:
        print("Pour l'instant :", len(mes_pions), mes_pions)
        print("Tu peux prendre", mes_couleurs)
        pion = input("Alors ? ")
        # on vérifie la couleur
        if pion in mes_couleurs:
            mes_pions.append(pion)
        else:
            print("Non, regarde la liste")
    return mes_pions

def positionnement(tirage, mes_pions):
    vrai = 0
    moitie = 0
    for place in range(4):
        if mes_pions[place] == tirage[place]:
            vrai += 1
        elif mes_pions[place] in tirage:
            moitie += 1
    return vrai, moitie

print("Coucou ! Devine mes 4 couleurs différentes, tu as 10 chances")
chances = 10
reussi = False
while chances > 0 and reussi == False:
    tirage = random_combinaison()
    mes_pions = valeur_utilisateur()
    vrai, moitie = positionnement(tirage, mes_pions)
    print("Tu as", vrai, "pions bien placés et", moitie, "pions mal placés")
    reussi = victoire(tirage, mes_pions)
    chances -= 1
if reussi:
    print("Youpi c'est gagné")
else:
    print("Zut c'est perdu", tirage)
