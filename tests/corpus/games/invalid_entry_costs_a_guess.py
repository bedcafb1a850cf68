# rules: couleurs=["A","B","C","D","E","F"]; longueur=4; doublons=true; coups=10
from random import choices

PIONS = "ABCDEF"


def indices(cible, coup):
    exacts = sum(x == y for x, y in zip(cible, coup))
    return exacts, sum(min(cible.count(p), coup.count(p)) for p in PIONS) - exacts


print("Retrouve mes 4 lettres, prises de A à F.")
cible = choices(PIONS, k=4)
for tour in range(1, 11):
    coup = list(input(f"Coup {tour} : "))
    if len(coup) != 4 or any(p not in PIONS for p in coup):
        print("Refusé : il faut 4 lettres de A à F.")
        continue
    print("%d en place, %d ailleurs" % indices(cible, coup))
    if coup == cible:
        print("Gagné !")
        break
else:
    print("Perdu, c'était", *cible)
