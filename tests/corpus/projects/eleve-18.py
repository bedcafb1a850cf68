from random import shuffle

C = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]

def random_combinaison(n=4):
    melange = C.copy()
    shuffle(melange)
    return melange[0:n]

def victoire(prop, sol):
    return list(prop) == list(sol)

def un_pion(deja):
    print("Posés :", len(deja), deja, "  Choix :", C)
    p = input("Pion n°{} : ".format(len(deja) + 1))
    if p in C and p not in deja:
        return p
    print("Refusé.")
    return un_pion(deja)  # on redemande

def valeur_utilisateur():
    prop = []
    for _ in range(4):
        prop.append(un_pion(prop))
    return prop

def positionnement(prop, sol):
    b = [p for p, s in zip(prop, sol) if p == s]
    m = [p for p in prop if p in sol and p not in b]
    return len(b), len(m)

# tests
assert len(random_combinaison()) == 4
assert victoire(C[:4], C[:4])
assert positionnement(["rouge", "bleu", "noir", "vert"], C[:4]) == (1, 2)

print("Mastermind. Code de 4 couleurs uniques à casser en 10 coups.")
sol = random_combinaison()
coups = 0
gagne = False
while not (gagne or coups == 10):
    prop = valeur_utilisateur()
    coups += 1
    gagne = victoire(prop, sol)
    b, m = positionnement(prop, sol)
    print("=>", b, "bien placés |", m, "mal placés")
print("Gagné !" if gagne else "Perdu ! " + str(sol))
