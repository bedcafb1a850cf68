import random


class Mastermind:
    PALETTE = ("rouge", "vert", "bleu", "jaune", "orange", "noir")

    def __init__(self):
        self.secret = self.random_combinaison()
        self.restants = 10

    def random_combinaison(self):
        return random.sample(self.PALETTE, 4)

    def valeur_utilisateur(self):
        ligne = []
        while len(ligne) < 4:
            libres = [c for c in self.PALETTE if c not in ligne]
            print(f"{len(ligne)}/4 {ligne} | disponibles : {', '.join(libres)}")
            c = input("> ").strip().lower()
            if c in libres:
                ligne.append(c)
            else:
                print("Couleur indisponible.")
        return ligne

    def positionnement(self, ligne):
        exacts = sum(a == b for a, b in zip(ligne, self.secret))
        return exacts, len(set(ligne) & set(self.secret)) - exacts

    def victoire(self, ligne):
        return ligne == self.secret

    def jouer(self):
        print("Percez le code : 4 pions de couleurs différentes, 10 tentatives.")
        while self.restants:
            ligne = self.valeur_utilisateur()
            self.restants -= 1
            if self.victoire(ligne):
                print("Victoire !")
                return
            e, d = self.positionnement(ligne)
            print(f"{e} à la bonne place, {d} à la mauvaise place")
        print("Défaite. Solution :", *self.secret)


if __name__ == "__main__":
    Mastermind().jouer()
