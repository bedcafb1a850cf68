# %% three_lines | juste | - | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def informations(saisis):
    print("Vous avez saisi", len(saisis), "pions")
    print("Vos pions :", saisis)
    print("Couleurs possibles :", COULEURS)


# %% remaining_choices | juste | - | course
def informations(choix, couleurs):
    reste = [c for c in couleurs if c not in choix]
    print(f"{len(choix)}/4 : {' '.join(choix)} -- au choix : {', '.join(reste)}")


# %% count_as_a_parameter | juste | - | course unmutated
def informations(nb, liste, couleurs):
    print("Déjà", nb, "pion(s) :", liste, "parmi", couleurs)


# %% count_in_words | juste | - | course unmutated
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def informations(saisis):
    print(["Aucun pion", "Un pion", "Deux pions", "Trois pions", "Quatre pions"][len(saisis)])
    for pion in saisis:
        print(" -", pion.upper())
    print("Choisissez parmi", " / ".join(c.capitalize() for c in COULEURS))


# %% own_palette_in_the_text | juste | - | course unmutated
def informations(saisis):
    print("Couleurs : rouge, bleu, vert, jaune, violet, blanc")
    if saisis == []:
        print("Tu n'as encore rien saisi")
    else:
        print("Tu as mis", len(saisis), "pions :", *saisis)


# %% numbered_menu | juste | - | course
def informations(saisis, couleurs, longueur=4):
    for i, c in enumerate(couleurs, 1):
        print(f"{i}. {c}")
    print("Pions saisis :", len(saisis), "sur", longueur, saisis)


# %% palette_first | juste | - | ints unmutated
import sys


def informations(palette, pions_saisis):
    sys.stdout.write("choix %s\n" % palette)
    sys.stdout.write("%d saisis %s\n" % (len(pions_saisis), pions_saisis))


# %% dots_for_missing_pegs | juste | - | course unmutated
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def informations(saisis):
    print(" ".join(saisis + ["_"] * (4 - len(saisis))), f"(il en reste {4 - len(saisis)})")
    for c in COULEURS:
        print("[x]" if c in saisis else "[ ]", c)


# %% feminine_words | juste | - | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def informations(saisis):
    print(
        "Une couleur à la fois, 4 en tout, 10 essais. Saisies :",
        len(saisis),
        "->",
        ", ".join(saisis),
    )
    print("\033[1m" + "|".join(COULEURS) + "\033[0m")


# %% three_letter_names | juste | - | course unmutated
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def informations(saisis):
    print(len(saisis), [c[:3].upper() for c in saisis], [c[:3].upper() for c in COULEURS])


# %% ticked_palette | juste | - | letters unmutated
def informations(deja, palette):
    print("Il y a", len(deja), "pion(s) :", "".join(deja), "- choix :", "".join(palette))


# %% entered_pegs_named_colours | juste | - | course
def informations(liste_couleurs, possibles):
    print(len(liste_couleurs), "pions :", liste_couleurs, "au choix :", possibles)


# %% emoji | juste | - | course unmutated
ROND = {"rouge": "🔴", "vert": "🟢", "bleu": "🔵", "jaune": "🟡", "orange": "🟠", "noir": "⚫"}


def informations(saisis):
    print(f"Pion n°{len(saisis) + 1} :", "".join(ROND[c] for c in saisis), "parmi", *ROND.values())
