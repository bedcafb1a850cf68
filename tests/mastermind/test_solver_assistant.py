"""`Solveur`: the codes still possible, advice, explanations, and answers that conflict."""

import copy
import pickle
import random
from collections import Counter
from math import comb, factorial

import numpy as np
import pytest
from mastermind_oracle import all_codes, score, still_possible
from solver_oracle import CRITERIA, Oracle

from pions.mastermind import Regles, Solveur

LARGEST = Regles(10, 8, doublons=True, vides=True)
LETTERS = Regles("RVBJON")
SMALL_RULES = [
    Regles(),
    Regles(2, 2),
    Regles(7, 3, vides=True),
    Regles(3, 4, doublons=True, vides=True),
    Regles(3, 5, doublons=True),
    Regles(3, 7, vides=True),
    Regles(2, 8, doublons=True),
]


def solver_after(regles, rows, strategy="knuth"):
    solver = Solveur(regles, strategy)
    for row in rows:
        solver.enregistrer(*row)
    return solver


def random_rows(codes, chance, most):
    secret = chance.choice(codes)
    guesses = chance.choices(codes, k=chance.randint(1, most))
    return [(guess, score(secret, guess)) for guess in guesses]


@pytest.mark.parametrize("regles", SMALL_RULES, ids=repr)
def test_any_position_agrees_with_the_definitions(regles):
    oracle, chance = Oracle(regles), random.Random(1)
    for _ in range(8):
        rows = random_rows(oracle.codes, chance, 3)
        expected = still_possible(regles, rows)
        solver = solver_after(regles, rows)
        assert (solver.possibles(), solver.possibles(limite=2)) == (expected, expected[:2])
        assert (solver.nombre_possibles(), solver.historique) == (len(expected), rows)
        assert solver.conflit() is None
        guess = chance.choice(oracle.codes)
        assert solver.expliquer(guess).groupes == Counter(score(code, guess) for code in expected)
        secrets = tuple(map(oracle.codes.index, expected))
        for strategy in ["premier", *CRITERIA, *["optimale"] * (len(secrets) < 20)]:
            advice = solver_after(regles, rows, strategy).conseil()
            assert advice == oracle.codes[oracle.choose(strategy, secrets)], (strategy, rows)


