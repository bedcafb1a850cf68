"""`Partie` and `Match`, driven from Python."""

import copy
import pickle
import random

import pytest
from mastermind_oracle import all_codes, score, still_possible

from pions import random_combinaison
from pions._core import take_reached
from pions.mastermind import Match, Partie, Regles

LETTERS = Regles("RVBJON")
VARIANTS = [
    Regles(),
    Regles(4, 3, doublons=True),
    Regles(3, 4, vides=True, coups=6),
    Regles([1, 2, 3], 3, doublons=True, vides=True, coups=4),
]


def finish(partie, row, secret="RVBJ"):
    """Finds the secret on that row, or never if it is None."""
    while not partie.terminee:
        partie.proposer(secret if len(partie.historique) + 1 == row else "NOJB")
    return partie


@pytest.mark.parametrize(
    ("rows", "found_on", "points"),
    [(10, 1, 1), (10, 10, 10), (10, None, 11), (1, 1, 1), (1, None, 2), (100, None, 101)],
)
def test_points_at_their_edges(rows, found_on, points):
    partie = finish(Partie(Regles("RVBJON", coups=rows), secret="RVBJ"), found_on)
    assert (partie.points, partie.gagnee) == (points, found_on is not None)
    assert (partie.secret, partie.coups_restants) == (list("RVBJ"), 0)
    with pytest.raises(ValueError, match="la partie est terminée"):
        partie.proposer("RVBJ")
    assert partie.points == points


def test_a_running_game_has_neither_points_nor_a_visible_secret():
    partie = Partie(LETTERS, secret="RVBJ")
    assert partie.proposer("RBVN") == (1, 2)
    assert (partie.points, partie.secret, partie.terminee) == (None, None, False)
    assert (partie.historique, partie.coups_restants) == ([(list("RBVN"), (1, 2))], 9)


def test_giving_up_counts_as_not_found():
    partie = Partie(LETTERS, secret="RVBJ")
    partie.abandonner()
    assert (partie.points, partie.gagnee, partie.secret) == (11, False, list("RVBJ"))
    for too_late in (partie.abandonner, partie.conseil):
        with pytest.raises(ValueError, match="abandonnée"):
            too_late()


@pytest.mark.parametrize(
    ("code", "error", "reason"),
    [
        ("RVB", ValueError, "3 pions"),
        ("RVBX", ValueError, "'X'"),
        ("RVBR", ValueError, "doublons"),
        (["R", "V", "B", None], ValueError, "trou"),
        (None, TypeError, "return"),
    ],
)
def test_an_illegal_code_costs_no_guess_and_is_no_secret(code, error, reason):
    partie = Partie(LETTERS, secret="RVBJ")
    with pytest.raises(error, match=reason):
        partie.proposer(code)
    assert partie.coups_restants == 10
    if code is not None:
        with pytest.raises(error, match=reason):
            Partie(LETTERS, secret=code)


def test_a_secret_and_a_seed_together_are_refused():
    with pytest.raises(ValueError, match="pas les deux"):
        Partie(LETTERS, secret="RVBJ", graine=1)


def test_lists_given_or_received_are_not_the_games_own():
    secret = list("RVBJ")
    partie = Partie(LETTERS, secret=secret)
    secret.reverse()
    partie.proposer(secret)
    partie.historique[0][0].clear()
    assert partie.historique == [(list("JBVR"), (0, 4))]


@pytest.mark.parametrize("regles", VARIANTS)
def test_a_seed_hides_what_random_combinaison_draws(regles):
    options = {"doublons": regles.doublons, "vides": regles.vides}
    for seed in (0, 1, -5, 2**70):
        drawn = random_combinaison(regles.couleurs, regles.longueur, graine=seed, **options)
        assert Partie(regles, graine=seed).proposer(drawn) == (regles.longueur, 0)


@pytest.mark.parametrize("regles", VARIANTS)
def test_answers_counts_and_review_agree_with_brute_force(regles):
    chance, codes = random.Random(3), list(all_codes(regles))
    for secret in chance.sample(codes, 4):
        partie = Partie(regles, secret=secret)
        while not partie.terminee:
            guess = chance.choice(codes)
            assert partie.proposer(guess) == score(secret, guess)
        rows = partie.historique
        left = [len(still_possible(regles, rows[:played])) for played in range(len(rows) + 1)]
        assert partie.nombre_possibles() == left[-1]
        moves = partie.bilan().coups
        assert [(move.avant, move.apres) for move in moves] == list(zip(left, left[1:]))
        for move in moves:
            earlier = enumerate(rows[: move.numero - 1], 1)
            supposed = [(n, score(move.proposition, guess), got) for n, (guess, got) in earlier]
            assert move.contredit == {n: would for n, would, got in supposed if would != got}


