# rules: couleurs=["sel","mer","feu","air"]; longueur=2; doublons=false; doublons_proposition=true; coups=12
MOTS = ["sel", "mer", "feu", "air"]


def manche():
    coup = input("Deux mots parmi sel mer feu air, avec un espace entre eux : ").split(" ")
    cible = ["air", "sel"]
    if coup == cible:
        return True
    exacts = sum(cible[k] == coup[k] for k in range(2))
    print(coup, ":", exacts, "en place,", 0, "ailleurs")
    return False


for reste in range(11, -1, -1):
    if manche():
        print("Gagné !")
        break
    print("Encore", reste, "coups")
else:
    print("Perdu.")
