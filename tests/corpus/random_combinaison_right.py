# %% sample | juste | - | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    return random.sample(COULEURS, 4)


# %% redraws | juste | - | course
from random import randint

couleurs = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    combi = []
    while len(combi) < 4:
        c = couleurs[randint(0, 5)]
        if c not in combi:
            combi.append(c)
    return combi


# %% own_palette_inside | juste | - | course
from random import *


def random_combinaison():
    reste = ["Rouge", "Bleu", "Vert", "Jaune", "Violet", "Blanc"]
    code = []
    for i in range(4):
        pion = choice(reste)
        reste.remove(pion)
        code += [pion]
    return code


# %% shuffles_its_argument | juste | - | course
import random


def random_combinaison(liste_couleurs):
    random.shuffle(liste_couleurs)
    return liste_couleurs[:4]


# %% shuffles_the_global | juste | - | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    random.shuffle(COULEURS)
    return COULEURS[0:4]


# %% reseeds_from_the_clock | juste | - | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    random.seed()
    return random.sample(COULEURS, k=4)


# %% through_a_set | juste | - | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = []
    for _ in range(4):
        code.append(random.choice(list(set(COULEURS) - set(code))))
    return code


# %% ints | juste | - | course
import random as rd


def random_combinaison():
    return rd.sample(range(1, 7), 4)


# %% one_string | juste | - | course
import random


def random_combinaison():
    return "".join(random.sample("RVBJON", 4))


# %% length_first | juste | - | 5pegs
import random


def random_combinaison(n, couleurs):
    reste = couleurs.copy()
    return [reste.pop(random.randrange(len(reste))) for _ in range(n)]


# %% numpy_choice | juste | - | 3pegs 4colours unmutated
import numpy as np


def random_combinaison(couleurs, longueur=4):
    return list(np.random.choice(couleurs, longueur, replace=False))


# %% recursive_rejection | juste | - | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = [random.choice(COULEURS) for _ in range(4)]
    if len(set(code)) != 4:
        return random_combinaison()
    print("secret :", code)
    return code


# %% repeats_allowed | juste | - | repeats
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison(taille=4):
    return [COULEURS[int(random.random() * 6)] for _ in range(taille)]


# %% with_holes | juste | - | repeats holes 3pegs 4colours unmutated
import random


def random_combinaison(couleurs, longueur, doublons=False, vides=False):
    choix = couleurs + [None] if vides else couleurs
    if doublons:
        return random.choices(choix, k=longueur)
    return random.sample(choix, longueur)


# %% if_chain | juste | - | course unmutated
from random import randint


def couleur():
    n = randint(1, 6)
    if n == 1:
        return "rose"
    elif n == 2:
        return "azur"
    elif n == 3:
        return "or"
    elif n == 4:
        return "kaki"
    elif n == 5:
        return "lilas"
    return "noir"


def random_combinaison():
    code = []
    while len(code) < 4:
        c = couleur()
        if c not in code:
            code.append(c)
    return code


# %% colours_and_display_names | juste | - | course
import random

NOMS = {"R": "rouge", "V": "vert", "B": "bleu", "J": "jaune", "O": "orange", "N": "noir"}


def random_combinaison():
    return tuple(NOMS[lettre] for lettre in random.sample(sorted(NOMS), 4))


# %% first_six_of_a_longer_list | juste | - | course
import random

TOUTES = ["rouge", "vert", "bleu", "jaune", "orange", "noir", "blanc", "rose"]


def random_combinaison(nb_couleurs=6):
    return random.sample(TOUTES[:nb_couleurs], 4)


# %% among_all_codes | juste | - | course
import itertools
import secrets

CODES = list(itertools.permutations(range(6), 4))


def random_combinaison():
    return list(secrets.choice(CODES))


# %% split_from_a_sentence | juste | - | course unmutated
import random


def random_combinaison():
    couleurs = "rouge vert bleu jaune rose gris marron".split()
    return sorted(couleurs, key=lambda c: random.random())[:4]


# %% palette_named_l | juste | - | course
import random


def random_combinaison(L):
    return random.sample(L, 4)


# %% n_counts_the_colours | juste | - | course unmutated
import random


def random_combinaison(n):
    return random.sample(range(n), 4)


# %% joins_the_letters_given | juste | - | course
import random


def random_combinaison(couleurs):
    return "".join(random.sample(couleurs, 4))


# %% five_digits | juste | - | course unmutated
import random


def random_combinaison():
    return random.sample(range(1, 6), 4)
