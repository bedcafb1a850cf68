# %% one_loop | juste | - | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    choix = []
    while len(choix) < 4:
        c = input("Couleur ? ")
        if c in COULEURS and c not in choix:
            choix.append(c)
    return choix


# %% nested_loops | juste | - | course
def valeur_utilisateur(couleurs):
    essai = []
    for i in range(1, 5):
        pion = input(f"Pion n°{i} sur 4 : ").lower().strip()
        while pion not in couleurs or pion in essai:
            print("Erreur, recommence !")
            pion = input("Pion n°" + str(i) + " : ").lower().strip()
        essai.append(pion)
    return essai


# %% own_palette | juste | - | course
liste_couleur = ["Rouge", "Bleu", "Vert", "Jaune", "Violet", "Blanc"]


def valeur_utilisateur():
    L = []
    while len(L) != 4:
        x = input().capitalize()
        if x not in liste_couleur:
            print("couleur inconnue")
        elif x in L:
            print("déjà choisie")
        else:
            L = L + [x]
    return L


# %% letters | juste | - | course
def valeur_utilisateur():
    restantes = ["R", "V", "B", "J", "O", "N"]
    code = []
    while len(restantes) > 2:
        lettre = input("R, V, B, J, O ou N ? ").upper()
        if lettre in restantes:
            restantes.remove(lettre)
            code.append(lettre)
    return code


# %% ints | juste | - | course
def valeur_utilisateur():
    code = []
    while len(code) < 4:
        try:
            n = int(input("Un chiffre entre 1 et 6 : "))
        except ValueError:
            continue
        if 1 <= n <= 6 and n not in code:
            code.append(n)
    return code


# %% numbered_menu | juste | - | course unmutated
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    while len(code) < 4:
        for i, c in enumerate(COULEURS):
            print(i + 1, "-", c)
        r = input("Votre choix : ")
        if r.isdigit() and 1 <= int(r) <= 6 and COULEURS[int(r) - 1] not in code:
            code.append(COULEURS[int(r) - 1])
    return code


# %% recursive_retry | juste | - | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def demande(deja):
    c = input("Quelle couleur ? ")
    if c not in COULEURS or c in deja:
        return demande(deja)
    return c


def valeur_utilisateur():
    code = []
    for _ in range(4):
        code.append(demande(code))
    return tuple(code)


# %% bare_except_that_validates | juste | - | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    while len(code) < 4:
        try:
            c = input("> ")
            assert c not in code
            code.append(COULEURS[COULEURS.index(c)])
        except:
            print("Saisie invalide")
    return code


# %% uses_the_reference_reminder | juste | - | course
from pions import COULEURS, informations


def valeur_utilisateur(couleurs=COULEURS, longueur=4):
    saisis = []
    while True:
        informations(saisis, couleurs, longueur)
        c = input("Pion : ").strip()
        if c in set(couleurs) - set(saisis):
            saisis.append(c)
        if len(saisis) == longueur:
            return saisis


# %% clears_and_waits | juste | - | course
import time

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = [""] * 4
    i = 0
    while i < 4:
        c = input("Entrez une couleur : ")
        if COULEURS.count(c) == 1 and code.count(c) == 0:
            code[i] = c
            i += 1
        else:
            time.sleep(2)
    return code


# %% repeats_allowed | juste | - | repeats 5pegs
def valeur_utilisateur(nb_pions, palette):
    code = []
    while len(code) < nb_pions:
        if (c := input("couleur : ")) in palette:
            code.append(c)
    return code


# %% one_string | juste | - | letters string
def valeur_utilisateur():
    code = ""
    while len(code) < 4:
        c = input("Lettre : ")
        if len(c) == 1 and c in "RVBJON" and c not in code:
            code += c
    return code


# %% compared_one_by_one | juste | - | course unmutated
def valeur_utilisateur():
    code = []
    while len(code) < 4:
        c = input("Rouge, Bleu, Vert, Jaune, Rose ou Blanc ? ").lower()
        if (
            c == "rouge"
            or c == "bleu"
            or c == "vert"
            or c == "jaune"
            or c == "rose"
            or c == "blanc"
        ):
            if c not in code:
                code.append(c)
    return code


# %% names_or_initials | juste | - | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    while len(code) < 4:
        debut = input().strip().lower()
        trouvees = [c for c in COULEURS if debut and c.startswith(debut)]
        if len(trouvees) == 1 and trouvees[0] not in code:
            code.append(trouvees[0])
    return code


# %% number_of_the_turn | juste | - | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur(tour):
    print("Tour", tour + 1)
    code = []
    while len(code) < 4:
        c = input()
        if c == "quitter":
            exit()
        if c in COULEURS and c not in code:
            code.append(c)
    return code


# %% can_undo | juste | - | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    while len(code) < 4:
        c = input()
        if c == "annuler" and code:
            code.pop()
        elif c in COULEURS and c not in code:
            code.append(c)
    return code


# %% names_to_rgb | juste | - | course unmutated
RGB = {
    "rouge": (255, 0, 0),
    "vert": (0, 255, 0),
    "bleu": (0, 0, 255),
    "jaune": (255, 255, 0),
    "noir": (0, 0, 0),
    "blanc": (255, 255, 255),
}


def valeur_utilisateur():
    code = []
    while len(code) < 4:
        pion = RGB.get(input())
        if pion is not None and pion not in code:
            code.append(pion)
    return code


# %% returned_in_capitals | juste | - | course unmutated
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    while len(code) < 4:
        c = input()
        if c in COULEURS and c.upper() not in code:
            code.append(c.upper())
    return code
