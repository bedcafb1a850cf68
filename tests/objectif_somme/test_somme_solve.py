import copy
import pickle
import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from somme_oracle import EXAM, EXAM_SOLUTION, brute_force, ones, planted

import pions
from pions._core import take_reached
from pions.objectif_somme import Grille, Partie, generer, masques


def test_the_exams_example_has_its_one_solution():
    assert EXAM.solutions() == [EXAM_SOLUTION] == brute_force(EXAM)
    assert (EXAM.solution(), EXAM.nombre_solutions(), EXAM.niveau) == (EXAM_SOLUTION, 1, "facile")


@pytest.mark.parametrize("shape", [(2, 2), (2, 7), (7, 2), (3, 5), (5, 3), (4, 4)])
@pytest.mark.parametrize("digits", [range(1, 10), (1, 2), (0, 1, 2, 3)])
def test_solutions_match_brute_force(shape, digits):
    for seed in range(30):
        puzzle, _ = planted(seed, *shape, digits)
        first, second, *rest = puzzle.ciblesLignes
        shifted = Grille(puzzle.plateau, [first + 1, second - 1, *rest], puzzle.ciblesColonnes)
        for each in (puzzle, shifted):
            expected = brute_force(each)
            assert sorted(each.solutions()) == expected
            assert each.nombre_solutions() == len(expected)
            assert each.solution() in (expected or [None])


@pytest.mark.parametrize(
    ("side", "target", "matrices"), [(5, 2, 2040), (6, 3, 297200), (7, 1, 5040)]
)
def test_counts_match_the_known_numbers_of_binary_matrices(side, target, matrices):
    assert ones(side, target).nombre_solutions() == matrices


@pytest.mark.parametrize("side", [9, 10])
def test_a_count_is_the_same_after_transposing(side):
    """These are hard enough for the search to restart, in a different way on each side."""
    for seed in range(25):
        puzzle, solution = planted(seed, side, side)
        found = puzzle.solutions()
        assert solution in found
        assert len(set(map(str, found))) == len(found)
        if all(puzzle.ciblesColonnes):
            turned = Grille([*zip(*puzzle.plateau)], puzzle.ciblesColonnes, puzzle.ciblesLignes)
            assert turned.nombre_solutions() == len(found)


@pytest.mark.parametrize("digits", [range(1, 10), (8, 9), (9,)])
def test_solutions_of_the_largest_boards_are_right(digits):
    for seed in range(10):
        puzzle, _ = planted(seed, 15, 15, digits)
        found = puzzle.solutions(3)
        assert len(set(map(str, found))) == 3
        for board in found:
            assert pions.teste_solution(board, puzzle.ciblesLignes, puzzle.ciblesColonnes)
            assert puzzle.verifier(board).ok


def test_rows_that_want_more_than_the_columns_can_take_are_refuted():
    # Seven rows want 84, and the columns can give them 7 × 7 + 8 × 4 = 81.
    targets = [12] * 7 + [4] * 8
    assert Grille([[1] * 15] * 15, targets, targets).solutions() == []


@pytest.mark.parametrize("rows", [[0, 7], [-1, 8], [3, 65540], [3, 10**9], [3, 5]])
def test_targets_that_cannot_be_met_give_no_solution(rows):
    puzzle = Grille([[1, 2], [3, 4]], rows, [3, 4])
    assert (puzzle.solutions(), puzzle.solution(), puzzle.niveau) == ([], None, None)


def test_a_column_may_be_left_empty():
    assert Grille([[1, 2], [3, 4]], [2, 4], [0, 6]).solutions() == [[[0, 2], [0, 4]]]


def test_limits():
    puzzle = ones(4, 2)
    assert [len(puzzle.solutions(n)) for n in (0, 1, 7, 90, 10**30)] == [0, 1, 7, 90, 90]
    assert [puzzle.nombre_solutions(limite=n) for n in (0, 2, 1000)] == [0, 2, 90]
    with pytest.raises(ValueError, match="plus de 100 000 solutions"):
        ones(15, 7).solutions()


