# Projet NSI n°2
import random
liste_couleurs = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]

def random_combinaison():
    copie = liste_couleurs[:]
    random.shuffle(copie)
    return copie[:4]

def victoire(code, essai):
    return essai == code

def valeur_utilisateur():
    essai = []
    while len(essai) < 4:
        print(len(essai), "pion(s) :", essai, "- au choix :", liste_couleurs)
        rep = input("Couleur suivante ? ")
        if rep not in liste_couleurs or rep in essai:
            print("Impossible, recommencez")
        else:
            essai.append(rep)
    return essai

def positionnement(code, essai):
    # on compare pion par pion
    bons = 0
    presents = 0
    for k in range(len(code)):
        if essai[k] == code[k]:
            bons = bons + 1
        elif essai[k] in code:
            presents = presents + 1
        return bons, presents

print("Le but est de retrouver le code de 4 couleurs distinctes en 10 tours")
code = random_combinaison()
tour = 0
fini = False
while tour < 10 and not fini:
    essai = valeur_utilisateur()
    r = positionnement(code, essai)
    print("Bien placés :", r[0], "/ Mal placés :", r[1])
    fini = victoire(code, essai)
    tour = tour + 1
if fini:
    print("Gagné en", tour, "tours")
else:
    print("Perdu, le code :", code)
