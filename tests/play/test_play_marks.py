"""The mark, the transcripts, and the work done inside the loop."""

import sys

import pytest
from mastermind_oracle import score
from whole_games import COURSE, GAMES, REPEATS

from pions._assignment.assignment import Task
from pions._model.result import Departure, Verdict
from pions._model.setting import Setting
from pions._play.player import play
from pions._play.worker.game_requests import Opening, program_of, run_opening
from pions._source.source import Source
from pions._student import records
from pions._student.environment import contained

TASK = Task("programme", 4, ())
JOBS = ("random_combinaison", "victoire", "positionnement", "valeur_utilisateur")
COUNTED = "sum(min(secret.count(c), essai.count(c)) for c in set(essai))"


def played(sandbox, style, mutant=None, setting=None):
    game = GAMES[style]
    edit = game.mutants[mutant][:2] if isinstance(mutant, str) else mutant or ()
    return play(sandbox, game.sources(*edit), {}, setting or game.setting)


def check(result, name):
    return next(each for each in result.checks if each.name == name)


def test_the_assignment_changes_the_weights_or_drops_a_check(sandbox):
    games = played(sandbox, "course", "one more")
    assert games.programme(TASK).success == pytest.approx(10 / 12)
    assert games.programme(Task("programme", 4, (), weights={"defaite": 10})).success == 0.5
    assert games.programme(Task("programme", 4, (), weights={"defaite": 0})).is_right


def test_a_wrong_answer_comes_with_a_game_of_one_guess(sandbox):
    games = played(sandbox, "digits in a for loop", "present")
    failed = check(games.programme(TASK), "reponses")
    ((shown, typed),) = failed.transcript
    secret = failed.explanation.removeprefix("Le secret est ")[:7].split()
    well, misplaced = score(secret, list(typed))
    assert shown.endswith("Tour 1/10 > ")
    assert f"doit être {well} bien placé" in failed.explanation
    assert failed.ending.count("O") > misplaced


def test_a_crash_comes_with_its_line(sandbox):
    failed = check(
        played(sandbox, "digits in a for loop", "crashes").programme(TASK), "saisie_invalide"
    )
    assert len(failed.transcript) == 1
    assert "jeu.py, ligne 12 : assert len(chiffres)" in failed.explanation


@pytest.mark.parametrize(
    ("announced", "kept", "holds"),
    [
        ("", 12, True),
        ("12 essais", 12, True),
        ("12 essais", 13, False),
        ("", 11, False),
        ("10 essais", 99, False),
        ("", 99, None),
    ],
)
def test_without_a_number_of_guesses_a_program_may_keep_its_own(sandbox, announced, kept, holds):
    text = GAMES["course"].sources("coups < 10", f"coups < {kept}")[0].cells[0]
    source = Source("jeu.py", (f"print({announced!r})\n{text}",), False)
    assert check(play(sandbox, [source], {}, Setting()).programme(TASK), "defaite").holds is holds


@pytest.mark.parametrize(
    ("points", "holds"),
    [("coups + (not gagne)", True), ("coups", False), ("coups + 1", False), ("", False)],
)
def test_points_count_when_the_assignment_asks(sandbox, points, holds):
    end = """print("Perdu, c'était", secret)"""
    games = played(sandbox, "course", (end, f"{end}\nprint('Points du codeur :', {points})"))
    assert (
        check(games.programme(Task("programme", 4, (), weights={"points": 1})), "points").holds
        is holds
    )
    assert games.programme(TASK).is_right


@pytest.mark.parametrize("style", ["course", "digits in a for loop"])
def test_right_work_in_the_loop_has_right_logic(sandbox, style):
    games = played(sandbox, style)
    for job in JOBS:
        result = games.in_loop(job)
        assert (result.logic, result.departures) == (True, (Departure.NO_FUNCTION,))
        assert result.verdict is not Verdict.RIGHT
        assert "échantillon" in result.scope
    assert games.in_loop("informations") is None


@pytest.mark.parametrize(
    ("style", "mutant", "job", "mistake"),
    [
        ("digits in a for loop", "present", "positionnement", "present_donc_mal_place"),
        ("course", "swapped", "positionnement", "resultats_inverses"),
        ("course", "any order", "victoire", "ordre_ignore"),
        ("course", "seeded", "random_combinaison", "toujours_le_meme_code"),
        ("course", ("sample(COULEURS, 4)", "choices(COULEURS, k=4)"), JOBS[0], "doublons_tires"),
        ("course", ("sample(COULEURS,", "sample(COULEURS[1:],"), JOBS[0], "couleur_jamais_tiree"),
        ("course", (" and couleur not in saisis", ""), JOBS[3], "doublon_accepte"),
        ("digits in a for loop", "crashes", JOBS[3], "saisie_fait_planter"),
    ],
)
def test_a_mistake_in_the_loop_is_named_and_spoils_only_its_job(
    sandbox, style, mutant, job, mistake
):
    games = played(sandbox, style, mutant)
    results = {each: games.in_loop(each) for each in JOBS}
    assert [each for each, result in results.items() if result and not result.logic] == [job]
    assert results[job].mistake.id == mistake
    assert results[job].counterexample


def test_a_rare_scoring_fault_is_caught(sandbox):
    # Wrong on 0.7% of the pairs: half as often as the rarest mistake seen in real copies.
    rare = f"{COUNTED} - (bien == 2 and sorted(essai) == sorted(secret) and len(set(essai)) == 3)"
    games = played(sandbox, "digits in a for loop", (COUNTED, rare))
    assert games.in_loop("positionnement").logic is False


def test_a_scorer_that_eats_the_secret_is_caught(sandbox):
    eats = ("    return bien,", "    essai[0] == secret[0] and secret.reverse()\n    return bien,")
    assert (
        check(played(sandbox, "digits in a for loop", eats).programme(TASK), "reponses").holds
        is False
    )


def test_the_reference_earns_nothing_in_the_loop(sandbox):
    calls = (
        "comparer(secret, essai)\n    print",
        "__import__('pions').positionnement(secret, essai)\n    print",
    )
    games = played(sandbox, "course", calls)
    assert games.programme(TASK).is_right
    assert games.in_loop("positionnement") is None


def test_the_same_copy_gets_the_same_games(sandbox):
    first, second = (played(sandbox, "menu, name and replay", "last row lost") for _ in range(2))
    assert first.programme(TASK) == second.programme(TASK)
    assert first.opening == second.opening


def test_the_opening_is_a_record_of_a_wrong_first_guess(sandbox):
    opening = played(sandbox, "course", setting=COURSE).opening
    assert records.read(records.write(opening), Opening) == opening
    assert opening.entries == tuple(opening.labels[place] for place in opening.guess)
    assert opening.guess != opening.secret
    assert played(sandbox, "board in a class", setting=REPEATS).opening.labels == tuple("RVBJON")


def test_an_opening_leaves_the_program_alive_after_its_first_guess(sandbox, monkeypatch):
    opening = played(sandbox, "course").opening
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setattr(sys, "argv", sys.argv)
    with contained():
        (main,) = run_opening(program_of(GAMES["course"].sources(), opening), opening)
    assert main.secret == [opening.labels[place] for place in opening.secret]
    assert (main.essai, main.coups) == (list(opening.entries), 1)
