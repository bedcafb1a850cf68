from random import sample

LISTE = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]

def random_combinaison():
    return sample(LISTE, 4)

def victoire(a_trouver, tente):
    if a_trouver == tente:
        print("*** Vous avez gagné ***")
        return True
    return False

def afficher_plateau(plateau):
    for ligne, b, m in plateau:
        print("|", " ".join(ligne).ljust(26), "|", b, "bien placés,", m, "mal placés")

def main():
    print("Règle : 4 pions cachés, tous de couleur différente, 10 lignes pour les trouver.")
    a_trouver = random_combinaison()
    plateau = []
    while len(plateau) < 10:
        tente = []
        while len(tente) < 4:
            print(len(tente), "placés", tente, "- couleurs :", LISTE)
            c = input("Votre pion : ").lower()
            if c not in LISTE or c in tente:
                print("Pion non enregistré")
                continue
            tente.append(c)
        b = sum(1 for i in range(4) if tente[i] == a_trouver[i])
        m = sum(1 for c in tente if c in a_trouver) - b
        plateau.append((tente, b, m))
        afficher_plateau(plateau)
        if victoire(a_trouver, tente):
            return
    print("*** Vous avez perdu ***", a_trouver)

main()
while input("Une autre partie ? o/n ") == "o":
    main()
