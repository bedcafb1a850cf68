# %% choice_four_times | faux | REPEATS | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    return [random.choice(COULEURS) for i in range(4)]


# %% redraws_only_once | faux | REPEATS | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = []
    for i in range(4):
        c = random.choice(COULEURS)
        if c in code:
            c = random.choice(COULEURS)
        code.append(c)
    return code


# %% starts_at_one | faux | NEVER | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = []
    while len(code) < 4:
        c = COULEURS[random.randint(1, 5)]
        if c not in code:
            code.append(c)
    return code


# %% stops_before_the_last | faux | NEVER | course
import random


def random_combinaison(couleurs):
    return [couleurs[i] for i in random.sample(range(len(couleurs) - 1), 4)]


# %% randint_to_len | erreur | BOUND | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = []
    while len(code) < 4:
        c = COULEURS[random.randint(0, len(COULEURS))]
        if c not in code:
            code.append(c)
    return code


# %% pop_past_the_end | erreur | BOUND | course
from random import randint


def random_combinaison(couleurs):
    reste = couleurs[:]
    return [reste.pop(randint(0, len(reste))) for i in range(4)]


# %% ints_one_too_many | faux | BOUND | ints
import random


def random_combinaison():
    code = []
    while len(code) < 4:
        n = random.randint(1, 7)
        if n not in code:
            code.append(n)
    return code


# %% five_pegs | faux | LENGTH | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = []
    while len(code) <= 4:
        c = random.choice(COULEURS)
        if c not in code:
            code.append(c)
    return code


# %% repeats_dropped | faux | LENGTH | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = []
    for i in range(4):
        c = random.choice(COULEURS)
        if c not in code:
            code.append(c)
    return code


# %% global_assigned | faux | NONE | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    global secret
    secret = random.sample(COULEURS, 4)


# %% global_filled | faux | NONE | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]
secret = [0, 0, 0, 0]


def random_combinaison():
    for i, c in enumerate(random.sample(COULEURS, 4)):
        secret[i] = c


# %% one_list_refilled | faux | SAMELIST | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]
secret = []


def random_combinaison():
    secret.clear()
    secret.extend(random.sample(COULEURS, 4))
    return secret


# %% mutable_default | faux | SAMELIST | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison(code=[]):
    while len(code) < 4:
        c = random.choice(COULEURS)
        if c not in code:
            code.append(c)
    return code


# %% fixed_seed | faux | SAMECODE | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    random.seed(42)
    return random.sample(COULEURS, 4)


# %% palette_removed_from | erreur | EMPTIED | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = []
    for i in range(4):
        c = random.choice(COULEURS)
        COULEURS.remove(c)
        code.append(c)
    return code


# %% palette_aliased | erreur | EMPTIED | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    reste = COULEURS
    random.shuffle(reste)
    return [reste.pop() for i in range(4)]


# %% redraw_forgotten | trop_long | ENDLESS | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = []
    for i in range(4):
        c = random.choice(COULEURS)
        while c in code:
            random.choice(COULEURS)
        code.append(c)
    return code


# %% redraws_the_wrong_peg | trop_long | ENDLESS | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = random.sample(COULEURS, 2) + [random.choice(COULEURS), random.choice(COULEURS)]
    while len(set(code)) < 4:
        code[3] = random.choice(COULEURS)
    return code


# %% sorted_indices | faux | ORDERED | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    return [COULEURS[i] for i in sorted(random.sample(range(6), 4))]


# %% two_colours_taken_out | faux | ORDERED | course
import random


def random_combinaison(couleurs):
    code = list(couleurs)
    while len(code) > 4:
        code.remove(random.choice(code))
    return code


# %% set_made_a_list | faux | ORDERED | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = set()
    while len(code) < 4:
        code.add(random.choice(COULEURS))
    return list(code)


# %% prints_the_secret | faux | PRINT | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    print(random.sample(COULEURS, 4))


# %% prints_each_peg | faux | PRINT | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    for pion in random.sample(COULEURS, 4):
        print(pion, end=" ")


# %% next_free_colour | faux | BIASED | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = []
    for i in range(4):
        k = random.randrange(6)
        while COULEURS[k] in code:
            k = (k + 1) % 6
        code.append(COULEURS[k])
    return code


# %% never_repeats | faux | NOREPEAT | repeats
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    return random.sample(COULEURS, 4)
