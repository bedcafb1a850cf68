# %% other_name | positionnement | juste | nom | noter
def noter(cache, essai):
    noirs = sum(a == b for a, b in zip(cache, essai))
    communs = sum(min(cache.count(c), essai.count(c)) for c in set(cache))
    return noirs, communs - noirs


# call: noter(secret, guess)


# %% misspelt | positionnement | juste | - | Positionement
def Positionement(a, b):
    bien = sum(x == y for x, y in zip(a, b))
    return bien, sum(min(a.count(c), b.count(c)) for c in set(a)) - bien


# %% swapped | positionnement | juste | forme | positionnement
def positionnement(a, b):
    bien = sum(x == y for x, y in zip(a, b))
    return sum(min(a.count(c), b.count(c)) for c in set(a)) - bien, bien


# call: positionnement(secret, guess)[::-1]


# %% global_secret | positionnement | juste | nom globale | noter
cache = ["A", "B", "C"]


def noter(essai):
    reste = [c for c, e in zip(cache, essai) if c != e]
    mal = 0
    for c, e in zip(cache, essai):
        if c != e and e in reste:
            reste.remove(e)
            mal += 1
    return 3 - len([1 for c, e in zip(cache, essai) if c != e]), mal


# call: (globals().update(cache=secret), noter(guess))[1]


# %% global_secret_naive | positionnement | faux present_donc_mal_place | nom globale | noter
import random

cache = random.choices("ABCD", k=3)


def noter(essai):
    bien = sum(a == b for a, b in zip(cache, essai))
    return bien, sum(c in cache for c in essai) - bien


# %% stored_in_globals | positionnement | juste | nom globale | compter
def compter():
    global noirs, blancs
    noirs = sum(a == b for a, b in zip(code, ligne))
    blancs = sum(min(code.count(c), ligne.count(c)) for c in set(code)) - noirs


# call: (globals().update(code=secret, ligne=guess), compter(), (noirs, blancs))[2]


# %% caller_resets | positionnement | juste | globale | positionnement
e = m = 0


def positionnement(cache, essai):
    global e, m
    e += sum(a == b for a, b in zip(cache, essai))
    m += sum(min(cache.count(c), essai.count(c)) for c in set(cache)) - e
    return e, m


def tour(cache, essai):
    global e, m
    print(positionnement(cache, essai))
    e = m = 0


# %% nobody_resets | positionnement | faux resultat_instable | - | positionnement
e = m = 0


def positionnement(cache, essai):
    global e, m
    e += sum(a == b for a, b in zip(cache, essai))
    m += sum(min(cache.count(c), essai.count(c)) for c in set(cache)) - e
    return e, m


# %% static_method | positionnement | juste | nom methode | Arbitre.noter
class Arbitre:
    @staticmethod
    def noter(cache, essai):
        noirs = sum(a == b for a, b in zip(cache, essai))
        return noirs, sum(min(cache.count(c), essai.count(c)) for c in set(cache)) - noirs


# call: Arbitre.noter(secret, guess)


# %% attributes | positionnement | juste | methode | Jeu.positionnement
import random


class Jeu:
    def __init__(self, longueur):
        self.longueur = longueur
        self.code = [random.choice("ABCD") for _ in range(longueur)]

    def positionnement(self, essai):
        self.noirs = len([i for i in range(self.longueur) if essai[i] == self.code[i]])
        self.blancs = sum(min(self.code.count(c), essai.count(c)) for c in "ABCD") - self.noirs


# call: (jeu := Jeu(3), setattr(jeu, "code", secret), jeu.positionnement(guess), (jeu.noirs, jeu.blancs))[3]


# %% row_of_a_board | positionnement | juste | nom methode forme | Plateau.evaluer
class Plateau:
    def __init__(self):
        self.code, self.lignes, self.tour = ["A", "A", "A"], [[None] * 3], 0

    def evaluer(self):
        ligne = self.lignes[self.tour]
        noirs = sum(a == b for a, b in zip(self.code, ligne))
        return noirs, sum(min(self.code.count(c), ligne.count(c)) for c in "ABCD") - noirs


