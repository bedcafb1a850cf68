# mastermind avec les initiales pour aller plus vite
import random

LETTRES = "RVBJON"

def creer_code():
    return "".join(random.sample(LETTRES, 4))

def est_valide(mot):
    if len(mot) != 4:
        return False
    for l in mot:
        if l not in LETTRES or mot.count(l) > 1:
            return False
    return True

def demander():
    mot = input("Tes 4 lettres parmi RVBJON : ").upper()
    while not est_valide(mot):
        mot = input("Il faut 4 lettres différentes parmi RVBJON : ").upper()
    return mot

def comparer(mot, code):
    marques = ""
    for i in range(4):
        if mot[i] == code[i]:
            marques = "X" + marques
        elif mot[i] in code:
            marques = marques + "o"
    return marques

print("Trouve le code de 4 couleurs en 10 essais maximum")
print("R=rouge V=vert B=bleu J=jaune O=orange N=noir")
print("X = un pion bien placé, o = un pion mal placé")
code = creer_code()
resultat = ""
n = 0
while resultat != "XXXX" and n < 10:
    n += 1
    resultat = comparer(demander(), code)
    print("Essai", n, "-> [" + resultat + "]")
if resultat == "XXXX":
    print("Bien joué, c'est gagné")
else:
    print("Raté, c'était " + code)
