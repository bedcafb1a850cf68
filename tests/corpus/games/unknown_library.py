# rules: couleurs=["A","B","C","D","E","F"]; longueur=4; doublons=true; coups=10
from random import choices

import jolis_titres

PIONS = "ABCDEF"


def indices(cible, coup):
    exacts = sum(x == y for x, y in zip(cible, coup))
    return exacts, sum(min(cible.count(p), coup.count(p)) for p in PIONS) - exacts


def lire():
    while True:
        coup = list(input("Ton coup : "))
        if len(coup) == 4 and all(p in PIONS for p in coup):
            return coup
        print("Refusé.")


print(jolis_titres.cadre("Code"))
print("Retrouve mes 4 lettres, prises de A à F.")
cible = choices(PIONS, k=4)
for tour in range(10):
    coup = lire()
    print("%d en place, %d ailleurs" % indices(cible, coup))
    if coup == cible:
        print("Gagné !")
        break
else:
    print("Perdu, c'était", *cible)
