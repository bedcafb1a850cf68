# %% no_count | faux | NOCOUNT | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def informations(saisis):
    print("Vos pions :", saisis, "Couleurs :", COULEURS)


# %% fixed_count | faux | NOCOUNT | course
def informations(saisis, couleurs):
    print("Vous avez saisi", len(couleurs), "pions :", saisis, couleurs)


# %% no_pegs | faux | NOPEGS | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def informations(saisis):
    print(len(saisis), "pions saisis. Couleurs :", COULEURS)


# %% last_peg_only | faux | NOPEGS | course
def informations(saisis, couleurs):
    print(len(saisis), "pions :", saisis[-1:], "couleurs :", couleurs)


# %% no_choices | faux | NOCHOICES | course
def informations(saisis):
    print(len(saisis), "pions saisis :", saisis)


# %% last_choice_skipped | faux | NOCHOICES | course
def informations(saisis, couleurs):
    print(len(saisis), "pions saisis :", saisis)
    for i in range(len(couleurs) - 1):
        print(couleurs[i])


# %% returns_the_text | faux | RETURNED | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def informations(saisis):
    return f"{len(saisis)} pions : {saisis}, couleurs : {COULEURS}"


# %% returns_a_tuple | faux | RETURNED | course
def informations(saisis, couleurs):
    return len(saisis), saisis, couleurs


# %% text_plus_number | erreur | - | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def informations(saisis):
    print("Pions : " + len(saisis), saisis, COULEURS)
