"""`verifier` on a file gives a student what their teacher will get."""

import subprocess
import sys
from pathlib import Path

import pytest
from classroom_kit import RIGHT, SUBJECT, folder, row, write

import pions

PROJECTS = Path(__file__).parents[1] / "corpus" / "projects"


def command(*arguments):
    words = [sys.executable, "-X", "utf8", "-m", "pions", "verifier", *map(str, arguments)]
    return subprocess.run(words, capture_output=True, encoding="utf-8", timeout=120)


def test_a_project_gets_the_verdicts_of_class_grading(tmp_path):
    subject = PROJECTS / "sujet.toml"
    copies = folder(tmp_path, {"un.py": (PROJECTS / "eleve-03.py").read_bytes()})
    graded = row(pions.corriger(copies, subject, processus=1), "un")["exercices"]
    report = pions.verifier(copies / "un.py", sujet=subject, afficher=False)
    assert {name: (each.verdict, each.ecarts) for name, each in report.exercices.items()} == {
        name: (each["verdict"], each["ecarts"]) for name, each in graded.items()
    }
    assert "programme" in graded


def test_a_module_beside_the_file_is_read(tmp_path):
    write(tmp_path / "outils.py", "def egaux(a, b):\n    return a == b\n")
    main = "from outils import egaux\ndef victoire(s, p):\n    return egaux(s, p)\n"
    assert pions.verifier(str(write(tmp_path / "jeu.py", main)), afficher=False).ok


@pytest.mark.parametrize(
    ("code", "status", "summary"),
    [
        (RIGHT, 0, "1 exercice juste sur 1."),
        (RIGHT.replace("==", "!="), 1, "À revoir : victoire."),
    ],
)
def test_the_command_sums_up_and_sets_its_status(tmp_path, code, status, summary):
    subject = write(tmp_path / "sujet.toml", SUBJECT)
    done = command(write(tmp_path / "jeu.py", code), "--sujet", subject)
    assert (done.returncode, done.stderr) == (status, "")
    assert done.stdout.rstrip().endswith(summary)


def test_a_missing_file_is_named_without_a_traceback(tmp_path):
    done = command(tmp_path / "absent.py")
    assert "absent.py : ce fichier n'existe pas" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(("name", "mistake"), [("input", "interdit"), ("eval", None)])
def test_a_name_can_be_forbidden_in_the_whole_program(name, mistake):
    subject = {"exercices": {"programme": {"points": 1, "interdits": [name]}}}
    report = pions.verifier(PROJECTS / "eleve-03.py", sujet=subject, afficher=False)
    assert report.diagnostic == mistake
