"""Right Mastermind programs in varied styles, written for the project, and their mutants.

A mutant is (text, replacement, the checks that it must fail and no other).
"""

from __future__ import annotations

from dataclasses import dataclass, field
from textwrap import dedent

from pions._core import Regles
from pions._model.setting import Setting
from pions._source.source import Source

COURSE = Setting(Regles(), has_row_count=True)
REPEATS = Setting(Regles(doublons=True), has_row_count=True)
INVALID = "saisie_invalide saisie_redemandee"

SCORER = """
def comparer(secret, essai):
    bien = sum(a == b for a, b in zip(secret, essai))
    return bien, sum(min(secret.count(c), essai.count(c)) for c in set(essai)) - bien
"""


@dataclass(frozen=True)
class WholeGame:
    text: str
    setting: Setting = REPEATS
    mutants: dict[str, tuple[str, str, str]] = field(default_factory=dict)

    def sources(self, old: str = "", new: str = "") -> list[Source]:
        text = SCORER + dedent(self.text)
        assert old in text
        return [Source("jeu.py", (text.replace(old, new) if old else text,), False)]


GAMES = {
    "course": WholeGame(
        """
        import random
        COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]
        def informations(saisis):
            print(len(saisis), "pion(s) saisi(s) :", saisis)
            print("Au choix :", [c for c in COULEURS if c not in saisis])
        def valeur_utilisateur():
            saisis = []
            while len(saisis) < 4:
                informations(saisis)
                couleur = input("Couleur : ")
                if couleur in COULEURS and couleur not in saisis:
                    saisis.append(couleur)
            return saisis
        print("Trouvez les quatre couleurs cachées par l'ordinateur, dans le bon ordre.")
        secret = random.sample(COULEURS, 4)
        coups, gagne = 0, False
        while coups < 10 and not gagne:
            essai = valeur_utilisateur()
            coups += 1
            gagne = essai == secret
            bien, mal = comparer(secret, essai)
            print(bien, "bien placé(s) et", mal, "mal placé(s)")
        if gagne:
            print("Gagné en", coups, "coups")
        else:
            print("Perdu, c'était", secret)
        """,
        COURSE,
        {
            "one more": ("coups < 10", "coups <= 10", "defaite"),
            "one fewer": ("coups < 10", "coups < 9", "defaite"),
            "no limit": ("coups < 10 and ", "", "defaite"),
            "goes on": (" and not gagne", "", "victoire"),
            "never wins": ("essai == secret", "False", "victoire dernier_coup"),
            "any order": ("essai == secret", "set(essai) == set(secret)", "victoire"),
            "three pegs": ("essai == secret", "essai[:3] == secret[:3]", "victoire"),
            "last row lost": ("if gagne:", "if coups < 10:", "dernier_coup"),
            "always wins": ("if gagne:", "if True:", "defaite"),
            "always loses": ("if gagne:", "if False:", "victoire"),
            "silent win": ('print("Gagné en", coups, "coups")', "pass", "victoire"),
            "loses too": ("else:", "if True:", "victoire"),
            "unchecked": ("couleur in COULEURS and ", "", "saisie_redemandee"),
            "shown": ("coups, gagne =", "print(secret)\ncoups, gagne =", "secret_cache"),
            "seeded": ("secret = random", "random.seed(3)\nsecret = random", "secret_cache"),
            "no rules": ('print("Trouvez', '("Trouvez', "regles"),
            "swapped": ("bien, mal = comp", "mal, bien = comp", "reponses"),
            "total": ("set(essai)) - bien", "set(essai))", "reponses"),
            "one count": (', "bien placé(s) et", mal, "mal placé(s)"', ', "bien"', "reponses"),
        },
    ),
    "digits in a for loop": WholeGame(
        """
        from random import randint
        def lire(tour):
            while True:
                try:
                    texte = input(f"Tour {tour}/10 > ")
                    chiffres = [int(c) for c in texte]
                    assert len(chiffres) == 4 and all(1 <= c <= 6 for c in chiffres)
                    return chiffres
                except:
                    print("Non.")
        def main():
            print("Le code a quatre chiffres de 1 à 6. X : bien placé, O : mal placé.")
            code = [randint(1, 6) for _ in range(4)]
            for tour in range(1, 11):
                bien, mal = comparer(code, lire(tour))
                print("X" * bien + "O" * mal)
                if bien == 4:
                    print("Bravo !")
                    return
            print("Dommage.")
        """,
        mutants={
            "one fewer": ("range(1, 11)", "range(1, 10)", "defaite"),
            "one more": ("range(1, 11)", "range(11)", "defaite"),
            "crashes": ("except:", "except KeyError:", INVALID),
            "any digit": (" and all(1 <= c <= 6 for c in chiffres)", "", "saisie_redemandee"),
            "any length": ("len(chiffres) == 4 and ", "", "saisie_redemandee"),
            "early win": ("bien == 4", "bien >= 3", "victoire"),
            "silent loss": ('print("Dommage.")', "pass", "defaite"),
            "present": (
                "sum(min(secret.count(c), essai.count(c)) for c in set(essai))",
                "sum(c in secret for c in essai)",
                "reponses",
            ),
            "drawn again": (
                "        if bien == 4:",
                "        code = [randint(1, 6) for _ in range(4)]\n        if bien == 4:",
                "reponses victoire dernier_coup secret_cache",
            ),
        },
    ),
    "menu, name and replay": WholeGame(
        """
        import os, random, time
        NOMS = {"R": "rouge", "V": "vert", "B": "bleu", "J": "jaune", "M": "mauve", "N": "noir"}
        def partie(nom, longueur):
            debut = time.time()
            secret = random.choices(list(NOMS.values()), k=longueur)
            reste = 10
            while reste > 0:
                lettres = input(f"{nom}, il reste {reste} essais : ").upper().split()
                if len(lettres) != longueur or any(l not in NOMS for l in lettres):
                    print("Saisie incorrecte :", lettres)
                    continue
                reste -= 1
                bien, mal = comparer(secret, [NOMS[l] for l in lettres])
                if bien == longueur:
                    with open("scores.txt", "a") as scores:
                        scores.write(nom + "\\n")
                    print("Trouvé en", time.time() - debut, "s", open("scores.txt").read())
                    return
                print(f"Bien placés : {bien}\\nMal placés : {mal}")
                if reste:
                    input("Appuyez sur Entrée")
                    os.system("cls")
            print("Le code était", *secret)
        nom = input("Qui joue ? ")
        while True:
            choix = input("1. Règles\\n2. Jouer\\n3. Quitter\\n")
            if choix == "1":
                print("Il faut retrouver un code de couleurs, en tapant leurs initiales.")
            elif choix == "2":
                partie(nom, {"a": 3, "b": 4, "c": 5}[input("Niveau (a/b/c) ? ")])
            elif choix == "3":
                break
        """,
        mutants={
            "one more": ("reste > 0", "reste >= 0", "defaite"),
            "costs a guess": ("continue", "reste -= 1; continue", "saisie_redemandee"),
            "last row lost": ("bien == longueur", "bien == longueur and reste", "dernier_coup"),
        },
    ),
    "board in a class": WholeGame(
        """
        import random
        class Jeu:
            def __init__(self):
                self.code = "".join(random.choice("RVBJON") for _ in range(4))
                self.lignes = []
            def afficher(self):
                for rang, (essai, bien, mal) in enumerate(self.lignes, 1):
                    print(f"{rang:2} | {' '.join(essai)} | {'N' * bien}{'B' * mal}")
            def jouer(self):
                print("Un N par lettre à sa place, un B par lettre présente ailleurs.")
                while len(self.lignes) < 10:
                    essai = input("? ")
                    while len(essai) != 4 or set(essai) - set("RVBJON"):
                        essai = input("Encore : ")
                    self.lignes.append((essai, *comparer(self.code, essai)))
                    self.afficher()
                    if essai == self.code:
                        return True
                return False
        if __name__ == "__main__":
            while True:
                print("Victoire" if Jeu().jouer() else "Échec")
        """,
        mutants={
            "one fewer": ("< 10", "< 9", "defaite"),
            "checked once": ("while len(essai)", "if len(essai)", "saisie_redemandee"),
            "no win": ("essai == self.code", "False", "victoire dernier_coup"),
        },
    ),
    "recursion and coloured marks": WholeGame(
        """
        from random import choice
        from termcolor import colored
        TEINTES = ["red", "green", "blue", "yellow", "cyan", "white"]
        def tour(secret, numero):
            essai = input("Guess: ").split(",")
            if len(essai) != 4 or not set(essai) <= set(TEINTES):
                return tour(secret, numero)
            bien, mal = comparer(secret, essai)
            print(colored("o", "red") * bien, colored("o", "white") * mal)
            if essai == secret:
                print(choice(["Well done", "Great", "Superb"]))
            elif numero == 10:
                print("No more tries")
            else:
                tour(secret, numero + 1)
        print("Find my four colours, separated with commas, among", TEINTES)
        tour([choice(TEINTES) for _ in range(4)], 1)
        """,
        mutants={
            "one more": ("range(4)], 1)", "range(4)], 0)", "defaite"),
            "last row lost": ("essai == secret", "essai == secret and numero < 10", "dernier_coup"),
        },
    ),
    "four variables, asked twice": WholeGame(
        """
        import random
        a, b, c, d = (random.randint(1, 6) for _ in range(4))
        def lire():
            texte = input()
            while len(texte) != 4 or texte.strip("123456"):
                texte = input("Quatre chiffres : ")
            return [int(signe) for signe in texte]
        print("Je cache quatre chiffres entre un et six, à vous de les retrouver.")
        essai, n = lire(), 1
        while essai != [a, b, c, d] and n < 10:
            bien, mal = comparer([a, b, c, d], essai)
            print("Rien" if bien + mal == 0 else f"{bien + mal} présents, dont {bien} en place")
            essai, n = lire(), n + 1
        print("Vous avez gagné" if essai == [a, b, c, d] else "Vous n'avez pas gagné")
        """,
        mutants={"one more": ("n < 10", "n <= 10", "defaite")},
    ),
    "asks for its rules": WholeGame(
        """
        import random
        print("Le but est de deviner une suite de nombres, un nombre à la fois.")
        couleurs = int(input("Combien de couleurs ? "))
        pions = int(input("Combien de pions ? "))
        maximum = int(input("Difficulté : "))
        secret = [random.randrange(couleurs) for _ in range(pions)]
        for tour in range(maximum):
            essai = []
            while len(essai) < pions:
                texte = input(f"Pion {len(essai) + 1} : ")
                if texte in map(str, range(1, couleurs + 1)):
                    essai.append(int(texte) - 1)
                else:
                    print("On recommence la ligne")
                    essai = []
            bien, mal = comparer(secret, essai)
            for _ in range(bien):
                print("Un pion est à sa place")
            for _ in range(mal):
                print("Un pion est mal placé")
            if bien == pions:
                print("Gagné")
                break
        else:
            print("Perdu")
        """,
        mutants={
            "one more": ("range(maximum)", "range(maximum + 1)", "defaite"),
            "no break": ("        break\n", "", "victoire dernier_coup"),
        },
    ),
}
