"""`evaluer_strategie` on a student's own function."""

import random

import pytest
from mastermind_oracle import all_codes, score

from pions.mastermind import ErreurStrategie, Regles, evaluer_strategie

TINY = Regles("abcd", 3)
CODES = list(all_codes(TINY))


def agreeing(historique):
    return [code for code in CODES if all(score(code, guess) == got for guess, got in historique)]


def first_possible(historique):
    return agreeing(historique)[0]


def failure(strategy):
    with pytest.raises(ErreurStrategie) as raised:
        evaluer_strategie(strategy, TINY)
    return raised.value


@pytest.mark.parametrize("deterministe", [False, True])
def test_a_function_fares_like_the_strategy_it_copies(deterministe):
    results = evaluer_strategie(first_possible, TINY, deterministe=deterministe)
    built_in = evaluer_strategie("premier", TINY)
    assert (results.distribution, results.arbre()) == (built_in.distribution, built_in.arbre())
    assert results.reperes == {n: evaluer_strategie(n, TINY) for n in ("knuth", "optimale")}
    for shown in (str(results), results._repr_html_()):
        assert all(word in shown for word in ("first_possible", "knuth", "optimale", "en moyenne"))


def test_a_deterministic_function_is_asked_once_for_each_history():
    asked = []

    def counted(historique):
        asked.append(repr(historique))
        return first_possible(historique)

    total = evaluer_strategie(counted, TINY).total
    assert len(asked) == total
    asked.clear()
    evaluer_strategie(counted, TINY, deterministe=True)
    assert len(asked) == len(set(asked)) == len(CODES)


def test_a_function_may_keep_state_and_spoil_its_argument():
    left = []

    def stateful(historique):
        if not historique:
            left[:] = CODES
        for guess, got in historique:
            left[:] = [code for code in left if score(code, guess) == got]
            guess.reverse()
        historique.clear()
        return "".join(left[0])

    assert evaluer_strategie(stateful, TINY).total == evaluer_strategie("premier", TINY).total


def test_a_random_function_has_results_but_no_tree():
    chance = random.Random(0)
    results = evaluer_strategie(lambda historique: chance.choice(agreeing(historique)), TINY)
    assert sum(results.distribution) == len(CODES)
    with pytest.raises(ValueError, match="pas toujours le même coup"):
        results.arbre()


def test_trying_every_code_wins_slowly():
    results = evaluer_strategie(lambda historique: CODES[len(historique)], TINY)
    assert results.distribution == [1] * 24
    assert "14 parties dépassent la limite de 10 coups" in str(results)
    assert "Gagnées en 13 à 24" in results._repr_html_()


def test_beating_the_optimum_is_called_out():
    secrets = iter(CODES)
    assert "se souvient" in str(evaluer_strategie(lambda historique: next(secrets), TINY))


def test_the_optimum_is_left_out_where_it_is_slow():
    regles = Regles(range(3), 7, doublons=True)

    def peg_by_peg(historique):
        best = max(historique, key=lambda row: row[1][0], default=([0] * 7,))[0]
        if historique:
            place, colour = divmod(len(historique) - 1, 2)
            best[place] = colour + 1
        return best

    results = evaluer_strategie(peg_by_peg, regles, deterministe=True)
    assert (list(results.reperes), results.pire) == (["knuth"], 15)
    assert "trop longue à calculer" in str(results)


def test_a_strategy_that_never_wins():
    error = failure(lambda historique: "abc")
    assert (error.secret, error.historique) == (list("abd"), [(list("abc"), (2, 0))] * 100)
    assert "pas gagné après 100 coups. Au coup 2, elle rejoue le coup 1" in str(error)
    assert "Le secret était : a, b, d." in str(error)
    assert len(str(error).splitlines()) < 20


@pytest.mark.parametrize(
    ("guess", "words"),
    [(None, "sans return"), ("aab", "doublons"), ("ab", "2 pions"), ("abz", "pas une couleur")],
)
def test_an_illegal_guess_comes_with_its_game(guess, words):
    error = failure(lambda historique: guess if historique else "abc")
    assert (error.secret, error.historique) == (list("abd"), [(list("abc"), (2, 0))])
    assert "au coup 2" in str(error)
    assert words in str(error)
    assert "a, b, c      (2, 0)" in str(error)


def test_an_exception_keeps_its_traceback():
    error = failure(lambda historique: historique[-1][0])
    assert isinstance(error.__cause__, IndexError)
    assert "L'historique était encore vide" in str(error)


def test_ctrl_c_is_not_blamed_on_the_strategy():
    def interrupted(historique):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        evaluer_strategie(interrupted)


def test_refusals():
    with pytest.raises(TypeError, match="un seul paramètre"):
        evaluer_strategie(lambda secret, historique: secret)
    with pytest.raises(TypeError, match="sans parenthèses"):
        evaluer_strategie(first_possible([]))
    with pytest.raises(TypeError, match="True ou False"):
        evaluer_strategie(first_possible, deterministe="non")
    with pytest.raises(ValueError, match="100 000"):
        evaluer_strategie(first_possible, Regles(8, 6, doublons=True))
