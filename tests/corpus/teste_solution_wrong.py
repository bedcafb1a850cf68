# %% columns_sum_rows_indices | faux | colonnes_lues_en_lignes | course
def teste_solution(plateau, lignes, colonnes):
    for i in range(5):
        if sum(plateau[i][j] for j in range(5)) != lignes[i]:
            return False
    for j in range(5):
        if sum(plateau[j][i] for i in range(5)) != colonnes[j]:
            return False
    return True


# %% columns_sum_rows_lists | faux | colonnes_lues_en_lignes | course
def teste_solution(plateau, lignes, colonnes):
    sommes = [sum(ligne) for ligne in plateau]
    return sommes == lignes and sommes == colonnes


# %% return_in_both_branches | faux | return_dans_la_boucle | course
def teste_solution(plateau, lignes, colonnes):
    for i in range(5):
        if sum(plateau[i]) == lignes[i] and sum(ligne[i] for ligne in plateau) == colonnes[i]:
            return True
        else:
            return False


# %% true_in_the_column_loop | faux | return_dans_la_boucle | course
def teste_solution(plateau, lignes, colonnes):
    for i in range(5):
        if sum(plateau[i]) != lignes[i]:
            return False
    for j in range(5):
        if sum(ligne[j] for ligne in plateau) != colonnes[j]:
            return False
        return True


# %% bare_false | faux | resultat_constant | course
def teste_solution(plateau, lignes, colonnes):
    for i in range(5):
        if sum(plateau[i]) != lignes[i] or sum(ligne[i] for ligne in plateau) != colonnes[i]:
            False
    return True


# %% bare_false_in_else | faux | false_manquant | course
def teste_solution(plateau, lignes, colonnes):
    if list(map(sum, plateau)) == lignes and list(map(sum, zip(*plateau))) == colonnes:
        return True
    else:
        False


# %% prints_the_boolean | faux | print_au_lieu_de_return | course
def teste_solution(plateau, lignes, colonnes):
    print(list(map(sum, plateau)) == lignes and list(map(sum, zip(*plateau))) == colonnes)


# %% prints_a_message | faux | print_au_lieu_de_return | course
def teste_solution(plateau, lignes, colonnes):
    for i in range(5):
        if sum(plateau[i]) != lignes[i] or sum(ligne[i] for ligne in plateau) != colonnes[i]:
            print("Ce n'est pas une solution")
            return
    print("C'est une solution")


# %% example_board | faux | exemple_au_lieu_du_parametre | course
from pions import plateau_ex


def teste_solution(plateau, lignes, colonnes):
    for i in range(5):
        if sum(plateau_ex[i]) != lignes[i] or sum(l[i] for l in plateau_ex) != colonnes[i]:
            return False
    return True


# %% example_solution | faux | exemple_au_lieu_du_parametre | course
solution = [[0, 9, 2, 0, 2], [8, 0, 0, 0, 1], [7, 0, 3, 2, 0], [0, 4, 0, 0, 2], [0, 0, 0, 0, 4]]


def teste_solution(plateau, lignes, colonnes):
    return list(map(sum, solution)) == lignes and list(map(sum, zip(*solution))) == colonnes


# %% example_targets | faux | exemple_au_lieu_du_parametre | course
from pions import ciblesColonnes_ex, ciblesLignes_ex


def teste_solution(plateau, lignes, colonnes):
    return (
        list(map(sum, plateau)) == ciblesLignes_ex
        and list(map(sum, zip(*plateau))) == ciblesColonnes_ex
    )


# %% index_for_target | faux | indice_au_lieu_de_cible | course
def teste_solution(plateau, lignes, colonnes):
    for i in range(5):
        if sum(plateau[i]) != i or sum(ligne[i] for ligne in plateau) != i:
            return False
    return True


# %% index_for_sum | faux | resultat_constant | course
def teste_solution(plateau, lignes, colonnes):
    for j, cible in enumerate(colonnes):
        if sum(plateau[j]) != lignes[j] or j != cible:
            return False
    return True


# %% shallow_transpose | faux | copie_superficielle | course
def teste_solution(plateau, lignes, colonnes):
    copie = plateau[:]
    for i in range(5):
        for j in range(5):
            copie[i][j] = plateau[j][i]
    return list(map(sum, plateau)) == lignes and list(map(sum, copie)) == colonnes


