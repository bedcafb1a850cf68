"""Small classes for the tests of `pions corriger`. Every copy here was written for the project."""

import csv
import io
import json
import subprocess
import sys
import zipfile

RIGHT = "def victoire(secret, proposition):\n    return secret == proposition\n"
CONSTANT = "def victoire(secret, proposition):\n    return False\n"
FIRST_PEG = "def victoire(secret, proposition):\n    return secret[0] == proposition[0]\n"
ANY_ORDER = "def victoire(secret, proposition):\n    return sorted(secret) == sorted(proposition)\n"
# Six codes: these tests are about files, and the course's 129,600 pairs would only slow them.
SUBJECT = """\
note_sur = 20
[regles]
couleurs = ["R", "V", "B"]
longueur = 2
[exercices.victoire]
points = 4
"""
# Enough codes for a mistake to be named.
WIDER = SUBJECT.replace('"B"]', '"B", "J", "O"]').replace("longueur = 2", "longueur = 3")
WITH_MANUAL_ITEM = SUBJECT + "[exercices.boucle]\npoints = 6\nmanuel = true\n"


def notebook(*cells):
    made = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": made, "metadata": {}, "nbformat": 4}, ensure_ascii=False)


def as_bytes(content):
    return content.encode("utf-8") if isinstance(content, str) else content


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, as_bytes(content))
    return buffer.getvalue()


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_bytes(content))
    return path


def folder(root, files):
    for name, content in files.items():
        write(root / "copies" / name, content)
    return root / "copies"


def grade(root, copies, subject=SUBJECT, **options):
    """`copies` is a dict of files for a folder, the bytes of a zip, or a path."""
    import pions

    if isinstance(copies, dict):
        copies = folder(root, copies)
    elif isinstance(copies, bytes):
        copies = write(root / "export.zip", copies)
    options.setdefault("processus", 1)
    return pions.corriger(copies, subject and write(root / "sujet.toml", subject), **options)


def marks(results):
    return {copy["eleve"]: copy["note"] for copy in results["copies"]}


def ordered_marks(results):
    return [(copy["eleve"], copy["note"]) for copy in results["copies"]]


def row(results, name):
    return next(copy for copy in results["copies"] if copy["eleve"] == name)


def accounted(results):
    in_copies = [each for copy in results["copies"] for each in copy["fichiers"]]
    return sorted(each["fichier"] for each in in_copies + results["fichiers_ecartes"])


def cells(path, separator=";"):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream, delimiter=separator))


def snapshot(root):
    files = (path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def command(*arguments, **options):
    words = [sys.executable, "-X", "utf8", "-m", "pions", "corriger", *map(str, arguments)]
    return subprocess.run(words, capture_output=True, encoding="utf-8", timeout=120, **options)
