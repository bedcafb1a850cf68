import copy
from collections import Counter, deque
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pions import COULEURS, positionnement, victoire


def by_counting(secret, guess):
    well_placed = sum(hidden == guessed for hidden, guessed in zip(secret, guess))
    return well_placed, sum((Counter(secret) & Counter(guess)).values()) - well_placed


def test_all_pairs_of_four_pegs_and_six_colours():
    places = np.array(list(product(range(6), repeat=4)))
    counts = (places[:, :, None] == np.arange(6)).sum(axis=1)
    secrets = [[COULEURS[place] for place in code] for code in places]
    guesses = [["".join(peg) for peg in code] for code in secrets]
    assert len(secrets) * len(guesses) == 1_679_616
    for rank, secret in enumerate(secrets):
        well_placed = (places == places[rank]).sum(axis=1)
        misplaced = np.minimum(counts, counts[rank]).sum(axis=1) - well_placed
        expected = list(zip(well_placed.tolist(), misplaced.tolist()))
        assert [positionnement(secret, guess) for guess in guesses] == expected
        assert [victoire(secret, guess) for guess in guesses] == (well_placed == 4).tolist()


# -1 and -2 have the same hash; 1, 1.0 and True are equal.
PEGS = st.sampled_from(
    ["R", "V", "rouge", "é", 0, 1, 1.0, True, -1, -2, 2**70, None, (255, 0, 0), b"R"]
)


@given(
    st.lists(st.tuples(PEGS, PEGS), min_size=1, max_size=12), st.sampled_from([list, tuple, deque])
)
def test_any_pegs_in_any_sequence(columns, container):
    secret, guess = map(list, zip(*columns))
    given_secret = container(secret)
    expected = by_counting(secret, guess)
    assert positionnement(given_secret, guess) == positionnement(guess, given_secret) == expected
    assert victoire(given_secret, guess) is (secret == guess)
    assert (list(given_secret), guess) == (secret, [guessed for _, guessed in columns])


RED, GREEN, BLUE = [255, 0, 0], [0, 255, 0], [0, 0, 255]


@pytest.mark.parametrize(
    ("secret", "guess"),
    [
        ("RVB", ["R", "B", "B"]),
        (range(3), (0, 2, 2)),
        (np.array([0, 1, 2]), np.array([0, 2, 2], dtype=np.uint8)),
        (np.array(["rouge", "vert", "bleu"]), ["rouge", "bleu", "bleu"]),
        ([RED, GREEN, BLUE], copy.deepcopy([RED, BLUE, BLUE])),
        (np.array([RED, GREEN, BLUE]), np.array([RED, BLUE, BLUE])),
        (np.array([RED, GREEN, BLUE]), [tuple(RED), tuple(BLUE), tuple(BLUE)]),
        (list(np.array([RED, GREEN, BLUE])), list(np.array([RED, BLUE, BLUE]))),
        (list(np.array([RED, GREEN, BLUE])), [tuple(RED), tuple(BLUE), tuple(BLUE)]),
    ],
)
def test_results_are_plain_whatever_the_codes(secret, guess):
    result = positionnement(secret=secret, proposition=guess)
    assert repr(result) == "(2, 0)"
    assert victoire(secret, guess) is False
    assert victoire(secret, secret) is True


@pytest.mark.parametrize("function", [victoire, positionnement])
@pytest.mark.parametrize(
    ("secret", "guess", "error", "words"),
    [
        ([1, 2, 3, 4], [1, 2, 3], ValueError, "secret a 4 pions et proposition en a 3"),
        (["rouge", "vert"], "rouge vert", ValueError, "chaque caractère compte pour un pion"),
        ([], [], ValueError, "vides"),
        (None, [1], TypeError, "secret doit être une liste de pions, pas None.*sans return"),
        ([1], 1234, TypeError, "proposition doit être .* l'entier 1234"),
        ({1, 2}, [1, 2], TypeError, "sans ordre"),
        ({0: 1}, [1], TypeError, "dictionnaire"),
        (iter([1]), [1], TypeError, "secret doit être"),
        (len, [1], TypeError, "parenthèses"),
        (np.array(3), [1], TypeError, "secret doit être"),
        (range(10**30), [1], ValueError, "la limite est 1000"),
    ],
)
def test_malformed_codes(function, secret, guess, error, words):
    with pytest.raises(error, match=words):
        function(secret, guess)


def test_a_peg_that_empties_its_list_or_cannot_be_compared():
    class Emptier:
        def __eq__(self, other):
            secret.clear()
            return False

    class Touchy:
        def __eq__(self, other):
            raise RuntimeError

    secret = [Emptier(), 1, 2]
    assert positionnement(secret, [0, 1, 2]) == (2, 0)
    with pytest.raises(TypeError, match="comparés"):
        positionnement([Touchy()], [1])
