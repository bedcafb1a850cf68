# rules: couleurs=["A","B","C","D","E","F"]; longueur=4; doublons=true; coups=10
from random import choices

PIONS = "ABCDEF"
print("Retrouve mes 4 lettres, prises de A à F.")
cible, reste = choices(PIONS, k=4), 10
while reste:
    coup = list(input("Ton coup : "))
    if len(coup) != 4 or any(p not in PIONS for p in coup):
        print("Refusé.")
        continue
    reste -= 1
    exacts = sum(x == y for x, y in zip(cible, coup))
    communs = sum(min(cible.count(p), coup.count(p)) for p in PIONS)
    print(exacts, "en place,", communs - exacts, "ailleurs")
    if exacts == 4:
        print("Gagné !")
        break
else:
    print("Perdu, c'était", *cible)
