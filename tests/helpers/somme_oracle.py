"""Objectif Somme done the slow, obvious way, to check the package against."""

import random
from itertools import product

from pions import ciblesColonnes_ex, ciblesLignes_ex, plateau_ex
from pions.objectif_somme import Grille

EXAM = Grille(plateau_ex, ciblesLignes_ex, ciblesColonnes_ex)
EXAM_SOLUTION = [
    [0, 9, 2, 0, 2],
    [8, 0, 0, 0, 1],
    [7, 0, 3, 2, 0],
    [0, 4, 0, 0, 2],
    [0, 0, 0, 0, 4],
]
RULES = ("trop_grand", "cible_atteinte", "indispensable", "parite", "combinaisons")
LEVEL_RULES = {"facile": RULES[:3], "moyen": RULES[:4], "difficile": RULES}


def planted(seed, rows, columns, digits=range(1, 10)):
    """A puzzle and one of its solutions."""
    draw = random.Random(seed)
    while True:
        board = [[draw.choice(digits) for _ in range(columns)] for _ in range(rows)]
        solution = [[digit * draw.randint(0, 1) for digit in row] for row in board]
        if all(map(any, solution)):
            return Grille(board, [*map(sum, solution)], [*map(sum, zip(*solution))]), solution


def ones(side, target):
    return Grille([[1] * side] * side, [target] * side, [target] * side)


def brute_force(puzzle):
    rows = [
        [
            row
            for row in product(*({0, digit} for digit in digits))
            if sum(row) == target and any(row)
        ]
        for digits, target in zip(puzzle.plateau, puzzle.ciblesLignes)
    ]
    targets = puzzle.ciblesColonnes
    return sorted([*map(list, b)] for b in product(*rows) if [*map(sum, zip(*b))] == targets)


def lines(puzzle):
    """Each line's cells and target, by name."""
    rows, columns = range(len(puzzle.ciblesLignes)), range(len(puzzle.ciblesColonnes))
    return {
        **{f"L{r}": ([(r, c) for c in columns], puzzle.ciblesLignes[r]) for r in rows},
        **{f"C{c}": ([(r, c) for r in rows], puzzle.ciblesColonnes[c]) for c in columns},
    }


def forced(rule, board, decided, line):
    """What one rule says of a line's open cells, as {cell: kept}."""
    cells, target = line
    free = {(r, c): board[r][c] for r, c in cells if (r, c) not in decided}
    missing = target - sum(board[r][c] for r, c in cells if decided.get((r, c)))
    if rule == "trop_grand":
        return {cell: False for cell, digit in free.items() if digit > missing > 0}
    if rule == "cible_atteinte":
        return {cell: False for cell in free if missing == 0}
    if rule == "indispensable":
        return {cell: True for cell, digit in free.items() if sum(free.values()) - digit < missing}
    if rule == "parite":
        odd = [cell for cell, digit in free.items() if digit % 2]
        return {odd[0]: missing % 2 == 1} if len(odd) == 1 else {}
    found = {}
    for cell, digit in free.items():
        sums = {0}
        for other in free.keys() - {cell}:
            sums |= {total + free[other] for total in sums}
        if (missing in sums) != (missing - digit in sums):
            found[cell] = missing not in sums
    return found


def solved_by(rules, puzzle):
    board, every_line, decided, known = puzzle.plateau, lines(puzzle).values(), {}, -1
    while len(decided) > known:
        known = len(decided)
        for rule, line in product(rules, every_line):
            decided.update(forced(rule, board, decided, line))
    return known == sum(map(len, board))
