"""A fault is told as it is, and charged once."""

import re

import pytest
from whole_games import COURSE, GAMES

from pions._assignment.assignment import Task
from pions._play.player import play
from pions._source.source import Source

TASK = Task("programme", 4, ())
JOBS = {"random_combinaison", "victoire", "positionnement", "valeur_utilisateur"}
SCORING = "    bien, mal = comparer(secret, essai)\n"
# A win then shows no count.
WIN_FIRST = (SCORING, f"    if gagne: break\n{SCORING}")
REDRAW = "    secret = random.sample(COULEURS, 4)\n"
ASK = "    essai = valeur_utilisateur()\n"


def played(sandbox, *edits):
    text = GAMES["course"].sources()[0].cells[0]
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return play(sandbox, [Source("jeu.py", (text,), False)], {}, COURSE)


def not_holding(result):
    return {check.name: check.holds for check in result.checks if not check.holds}


def scoring(change):
    return SCORING, f"{SCORING}    {change}\n"


def winning(test):
    return "essai == secret", test


@pytest.mark.parametrize(
    ("edits", "exercise", "failing"),
    [
        ([scoring("mal += bien")], "positionnement", "reponses"),
        ([scoring("mal and inconnue")], "positionnement", "reponses defaite dernier_coup"),
        ([winning("essai[0] == secret[0]"), WIN_FIRST], "victoire", "victoire"),
        ([winning("set(essai) == set(secret)"), WIN_FIRST], "victoire", "victoire"),
        ([winning("'non'")], "victoire", "victoire defaite dernier_coup"),
        ([winning("None")], "victoire", "victoire dernier_coup"),
        ([("couleur in COULEURS and ", "")], "valeur_utilisateur", "saisie_redemandee"),
        ([("random.sample(COULEURS, 4)", "COULEURS[:4]")], "random_combinaison", "secret_cache"),
    ],
)
def test_a_fault_is_excused_by_its_own_exercise_only(sandbox, edits, exercise, failing):
    games = played(sandbox, *edits)
    result = games.programme(TASK, {exercise})
    assert not_holding(result) == dict.fromkeys(failing.split(), False)
    assert result.success == 1
    assert all(f"dans {exercise}" in each.explanation for each in result.checks if not each.holds)
    assert games.programme(TASK, JOBS - {exercise}).success == games.programme(TASK).success < 1


@pytest.mark.parametrize("mutant", ["one more", "last row lost", "shown", "always wins"])
def test_a_fault_of_the_loop_is_never_excused(sandbox, mutant):
    games = played(sandbox, GAMES["course"].mutants[mutant][:2])
    assert games.programme(TASK, JOBS).success == games.programme(TASK).success < 1


@pytest.mark.parametrize("test", ["'non'", "any(map(str.__eq__, essai, secret))"])
def test_a_game_that_is_won_before_any_count_shows_is_played(sandbox, test):
    result = played(sandbox, winning(test), WIN_FIRST).programme(TASK)
    assert (not_holding(result)["victoire"], result.checks[0].holds) == (False, True)


@pytest.mark.parametrize(
    "change",
    [
        "mal and inconnue",
        "bien and inconnue",
        "mal = 0",
        "mal = bien",
        "mal += bien",
        "mal -= bien",
    ],
)
def test_a_quoted_answer_is_the_one_on_the_screen(sandbox, change):
    check = played(sandbox, scoring(change)).programme(TASK).checks[1]
    counts = r"(-?\d) bien \S+ et (-?\d) mal"
    shown = re.findall(counts, check.ending)
    assert check.holds is False
    assert re.findall(f"et non {counts}", check.explanation) in ([], shown)
    assert re.findall(f"doit être {counts}", check.explanation) != shown


@pytest.mark.parametrize("edit", [(ASK, REDRAW + ASK), (ASK, ASK + REDRAW)])
def test_a_secret_drawn_at_every_turn_is_named_and_spares_the_scorer(sandbox, edit):
    games = played(sandbox, edit)
    result = games.programme(TASK, JOBS)
    assert set(not_holding(result)) == {"reponses", "victoire", "dernier_coup", "secret_cache"}
    assert all("nouveau secret" in each.explanation for each in result.checks if not each.holds)
    assert result.success == 0.5
    assert games.in_loop("positionnement").logic
