"""The example notebooks: run in a real kernel, blank and filled in, then graded."""

import ast
import json
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from notebook_answers import EXAMPLES, filled, notebook, tagged

EXERCISES = ["mastermind", "objectif_somme"]
# A player who types every colour in turn, with a typing mistake among them.
PLAYER = """\
import itertools
entries = itertools.cycle(["rouge", "rose", "vert", "bleu", "jaune", "orange", "noir"])
get_ipython().kernel.raw_input = lambda prompt="": next(entries)"""


def executed(content, folder):
    content = nbformat.reads(json.dumps(content), as_version=4)
    nbformat.validate(content)
    content.cells.insert(0, nbformat.v4.new_code_cell(PLAYER))
    NotebookClient(content, timeout=600, resources={"metadata": {"path": str(folder)}}).execute()
    del content.cells[0]
    return content


def printed(content, tag):
    (cell,) = tagged(content, tag)
    return "".join(output.get("text", "") for output in cell.outputs)


def reports(content):
    """The headline of each report, cell by cell."""
    return [
        [output.data["text/plain"].splitlines()[0] for output in cell.outputs]
        for cell in content.cells
        if cell.cell_type == "code" and re.search(r"(?m)^(pions\.)?verifier\(", cell.source)
    ]


def steps(name):
    """Each step's function, with the points that its heading announces."""
    content = notebook(name)
    text = "".join(line for cell in content["cells"] for line in cell["source"])
    points = re.findall(r"## Étape \d.*\((\d) points\)", text)
    functions = [ast.parse("".join(c["source"])).body[0].name for c in tagged(content, "reponse")]
    assert len(functions) == len(points) == 7
    return dict(zip(functions, map(int, points)))


def graded(name, folder, **copies):
    folder = folder / "copies"
    folder.mkdir()
    for student, content in copies.items():
        (folder / f"{student}.ipynb").write_text(json.dumps(content), encoding="utf-8")
    command = ["-m", "pions", "corriger", folder, "--sujet", EXAMPLES / f"{name}.toml", "--json"]
    done = subprocess.run([sys.executable, *command], capture_output=True, check=True)
    return {copy["eleve"]: copy for copy in json.loads(done.stdout)["copies"]}


@pytest.mark.parametrize("name", EXERCISES)
def test_a_filled_notebook_passes_each_step_and_gets_full_marks(name, tmp_path):
    content = executed(filled(name), tmp_path)
    verdicts = [f"{function} : juste" for function in steps(name)]
    assert printed(content, "installation") == "pions est prêt.\n"
    assert reports(content)[:7] == [[verdict] for verdict in verdicts]
    assert printed(content, "bilan").splitlines() == verdicts
    if name == "mastermind":
        assert "Saisie refusée." in printed(content, "clavier")
        assert "Points de l'ordinateur" in printed(content, "clavier")

    copy = graded(name, tmp_path, complet=content)["complet"]
    assert copy["note"] == 20
    assert {key: line["points"] for key, line in copy["exercices"].items()} == steps(name)


@pytest.mark.parametrize("name", EXERCISES)
def test_a_blank_notebook_runs_to_its_end_and_earns_nothing(name, tmp_path):
    content = executed(notebook(name), tmp_path)
    assert printed(content, "bilan").splitlines() == [f"{step} : faux" for step in steps(name)]
    assert graded(name, tmp_path, vierge=content)["vierge"]["note"] == 0


@pytest.mark.parametrize(
    ("name", "function", "answer"),
    [
        ("mastermind", "partie", "def partie(s, p):\n    return p.index(s) + 1"),
        ("mastermind", "partie", "def partie(s, p):\n    return min(len(p), 11)"),
        ("objectif_somme", "resoudre", "def resoudre(p, l, c):\n    return p"),
    ],
)
def test_a_wrong_last_step_costs_only_its_own_points(name, function, answer, tmp_path):
    copy = graded(name, tmp_path, eleve=filled(name, **{function: answer}))["eleve"]
    assert [key for key, line in copy["exercices"].items() if line["verdict"] != "juste"] == [
        function
    ]
    assert 20 - steps(name)[function] <= copy["note"] < 20


def test_the_whole_game_may_lean_on_pions_as_its_text_allows(tmp_path):
    answer = "".join(tagged(filled("mastermind"), "reponse")[-1]["source"])
    content = notebook("mastermind")
    leaning = re.sub(r"(victoire|positionnement)\(", r"pions.\1(", answer)
    tagged(content, "reponse")[-1]["source"] = [leaning]
    assert graded("mastermind", tmp_path, eleve=content)["eleve"]["note"] == 3


@pytest.mark.parametrize("name", EXERCISES)
def test_students_check_against_the_cases_that_mark_them(name):
    (cell,) = tagged(notebook(name), "exercices")
    file = ast.parse((EXAMPLES / f"{name}_exercices.py").read_text(encoding="utf-8"))
    del file.body[0]  # Its docstring.
    assert ast.dump(ast.parse("".join(cell["source"]))) == ast.dump(file)


def test_notebooks_are_handed_out_unrun_and_start_alike():
    contents = [notebook(name) for name in [*EXERCISES, "enseignant"]]
    assert not any(cell.get("outputs") for content in contents for cell in content["cells"])
    assert len({"".join(tagged(content, "installation")[0]["source"]) for content in contents}) == 1


def test_the_teachers_tour_shows_what_its_text_announces(tmp_path):
    # A part of the class is enough here, and much quicker.
    most = shutil.ignore_patterns("eleve-0[2-9]*", "eleve-1[01]*")
    shutil.copytree(EXAMPLES / "classe", tmp_path / "classe", ignore=most)
    content = executed(notebook("enseignant"), tmp_path)
    assert reports(content) == [
        ["positionnement : faux"],
        ["victoire : trop long"],
        ["evaluation : faux"],
        ["version_eleve : faux"],
    ]
    assert re.search(r"eleve-01 +[\d.]+ sur 20", printed(content, "correction"))
    named = ["index.html", "eleves", "notes.csv", "sujet.toml", "ajustements.csv"]
    assert [name for name in named if not (tmp_path / "resultats" / name).exists()] == []
