"""A whole program is repaired by playing it again, and its report shows the games."""

from textwrap import indent

import pytest
from repair_kit import changed
from whole_games import GAMES

from pions._assignment.assignment import Assignment, Task
from pions._grading.marking import marked
from pions._play.player import play
from pions._repair.program_repair import with_program_repaired
from pions._report import render
from pions._sandbox.sandbox import Sandbox
from pions._source.source import Source

TASK = Task("programme", 100, ())
GAME = GAMES["course"]
RIGHT = GAME.sources()[0].cells[0]


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox() as opened:
        yield opened


def result_for(sandbox, text):
    def judged(sources):
        return play(sandbox, sources, {}, GAME.setting).programme(TASK)

    sources = [Source("jeu.py", (text,), False)]
    result = with_program_repaired(judged(sources), sandbox, sources, 10, judged, lambda _: ())
    return marked({TASK.name: result}, Assignment(tasks=(TASK,)))[TASK.name]


@pytest.mark.parametrize(
    ("faults", "points"),
    [
        (["if gagne:", "if gagne"], 75),
        (["0, False", "0, false"], 75),
        (["if gagne:", "if gagne", "coups += 1", "coup += 1"], 60),
        # Ten of the checks' twelve points are more than one edit would leave.
        (["coups < 10", "coups <= 10"], 83.33),
    ],
)
def test_the_repair_gives_the_program_back(sandbox, faults, points):
    text = changed(RIGHT, *faults)
    result = result_for(sandbox, text).as_json(100)
    lines = [
        rank
        for rank, pair in enumerate(zip(text.split("\n"), RIGHT.split("\n")), 1)
        if len({*pair}) > 1
    ]
    assert result["reparation"] == {"modifications": len(lines), "lignes": lines, "code": RIGHT}
    assert (result["logique"], result["points"]) == ("faux", points)


IN_A_FUNCTION = "def partie():\n" + indent(RIGHT[RIGHT.index('print("Trouvez') :], "    ")
IN_A_FUNCTION = RIGHT[: RIGHT.index('print("Trouvez')] + IN_A_FUNCTION + "partie()\n"


@pytest.mark.parametrize("right", [RIGHT, IN_A_FUNCTION], ids=["script", "function"])
@pytest.mark.parametrize(
    ("old", "new", "blamed", "mended"),
    [
        (
            "essai = valeur_utilisateur()",
            "essai = print('Coup ' + coups + ' sur ' + 10) or valeur_utilisateur()",
            "Coup ",
            "'Coup ' + str(coups) + ' sur ' + str(10)",
        ),
        ("coups, gagne = 0, False", "gagne = False", "while coups", "coups = 0\n"),
        ("random.sample", "random.sampel", "sampel", "random.sample("),
    ],
)
def test_a_slip_that_stops_every_game_costs_one_edit(sandbox, right, old, new, blamed, mended):
    text = changed(right, old, new)
    result = result_for(sandbox, text).as_json(100)
    (line,) = result["reparation"]["lignes"]
    assert blamed in text.split("\n")[line - 1]
    assert mended in result["reparation"]["code"]
    assert result["points"] == 75


def test_a_crash_that_no_edit_mends_earns_nothing(sandbox):
    result = result_for(sandbox, changed(RIGHT, "0, False", "1 / 0, False"))
    assert (result.repair, result.points(100)) == (None, 0)


def test_the_report_shows_what_was_typed(sandbox):
    result = result_for(sandbox, changed(RIGHT, "coups < 10", "coups <= 10"))
    (failed,) = (check for check in result.checks if check.holds is False)
    typed = failed.transcript[-1].typed
    assert f"Couleur : «{typed}»" in render.text(result)
    assert f">{typed} ↵</mark>" in render.html(result)
