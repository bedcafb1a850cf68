"""Work that Python cannot read is mended, and pays for its own slips alone."""

import pytest
from classroom_kit import notebook
from repair_kit import SCORER, changed, graded, scores_rightly

# Each slip, as replacements in the right scorer, with its lines.
SLIPS = {
    "colon": (["secret[i]:", "secret[i]"], [5]),
    "header": (["proposition):", "proposition)"], [1]),
    "bracket": (["len(secret))", "len(secret)"], [4]),
    "square": (["if proposition[i] ==", "if proposition[i =="], [5]),
    "surplus": (["bien, mal", "bien, mal)"], [9]),
    "equals": (["==", "="], [5]),
    "elseif": (["elif", "else if"], [7]),
    "capital": (["for i", "For i"], [4]),
    "keyword": (["return", "retrun"], [9]),
    "comma": (["secret, proposition", "secret proposition"], [1]),
    "increment": (["bien += 1", "bien++"], [6]),
    "shallow": (["            bien += 1", "        bien += 1"], [6]),
    "deep": (["    mal = 0", "      mal = 0"], [3]),
    "between": (["    return", "      return"], [9]),
    "margin": (["    return", "return"], [9]),
    "tab": (["            mal += 1", "\t\t\tmal += 1", "        elif", "\t\telif"], [7]),
    "quote": (["    bien = 0", "    print('c'est parti')\n    bien = 0"], [2]),
    "both": (["secret[i]:", "secret[i]", "in secret:", "in secret"], [5, 7]),
    "logic": (["secret[i]:", "secret[i]", "mal = 0", "mal = 1"], [3, 5]),
}
GAME = "while True\n    print(positionnement(input(), input()))\n"
OTHERS = {
    "elsewhere": SCORER + GAME,
    "twofold": changed(SCORER, "==", "=") + GAME,
    "wrong": changed(SCORER, "==", "!=") + GAME,
    "misconception": changed(SCORER, "elif proposition[i] in secret:", "else"),
    "stub": "def positionnement(secret, proposition)\n    pass\n",
    "prose": "def positionnement(secret, proposition):\n    je ne sais pas faire\n",
    "cells.ipynb": notebook("x = 1", "# Ma fonction\n" + changed(SCORER, "==", "=")),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    sources = {name: changed(SCORER, *slip) for name, (slip, _) in SLIPS.items()}
    copies = graded(tmp_path_factory.mktemp("slips"), {**sources, **OTHERS})
    return {name: exercises["positionnement"] for name, exercises in copies.items()}


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_costs_one_edit(name, results):
    result, lines = results[name], SLIPS[name][1]
    assert result["reparation"]["lignes"] == lines
    assert (result["verdict"], result["points"]) == ("erreur", {1: 75, 2: 60}[len(lines)])
    assert scores_rightly(result["reparation"]["code"])


@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("elsewhere", 100),
        ("twofold", 75),
        ("wrong", 75),
        ("misconception", 25),
        ("stub", 0),
        ("prose", 0),
    ],
)
def test_a_slip_elsewhere_costs_nothing_and_mending_earns_nothing(name, points, results):
    assert results[name]["points"] == points


def test_a_notebooks_lines_count_from_the_top_of_their_cell(results):
    assert results["cells"]["reparation"]["lignes"] == [6]
    assert scores_rightly(results["cells"]["reparation"]["code"])