# %% shallow_accumulator | faux | copie_superficielle | course
def teste_solution(plateau, lignes, colonnes):
    copie = list(plateau)
    totaux = copie[0]
    for ligne in copie[1:]:
        for j in range(5):
            totaux[j] += ligne[j]
    return totaux == colonnes and [sum(ligne) for ligne in plateau] == lignes


# %% targets_swapped | faux | cibles_inversees | course
def teste_solution(plateau, lignes, colonnes):
    return list(map(sum, plateau)) == colonnes and list(map(sum, zip(*plateau))) == lignes


# %% indices_swapped | faux | cibles_inversees | course
def teste_solution(plateau, lignes, colonnes):
    for i in range(5):
        a = b = 0
        for j in range(5):
            a += plateau[j][i]
            b += plateau[i][j]
        if a != lignes[i] or b != colonnes[i]:
            return False
    return True


# %% four_of_each | faux | derniere_ligne_oubliee | course
def teste_solution(plateau, lignes, colonnes):
    for i in range(4):
        if sum(plateau[i]) != lignes[i] or sum(ligne[i] for ligne in plateau) != colonnes[i]:
            return False
    return True


# %% last_row_skipped | faux | derniere_ligne_oubliee | course
def teste_solution(plateau, lignes, colonnes):
    bonnes = all(sum(plateau[i]) == lignes[i] for i in range(len(plateau) - 1))
    return bonnes and list(map(sum, zip(*plateau))) == colonnes


# %% last_column_skipped | faux | derniere_ligne_oubliee | course
def teste_solution(plateau, lignes, colonnes):
    return list(map(sum, plateau)) == lignes and list(map(sum, zip(*plateau)))[:-1] == colonnes[:-1]


# %% last_cell_not_added | faux | derniere_ligne_oubliee | course
def teste_solution(plateau, lignes, colonnes):
    for i in range(4):
        if sum(plateau[i][j] for j in range(4)) != lignes[i]:
            return False
        if sum(plateau[j][i] for j in range(4)) != colonnes[i]:
            return False
    return True


# %% sum_never_reset | faux | somme_non_remise_a_zero | course
def teste_solution(plateau, lignes, colonnes):
    a = b = 0
    for i in range(5):
        for j in range(5):
            a += plateau[i][j]
            b += plateau[j][i]
        if a != lignes[i] or b != colonnes[i]:
            return False
    return True


# %% column_sum_not_reset | faux | somme_non_remise_a_zero | course
def teste_solution(plateau, lignes, colonnes):
    if [sum(ligne) for ligne in plateau] != lignes:
        return False
    s = 0
    for j in range(5):
        for ligne in plateau:
            s = s + ligne[j]
        if s != colonnes[j]:
            return False
    return True


# %% rows_or_columns | faux | ou_au_lieu_de_et | course
def teste_solution(plateau, lignes, colonnes):
    return list(map(sum, plateau)) == lignes or list(map(sum, zip(*plateau))) == colonnes


# %% both_must_be_wrong | faux | ou_au_lieu_de_et | course
def teste_solution(plateau, lignes, colonnes):
    for i in range(5):
        if sum(plateau[i]) != lignes[i] and sum(ligne[i] for ligne in plateau) != colonnes[i]:
            return False
    return True


# %% flag_overwritten | faux | derniere_comparaison_seule | course
def teste_solution(plateau, lignes, colonnes):
    for i in range(5):
        ok = sum(plateau[i]) == lignes[i] and sum(ligne[i] for ligne in plateau) == colonnes[i]
    return ok


# %% flag_set_in_both_branches | faux | derniere_comparaison_seule | course
def teste_solution(plateau, lignes, colonnes):
    for somme, cible in zip(
        list(map(sum, plateau)) + list(map(sum, zip(*plateau))), lignes + colonnes
    ):
        if somme == cible:
            ok = True
        else:
            ok = False
    return ok


# %% grand_totals | faux | totaux_seulement | course
def teste_solution(plateau, lignes, colonnes):
    return sum(map(sum, plateau)) == sum(lignes) == sum(colonnes)


# %% gaps_added_up | faux | totaux_seulement | course
def teste_solution(plateau, lignes, colonnes):
    ecart = 0
    for i in range(5):
        ecart += sum(plateau[i]) - lignes[i]
        ecart += sum(ligne[i] for ligne in plateau) - colonnes[i]
    return ecart == 0