def test_counts_under_the_largest_rules():
    red = ["rouge"] * 8
    classes = {(n, 0): comb(8, n) * 10 ** (8 - n) for n in range(9)}
    assert Solveur(LARGEST).expliquer(red).groupes == classes
    rainbow = LARGEST.couleurs[:8]
    derangements = sum((-1) ** n * factorial(8) // factorial(n) for n in range(9))
    assert solver_after(LARGEST, [(rainbow, (0, 8))]).nombre_possibles() == derangements
    assert solver_after(LARGEST, [(rainbow, (0, 0))]).nombre_possibles() == 3**8


@pytest.mark.parametrize("strategy", ["knuth", "optimale"])
@pytest.mark.parametrize("regles", [LARGEST, Regles(10, 8, vides=True), Regles(9, 8)], ids=repr)
def test_quick_advice_wins_under_large_rules(regles, strategy):
    solver = Solveur(regles, strategy)
    secret, was_exact = solver.au_hasard(graine=5), []
    assert solver.conseil_rapide() == Solveur(regles, strategy).conseil_rapide()
    while len(solver.historique) < 14:
        guess, is_exact = solver.conseil_rapide()
        was_exact.append(is_exact)
        if guess == secret:
            break
        solver.enregistrer(guess, score(secret, guess))
    assert guess == secret
    assert was_exact[-1] and not all(was_exact)


def test_a_list_too_long_is_refused():
    solver = Solveur(LARGEST)
    with pytest.raises(ValueError, match="un million"):
        solver.possibles()
    assert solver.possibles(2) == [["rouge"] * 8, ["rouge"] * 7 + ["vert"]]
    assert solver.possibles(0) == []
    with pytest.raises(ValueError, match="limite"):
        solver.possibles(-1)


def test_draws_are_uniform_and_repeat():
    solver = solver_after(LETTERS, [("RVBJ", (0, 4))])
    drawn = Counter("".join(solver.au_hasard(graine)) for graine in range(2700))
    assert sorted(drawn) == sorted(map("".join, solver.possibles()))
    assert all(240 < times < 360 for times in drawn.values())
    assert solver.au_hasard(graine=7) == solver.au_hasard(graine=7)


def test_explanation():
    why = solver_after(LETTERS, [("RVBJ", (1, 2))]).expliquer()
    sizes = Counter(score(code, "RVJO") for code in still_possible(LETTERS, [("RVBJ", (1, 2))]))
    assert (why.proposition, why.groupes, why.strategie) == (list("RVJO"), sizes, "knuth")
    assert (why.nombre_possibles, why.pire, why.peut_gagner) == (72, 15, False)
    assert why.moyenne == sum(size**2 for size in sizes.values()) / 72
    for shown in (str(why), why._repr_html_()):
        assert "72 codes possibles forment 10 groupes" in shown
        assert "ne peut pas être le secret" in shown


@pytest.mark.parametrize("regles", [Regles(), Regles(3, 3, doublons=True, vides=True)], ids=repr)
def test_conflicts_are_minimal_and_corrections_complete(regles):
    codes, chance, conflicts = list(all_codes(regles)), random.Random(2), 0
    for _ in range(25):
        rows = random_rows(codes, chance, 5)
        wrong = chance.randrange(len(rows))
        truth = rows[wrong][1]
        rows[wrong] = (rows[wrong][0], score(*chance.choices(codes, k=2)))
        solver = solver_after(regles, rows)
        conflit = solver.conflit()
        assert (conflit is None) == bool(still_possible(regles, rows))
        if conflit is None:
            continue
        conflicts += 1
        assert not still_possible(regles, [rows[n - 1] for n in conflit.coups])
        for row, answers in conflit.corrections.items():
            assert still_possible(regles, [rows[n - 1] for n in conflit.coups if n != row])
            left = still_possible(regles, rows[: row - 1] + rows[row:])
            assert answers == sorted({score(code, rows[row - 1][0]) for code in left})
        assert truth in conflit.corrections[wrong + 1]
        solver.corriger(wrong + 1, truth)
        assert solver.conflit() is None
    assert conflicts >= 5


def test_a_conflict_is_explained_wherever_it_blocks():
    solver = solver_after(LETTERS, [("RVBJ", (1, 2)), ("RVJO", (0, 3)), ("RVBJ", (0, 4))])
    assert (solver.nombre_possibles(), solver.possibles()) == (0, [])
    for blocked in (solver.conseil, solver.conseil_rapide, solver.au_hasard, solver.expliquer):
        with pytest.raises(ValueError, match=r"(?s)coups 1 et 3 se contredisent.*3, \(1, 2\)"):
            blocked()
    assert str(solver).count("à vérifier") == solver._repr_html_().count("à vérifier") == 2
    solver.annuler()
    assert solver.conflit() is None


def test_one_impossible_row_and_two_errors():
    solver = solver_after(LETTERS, [("RVBJ", (0, 0))])
    assert "aucun code ne donne la réponse du coup 1" in str(solver.conflit())
    solver.enregistrer("ONRV", (0, 1))
    assert "au moins deux erreurs" in str(solver.conflit())


def test_correcting_a_guess_renews_the_advice():
    solver = solver_after(LETTERS, [("RVBJ", (3, 0))], "premier")
    solver.conseil().clear()
    assert solver.conseil() == list("RVBO")
    solver.corriger(np.int64(1), np.array([4, 0]), code="NOJB")
    assert solver.conseil() == list("NOJB")


@pytest.mark.parametrize(
    ("method", "arguments", "error", "words"),
    [
        ("enregistrer", ("RVBJ", (3, 1)), ValueError, "le dernier ne peut pas être mal placé"),
        ("enregistrer", ("RVBJ", (3, 2)), ValueError, "n'a que 4 pions"),
        ("enregistrer", ("RVBJ", (10**30, 10**30)), ValueError, "n'a que 4 pions"),
        ("enregistrer", ("RVBJ", (-1, 2)), ValueError, "négatif"),
        ("enregistrer", ("RVBJ", (1,)), ValueError, "deux nombres"),
        ("enregistrer", ("RVBJ", 2), TypeError, "un couple"),
        ("enregistrer", ("RVBJ", None), TypeError, "sans return"),
        ("enregistrer", ("RVBJ", ("1", "2")), TypeError, r"reponse\[0\] doit être un entier"),
        ("enregistrer", ("RVBB", (1, 2)), ValueError, "doublons"),
        ("enregistrer", ("RVB", (1, 2)), ValueError, "3 pions"),
        ("corriger", (0, (1, 1)), ValueError, "numéro 1"),
        ("corriger", (2, (1, 1)), ValueError, "1 coup enregistré"),
        ("corriger", ("1", (1, 1)), TypeError, "un entier"),
        ("corriger", (1, (3, 1)), ValueError, "impossible"),
        ("expliquer", ("RVBX",), ValueError, "pas une couleur"),
    ],
)
def test_bad_input_changes_nothing(method, arguments, error, words):
    solver = solver_after(LETTERS, [("RVBJ", (1, 2))])
    with pytest.raises(error, match=words):
        getattr(solver, method)(*arguments)
    assert solver.historique == [(list("RVBJ"), (1, 2))]


def test_nothing_to_undo():
    with pytest.raises(ValueError, match="rien à annuler"):
        Solveur().annuler()


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda solver: pickle.loads(pickle.dumps(solver))]
)
def test_copies_are_independent(duplicate):
    solver = solver_after(LETTERS, [("RVBJ", (1, 2))], "parts")
    other = duplicate(solver)
    assert other.conseil() == solver.conseil()
    other.annuler()
    assert (solver.nombre_possibles(), other.nombre_possibles()) == (72, 360)
    assert repr(solver) == "<Solveur parts : 1 coup, 72 codes possibles>"


def test_colour_names_stay_text():
    regles = Regles(["<script>", "\x1b[2J", "c"], 2)
    solver = solver_after(regles, [(regles.couleurs[:2], (0, 1))])
    views = [solver_after(regles, solver.historique), solver.expliquer(regles.couleurs[:2])]
    solver.enregistrer(regles.couleurs[:2], (0, 2))
    for view in [*views, solver.conflit()]:
        assert "&lt;script&gt;" in view._repr_html_()
        assert "<script" not in view._repr_html_()
        assert "\x1b" not in str(view)
