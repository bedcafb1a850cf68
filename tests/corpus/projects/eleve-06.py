import random as rd

colors = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]

#tirage de l'ordinateur
def random_combinaison():
    combi = []
    for i in range(4):
        combi.append(rd.choice(colors))
    return combi

#test si on a gagner
def victoire(combi, user):
    return combi == user

#choix du joueur
def valeur_utilisateur():
    user = []
    while len(user) <= 3:
        print("Couleurs :", colors)
        print("Déjà", len(user), "choisies :", user)
        a = input("Entre une couleur : ").lower()
        if a in colors and not a in user:
            user += [a]
    return user

#les indices
def positionnement(combi, user):
    bp, mp = 0, 0
    for i in range(0, 4):
        if user[i] == combi[i]:
            bp += 1
        elif user[i] in combi:
            mp += 1
    return (bp, mp)

print("*** Mastermind *** 4 couleurs différentes à deviner, 10 chances")
combi = random_combinaison()
compteur = 0
while compteur <= 10:
    user = valeur_utilisateur()
    if victoire(combi, user):
        print("Tu as gagné !!")
        break
    bp, mp = positionnement(combi, user)
    print(f"{bp} bien placés, {mp} mal placés")
    compteur += 1
if compteur > 10:
    print("Tu as perdu...", combi)
