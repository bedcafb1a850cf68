import random

teintes = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]

def random_combinaison():
    indices = random.sample(range(6), 4)
    return [teintes[i] for i in indices]

def valeur_utilisateur():
    choix = []
    while len(choix) != 4:
        print(f"Choix actuel ({len(choix)}) : {choix}")
        t = input(f"Une couleur de {teintes} : ").lower()
        if t in choix:
            print("Pas deux fois la même !")
        elif t in teintes:
            choix.append(t)
        else:
            print("Je ne connais pas cette couleur")
    return choix

def positionnement(choix, code):
    bilan = {"bien": 0, "mal": 0}
    for i in range(4):
        if choix[i] == code[i]:
            bilan["bien"] += 1
        elif choix[i] in code:
            bilan["mal"] += 1
    return bilan

def victoire(bilan):
    return bilan["bien"] == 4

pseudo = input("Quel est ton pseudo ? ")
print(f"Bienvenue {pseudo} ! Tu as 10 essais pour trouver mes 4 couleurs, toutes différentes.")
code = random_combinaison()
historique = []
while True:
    choix = valeur_utilisateur()
    historique.append(choix)
    bilan = positionnement(choix, code)
    print(f"{bilan['bien']} bien placés et {bilan['mal']} mal placés")
    if victoire(bilan):
        print(f"Bravo {pseudo}, gagné en {len(historique)} coups")
        break
    if len(historique) == 10:
        print(f"Désolé {pseudo}, perdu : {code}")
        break
