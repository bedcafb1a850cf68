# rules: couleurs=["A","B","C","D"]; longueur=4; doublons=false; doublons_proposition=true; coups=10
from random import sample

PIONS = "ABCD"


def lire():
    while True:
        coup = list(input("Ton coup : "))
        if len(coup) == 4 and all(p in PIONS for p in coup):
            return coup
        print("Refusé.")


print("Retrouve mes 4 lettres, prises de A à D.")
cible = sample(PIONS, k=4)
for tour in range(10):
    coup = lire()
    if coup == cible:
        print("Gagné !")
        break
    cases = [int(x == y) for x, y in zip(cible, coup)]
    print(
        f"{sum(cases)} en place (un 1 par lettre en place) :" if any(cases) else "Rien en place :"
    )
    print(*cases)
else:
    print("Perdu, c'était", *cible)
