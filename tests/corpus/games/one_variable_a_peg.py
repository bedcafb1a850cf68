# rules: couleurs=["1","2","3","4","5","6"]; longueur=4; doublons=true; coups=10
from random import randint

print("Trouvez mes 4 chiffres, de 1 à 6.")
while input("1 pour jouer, 2 pour quitter : ") == "1":
    a, b, c, d = randint(1, 6), randint(1, 6), randint(1, 6), randint(1, 6)
    for tour in range(10):
        texte = input("Votre essai : ")
        w, x, y, z = int(texte[0]), int(texte[1]), int(texte[2]), int(texte[3])
        bien = mal = 0
        if w == a:
            bien += 1
        elif w == b or w == c or w == d:
            mal += 1
        if x == b:
            bien += 1
        elif x == a or x == c or x == d:
            mal += 1
        if y == c:
            bien += 1
        elif y == a or y == b or y == d:
            mal += 1
        if z == d:
            bien += 1
        elif z == a or z == b or z == c:
            mal += 1
        print(bien, "bien placés et", mal, "mal placés")
        if bien == 4:
            print("Gagné !")
            break
    else:
        print("Perdu.")
