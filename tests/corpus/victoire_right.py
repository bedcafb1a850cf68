# %% one_comparison | juste | - | course
def victoire(secret, proposition):
    return secret == proposition


# %% early_exit | juste | - | repeats 3pegs 4colours
def victoire(combi, essai):
    for i in range(len(combi)):
        if combi[i] != essai[i]:
            return False
    return True


# %% counts_four | juste | - | 5colours
def victoire(essai, secret):
    compteur = 0
    for i in range(4):
        if essai[i] == secret[i]:
            compteur += 1
    if compteur == 4:
        print("Bravo, vous avez gagné !")
        return True
    else:
        return False


# %% through_the_reference_scorer | juste | - | 5colours
from pions import positionnement


def victoire(secret, proposition):
    return positionnement(secret, proposition)[0] == len(secret)


# %% recursive | juste | - | repeats holes 3pegs 4colours
def victoire(a, b):
    if len(a) == 0:
        return True
    return a[0] == b[0] and victoire(a[1:], b[1:])


# %% numpy_all | juste | - | 3pegs 4colours
import numpy as np


def victoire(secret, proposition):
    return (np.array(secret) == np.array(proposition)).all()


# %% empties_its_arguments | juste | - | repeats 3pegs 4colours
def victoire(secret, proposition):
    gagné = True
    while secret != []:
        if secret.pop() != proposition.pop():
            gagné = False
    return gagné


# %% strings_in_any_case | juste | - | course
def victoire(secret, proposition):
    return secret.strip().upper() == proposition.strip().upper()


# %% rgb_pegs | juste | - | 5colours
ROUGE, VERT, BLEU = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def victoire(secret, proposition):
    return all(s[0] == p[0] and s[1] == p[1] and s[2] == p[2] for s, p in zip(secret, proposition))


# %% differences_of_ints | juste | - | 5colours
def victoire(secret, proposition):
    return 1 if sum(abs(s - p) for s, p in zip(secret, proposition)) == 0 else 0


# %% well_placed_and_sorted | juste | - | repeats 3pegs 4colours
def victoire(secret, proposition, essais=0):
    return not [i for i in range(len(secret)) if secret[i] != proposition[i]]
