import random

print("==========================")
print("        MASTERMIND")
print("==========================")
print("Je choisis 4 couleurs différentes, à toi de les retrouver en 10 essais")

possible = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]
cache = []
while len(cache) < 4:
    hasard = random.choice(possible)
    if hasard not in cache:
        cache.append(hasard)

trouve = 0
essais = 0
while trouve == 0 and essais < 10:
    essais = essais + 1
    # le joueur joue
    jeu = []
    while len(jeu) < 4:
        print("Tu en es à", len(jeu), "pions", jeu)
        print(possible)
        mot = input("couleur : ")
        if mot in possible and mot not in jeu:
            jeu.append(mot)
        else:
            print("pas possible !")
    # on compte
    ok = 0
    bof = 0
    for i in range(4):
        if jeu[i] == cache[i]:
            ok = ok + 1
        if jeu[i] != cache[i] and jeu[i] in cache:
            bof = bof + 1
    print(ok, "bien placés")
    print(bof, "présents mais mal placés")
    if ok == 4:
        trouve = 1

if trouve == 1:
    print("Bravo tu as trouvé en", essais, "essais")
else:
    print("Dommage tu as perdu", cache)
