# %% no_count | faux | nombre_non_affiche | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def informations(saisis):
    print("Vos pions :", saisis, "Couleurs :", COULEURS)


# %% fixed_count | faux | nombre_non_affiche | course
def informations(saisis, couleurs):
    print("Vous avez saisi", len(couleurs), "pions :", saisis, couleurs)


# %% no_pegs | faux | saisis_non_affiches | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def informations(saisis):
    print(len(saisis), "pions saisis. Couleurs :", COULEURS)


# %% last_peg_only | faux | saisis_non_affiches | course
def informations(saisis, couleurs):
    print(len(saisis), "pions :", saisis[-1:], "couleurs :", couleurs)


# %% no_choices | faux | choix_non_affiches | course
def informations(saisis):
    print(len(saisis), "pions saisis :", saisis)


# %% last_choice_skipped | faux | choix_non_affiches | course
def informations(saisis, couleurs):
    print(len(saisis), "pions saisis :", saisis)
    for i in range(len(couleurs) - 1):
        print(couleurs[i])


# %% returns_the_text | faux | return_au_lieu_de_print | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def informations(saisis):
    return f"{len(saisis)} pions : {saisis}, couleurs : {COULEURS}"


# %% returns_a_tuple | faux | return_au_lieu_de_print | course
def informations(saisis, couleurs):
    return len(saisis), saisis, couleurs


# %% text_plus_number | erreur | - | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def informations(saisis):
    print("Pions : " + len(saisis), saisis, COULEURS)