# %% dictionary | positionnement | juste | nom forme | noter
def noter(cache, essai):
    e = sum(a == b for a, b in zip(cache, essai))
    return {"noirs": e, "blancs": sum(min(cache.count(c), essai.count(c)) for c in "ABCD") - e}


# call: tuple(noter(secret, guess).values())


# %% dictionary_naive | positionnement | faux present_donc_mal_place | nom forme | noter
def noter(cache, essai):
    e = sum(a == b for a, b in zip(cache, essai))
    return {"e": e, "m": sum(c in cache for c in essai) - e}


# %% own_class_of_result | positionnement | juste | forme | positionnement
class Reponse:
    def __init__(self, noirs, blancs):
        self.noirs, self.blancs = noirs, blancs


def positionnement(a, b):
    noirs = sum(x == y for x, y in zip(a, b))
    return Reponse(noirs, sum(min(a.count(c), b.count(c)) for c in set(a)) - noirs)


# %% shuffled_marks | positionnement | juste | nom forme | noter
import random


def noter(cache, essai):
    exacts = sum(a == b for a, b in zip(cache, essai))
    communs = sum(min(cache.count(c), essai.count(c)) for c in set(cache))
    marques = list("X" * exacts + "o" * (communs - exacts))
    random.shuffle(marques)
    return marques


# call: (m := noter(secret, guess), (m.count("X"), m.count("o")))[1]


# %% mark_per_place_naive | positionnement | faux present_donc_mal_place | nom forme | indices
def indices(cache, essai):
    return "".join("+" if a == b else "-" if b in cache else "." for a, b in zip(cache, essai))


# %% sentence | positionnement | juste | affichage | positionnement
def positionnement(cache, essai):
    bien = sum(a == b for a, b in zip(cache, essai))
    mal = sum(min(cache.count(c), essai.count(c)) for c in set(cache)) - bien
    print("Pour", *essai, ":", mal, "mal placés et", bien, "bien placés sur 3")


# call: (positionnement(secret, guess), tuple(numbers()[1::-1]))[1]


# %% silent_on_zero_and_leaves_on_a_win | positionnement | juste | nom affichage | annoncer
import sys


def annoncer(cache, essai):
    if cache == essai:
        print("Bravo !")
        sys.exit()
    bien = sum(a == b for a, b in zip(cache, essai))
    mal = sum(min(cache.count(c), essai.count(c)) for c in set(cache)) - bien
    if bien:
        print(f"{bien} pion{'s' * (bien > 1)} à la bonne place")
    if mal:
        print(f"{mal} pion{'s' * (mal > 1)} ailleurs")


# %% labels_exchanged | positionnement | faux resultats_inverses | affichage | positionnement
def positionnement(cache, essai):
    bien = sum(a == b for a, b in zip(cache, essai))
    mal = sum(min(cache.count(c), essai.count(c)) for c in set(cache)) - bien
    print(mal, "bien placés,", bien, "mal placés")


# %% reads_the_guess | positionnement | juste | nom affichage saisie | tour
def tour(cache):
    essai = list(input("Essai : "))
    bien = sum(a == b for a, b in zip(cache, essai))
    print(bien, sum(min(cache.count(c), essai.count(c)) for c in set(cache)) - bien)


# %% two_functions | positionnement | juste | nom | exacts ailleurs
def exacts(x, y):
    return sum(a == b for a, b in zip(x, y))


def ailleurs(x, y):
    return sum(min(x.count(c), y.count(c)) for c in set(x)) - exacts(x, y)


# call: exacts(secret, guess), ailleurs(secret, guess)


# %% second_takes_the_first | positionnement | juste | nom forme | exacts ailleurs
def exacts(x, y):
    return sum(a == b for a, b in zip(x, y))


def ailleurs(x, y, nb_bien):
    return sum(min(x.count(c), y.count(c)) for c in set(x)) - nb_bien


# %% caller_subtracts | positionnement | juste | forme | positionnement
def positionnement(x, y):
    return sum(a == b for a, b in zip(x, y)), sum(min(x.count(c), y.count(c)) for c in set(x))


