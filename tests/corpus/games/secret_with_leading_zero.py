# rules: couleurs=["0","1","2","3","4","5","6","7"]; longueur=4; doublons=true; coups=10
from random import choices

PIONS = "01234567"


def indices(cible, coup):
    exacts = sum(x == y for x, y in zip(cible, coup))
    return exacts, sum(min(cible.count(p), coup.count(p)) for p in PIONS) - exacts


print("Retrouve mes 4 chiffres, de 0 à 7.")
cible, reste = int("".join(choices(PIONS, k=4))), 10
while reste:
    texte = input("Ton coup : ")
    if not texte.isdigit() or len(str(int(texte))) != 4 or set(texte) - set(PIONS):
        print("Refusé.")
        continue
    reste -= 1
    print("%d en place, %d ailleurs" % indices(str(cible), str(int(texte))))
    if int(texte) == cible:
        print("Gagné !")
        break
else:
    print("Perdu, c'était", cible)
