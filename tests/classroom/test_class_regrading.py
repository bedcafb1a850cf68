"""After any change to the teacher's folder, grading again gives what a first grading would."""

import random

import pytest
from classroom_kit import folder, marks, write

import pions
from pions._desk.files.assignment_folder import Binder

TEACHER = """\
import math, aide
from pathlib import Path
import pions

NOM = "b"
A = int((Path(__file__).parent / "donnees" / "a.txt").read_text())
B = int(open(f"{{NOM}}.txt").read())

def prix(n):
    return n * (A + B + aide.K + {own})

def convient(arguments, obtenu):
    return 0 <= obtenu - prix(*arguments) <= int(open("marge.txt").read()) * arguments[0]

E = pions.Exercice(prix, range(6), accepte=convient)
"""
SUBJECT = '[exercices.prix]\npoints = 20\nfichier = "ex.py"\n'
FILES = {
    "donnees/a.txt": "{}",
    "b.txt": "{}",
    "base.py": "K = {}\n",
    "marge.txt": "{}",
    "ex.py": TEACHER,
}


def lay_out(root, values):
    write(root / "aide.py", "from base import K\n")
    write(root / "sujet.toml", SUBJECT)
    for name, value in values.items():
        write(root / name, FILES[name].format(value, own=value))


@pytest.mark.long
def test_a_regrade_follows_every_file_that_the_teachers_code_reads(tmp_path):
    chance, values = random.Random(0), dict.fromkeys(FILES, 1)
    sources = {f"fois-{k}.py": f"def prix(n):\n    return n * {k}\n" for k in (4, 5, 6)}
    copies = folder(tmp_path, sources)
    for name in [*FILES, *chance.choices(list(FILES), k=2)]:
        values[name] ^= 1
        lay_out(tmp_path, {each: value + (each == "b.txt") * 3 for each, value in values.items()})
        lowest = sum(values.values()) - values["marge.txt"] + 3
        right = {f"fois-{k}" for k in (4, 5, 6) if 0 <= k - lowest <= values["marge.txt"]}
        again = pions.corriger(copies, tmp_path / "sujet.toml", sortie=tmp_path / "resultats")
        assert {student for student, mark in marks(again).items() if mark == 20} == right
    assert (
        again["copies"]
        == pions.corriger(copies, tmp_path / "sujet.toml", sortie=tmp_path / "neuf")["copies"]
    )


def test_the_desk_sees_a_change_to_any_of_them(tmp_path):
    values = dict.fromkeys(FILES, 1)
    folder(tmp_path, {"ana.py": "def prix(n):\n    return n\n"})
    lay_out(tmp_path, values)
    binder = Binder(tmp_path)
    for name in FILES:
        before = binder.signature(), binder.read()[0].cache.questions(binder.assignment())
        lay_out(tmp_path, {name: 2})
        after = binder.signature(), binder.read()[0].cache.questions(binder.assignment())
        assert before[0] != after[0] and before[1] != after[1], name
