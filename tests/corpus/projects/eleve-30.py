import random

GEMMES = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]
coffre = random.sample(GEMMES, 4)
serrure = []

def remplir_serrure():
    serrure.clear()
    while len(serrure) < 4:
        print("Gemmes insérées :", len(serrure), serrure)
        print("Dans ta bourse :", [g for g in GEMMES if g not in serrure])
        g = input("Quelle gemme ? ").strip().lower()
        if g in GEMMES and g not in serrure:
            serrure.append(g)
        else:
            print("La serrure rejette cette gemme...")

def positionnement():
    brillent = 0
    clignotent = 0
    for trou in range(4):
        if serrure[trou] == coffre[trou]:
            brillent += 1
        elif serrure[trou] in coffre:
            clignotent += 1
    return f"{brillent} gemme(s) bien placée(s), {clignotent} gemme(s) mal placée(s)"

def victoire():
    return serrure == coffre

print("~ LE COFFRE DU DRAGON ~")
print("Place 4 gemmes différentes dans le bon ordre. Après 10 échecs le dragon se réveille.")
input("Appuie sur Entrée pour commencer")
echecs = 0
while echecs < 10:
    remplir_serrure()
    if victoire():
        break
    print(positionnement())
    echecs += 1
if victoire():
    print("Le coffre s'ouvre, tu as gagné !")
else:
    print("Le dragon se réveille, tu as perdu. Il fallait :", coffre)