def test_following_the_hints_wins_within_five_guesses():
    for secret in list(all_codes(Regles()))[::7]:
        partie = Partie(Regles(coups=5), secret=secret)
        while not partie.terminee:
            partie.proposer(partie.conseil())
        assert partie.gagnee


def test_the_hint_for_the_last_row_can_win():
    for rows, can_win in ((10, False), (2, True)):
        regles = Regles("RVBJON", coups=rows)
        partie = Partie(regles, secret="JVOB")
        partie.proposer("RVBJ")
        assert (partie.conseil() in still_possible(regles, partie.historique)) == can_win


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_of_a_game_goes_its_own_way(duplicate):
    partie = Partie(LETTERS, secret="RVBJ")
    partie.proposer("NOJB")
    twin = duplicate(partie)
    twin.proposer("RVBJ")
    assert (twin.points, partie.points) == (2, None)
    partie.abandonner()
    assert str(duplicate(partie)) == str(partie)


def test_the_grader_sees_a_copy_that_leans_on_a_game():
    match = Match(LETTERS)
    for use, reference in [
        (Partie, "random_combinaison"),
        (match.nouvelle_manche, "random_combinaison"),
        (lambda: match.parties[0].proposer("RVBJ"), "positionnement"),
    ]:
        take_reached(reference)
        use()
        assert take_reached(reference)


@pytest.mark.parametrize(
    ("found_on", "scores", "winner"),
    [
        ([1, 10], (1, 10), "Sud"),
        ([None, 10], (11, 10), "Nord"),
        ([None, None], (11, 11), None),
        ([2, 5, 7, 4], (9, 9), None),
    ],
)
def test_a_match_pays_the_codemaker_and_swaps_roles(found_on, scores, winner):
    match = Match(LETTERS, joueurs=["Nord", "Sud"], manches=len(found_on))
    for index, row in enumerate(found_on):
        roles = ("Sud", "Nord") if index % 2 else ("Nord", "Sud")
        partie = match.nouvelle_manche("RVBJ")
        assert (match.codeur, match.decodeur) == roles
        assert (match.termine, match.gagnant) == (False, None)
        finish(partie, row)
    assert (match.termine, match.scores, match.gagnant) == (True, scores, winner)
    assert (match.codeur, len(match.parties)) == (None, len(found_on))
    with pytest.raises(ValueError, match="le match est terminé"):
        match.nouvelle_manche()


def test_a_round_must_end_before_the_next_and_the_refusal_draws_nothing():
    secrets = []
    for impatient in (False, True):
        match = Match(graine=4)
        first = match.nouvelle_manche()
        if impatient:
            with pytest.raises(ValueError, match="la manche 1 est en cours"):
                match.nouvelle_manche()
        first.abandonner()
        match.nouvelle_manche().abandonner()
        secrets.append([partie.secret for partie in match.parties])
    assert secrets[0] == secrets[1]
    assert secrets[0][0] == random_combinaison(graine=4) != secrets[0][1]


@pytest.mark.parametrize(
    ("arguments", "error", "reason"),
    [
        ({"manches": 1}, ValueError, "1 est impair"),
        ({"manches": 3}, ValueError, "autant de codes"),
        ({"manches": 0}, ValueError, "de 2 à 100"),
        ({"manches": 10**30}, ValueError, "de 2 à 100"),
        ({"manches": "2"}, TypeError, "un entier"),
        ({"joueurs": "AB"}, TypeError, "deux noms"),
        ({"joueurs": ["A"]}, ValueError, "il en faut 2"),
        ({"joueurs": ["A", "A"]}, ValueError, "différents"),
        ({"joueurs": ["A", " "]}, ValueError, "de 1 à 40"),
        ({"joueurs": ["A", 2]}, TypeError, "une chaîne"),
        ({"regles": 4}, TypeError, "Regles"),
    ],
)
def test_an_impossible_match_is_refused(arguments, error, reason):
    with pytest.raises(error, match=reason):
        Match(**arguments)
