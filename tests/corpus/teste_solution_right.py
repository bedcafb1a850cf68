# %% exam_answer | juste | - | course
def teste_solution(plateau, ciblesLignes, ciblesColonnes):
    for i in range(5):
        s = 0
        for j in range(5):
            s = s + plateau[i][j]
        if s != ciblesLignes[i]:
            return False
    for j in range(5):
        s = 0
        for i in range(5):
            s = s + plateau[i][j]
        if s != ciblesColonnes[j]:
            return False
    return True


# %% one_line | juste | - | course
def teste_solution(plateau, lignes, colonnes):
    return [sum(l) for l in plateau] == lignes and [sum(c) for c in zip(*plateau)] == colonnes


# %% helpers | juste | - | course
def extraireLigne(plateau, i):
    return plateau[i]


def extraireColonne(plateau, i):
    return [ligne[i] for ligne in plateau]


def teste_solution(plateau, ciblesLignes, ciblesColonnes):
    for i in range(len(plateau)):
        if sum(extraireLigne(plateau, i)) != ciblesLignes[i]:
            return False
        if sum(extraireColonne(plateau, i)) != ciblesColonnes[i]:
            return False
    return True


# %% numpy_axes | juste | - | course
import numpy as np


def teste_solution(plateau, ciblesLignes, ciblesColonnes):
    t = np.array(plateau)
    return (t.sum(axis=1) == ciblesLignes).all() and (t.sum(axis=0) == ciblesColonnes).all()


# %% subtracts_from_the_targets | juste | - | course
def teste_solution(plateau, ciblesLignes, ciblesColonnes):
    for i, ligne in enumerate(plateau):
        for j, case in enumerate(ligne):
            ciblesLignes[i] -= case
            ciblesColonnes[j] -= case
    return not any(ciblesLignes + ciblesColonnes)


# %% counts_good_lines | juste | - | course
def teste_solution(p, cl, cc):
    ok = 0
    for k in range(5):
        if p[k][0] + p[k][1] + p[k][2] + p[k][3] + p[k][4] == cl[k]:
            ok += 1
        if p[0][k] + p[1][k] + p[2][k] + p[3][k] + p[4][k] == cc[k]:
            ok += 1
    print(ok, "sommes correctes")
    return ok == 10


# %% recursive | juste | - | course
def teste_solution(plateau, ciblesLignes, ciblesColonnes):
    if plateau == []:
        return ciblesColonnes == [0] * len(ciblesColonnes)
    if sum(plateau[0]) != ciblesLignes[0]:
        return False
    reste = [c - x for c, x in zip(ciblesColonnes, plateau[0])]
    return teste_solution(plateau[1:], ciblesLignes[1:], reste)


# %% checks_the_domain | juste | - | course
def teste_solution(plateau, ciblesLignes, ciblesColonnes):
    assert len(plateau) == 5 and all(len(ligne) == 5 for ligne in plateau)
    assert all(0 <= x <= 9 for ligne in plateau for x in ligne)
    assert all(1 <= c <= 45 for c in ciblesLignes + ciblesColonnes)
    valide = True
    i = 0
    while valide and i < 5:
        valide = plateau[i] != [0] * 5 and sum(plateau[i]) == ciblesLignes[i]
        valide = valide and sum(plateau[k][i] for k in range(5)) == ciblesColonnes[i]
        i += 1
    return valide


# %% with_a_class | juste | - | course
class Jeu:
    def __init__(self, cases):
        self.cases = cases

    def transpose(self):
        return Jeu([list(c) for c in zip(*self.cases)])

    def atteint(self, cibles):
        return all(sum(l) == c for l, c in zip(self.cases, cibles))


def teste_solution(plateau, ciblesLignes, ciblesColonnes):
    jeu = Jeu(plateau)
    return jeu.atteint(ciblesLignes) and jeu.transpose().atteint(ciblesColonnes)


# %% transposes_in_place | juste | - | course
def teste_solution(plateau, ciblesLignes, ciblesColonnes):
    lignes = list(map(sum, plateau))
    for i in range(5):
        for j in range(i):
            plateau[i][j], plateau[j][i] = plateau[j][i], plateau[i][j]
    return (lignes, list(map(sum, plateau))) == (ciblesLignes, ciblesColonnes)


# %% assertions_caught | juste | - | course
def teste_solution(plateau, lignes, colonnes):
    try:
        for i in range(5):
            assert sum(plateau[i]) == lignes[i]
            assert sum(ligne[i] for ligne in plateau) == colonnes[i]
    except AssertionError:
        return False
    return True


# %% defaults_from_the_example | juste | - | course
from pions import ciblesColonnes_ex, ciblesLignes_ex


def teste_solution(plateau, lignes=ciblesLignes_ex, colonnes=ciblesColonnes_ex):
    cases = sum(plateau, [])
    return all(
        sum(cases[5 * i : 5 * i + 5]) == lignes[i] and sum(cases[i::5]) == colonnes[i]
        for i in range(5)
    )


# %% last_column_deduced | juste | - | course
def teste_solution(plateau, lignes, colonnes):
    if list(map(sum, plateau)) != lignes or sum(lignes) != sum(colonnes):
        return False
    return all(sum(ligne[j] for ligne in plateau) == colonnes[j] for j in range(4))
