"""Sets a teacher's file as a subject, and grades copies against it."""

import subprocess
import sys
import textwrap

from classroom_kit import write
from repair_kit import loaded

import pions


def defined(source, name=None):
    """The function or class of this name, or else the last that the source defines."""
    source = textwrap.dedent(source)
    starts = [line.split()[1] for line in source.split("\n") if line.startswith(("def ", "class "))]
    return loaded(source)[name or starts[-1].partition("(")[0].rstrip(":")]


def checked(source, exercice):
    return pions.verifier(defined(source, exercice.nom), exercice, afficher=False)


def folder(root, files):
    for name, text in files.items():
        write(root / name, textwrap.dedent(text))
    return root


def run_sujet(answers, output):
    words = [sys.executable, "-X", "utf8", "-m", "pions", "sujet", answers, "--sortie", output]
    return subprocess.run(words, capture_output=True, encoding="utf-8", timeout=120)


def set_subject(root, answers, files=()):
    """Runs `pions sujet`, which writes the folder `sujet`."""
    folder(root, {"corrige.py": answers, **dict(files)})
    return run_sujet(root / "corrige.py", root / "sujet")


def graded(root, answers, names, copies, files=()):
    """Gives each copy's exercises, out of 100 each, then all the results."""
    folder(root, {"corrige.py": answers, **dict(files)})
    sources = {f"{name}.py": text for name, text in copies.items()}
    tasks = {name: {"points": 100, "fichier": str(root / "corrige.py")} for name in names}
    results = pions.corriger(folder(root / "copies", sources), {"exercices": tasks})
    return {row["eleve"]: row["exercices"] for row in results["copies"]}, results


def points(root, answers, name, copies, files=()):
    rows, _ = graded(root, answers, [name], copies, files)
    return {student: exercises[name]["points"] for student, exercises in rows.items()}