def afficher(noirs, total):
    print(noirs, total - noirs)


def tour(x, y):
    bien, presents = positionnement(x, y)
    afficher(bien, presents)


# %% nobody_subtracts | positionnement | faux bien_places_recomptes | - | positionnement
def positionnement(x, y):
    return sum(a == b for a, b in zip(x, y)), sum(min(x.count(c), y.count(c)) for c in set(x))


def tour(x, y, essais):
    print(positionnement(x, y), essais - 1)


# %% wrong_over_right_helpers | positionnement | faux bien_places_recomptes | nom | noter
def exacts(x, y):
    return sum(a == b for a, b in zip(x, y))


def ailleurs(x, y):
    return sum(min(x.count(c), y.count(c)) for c in set(x)) - exacts(x, y)


def noter(x, y):
    return exacts(x, y), ailleurs(x, y) + exacts(x, y)


# %% own_alphabet | positionnement | juste | palette | positionnement
def positionnement(cache, essai):
    exacts = sum(a == b for a, b in zip(cache, essai))
    return exacts, sum(min(cache.count(c), essai.count(c)) for c in "WXYZ") - exacts


# %% a_colour_forgotten | positionnement | faux | - | positionnement
def positionnement(cache, essai):
    exacts = sum(a == b for a, b in zip(cache, essai))
    return exacts, sum(min(cache.count(c), essai.count(c)) for c in "ABC") - exacts


# %% stub_beside_the_work | positionnement | juste | nom | noter
def positionnement(secret, proposition):
    pass


def noter(x, y):
    bien = sum(a == b for a, b in zip(x, y))
    return bien, sum(min(x.count(c), y.count(c)) for c in set(x)) - bien


# %% history_piles_up | positionnement | juste | - | positionnement
historique = []


def positionnement(x, y):
    historique.append(y)
    print("Historique :", historique)
    bien = sum(a == b for a, b in zip(x, y))
    return bien, sum(min(x.count(c), y.count(c)) for c in set(x)) - bien


# %% as_the_game_calls_it | positionnement | juste | nom forme | comparer
import random


def comparer(x, texte, reglage):
    y = texte.split(",")
    bien = sum(x[i] == y[i] for i in range(reglage["pions"]))
    return bien, sum(min(x.count(c), y.count(c)) for c in set(x)) - bien


code = [random.choice("ABCD") for _ in range(3)]
print("Trouvez 3 lettres parmi A, B, C, D, séparées par des virgules.")
for _ in range(10):
    bien, mal = comparer(code, input("? "), {"pions": 3})
    print(bien, "bien placés,", mal, "mal placés")
    if bien == 3:
        print("Gagné")
        break


# %% secret_counted_beforehand | positionnement | juste | forme | positionnement
import random
from collections import Counter

code = [random.choice("ABCD") for _ in range(3)]
comptes = Counter(code)


def positionnement(essai):
    bien = sum(a == b for a, b in zip(code, essai))
    return bien, sum((comptes & Counter(essai)).values()) - bien


for _ in range(10):
    bien, mal = positionnement(list(input("3 lettres parmi ABCD : ")))
    print(bien, "bien placés,", mal, "mal placés")
    if bien == 3:
        print("Gagné")
        break


# %% inside_the_loop | positionnement | juste | sans_fonction | -
import random

code = [random.choice("ABCD") for _ in range(3)]
for _ in range(10):
    essai = list(input("3 lettres parmi ABCD : "))
    bien = sum(a == b for a, b in zip(code, essai))
    print(bien, "bien,", sum(min(code.count(c), essai.count(c)) for c in "ABCD") - bien, "mal")
    if bien == 3:
        print("Gagné")
        break


# %% inside_a_callback | positionnement | a_verifier | - | -
import tkinter as tk

cases = [tk.Entry() for _ in range(3)]
code = ["A", "B", "C"]


def valider():
    for i in range(3):
        if cases[i].get() == code[i]:
            tk.Label(bg="black").pack()


tk.Button(command=valider).pack()


# %% only_other_work | positionnement | absent | - | -
import random


def victoire(a, b):
    return all(a[i] == b[i] for i in range(3))


