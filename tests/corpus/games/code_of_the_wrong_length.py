# rules: couleurs=["A","B","C","D","E","F"]; longueur=4; doublons=true; coups=10
from random import choices

PIONS = "ABCDEF"
print("Retrouve mes 4 lettres, prises de A à F.")
cible = choices(PIONS, k=10)
for tour in range(4):
    coup = list(input("Ton coup : "))
    exacts = sum(cible[k] == coup[k] for k in range(len(cible)))
    communs = sum(min(cible.count(p), coup.count(p)) for p in PIONS)
    print(exacts, "en place,", communs - exacts, "ailleurs")
    if coup == cible:
        print("Gagné !")
        break
