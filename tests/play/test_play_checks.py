"""No right program is accused, and each mutant fails the checks that it breaks."""

import pytest
from whole_games import GAMES

from pions._assignment.assignment import Task
from pions._model.result import Verdict
from pions._play.player import play

TASK = Task("programme", 4, ())
# As docs/notes.md gives them.
WEIGHTS = dict.fromkeys(("reponses", "victoire", "defaite"), 2) | dict.fromkeys(
    ("demarre", "dernier_coup", "saisie_invalide", "saisie_redemandee", "secret_cache", "regles"), 1
)
MUTANTS = [(style, name) for style, game in GAMES.items() for name in game.mutants]


def not_holding(result):
    return {check.name: check.holds for check in result.checks if not check.holds}


@pytest.mark.parametrize("style", GAMES)
def test_a_right_program_has_full_marks(sandbox, style):
    game = GAMES[style]
    result = play(sandbox, game.sources(), {}, game.setting).programme(TASK)
    assert not_holding(result) == {}
    assert (result.verdict, result.success, len(result.checks)) == (Verdict.RIGHT, 1, 9)


@pytest.mark.parametrize(("style", "name"), MUTANTS)
def test_a_mutant_fails_its_own_checks(sandbox, style, name):
    game = GAMES[style]
    old, new, failing = game.mutants[name]
    result = play(sandbox, game.sources(old, new), {}, game.setting).programme(TASK)
    assert not_holding(result) == dict.fromkeys(failing.split(), False)
    assert result.verdict is Verdict.WRONG
    lost = sum(WEIGHTS[check] for check in failing.split())
    assert result.success == pytest.approx(1 - lost / sum(WEIGHTS.values()))
    assert all(check.explanation for check in result.checks if not check.holds)
