import pickle
import random
import struct
from collections import Counter
from itertools import product

import pytest

import pions
from pions import random_combinaison
from pions.mastermind import Regles


def legal_codes(colours, length, doublons, vides):
    words = product([*colours, *[None] * vides], repeat=length)
    return [word for word in words if doublons or all(word.count(colour) < 2 for colour in colours)]


@pytest.mark.parametrize(
    ("colours", "length", "doublons", "vides"),
    [
        ("RVBJON", 4, False, False),
        ("RVB", 4, True, False),
        ("RVB", 3, True, True),
        ("RVBJ", 4, False, True),
        ("RV", 6, False, True),
        ("RVBJONMG", 2, False, True),
    ],
)
def test_every_legal_code_is_equally_likely(colours, length, doublons, vides):
    codes = legal_codes(colours, length, doublons, vides)
    each = 150
    seeds = range(each * len(codes))
    seen = Counter(
        tuple(random_combinaison(colours, length, doublons=doublons, vides=vides, graine=n))
        for n in seeds
    )
    assert set(seen) == set(codes)
    assert Regles(colours, length, doublons=doublons, vides=vides).nombre_codes == len(codes)
    chi_square, freedom = sum((times - each) ** 2 / each for times in seen.values()), len(codes) - 1
    assert abs(chi_square - freedom) < 4 * (2 * freedom) ** 0.5


def chacha8_words(seed):
    """The first block of the specification's keystream, as 64-bit words."""
    start = [
        *struct.unpack("<12I", b"expand 32-byte k" + (seed % 2**256).to_bytes(32, "little")),
        0,
        0,
        0,
        0,
    ]
    x = list(start)
    columns = [(i, i + 4, i + 8, i + 12) for i in range(4)]
    diagonals = [(i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4) for i in range(4)]
    for a, b, c, d in (columns + diagonals) * 4:
        for total, added, mixed, turn in ((a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)):
            x[total] = (x[total] + x[added]) % 2**32
            x[mixed] ^= x[total]
            x[mixed] = (x[mixed] << turn | x[mixed] >> 32 - turn) % 2**32
    return struct.unpack("<8Q", struct.pack("<16I", *((u + v) % 2**32 for u, v in zip(x, start))))


@pytest.mark.parametrize("seed", [0, 1, 42, -1, 2**64, 10**90])
def test_a_seed_is_a_chacha8_key(seed):
    colours = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]
    words = chacha8_words(seed)[:4]
    assert random_combinaison(doublons=True, graine=seed) == [colours[word % 6] for word in words]
    for place, word in enumerate(words):
        other = place + word % (6 - place)
        colours[place], colours[other] = colours[other], colours[place]
    assert random_combinaison(graine=seed) == colours[:4]


def test_seeded_codes_are_the_same_in_every_release():
    assert random_combinaison(graine=0) == ["rouge", "vert", "bleu", "orange"]
    assert random_combinaison(graine=1) == ["jaune", "vert", "orange", "bleu"]
    assert random_combinaison(graine=2025) == ["rouge", "vert", "noir", "jaune"]
    assert random_combinaison(doublons=True, graine=7) == ["jaune", "jaune", "bleu", "rouge"]
    assert random_combinaison(vides=True, graine=3) == ["jaune", "orange", None, "rouge"]
    assert random_combinaison("RVBJONMG", 5, doublons=True, vides=True, graine=9) == [
        "M",
        None,
        None,
        "G",
        "B",
    ]
    assert random_combinaison("RV", 5, vides=True, graine=11) == ["R", None, None, "V", None]


def test_random_seed_makes_draws_repeat():
    def series(seed):
        random.seed(seed)
        return [random_combinaison() for _ in range(5)]

    assert series(3) == series(3) != series(4)
    assert len(set(map(tuple, series(3)))) > 1


def test_changing_the_public_palette_changes_no_default():
    before = random_combinaison(graine=5)
    pions.COULEURS.reverse()
    try:
        assert random_combinaison(graine=5) == before
        assert Regles().couleurs[0] == "rouge"
    finally:
        pions.COULEURS.reverse()


def test_large_codes_with_holes():
    code = random_combinaison(range(1000), 1000, vides=True, graine=1)
    pegs = [peg for peg in code if peg is not None]
    assert len(code) == 1000 > len(pegs) == len(set(pegs)) > 900


@pytest.mark.parametrize("make", [random_combinaison, Regles])
@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        (
            {"couleurs": ["rouge", "vert"]},
            ValueError,
            "couleurs : il faut au moins 4 couleurs .* il y en a 2",
        ),
        ({"couleurs": "RVBR"}, ValueError, "deux fois 'R'"),
        ({"couleurs": "rouge,vert"}, ValueError, "pour des noms, il faut une liste"),
        ({"couleurs": [1, 2, 3, None]}, ValueError, "vides=True"),
        ({"couleurs": []}, ValueError, "couleurs est vide"),
        ({"couleurs": 11}, ValueError, "de 2 à 10 couleurs"),
        ({"couleurs": None}, TypeError, "couleurs doit être"),
        ({"couleurs": {1, 2, 3, 4}}, TypeError, "sans ordre"),
        ({"longueur": 0}, ValueError, "longueur"),
        ({"longueur": -4}, ValueError, "longueur"),
        ({"longueur": 10**30}, ValueError, "longueur"),
        ({"longueur": "4"}, TypeError, "longueur doit être un entier, pas la chaîne '4'"),
        ({"doublons": "non"}, TypeError, "doublons doit être True ou False"),
    ],
)
def test_impossible_rules(make, arguments, error, words):
    with pytest.raises(error, match=words):
        make(**arguments)


def test_rules_can_be_rebuilt_and_compared():
    rules = Regles([(255, 0, 0), (0, 0, 255)], 3, doublons=True, vides=True, coups=7)
    assert eval(repr(rules)) == pickle.loads(pickle.dumps(rules)) == rules != Regles()
    assert len({Regles(), Regles(6), Regles(7)}) == 2
