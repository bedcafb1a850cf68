"""A mutant of a right copy is caught if, and only if, its behaviour differs.

A seeded few of each copy's mutants are tried; PIONS_ALL_MUTANTS=1 tries them all.
"""

import os
import random

import pytest
from corpus_copies import NAMES, copies
from corpus_mutants import mutants
from corpus_oracle import Game, fails_on, is_right

import pions
from pions.mastermind import Regles

MUTANTS_A_COPY = None if os.environ.get("PIONS_ALL_MUTANTS") else 2
PALETTES = (
    NAMES,
    ["Rouge", "Bleu", "Vert", "Jaune", "Violet", "Blanc"],
    [1, 2, 3, 4, 5, 6],
    [0, 1, 2, 3, 4, 5],
    list("RVBJON"),
)


@pytest.fixture(autouse=True)
def no_repair(monkeypatch):
    """Only verdicts are checked here, and the search would double the time."""
    monkeypatch.setattr("pions._judge.examine.with_fault", lambda result, *_: result)


def games(copy):
    """Pairs are tried on few colours: enough for a colour to be absent, or repeated."""
    rules = copy.regles
    size = len(rules.couleurs)
    if copy.exercise in ("victoire", "positionnement"):
        size = 3 if rules.doublons else rules.longueur + 1
    for palette in PALETTES:
        regles = Regles(palette[:size], rules.longueur, doublons=rules.doublons, vides=rules.vides)
        yield Game(regles)
        if palette is PALETTES[-1] and not rules.vides:
            yield Game(regles, as_string=True)


def verify(copy, game):
    """With the pegs imposed: otherwise a mutant could be right for some other palette."""
    rules = {
        "couleurs": game.regles.couleurs,
        "longueur": game.regles.longueur,
        "doublons": game.regles.doublons,
        "vides": game.regles.vides,
        "forme": "chaine" if game.as_string else "liste",
    }
    return pions.verifier(copy.load(), copy.exercise, sujet={"regles": rules}, afficher=False)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("copy", [c for c in copies("right") if c.can_be_mutated], ids=str)
def test_mutants_are_caught_when_they_differ(copy, record_property):
    game = next(game for game in games(copy) if is_right(copy, game))
    tried = mutants(copy)
    random.Random(str(copy)).shuffle(tried)
    misjudged = []
    for mutant in [copy, *tried[:MUTANTS_A_COPY]]:
        report = verify(mutant, game)
        # Boards and dialogues are sampled, so the grader may know a case that the oracle does not.
        differs = not is_right(mutant, game) or (
            not report.ok and fails_on(mutant, game, report.contre_exemple)
        )
        if report.ok == differs:
            misjudged.append(f"{mutant.source}\n{report}")
        if mutant is not copy:
            record_property("mutant", "different" if differs else "equivalent")
    assert not misjudged, "\n\n".join(misjudged)
