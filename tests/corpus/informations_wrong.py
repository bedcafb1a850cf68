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


# %% fixed_text | faux | texte_fixe | course
def informations(saisis):
    print("Choisissez une couleur.")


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


# %% count_one_too_many | faux | nombre_non_affiche | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def informations(saisis):
    print("Vous avez saisi", len(saisis) + 1, "pions :", saisis, COULEURS)


# %% count_of_what_remains | faux | nombre_non_affiche | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def informations(saisis):
    print("Vous avez saisi", 4 - len(saisis), "pions :", saisis, "restent", COULEURS)


# %% first_peg_of_nothing | erreur | - | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def informations(saisis):
    print(len(saisis), saisis[0], saisis[1:], COULEURS)


# %% palette_shrinks | faux | choix_non_affiches | course remembers
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def informations(saisis):
    for c in saisis:
        if c in COULEURS:
            COULEURS.remove(c)
    print(len(saisis), saisis, COULEURS)


# %% palette_and_what_is_left | faux | saisis_non_affiches | course
def informations(saisis, couleurs):
    print(
        len(saisis), "pions. Couleurs :", couleurs, "dont", [c for c in couleurs if c not in saisis]
    )


# %% first_two_pegs | faux | saisis_non_affiches | course
def informations(saisis, couleurs):
    print(len(saisis), saisis[:2], couleurs)
