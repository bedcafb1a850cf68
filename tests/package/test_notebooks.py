"""The example notebooks: run in a real kernel, blank and filled in, then graded."""

import ast
import base64
import json
import re
import runpy
import shutil
import subprocess
import sys
import zlib

import nbformat
import pytest
from nbclient import NotebookClient
from notebook_answers import EXAMPLES, filled, notebook, tagged

import pions

EXERCISES = ["mastermind", "objectif_somme"]
# A player who types every colour in turn, with a typing mistake among them.
PLAYER = """\
import itertools
entries = itertools.cycle(["rouge", "rose", "vert", "bleu", "jaune", "orange", "noir"])
get_ipython().kernel.raw_input = lambda prompt="": next(entries)"""


def executed(content, folder):
    # The last step of Mastermind plays the saved file.
    (folder / "mastermind.ipynb").write_text(json.dumps(content), encoding="utf-8")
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
    names = ["programme" if each == "partie" else each for each in functions]
    return dict(zip(names, map(int, points)))


def graded(name, folder, **copies):
    folder = folder / "copies"
    folder.mkdir()
    for student, content in copies.items():
        (folder / f"{student}.ipynb").write_text(json.dumps(content), encoding="utf-8")
    command = ["-m", "pions", "corriger", folder, "--sujet", EXAMPLES / f"{name}.toml", "--json"]
    done = subprocess.run([sys.executable, *command], capture_output=True, check=True)
    return {copy["eleve"]: copy for copy in json.loads(done.stdout)["copies"]}


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.long
def test_a_filled_notebook_passes_each_step_and_gets_full_marks(name, tmp_path):
    content = executed(filled(name), tmp_path)
    functions = {step: points for step, points in steps(name).items() if step != "programme"}
    assert printed(content, "installation") == "pions est prêt.\n"
    assert reports(content)[: len(functions)] == [
        [f"{function} : juste ({points} sur {points} points)"]
        for function, points in functions.items()
    ]
    assert printed(content, "bilan").splitlines() == [f"{each} : juste" for each in functions]
    if name == "mastermind":
        assert "Saisie refusée." in printed(content, "clavier")
        (played,) = tagged(content, "programme")[0].outputs
        assert played.data["text/plain"].startswith("programme : juste (3 sur 3 points)")

    copy = graded(name, tmp_path, complet=content)["complet"]
    assert copy["note"] == 20
    assert {key: line["points"] for key, line in copy["exercices"].items()} == steps(name)


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.long
def test_a_blank_notebook_runs_to_its_end_and_earns_nothing(name, tmp_path):
    content = executed(notebook(name), tmp_path)
    assert printed(content, "bilan").splitlines() == [
        f"{step} : faux" for step in steps(name) if step != "programme"
    ]
    assert graded(name, tmp_path, vierge=content)["vierge"]["note"] == 0


@pytest.mark.parametrize(
    ("old", "new", "verdict", "failed"),
    [
        ("range(10)", "range(11)", "faux", "La défaite n'est pas annoncée au dernier essai"),
        ('print("Bien placés :", bien, "- mal placés :", mal)', "pass", "faux", "réponse affichée"),
        ("if victoire(secret, proposition)", "if victoire(secret)", "faux", "TypeError"),
        ("random_combinaison()", "random_combinaisons()", "erreur", "random_combinaisons"),
    ],
)
def test_the_last_step_plays_the_game(old, new, verdict, failed, tmp_path):
    game = "".join(tagged(filled("mastermind"), "reponse")[-1]["source"])
    path = tmp_path / "mastermind.ipynb"
    path.write_text(json.dumps(filled("mastermind", partie=game.replace(old, new))), "utf-8")
    sujet = {"exercices": {"programme": {"points": 3}}}
    report = pions.verifier(path, "programme", sujet=sujet, afficher=False)
    assert report.verdict == verdict
    assert failed in " ".join(str(report).split())


def test_a_game_under_another_name_is_played_past_the_further_exercises(tmp_path):
    game = "".join(tagged(filled("mastermind"), "reponse")[-1]["source"])
    path = tmp_path / "mastermind.ipynb"
    path.write_text(json.dumps(filled("mastermind", partie=game.replace("partie", "jeu"))), "utf-8")
    sujet = {"exercices": {"programme": {"points": 3}}}
    assert pions.verifier(path, "programme", sujet=sujet, afficher=False).verdict == "juste"


def test_pegs_compared_with_is_do_not_pass_bien_places():
    def bien_places(secret, proposition):
        return sum(a is b for a, b in zip(secret, proposition))

    report = pions.verifier(bien_places, sujet=EXAMPLES / "mastermind.toml", afficher=False)
    assert report.diagnostic == "is_au_lieu_de_egal"


def test_the_examples_are_what_pions_sujet_writes(tmp_path):
    def read(path):
        """Two versions of zlib may pack the same answers differently."""
        parts = re.split(r'"1:([\w+/=]+)', path.read_text(encoding="utf-8"))
        return parts[::2], [zlib.decompress(base64.b64decode(each)) for each in parts[1::2]]

    runpy.run_path(str(EXAMPLES.parent / "scripts" / "example_notebooks.py"))["write"](tmp_path)
    stale = [each.name for each in tmp_path.iterdir() if read(each) != read(EXAMPLES / each.name)]
    assert stale == [], "run scripts/example_notebooks.py"


def test_notebooks_are_handed_out_unrun_and_start_alike():
    contents = [notebook(name) for name in [*EXERCISES, "enseignant"]]
    assert not any(cell.get("outputs") for content in contents for cell in content["cells"])
    assert len({"".join(tagged(content, "installation")[0]["source"]) for content in contents}) == 1


@pytest.mark.long
def test_the_teachers_tour_shows_what_its_text_announces(tmp_path):
    # A part of the class is enough here, and much quicker.
    most = shutil.ignore_patterns("eleve-0[2-9]*", "eleve-1[01]*")
    shutil.copytree(EXAMPLES / "classe", tmp_path / "classe", ignore=most)
    content = executed(notebook("enseignant"), tmp_path)
    assert reports(content) == [
        ["positionnement : faux"],
        ["victoire : ne s'arrête pas"],
        ["evaluation : faux"],
        ["version_eleve : faux"],
    ]
    assert re.search(r"eleve-01 +[\d.]+ sur 20", printed(content, "correction"))
    named = ["index.html", "eleves", "notes.csv", "sujet.toml", "ajustements.csv"]
    assert [name for name in named if not (tmp_path / "resultats" / name).exists()] == []
