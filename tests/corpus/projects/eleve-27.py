import random

class Partie:
    def __init__(self):
        self.couleurs = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]
        self.code = random.sample(self.couleurs, 4)
        self.tour = 0

    def saisir(self):
        essai = []
        while len(essai) < 4:
            print("Essai en cours :", essai, len(essai), "/ 4")
            c = input("Couleur " + str(self.couleurs) + " : ")
            if c in self.couleurs and c not in essai:
                essai.append(c)
            else:
                print("Choix invalide")
        return essai

    def indices(self, essai):
        bien, mal = 0, 0
        for i in range(3):
            if essai[i] == self.code[i]:
                bien += 1
            elif essai[i] in self.code:
                mal += 1
        return {"bien placés": bien, "mal placés": mal}

    def gagne(self, essai):
        # les deux listes doivent être pareilles
        return sorted(essai) == sorted(self.code)

print("Mastermind version objet : 4 couleurs différentes dans l'ordre, 10 tours")
p = Partie()
while p.tour < 10:
    e = p.saisir()
    if p.gagne(e):
        print("Partie gagnée !")
        break
    for nom, nombre in p.indices(e).items():
        print(nom, ":", nombre)
    p.tour += 1
else:
    print("Partie perdue !", p.code)
