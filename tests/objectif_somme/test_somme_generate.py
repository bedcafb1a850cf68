import random
from itertools import product

import pytest
from somme_oracle import LEVEL_RULES, solved_by

from pions.objectif_somme import Grille, generer

SHAPES = [(2, 3), (3, 2), (2, 15), (15, 2), (4, 7), *((side, side) for side in range(3, 16))]


def level_by_oracle(puzzle):
    return next((level for level, rules in LEVEL_RULES.items() if solved_by(rules, puzzle)), None)


@pytest.mark.parametrize("level", LEVEL_RULES)
@pytest.mark.parametrize("shape", SHAPES)
def test_a_puzzle_needs_exactly_its_level(shape, level):
    for seed in range(3):
        puzzle = generer(*shape, niveau=level, graine=seed)
        assert level_by_oracle(puzzle) == puzzle.niveau == level
        assert (len(puzzle.ciblesLignes), len(puzzle.ciblesColonnes)) == shape
        assert min(puzzle.ciblesLignes + puzzle.ciblesColonnes + [*map(min, puzzle.plateau)]) >= 1
        (solution,) = puzzle.solutions()
        assert solution != puzzle.plateau


def test_every_size_and_level_can_be_drawn():
    for rows, columns, level in product(range(2, 16), range(3, 16), LEVEL_RULES):
        assert generer(rows, columns, niveau=level, graine=rows).nombre_solutions(2) == 1


def test_two_by_two_is_always_easy():
    for level in ("moyen", "difficile"):
        with pytest.raises(ValueError, match=f"pas de grille 2×2 de niveau {level}"):
            generer(2, 2, niveau=level)
    assert {generer(2, 2, graine=seed).niveau for seed in range(20)} == {"facile"}
    for digits, mask in product(product(range(1, 10), repeat=4), product((0, 1), repeat=4)):
        a, b, c, d = (digit * bit for digit, bit in zip(digits, mask))
        assert Grille([digits[:2], digits[2:]], [a + b, c + d], [a + c, b + d]).niveau in (
            "facile",
            None,
        )


def test_seeds_give_varied_puzzles_of_every_level():
    puzzles = {generer(graine=seed) for seed in range(100)}
    assert len(puzzles) == 100
    assert {puzzle.niveau for puzzle in puzzles} == set(LEVEL_RULES)


def test_without_a_seed_random_seed_decides():
    random.seed(3)
    first, second = generer(), generer()
    random.seed(3)
    assert generer() == first != second


PINNED = [
    (
        (5, 5, None, 2025),
        Grille(
            [[8, 7, 5, 7, 7], [5, 4, 8, 9, 8], [4, 9, 6, 1, 1], [5, 2, 8, 5, 5], [2, 8, 9, 6, 3]],
            [12, 17, 8, 8, 9],
            [5, 4, 28, 1, 16],
        ),
    ),
    (
        (3, 4, "facile", 0),
        Grille([[1, 8, 5, 9], [4, 1, 1, 3], [7, 9, 6, 8]], [17, 2, 24], [7, 18, 1, 17]),
    ),
    (
        (4, 3, "moyen", -1),
        Grille([[4, 6, 6], [5, 3, 5], [8, 4, 8], [6, 3, 9]], [6, 5, 8, 9], [13, 6, 9]),
    ),
    (
        (5, 5, "difficile", 1180591620717411303424),
        Grille(
            [[7, 8, 6, 4, 6], [7, 5, 3, 1, 1], [4, 9, 2, 4, 2], [4, 1, 6, 4, 8], [8, 4, 7, 2, 2]],
            [6, 8, 6, 15, 17],
            [19, 1, 13, 9, 10],
        ),
    ),
]


@pytest.mark.parametrize(("arguments", "expected"), PINNED)
def test_a_seed_gives_the_same_puzzle_everywhere(arguments, expected):
    rows, columns, level, seed = arguments
    assert generer(rows, columns, niveau=level, graine=seed) == expected


def test_a_long_search_gives_the_same_puzzle_everywhere():
    puzzle = generer(12, 12, niveau="difficile", graine=1)
    assert puzzle.ciblesLignes == [46, 6, 16, 30, 12, 50, 1, 28, 25, 38, 48, 25]
