import copy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pions
from pions import ciblesColonnes_ex, ciblesLignes_ex, plateau_ex

# Through the module: pytest would collect a bare name that starts with "test".
check = pions.teste_solution
SOLUTION = [[0, 9, 2, 0, 2], [8, 0, 0, 0, 1], [7, 0, 3, 2, 0], [0, 4, 0, 0, 2], [0, 0, 0, 0, 4]]


def test_the_exam_example():
    assert plateau_ex == [
        [7, 9, 2, 3, 2],
        [8, 6, 3, 5, 1],
        [7, 7, 3, 2, 7],
        [6, 4, 5, 8, 2],
        [8, 6, 8, 8, 4],
    ]
    assert (ciblesLignes_ex, ciblesColonnes_ex) == ([13, 9, 12, 6, 4], [15, 13, 5, 2, 9])
    assert check(SOLUTION, ciblesLignes_ex, ciblesColonnes_ex) is True
    assert (
        check(plateau=plateau_ex, ciblesLignes=ciblesLignes_ex, ciblesColonnes=ciblesColonnes_ex)
        is False
    )


@st.composite
def near_solutions(draw):
    width = draw(st.integers(1, 9))
    row = st.lists(st.sampled_from([0, 0, 1, 5, 9]), min_size=width, max_size=width)
    board = draw(st.lists(row, min_size=1, max_size=9))
    targets = [list(map(sum, board)), list(map(sum, zip(*board)))]
    side = draw(st.sampled_from(targets))
    side[draw(st.integers(0, len(side) - 1))] += draw(
        st.sampled_from([0, 0, 0, 1, -1, 256, 2**64, -(10**30)])
    )
    return board, *targets


@given(near_solutions())
def test_against_numpy(arguments):
    board, rows, columns = copy.deepcopy(arguments)
    cells = np.array(board)
    expected = (
        cells.sum(1).tolist() == rows
        and cells.sum(0).tolist() == columns
        and bool(cells.any(1).all())
    )
    assert check(*arguments) is expected
    assert arguments == (board, rows, columns)
    assert check(cells, tuple(rows), np.array(columns, dtype=object)) is expected
    assert check([tuple(row) for row in cells], rows, columns) is expected


@pytest.mark.parametrize(
    ("board", "rows", "columns", "error", "words"),
    [
        (
            [[1, 2], [3, 4], [5]],
            [3, 7, 5],
            [9, 6],
            ValueError,
            "ligne L2 a 1 case, alors que L0 en a 2",
        ),
        ([[1, 2], [3, 10]], [0, 13], [4, 12], ValueError, "case L1 C1 vaut 10"),
        ([[1, -1]], [0], [1, -1], ValueError, "case L0 C1 vaut -1"),
        ([[10**40]], [1], [1], ValueError, "case L0 C0"),
        ([[1, "2"]], [3], [1, 2], TypeError, "case L0 C1 doit être un entier .* la chaîne '2'"),
        ([[1, 2.0]], [3], [1, 2], TypeError, "flottant"),
        ([[True]], [1], [1], TypeError, "booléen"),
        ([[1, None]], [1], [1, 0], TypeError, "L0 C1"),
        ([1, 2], [1, 2], [3], TypeError, "ligne L0 doit être une liste"),
        (["12"], [3], [1, 2], TypeError, "ligne L0 doit être une liste"),
        ([], [], [], ValueError, "plateau est vide"),
        ([[]], [0], [], ValueError, "L0 est vide"),
        ([[1], [2]], [1], [3], ValueError, "ciblesLignes .* il manque la cible de L1"),
        ([[1, 2]], [3], [1, 2, 0], ValueError, "ciblesColonnes .* pas de colonne C2"),
        ([[1, 2]], [9], [1, None], TypeError, "ciblesColonnes : la cible de C1"),
        ([[1]], 1, [1], TypeError, "ciblesLignes doit être une liste"),
        ([range(10**12)], [1], [1], ValueError, "la limite est 1000"),
    ],
)
def test_malformed_boards(board, rows, columns, error, words):
    with pytest.raises(error, match=words):
        check(board, rows, columns)


ANYTHING = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 12)
    | st.integers()
    | st.floats()
    | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.tuples(inner, inner)
        | st.dictionaries(st.integers(), inner, max_size=2)
    ),
    max_leaves=12,
)


@given(ANYTHING, ANYTHING, ANYTHING)
def test_any_arguments_give_a_result_or_name_the_argument(first, second, third):
    calls = [
        (lambda: check(first, second, third), ("plateau", "cibles")),
        (lambda: pions.positionnement(first, second), ("secret", "proposition")),
        (
            lambda: pions.random_combinaison(first, second, graine=third),
            ("couleurs", "longueur", "graine"),
        ),
        (
            lambda: pions.mastermind.Regles(first, second, vides=third),
            ("couleurs", "longueur", "vides"),
        ),
    ]
    for call, names in calls:
        try:
            call()
        except (TypeError, ValueError) as error:
            assert str(error).startswith(names)
