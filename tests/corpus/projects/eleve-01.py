import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]

def random_combinaison():
    """Renvoie une liste de 4 couleurs différentes"""
    return random.sample(COULEURS, 4)

def victoire(secret, proposition):
    """Renvoie True si le joueur a trouvé"""
    return secret == proposition

def valeur_utilisateur():
    """Demande les 4 pions au joueur"""
    pions = []
    while len(pions) < 4:
        print("Pions saisis :", len(pions), pions)
        print("Couleurs possibles :", COULEURS)
        c = input("Votre couleur : ")
        if c in COULEURS and c not in pions:
            pions.append(c)
        else:
            print("Saisie incorrecte.")
    return pions

def positionnement(secret, proposition):
    """Renvoie (bien placés, mal placés)"""
    bien = 0
    mal = 0
    for i in range(4):
        if proposition[i] == secret[i]:
            bien += 1
        elif proposition[i] in secret:
            mal += 1
    return bien, mal

# Programme principal
print("MASTERMIND : trouvez les 4 couleurs différentes dans l'ordre, en 10 essais.")
secret = random_combinaison()
for essai in range(1, 11):
    print("Essai", essai)
    proposition = valeur_utilisateur()
    if victoire(secret, proposition):
        print("Bravo, vous avez gagné !")
        break
    bien, mal = positionnement(secret, proposition)
    print(bien, "bien placé(s) et", mal, "mal placé(s)")
else:
    print("Perdu ! La combinaison était", secret)