# %% at_most | faux | inegalite | course
def teste_solution(plateau, lignes, colonnes):
    return all(sum(l) <= c for l, c in zip(plateau + list(zip(*plateau)), lignes + colonnes))


# %% refuses_only_excess | faux | inegalite | course
def teste_solution(plateau, lignes, colonnes):
    for i in range(5):
        if sum(plateau[i]) > lignes[i] or sum(ligne[i] for ligne in plateau) > colonnes[i]:
            return False
    return True


# %% at_least | faux | inegalite | course
def teste_solution(plateau, lignes, colonnes):
    for i in range(5):
        if sum(plateau[i]) < lignes[i] or sum(ligne[i] for ligne in plateau) < colonnes[i]:
            return False
    return True


# %% rows_only | faux | colonnes_oubliees | course
def teste_solution(plateau, lignes, colonnes):
    return [sum(ligne) for ligne in plateau] == lignes


# %% columns_only | faux | lignes_oubliees | course
def teste_solution(plateau, lignes, colonnes):
    return [sum(colonne) for colonne in zip(*plateau)] == colonnes


# %% six_lines | erreur | - | course
def teste_solution(plateau, lignes, colonnes):
    for i in range(6):
        if sum(plateau[i]) != lignes[i] or sum(ligne[i] for ligne in plateau) != colonnes[i]:
            return False
    return True


# %% compared_inside_the_sum | faux | - | course
def teste_solution(plateau, lignes, colonnes):
    for i in range(5):
        a = b = 0
        ok_a = ok_b = False
        for j in range(5):
            a += plateau[i][j]
            b += plateau[j][i]
            ok_a = ok_a or a == lignes[i]
            ok_b = ok_b or b == colonnes[i]
        if not (ok_a and ok_b):
            return False
    return True


# %% rows_stop_at_their_target | faux | - | course
def teste_solution(plateau, lignes, colonnes):
    for ligne, cible in zip(plateau, lignes):
        s = j = 0
        while j < 5 and s < cible:
            s += ligne[j]
            j += 1
        if s != cible:
            return False
    return list(map(sum, zip(*plateau))) == colonnes


# %% index_of_the_row | faux | - | course
def teste_solution(plateau, lignes, colonnes):
    for ligne in plateau:
        if sum(ligne) != lignes[plateau.index(ligne)]:
            return False
    return list(map(sum, zip(*plateau))) == colonnes


# %% index_of_the_target | faux | - | course
def teste_solution(plateau, lignes, colonnes):
    for cible in colonnes:
        if sum(ligne[colonnes.index(cible)] for ligne in plateau) != cible:
            return False
    return list(map(sum, plateau)) == lignes


# %% equals_plus | faux | resultat_constant | course
def teste_solution(plateau, lignes, colonnes):
    for i in range(5):
        a = b = 0
        for j in range(5):
            a = +plateau[i][j]
            b = +plateau[j][i]
        if a != lignes[i] or b != colonnes[i]:
            return False
    return True


# %% both_halves_agree | faux | - | course
def teste_solution(plateau, lignes, colonnes):
    return (list(map(sum, plateau)) == lignes) == (list(map(sum, zip(*plateau))) == colonnes)


# %% chained_difference | faux | - | course
def teste_solution(plateau, lignes, colonnes):
    return all(
        sum(plateau[i]) - lignes[i] == sum(ligne[i] for ligne in plateau) - colonnes[i]
        for i in range(5)
    )


# %% any_target_will_do | faux | cible_quelconque | course
def teste_solution(plateau, lignes, colonnes):
    return all(sum(l) in lignes for l in plateau) and all(sum(c) in colonnes for c in zip(*plateau))


# %% starts_at_one | faux | premiere_ligne_oubliee | course
def teste_solution(plateau, lignes, colonnes):
    return all(
        sum(plateau[i]) == lignes[i] and sum(ligne[i] for ligne in plateau) == colonnes[i]
        for i in range(1, 5)
    )


# %% inverted | faux | reponse_inversee | course
def teste_solution(plateau, lignes, colonnes):
    return any(
        sum(plateau[i]) != lignes[i] or sum(ligne[i] for ligne in plateau) != colonnes[i]
        for i in range(5)
    )
