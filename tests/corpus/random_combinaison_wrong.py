# %% choice_four_times | faux | doublons_tires | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    return [random.choice(COULEURS) for i in range(4)]


# %% redraws_only_once | faux | doublons_tires | course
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


# %% starts_at_one | faux | couleur_jamais_tiree | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = []
    while len(code) < 4:
        c = COULEURS[random.randint(1, 5)]
        if c not in code:
            code.append(c)
    return code


# %% stops_before_the_last | faux | couleur_jamais_tiree | course
import random


def random_combinaison(couleurs):
    return [couleurs[i] for i in random.sample(range(len(couleurs) - 1), 4)]


# %% randint_to_len | erreur | borne_de_randint | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = []
    while len(code) < 4:
        c = COULEURS[random.randint(0, len(COULEURS))]
        if c not in code:
            code.append(c)
    return code


# %% pop_past_the_end | erreur | borne_de_randint | course
from random import randint


def random_combinaison(couleurs):
    reste = couleurs[:]
    return [reste.pop(randint(0, len(reste))) for i in range(4)]


# %% ints_one_too_many | faux | borne_de_randint | ints
import random


def random_combinaison():
    code = []
    while len(code) < 4:
        n = random.randint(1, 7)
        if n not in code:
            code.append(n)
    return code


# %% five_pegs | faux | longueur_incorrecte | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = []
    while len(code) <= 4:
        c = random.choice(COULEURS)
        if c not in code:
            code.append(c)
    return code


# %% repeats_dropped | faux | longueur_incorrecte | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = []
    for i in range(4):
        c = random.choice(COULEURS)
        if c not in code:
            code.append(c)
    return code


# %% global_assigned | faux | return_manquant | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    global secret
    secret = random.sample(COULEURS, 4)


# %% global_filled | faux | return_manquant | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]
secret = [0, 0, 0, 0]


def random_combinaison():
    for i, c in enumerate(random.sample(COULEURS, 4)):
        secret[i] = c


# %% one_list_refilled | faux | meme_liste | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]
secret = []


def random_combinaison():
    secret.clear()
    secret.extend(random.sample(COULEURS, 4))
    return secret


# %% mutable_default | faux | meme_liste | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison(code=[]):
    while len(code) < 4:
        c = random.choice(COULEURS)
        if c not in code:
            code.append(c)
    return code


# %% fixed_seed | faux | toujours_le_meme_code | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    random.seed(42)
    return random.sample(COULEURS, 4)


# %% palette_removed_from | erreur | palette_videe | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = []
    for i in range(4):
        c = random.choice(COULEURS)
        COULEURS.remove(c)
        code.append(c)
    return code


# %% palette_aliased | erreur | palette_videe | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    reste = COULEURS
    random.shuffle(reste)
    return [reste.pop() for i in range(4)]


# %% redraw_forgotten | trop_long | tirage_sans_fin | course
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


# %% redraws_the_wrong_peg | trop_long | tirage_sans_fin | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = random.sample(COULEURS, 2) + [random.choice(COULEURS), random.choice(COULEURS)]
    while len(set(code)) < 4:
        code[3] = random.choice(COULEURS)
    return code


# %% sorted_indices | faux | ordre_fixe | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    return [COULEURS[i] for i in sorted(random.sample(range(6), 4))]


# %% two_colours_taken_out | faux | ordre_fixe | course
import random


def random_combinaison(couleurs):
    code = list(couleurs)
    while len(code) > 4:
        code.remove(random.choice(code))
    return code


# %% set_made_a_list | faux | ordre_fixe | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = set()
    while len(code) < 4:
        code.add(random.choice(COULEURS))
    return list(code)


# %% prints_the_secret | faux | print_au_lieu_de_return | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    print(random.sample(COULEURS, 4))


# %% prints_each_peg | faux | print_au_lieu_de_return | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    for pion in random.sample(COULEURS, 4):
        print(pion, end=" ")


# %% next_free_colour | faux | tirage_biaise | course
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


# %% never_repeats | faux | doublons_jamais_tires | repeats
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    return random.sample(COULEURS, 4)


# %% naive_shuffle | faux | tirage_biaise | course
import random


def random_combinaison(couleurs):
    for i in range(6):
        j = random.randrange(6)
        couleurs[i], couleurs[j] = couleurs[j], couleurs[i]
    return couleurs[:4]


# %% only_neighbours_compared | faux | doublons_tires | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    code = [random.choice(COULEURS)]
    while len(code) < 4:
        c = random.choice(COULEURS)
        if c != code[-1]:
            code.append(c)
    return code


# %% shuffle_returns_none | faux | return_manquant | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    return random.shuffle(COULEURS[:4])


# %% missing_comma | faux | couleur_inconnue | letters
import random


def random_combinaison():
    return random.sample(["R", "V", "BJ", "O", "N"], 4)


# %% first_pick_excludes_the_last | faux | tirage_biaise | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    reste = COULEURS[:]
    return [reste.pop(random.randrange(len(reste) - (i == 0))) for i in range(4)]


# %% returns_a_set | faux | forme_du_resultat | course
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    return set(random.sample(COULEURS, 4))


# %% no_holes | faux | trou_jamais_tire | holes
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    return random.sample(COULEURS, 4)


# %% indices_of_the_colours_given | faux | couleur_inconnue | course
import random


def random_combinaison(couleurs):
    return random.sample(range(len(couleurs)), 4)
