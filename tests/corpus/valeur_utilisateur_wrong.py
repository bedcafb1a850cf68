# %% four_inputs | faux | saisie_non_verifiee | course
def valeur_utilisateur():
    return [input("Couleur : ") for i in range(4)]


# %% warns_but_keeps | faux | saisie_non_verifiee | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    for i in range(4):
        c = input("Couleur : ")
        if c not in COULEURS or c in code:
            print("Erreur")
        code.append(c)
    return code


# %% index_raises | erreur | saisie_fait_planter | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    while len(code) < 4:
        c = COULEURS[COULEURS.index(input())]
        if c not in code:
            code.append(c)
    return code


# %% assertion | erreur | saisie_fait_planter | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    for i in range(4):
        c = input()
        assert c in COULEURS and c not in code, "couleur invalide"
        code.append(c)
    return code


# %% for_drops | faux | saisie_non_redemandee | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    for i in range(4):
        c = input()
        if c in COULEURS and c not in code:
            code.append(c)
    return code


# %% loop_index_decremented | faux | saisie_non_redemandee | course
def valeur_utilisateur(couleurs):
    code = []
    for i in range(4):
        c = input()
        if c not in couleurs or c in code:
            i = i - 1
            continue
        code.append(c)
    return code


# %% helper_retries_without_return | faux | rappel_sans_return | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def demande(deja):
    c = input()
    if c in COULEURS and c not in deja:
        return c
    demande(deja)


def valeur_utilisateur():
    code = []
    for _ in range(4):
        code.append(demande(code))
    return code


# %% helper_returns_the_bad_entry | faux | rappel_sans_return | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def demande(deja):
    c = input()
    if c not in COULEURS or c in deja:
        demande(deja)
    return c


def valeur_utilisateur():
    code = []
    for _ in range(4):
        code.append(demande(code))
    return code


# %% whole_function_retried | faux | rappel_sans_return | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur(code=None):
    code = code or []
    while len(code) < 4:
        c = input()
        if c not in COULEURS or c in code:
            valeur_utilisateur(code)
            return
        code.append(c)
    return code


# %% repeat_then_palette | faux | nouvelle_saisie_non_verifiee | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    for i in range(4):
        c = input()
        while c in code:
            c = input("Déjà pris : ")
        while c not in COULEURS:
            c = input("Inconnue : ")
        code.append(c)
    return code


# %% palette_then_repeat | faux | nouvelle_saisie_non_verifiee | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    for i in range(4):
        c = input()
        while c not in COULEURS:
            c = input("Inconnue : ")
        while c in code:
            c = input("Déjà pris : ")
        code.append(c)
    return code


# %% asks_again_once | faux | nouvelle_saisie_non_verifiee | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    for i in range(4):
        c = input()
        if c not in COULEURS or c in code:
            c = input("Recommencez : ")
        code.append(c)
    return code


# %% eval_of_a_name | erreur | eval_de_la_saisie | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    while len(code) < 4:
        c = eval(input("Couleur : "))
        if c in COULEURS and c not in code:
            code.append(c)
    return code


# %% eval_of_a_number | erreur | eval_de_la_saisie | ints
def valeur_utilisateur():
    code = []
    while len(code) < 4:
        n = eval(input("Chiffre : "))
        if n in range(1, 7) and n not in code:
            code.append(n)
    return code


# %% bare_except_hides_a_typo | faux | - | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    while len(code) < 4:
        try:
            c = input()
            if c in COULEURS and c not in code:
                code.apend(c)
        except:
            print("Erreur")
    return code


# %% bare_except_wants_five | faux | - | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def demande(deja):
    while True:
        try:
            c = input()
            if c in COULEURS and c not in deja:
                return c
        except:
            pass


def valeur_utilisateur():
    code = []
    while len(code) <= 4:
        code.append(demande(code))
    return code


# %% repeats_not_checked | faux | doublon_accepte | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    while len(code) < 4:
        c = input()
        if c in COULEURS:
            code.append(c)
    return code


# %% palette_not_checked | faux | inconnue_acceptee | course
def valeur_utilisateur():
    code = []
    while len(code) < 4:
        c = input()
        if c not in code:
            code.append(c)
    return code