def test_ctrl_c_stops_an_endless_count():
    program = """
import _thread, threading
from pions.objectif_somme import Grille
try:
    threading.Timer(0.2, _thread.interrupt_main).start()
    Grille([[1] * 15] * 15, [7] * 15, [7] * 15).nombre_solutions()
except KeyboardInterrupt:
    print("stopped")
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert done.stdout.strip() == b"stopped"


@pytest.mark.parametrize("digits", [[7, 9, 2, 3, 2], [1] * 6, [5], [4, 0, 4]])
def test_masks_are_the_binary_numbers_that_reach_the_target(digits):
    every = [list(bits) for bits in product(*((0, 1) if digit else (0,) for digit in digits))]
    for target in range(-1, sum(digits) + 2):
        assert masques(digits, target) == [m for m in every if np.dot(m, digits) == target]


def test_masks_of_a_named_line():
    assert EXAM.masques("L4") == [[0, 0, 0, 0, 1]]
    assert EXAM.masques("c2") == masques([2, 3, 3, 5, 8], 5)


def test_a_check_says_what_is_wrong_and_by_how_much():
    board = copy.deepcopy(EXAM_SOLUTION)
    board[1][3], board[3][1] = 5, 1
    check = EXAM.verifier(board)
    assert not check
    assert (check.lignes, check.colonnes, check.cases) == ({1: 5, 3: -3}, {1: -3, 3: 5}, [(3, 1)])
    assert "L3 C1 contient 1 au lieu de 4" in check.erreurs[0]
    assert "L1 fait 14 au lieu de 9 : 5 de trop." in str(check)
    assert "C1 fait 10 au lieu de 13 : il manque 3." in check._repr_html_()


def test_a_check_refuses_right_sums_made_of_other_digits():
    puzzle = Grille([[1, 2], [3, 4]], [3, 7], [4, 6])
    assert pions.teste_solution([[2, 1], [2, 5]], [3, 7], [4, 6])
    assert len(puzzle.verifier([[2, 1], [2, 5]]).cases) == 4


def test_a_check_accepts_exactly_the_solutions():
    puzzle = ones(3, 1)
    boards = ([list(bits[i : i + 3]) for i in (0, 3, 6)] for bits in product((0, 1), repeat=9))
    assert [board for board in boards if puzzle.verifier(board)] == brute_force(puzzle)
    empty_row = Grille([[1, 2], [3, 4]], [0, 7], [3, 4]).verifier([[0, 0], [3, 4]])
    assert empty_row.erreurs == ["L0 est vide : chaque ligne doit garder au moins un chiffre."]


@pytest.mark.parametrize(
    "use",
    [
        lambda: EXAM.verifier(EXAM_SOLUTION),
        EXAM.solutions,
        EXAM.indice,
        lambda: Partie(EXAM).gagnee,
    ],
)
def test_what_would_do_a_students_job_is_noted(use):
    take_reached("teste_solution")
    use()
    assert take_reached("teste_solution")


def test_a_puzzle_is_an_unchanging_value():
    board = np.array(EXAM.plateau)
    puzzle = Grille(board, tuple(EXAM.ciblesLignes), np.array(EXAM.ciblesColonnes))
    board[0, 0] = puzzle.plateau[0][0] = 0
    assert {puzzle, eval(repr(puzzle)), pickle.loads(pickle.dumps(puzzle))} == {EXAM}


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Grille([[1, 2]], [3], [1, 2]), ValueError, "de 2 à 15 lignes"),
        (lambda: Grille([[1] * 16] * 2, [1, 1], [1] * 16), ValueError, "de 2 à 15 colonnes"),
        (lambda: Grille([[1, 2], [3]], [1, 1], [1, 1]), ValueError, "L1"),
        (lambda: Grille([[1, 2], [3, 4]], [1, 1], [1, 10**30]), ValueError, "cible de C1"),
        (lambda: EXAM.verifier([[1, 2], [3, 4]]), ValueError, "la grille a 5 lignes et 5 colonnes"),
        (lambda: EXAM.verifier(None), TypeError, "plateau"),
        (lambda: EXAM.solutions(-1), ValueError, "limite"),
        (lambda: EXAM.solutions("2"), TypeError, "limite"),
        (lambda: EXAM.masques("L5"), ValueError, "de L0 à L4"),
        (lambda: EXAM.masques(0), TypeError, '"L0"'),
        (lambda: EXAM.indice([[1] * 5] * 5), ValueError, "L0 C0 contient 1 au lieu de 7"),
        (lambda: EXAM.indice(EXAM_SOLUTION, [(0, 0)]), ValueError, "elle est vide"),
        (lambda: EXAM.indice(gardees=(0, 1)), TypeError, r"gardees\[0\] doit être un couple"),
        (lambda: EXAM.expliquer()[99], IndexError, "14 étapes"),
        (lambda: masques([1, 12], 3), ValueError, r"chiffres\[1\] vaut 12"),
        (lambda: masques([1] * 40, 20), ValueError, "la limite est 15"),
        (lambda: generer(1, 5), ValueError, "de 2 à 15 lignes"),
        (lambda: generer(5, 10**30), ValueError, "de 2 à 15 colonnes"),
        (lambda: generer(niveau="dur"), ValueError, "pas 'dur'"),
        (lambda: generer(graine=1.5), TypeError, "graine"),
        (lambda: Partie(EXAM.plateau), TypeError, "un objet Grille"),
        (lambda: Partie(EXAM).vider(-1, 0), ValueError, "pas de ligne -1"),
        (lambda: Partie(EXAM).garder(0, 5), ValueError, "de C0 à C4"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
