"""Every object of both games can be copied, and saved then loaded."""

import copy
import pickle

import pytest
from somme_oracle import EXAM

from pions import dessiner, objectif_somme
from pions.mastermind import Match, Partie, Regles, Solveur, evaluer_strategie

WAYS = [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]
STEP = ("grille", "texte", "regle", "ligne", "action", "cases", "plateau", "gardees")


def facts(step):
    return [getattr(step, name) for name in STEP]


@pytest.mark.parametrize("again", WAYS)
def test_a_match_goes_on_apart_with_the_same_secrets(again):
    match = Match(Regles("RVBJON"), joueurs=["Nord", "Sud"], manches=4)
    match.nouvelle_manche("RVBJ").proposer("RVBJ")
    match.nouvelle_manche().abandonner()
    match.nouvelle_manche("RVBJ").proposer("RVBN")
    other = again(match)
    assert str(other) == str(match)
    other.parties[2].proposer("RVBJ")
    assert (match.scores, other.scores) == ((1, 11), (3, 11))
    match.parties[2].abandonner()
    for each in (match, other):
        each.nouvelle_manche().abandonner()
    assert other.termine and other.parties[3].secret == match.parties[3].secret


@pytest.mark.parametrize("again", WAYS)
def test_a_game_of_sums_can_still_be_undone(again):
    game = objectif_somme.Partie(EXAM)
    game.vider(0, 1)
    game.garder(2, 3)
    game.recommencer()
    game.vider(4, 0)
    other = again(game)
    assert (other.plateau[4][0], other.plateau[0][1]) == (0, 9)
    assert other.annuler() and other.annuler()
    assert (other.plateau[0][1], other.gardees, other.indice().regle) == (0, [(2, 3)], "erreur")
    assert other.annuler() and other.annuler() and not other.annuler()
    assert game.plateau[4][0] == 0


@pytest.mark.parametrize("again", WAYS)
def test_steps_keep_all_that_they_say(again):
    ambiguous = objectif_somme.Grille([[1, 1], [1, 1]], [1, 1], [1, 1])
    for puzzle in (EXAM, ambiguous, objectif_somme.generer(4, 6, niveau="difficile", graine=1)):
        steps = puzzle.expliquer()
        expected = [facts(step) for step in steps]
        assert [facts(again(step)) for step in steps] == expected
        assert [facts(step) for step in again(steps)] == expected


@pytest.mark.parametrize("again", WAYS)
def test_the_other_objects_look_the_same(again):
    altered = [[1, *EXAM.plateau[0][1:]], *EXAM.plateau[1:]]
    partie, solveur = Partie(Regles("RVBJ", 2), secret="RV"), Solveur(Regles("RVBJ", 2))
    solveur.enregistrer("RB", partie.proposer("RB"))
    things = [EXAM, EXAM.verifier(altered), partie, partie.bilan(), dessiner("RV"), solveur]
    things += [solveur.expliquer(), evaluer_strategie("knuth", partie.regles)]
    for thing in things:
        assert again(thing)._repr_html_() == thing._repr_html_()
