from random import choice

def random_combinaison(couleurs):
    tirage = []
    reste = list(couleurs)
    for i in range(4):
        c = choice(reste)
        reste.remove(c)   # pour pas la retirer 2 fois
        tirage.append(c)
    return tirage

def victoire(joueur, machine):
    for i in range(4):
        if joueur[i] != machine[i]:
            return False
    return True

def valeur_utilisateur(couleurs):
    joueur = []
    for i in range(4):
        print("Vous avez posé", i, "pions :", joueur)
        c = input("Choisir parmi " + str(couleurs) + " : ")
        while c not in couleurs or c in joueur:
            c = input("Non valide, une autre : ")
        joueur.append(c)
    return joueur

def positionnement(joueur, machine):
    res = [0, 0]
    for c in joueur:
        if c in machine:
            if joueur.index(c) == machine.index(c):
                res[0] += 1
            else:
                res[1] += 1
    return res

tab = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]
print("La machine cache 4 pions tous différents. Vous avez 10 coups pour les trouver.")
m = random_combinaison(tab)
j = valeur_utilisateur(tab)
n = 1
while not victoire(j, m) and n < 10:
    p = positionnement(j, m)
    print("Il y a", p[0], "pions bien placés et", p[1], "pions mal placés")
    j = valeur_utilisateur(tab)
    n += 1
if victoire(j, m):
    print("Félicitations !")
else:
    p = positionnement(j, m)
    print("Il y a", p[0], "pions bien placés et", p[1], "pions mal placés")
    print("Vous avez perdu", m)
