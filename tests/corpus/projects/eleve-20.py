import random

couleurs = ("rouge", "vert", "bleu", "jaune", "orange", "noir")

def regles():
    print("""Bienvenue dans le Mastermind !
L'ordinateur a aligné 4 pions de couleurs différentes.
Vous avez 10 essais pour reproduire sa ligne.""")

def random_combinaison():
    p1, p2, p3, p4 = random.sample(couleurs, 4)
    return [p1, p2, p3, p4]

def victoire(o, u):
    if o[0] == u[0] and o[1] == u[1] and o[2] == u[2] and o[3] == u[3]:
        return True
    return False

def informations(u):
    print("Vous avez rentré", len(u), "pion(s) :", u)
    print("Les couleurs sont :", couleurs)

def valeur_utilisateur():
    u = []
    while len(u) < 4:
        informations(u)
        nouveau = input("Nouveau pion : ")
        if (nouveau in couleurs) == False:
            print("Attention à l'orthographe")
        elif (nouveau in u) == True:
            print("Vous l'avez déjà joué")
        else:
            u = u + [nouveau]
    return u

def positionnement(o, u):
    dedans = 0
    pile = 0
    for x in u:
        if x in o:
            dedans += 1
    for x in [0, 1, 2, 3]:
        if u[x] == o[x]:
            pile += 1
    return pile, dedans - pile

regles()
o = random_combinaison()
numero = 1
while numero <= 10:
    u = valeur_utilisateur()
    if victoire(o, u):
        print("Vous avez gagné à l'essai", numero)
        break
    pile, autres = positionnement(o, u)
    print("Résultat :", pile, "bien placé(s),", autres, "mal placé(s)")
    numero += 1
if numero == 11:
    print("Plus d'essais, vous avez perdu :", o)
