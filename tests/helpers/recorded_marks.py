"""Grades every copy written for the project, and keeps what a teacher would notice if it changed.

Run this file to rewrite tests/record/marks.json, then read the diff: each line is one mark.
"""

import json
import sys
import tempfile
from functools import partial
from multiprocessing.pool import ThreadPool
from pathlib import Path

import corpus_conventions
from corpus_class import classes, graded_as_a_class
from corpus_copies import FOLDER, copies

import pions

RECORD = Path(__file__).parents[1] / "record" / "marks.json"
EXAMPLES = Path(__file__).parents[2] / "examples"


def facts(exercise):
    repair = exercise["reparation"]
    return {
        "verdict": exercise["verdict"],
        "mistake": exercise["diagnostic"],
        "departures": exercise["ecarts"],
        "functions": exercise["fonctions"],
        "lines": repair["lignes"] if repair else [],
        "points": exercise["points"],
    }


def _corpus(group, folder, **options):
    return graded_as_a_class(group, folder, **options)


def _conventions(exercise, folder, **options):
    for copy in corpus_conventions.COPIES:
        if copy.exercise == exercise:
            (folder / f"{copy.name}.py").write_text(copy.source, encoding="utf-8")
    subject = {"regles": corpus_conventions.RULES, "exercices": {exercise: {"points": 100}}}
    return _class(folder, subject, folder, **options)


def _class(path, subject, _, **options):
    rows = pions.corriger(path, subject, processus=1, **options)["copies"]
    return {
        f"{row['eleve']}/{name}": exercise
        for row in rows
        for name, exercise in row["exercices"].items()
    }


def _graders():
    """Each class by name, with the function that grades it in an empty folder. Longest first."""
    projects, own = FOLDER / "projects", EXAMPLES / "exercice_perso"
    yield "projects", partial(_class, projects, projects / "sujet.toml")
    yield "example class", partial(_class, EXAMPLES / "classe", None)
    yield "own exercise", partial(_class, own / "copies", own / "sujet.toml")
    for exercise in sorted({copy.exercise for copy in corpus_conventions.COPIES}):
        yield f"conventions, {exercise}", partial(_conventions, exercise)
    for group in classes(copies("right") + copies("wrong")):
        yield f"corpus, from {group[0]}", partial(_corpus, group)


GRADERS = dict(_graders())


def graded(name, folder, **options):
    return {copy: facts(each) for copy, each in GRADERS[name](folder, **options).items()}


def recorded():
    return json.loads(RECORD.read_text(encoding="utf-8"))


def _block(pages, name):
    with tempfile.TemporaryDirectory() as folder:
        marks = graded(name, Path(folder), sortie=pages and pages / name)
    lines = ",\n".join(f"  {json.dumps(copy)}: {json.dumps(marks[copy])}" for copy in sorted(marks))
    return f" {json.dumps(name)}: {{\n{lines}\n }}"


if __name__ == "__main__":
    # With a folder as argument the students' pages are written too, to compare two versions.
    pages = Path(sys.argv[1]) if sys.argv[1:] else None
    with ThreadPool(2) as pool:
        blocks = pool.map(partial(_block, pages), GRADERS, chunksize=1)
    RECORD.write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")
