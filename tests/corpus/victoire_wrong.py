# %% sorted_first | faux | ordre_ignore | 5colours
def victoire(secret, proposition):
    return sorted(secret) == sorted(proposition)


# %% every_peg_present | faux | ordre_ignore | repeats 4colours mirrored
def victoire(secret, proposition):
    for pion in proposition:
        if pion not in secret:
            return False
    return True


# %% return_in_both_branches | faux | return_dans_la_boucle | 5colours
def victoire(secret, proposition):
    for i in range(4):
        if secret[i] == proposition[i]:
            return True
        else:
            return False


# %% true_indented | faux | return_dans_la_boucle | 5colours
def victoire(secret, proposition):
    for s, p in zip(secret, proposition):
        if s != p:
            return False
        return True


# %% flag_overwritten | faux | derniere_comparaison_seule | 5colours
def victoire(secret, proposition):
    for i in range(4):
        gagne = secret[i] == proposition[i]
    return gagne


# %% flag_set_in_both_branches | faux | derniere_comparaison_seule | repeats 4colours
def victoire(secret, proposition):
    gagne = False
    for s, p in zip(secret, proposition):
        if s == p:
            gagne = True
        else:
            gagne = False
    return gagne


# %% one_peg_is_enough | faux | un_pion_suffit | 5colours
def victoire(secret, proposition):
    for i in range(4):
        if secret[i] == proposition[i]:
            return True
    return False


# %% or_between_comparisons | faux | un_pion_suffit | 5colours
def victoire(s, p):
    return s[0] == p[0] or s[1] == p[1] or s[2] == p[2] or s[3] == p[3]


# %% three_pegs_compared | faux | dernier_pion_oublie | 5colours
def victoire(secret, proposition):
    return secret[0:3] == proposition[0:3]


# %% starts_at_one | faux | premier_pion_oublie | 5colours
def victoire(secret, proposition):
    return all(secret[i] == proposition[i] for i in range(1, 4))


# %% words_for_booleans | faux | booleen_en_texte | 5colours
def victoire(secret, proposition):
    return "Vrai" if secret == proposition else "Faux"


# %% quoted_booleans | faux | booleen_en_texte | 5colours
def victoire(secret, proposition):
    return str(secret == proposition)


# %% prints_the_boolean | faux | print_au_lieu_de_return | 5colours
def victoire(secret, proposition):
    print(secret == proposition)


# %% prints_a_message | faux | print_au_lieu_de_return | 5colours
def victoire(secret, proposition):
    if secret == proposition:
        print("Gagné !")
    else:
        print("Perdu, essaie encore")


# %% no_else | faux | false_manquant | 5colours
def victoire(secret, proposition):
    if secret == proposition:
        return True


# %% same_object | faux | resultat_constant | 5colours
def victoire(secret, proposition):
    return secret is proposition


# %% inverted | faux | reponse_inversee | 5colours
def victoire(secret, proposition):
    return secret != proposition


# %% always_false | faux | resultat_constant | 5colours
def victoire(secret, proposition):
    return False


# %% lower_case_true | erreur | - | 5colours
def victoire(secret, proposition):
    if secret == proposition:
        return true
    return False


# %% and_of_strings | faux | derniere_comparaison_seule | 5colours
def victoire(s, p):
    return (s[0] and s[1] and s[2] and s[3]) == (p[0] and p[1] and p[2] and p[3])


# %% sort_returns_none | faux | resultat_constant | 5colours
def victoire(secret, proposition):
    return secret.sort() == proposition.sort()


# %% compares_with_a_global | faux | parametre_ignore | 5colours
code = ["rouge", "vert", "bleu", "jaune"]


def victoire(secret, proposition):
    return proposition == code


# %% compares_with_a_global_of_its_own | faux | resultat_constant | course
code = ["R", "V", "B", "J"]


def victoire(secret, proposition):
    return proposition == code


# %% sums_of_ints | faux | - | 3pegs
def victoire(secret, proposition):
    return sum(secret) == sum(proposition)


# %% true_forgotten | faux | true_manquant | 5colours
def victoire(secret, proposition):
    for s, p in zip(secret, proposition):
        if s != p:
            return False