# %% prints_the_guess | faux | print_au_lieu_de_return | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    while len(code) < 4:
        c = input()
        if c in COULEURS and c not in code:
            code.append(c)
    print(code)


# %% or_of_strings | faux | inconnue_acceptee | course
def valeur_utilisateur():
    code = []
    while len(code) < 4:
        c = input()
        if (c == "rouge" or "vert" or "bleu" or "jaune" or "orange" or "noir") and c not in code:
            code.append(c)
    return code


# %% menu_accepts_zero | faux | - | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    while len(code) < 4:
        try:
            c = COULEURS[int(input("Numéro de 1 à 6 : ")) - 1]
        except (ValueError, IndexError):
            continue
        if c not in code:
            code.append(c)
    return code


# %% only_the_previous_peg | faux | doublon_accepte | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    while len(code) < 4:
        c = input()
        if c in COULEURS and c not in code[-1:]:
            code.append(c)
    return code


# %% and_for_or | faux | et_au_lieu_de_ou | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    for i in range(4):
        c = input()
        while c not in COULEURS and c in code:
            c = input()
        code.append(c)
    return code


# %% three_chances | faux | - | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    for i in range(4):
        for chance in range(5):
            c = input()
            if c in COULEURS and c not in code:
                break
        code.append(c)
    return code


# %% retry_not_lowered | faux | - | course
COULEURS = ["Rouge", "Vert", "Bleu", "Jaune", "Orange", "Noir"]


def valeur_utilisateur():
    code = []
    for i in range(4):
        c = input().capitalize()
        while c not in COULEURS or c in code:
            c = input().lower()
        code.append(c)
    return code


# %% returns_a_set_as_list | faux | - | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = set()
    while len(code) < 4:
        c = input()
        if c in COULEURS:
            code.add(c)
    return sorted(code)


# %% int_of_a_word | erreur | saisie_fait_planter | course
def valeur_utilisateur():
    code = []
    while len(code) < 4:
        n = int(input())
        if 1 <= n <= 6 and n not in code:
            code.append(n)
    return code


# %% searches_a_string | faux | morceau_accepte | course
def valeur_utilisateur():
    code = ""
    while len(code) < 4:
        c = input()
        if c in "RVBJON" and c not in code:
            code += c
    return code


# %% searches_a_sentence | faux | morceau_accepte | course
def valeur_utilisateur():
    code = []
    while len(code) < 4:
        c = input()
        if c in "rouge vert bleu jaune orange noir" and c not in code:
            code.append(c)
    return code


# %% list_outside | faux | meme_liste | course remembers
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]
code = []


def valeur_utilisateur():
    while len(code) < 4:
        c = input()
        if c in COULEURS and c not in code:
            code.append(c)
    return code


# %% palette_used_up | faux | resultat_instable | course remembers
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    while len(code) < 4:
        c = input()
        if c in COULEURS:
            COULEURS.remove(c)
            code.append(c)
    return code


# %% one_line_unchecked | faux | saisie_non_verifiee | course unreplayed
def valeur_utilisateur():
    return input("Vos quatre couleurs : ").split()


# %% starts_again | faux | saisie_recommencee | course
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    for i in range(4):
        c = input()
        if c not in COULEURS or c in code:
            return valeur_utilisateur()
        code.append(c)
    return code


# %% refuses_allowed_repeats | faux | doublon_refuse | repeats
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def valeur_utilisateur():
    code = []
    while len(code) < 4:
        c = input()
        if c in COULEURS and c not in code:
            code.append(c)
    return code


# %% one_checked_peg | faux | une_seule_saisie | course
def valeur_utilisateur():
    pion = input("Couleur : ")
    return pion if pion in ["rouge", "vert", "bleu", "jaune", "orange", "noir"] else ""


# %% no_hole | faux | trou_refuse | letters holes unreplayed
def valeur_utilisateur():
    code = []
    while len(code) < 4:
        pion = input("Pion : ")
        if pion in ["R", "V", "B", "J", "O", "N"] and pion not in code:
            code.append(pion)
    return code