def tirer():
    return random.choices("ABCD", k=3)


# %% other_name | victoire | juste | nom | fini
def est_valide(code, couleurs):
    return all(pion in couleurs for pion in code)


def fini(a, b):
    for i in range(3):
        if a[i] != b[i]:
            return False
    return True


# call: fini(secret, guess)


# %% other_name_order_ignored | victoire | faux ordre_ignore | nom | fini
def egaux(a, b):
    return a == b


def fini(a, b):
    return egaux(sorted(a), sorted(b))


# %% given_the_count | victoire | juste | forme | victoire
def victoire(bien_places):
    return bien_places == 3


# %% given_the_count_one_short | victoire | faux | forme | victoire
def victoire(bien_places):
    return bien_places >= 2


# %% global_secret | victoire | juste | globale | victoire
def victoire(essai):
    return essai == secret


if input("Jouer ? ") == "oui":
    secret = input()
    print(victoire(input()))


# call: (globals().update(secret=secret), victoire(guess))[1]


# %% says_the_opposite | victoire | a_verifier | - | victoire
def victoire(a, b):
    print("Perdu" if a == b else "Gagné")


# %% only_a_validator | victoire | absent | - | -
def est_valide(code, couleurs):
    return all(pion in couleurs for pion in code)


# %% into_a_global | random_combinaison | juste | nom globale | tirer
import random

cache = []


def tirer():
    for _ in range(3):
        cache.append(random.choice("ABCD"))


# %% into_a_global_short | random_combinaison | faux longueur_incorrecte | nom globale | tirer
import random


def tirer():
    global cache
    cache = random.choices("ABCD", k=2)


# %% in_the_constructor | random_combinaison | juste | nom methode | Jeu.__init__
import random


class Jeu:
    def __init__(self):
        self.code = random.choices("ABCD", k=3)


# %% enum | random_combinaison | juste | nom palette | tirer
import enum
import random


class Pion(enum.Enum):
    A = 1
    B = 2
    C = 3
    D = 4


def tirer():
    return random.choices(list(Pion), k=3)


# %% two_colours_of_its_own | random_combinaison | juste | palette | random_combinaison
import random


def random_combinaison():
    return random.choices(["A", "B", "Y", "Z"], k=3)


# %% a_colour_left_out | random_combinaison | faux couleur_jamais_tiree | - | random_combinaison
import random


def random_combinaison():
    return random.choices(["A", "B", "C"], k=3)


# %% on_one_line | valeur_utilisateur | juste | nom | lire
def lire():
    while True:
        texte = input("Code ? ")
        if len(texte) == 3 and all(c in "ABCD" for c in texte):
            return list(texte)


# %% with_spaces | valeur_utilisateur | juste | - | valeur_utilisateur
def valeur_utilisateur():
    while True:
        pions = input("Code ? ").split()
        if len(pions) == 3 and set(pions) <= {"A", "B", "C", "D"}:
            return pions


# %% on_one_line_unchecked | valeur_utilisateur | faux saisie_non_verifiee | nom | lire
def lire():
    return list(input("Code ? "))


# %% into_a_global | valeur_utilisateur | juste | globale | valeur_utilisateur
essai = []


def valeur_utilisateur():
    while len(essai) < 3:
        pion = input("Pion ? ")
        if pion in ["A", "B", "C", "D"]:
            essai.append(pion)


# %% other_name | informations | juste | nom | rappel
def rappel(pions):
    print(len(pions), "pions saisis :", *pions)
    print("Au choix : A B C D")


# %% global_targets | teste_solution | juste | nom globale | verifie
ciblesLignes = [13, 9, 12, 16, 4]
ciblesColonnes = [15, 13, 5, 11, 10]


def verifie(grille):
    lignes = [sum(ligne) for ligne in grille]
    return lignes == ciblesLignes and [sum(c) for c in zip(*grille)] == ciblesColonnes


# %% other_name_rows_only | teste_solution | faux colonnes_oubliees | nom | verifie
def verifie(grille, lignes, colonnes):
    return [sum(ligne) for ligne in grille] == lignes
