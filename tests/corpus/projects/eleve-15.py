from random import randint

lst = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]

def random_combinaison():
    r = []
    while len(r) < 4:
        n = randint(1, 5)
        if lst[n] not in r:
            r.append(lst[n])
    return r

def victoire(a, b):
    for i in range(4):
        if a[i] == b[i]:
            return True
        else:
            return False

def valeur_utilisateur():
    r = []
    while len(r) < 4:
        print(lst)
        v = input(str(len(r)) + " pions " + str(r) + " suivant : ")
        if v in lst:
            if v not in r:
                r.append(v)
    return r

def positionnement(a, b):
    x = 0
    y = 0
    for i in range(4):
        if a[i] == b[i]:
            x += 1
        elif b[i] in a:
            y += 1
    return x, y

print("Jeu du mastermind, 10 essais pour 4 couleurs differentes")
a = random_combinaison()
for k in range(10):
    b = valeur_utilisateur()
    if victoire(a, b):
        print("gagné")
        exit()
    x, y = positionnement(a, b)
    print("bien placées", x, "mal placées", y)
print("perdu", a)
