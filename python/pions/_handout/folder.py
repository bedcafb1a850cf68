"""A teacher's folder: its sources, written once, and the files that follow from them."""

from __future__ import annotations

import ast
import json
import os
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path

from pions._assignment.assignment import Assignment
from pions._assignment.assignment_file import read_assignment
from pions._assignment.exercise_files import exercises_in
from pions._handout.atelier import page
from pions._handout.files import model_answers, warnings_about
from pions._handout.lesson import Lesson
from pions._text.french import listed
from pions._text.saving import fingerprint, is_as_written, write_file, write_files
from pions._text.toml_file import written

MODELS = {
    "mastermind": ("mastermind.toml", "mastermind_exercices.py"),
    "ingenieur": ("ingenieur.toml", None),
    "somme": ("objectif_somme.toml", "objectif_somme_exercices.py"),
    "exercices": ("exercices.toml", "mes_exercices.py"),
}
_SHIPPED = {python for model, (_, python) in MODELS.items() if model != "exercices"}
STUDENTS, ASIDE = "eleves", "nouvelles_versions"
_RECORD = ".pions-sujet.json"
_USUAL_POINTS = 5


@dataclass
class FolderChanges:
    written: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    """Edited by the teacher. Their new version is in `ASIDE`."""
    warnings: list[str] = field(default_factory=list)
    accounts: list[str] = field(default_factory=list)
    """What the cases of each of the teacher's own exercises assume and catch."""


def model_file(name: str) -> str:
    """Reads a model.

    Python is stored as text: it is the teacher's, and no module of the package.
    """
    stored = f"{name}.txt" if name.endswith(".py") else name
    return (files("pions._handout") / "models" / stored).read_text(encoding="utf-8")


def start_from_model(model: str, folder: Path) -> None:
    toml, python = MODELS[model]
    if python and not (folder / python).exists():
        write_file(folder / python, model_file(python).encode())
    if python and model == "exercices":
        start_from_exercises(folder / python, folder)
    else:
        write_file(folder / "sujet.toml", model_file(toml).encode())


def start_from_exercises(path: Path, folder: Path) -> None:
    """The file stays where it is, so that there is only one to edit."""
    names = list(exercises_in(path))
    if not names:
        raise ValueError(
            f"{path} ne définit aucun exercice. Donnez à chaque fonction une docstring, avec "
            "l'énoncé et quelques exemples comme « >>> ma_fonction([3, 1, 2]) »."
        )
    try:
        relative = Path(os.path.relpath(path.resolve(), folder.resolve()))
    except ValueError:
        # On another of Windows' drives.
        relative = path.resolve()
    keys = {"points": _USUAL_POINTS, "fichier": relative.as_posix()}
    blocks = "\n\n".join(written(keys, "exercices", name) for name in names)
    write_file(folder / "sujet.toml", f"{model_file('exercices.toml')}{blocks}\n".encode())


def refresh(subject: Path, folder: Path) -> FolderChanges:
    """Writes the hand-out again. Everything is made before anything is written."""
    assignment = read_assignment(subject)
    lesson = Lesson(assignment)
    made = {f"{STUDENTS}/{name}": content for name, content in page.with_page(lesson).items()}
    made["corrige.py"] = model_answers(lesson).encode()
    outcome = FolderChanges(
        warnings=[*assignment.warnings, *_left_out(assignment, subject), *warnings_about(lesson)]
    )
    own = (task.custom for task in assignment.tasks if task.file and task.file not in _SHIPPED)
    outcome.accounts = [str(getattr(exercise, "origin", "")) for exercise in own]
    record = _read_record(folder)
    contents = {}
    for name, content in made.items():
        path = folder / name
        if path.exists() and not is_as_written(path, record.get(name), fingerprint(content)):
            outcome.kept.append(name)
            contents[f"{ASIDE}/{name}"] = content
        else:
            outcome.written.append(name)
            contents[name], record[name] = content, fingerprint(content)
    contents[_RECORD] = json.dumps({"format": 1, "fichiers": record}, indent=1).encode()
    write_files({folder / name: content for name, content in contents.items()}, folder)
    others = (folder / STUDENTS).iterdir()
    if stale := [e.name for e in others if f"{STUDENTS}/{e.name}" in record.keys() - made.keys()]:
        outcome.warnings.append(f"Dans {STUDENTS}, ceci date d'un autre sujet : {listed(stale)}.")

    return outcome


def _left_out(assignment: Assignment, subject: Path) -> list[str]:
    """Warns of an exercise that the teacher has added to their file, and not yet to the scale."""
    own = {task.file for task in assignment.tasks if task.file} - _SHIPPED
    names = {*(task.name for task in assignment.tasks), *assignment.dormant}
    unused = [
        f"{name} a une docstring, mais n'est pas un exercice : dès que {file} a un Exercice, seuls "
        f"ceux-là comptent. Pour la garder, ajoutez Exercice({name})."
        for file in sorted(map(str, own))
        for name in _never_used(subject.parent / file)
        if name not in names
    ]
    return unused + [
        f"{file} définit {name}, qui n'est pas dans le sujet. Pour l'ajouter, copiez un bloc "
        f"[exercices.…] de {subject.name}, et nommez-le [exercices.{name}]."
        for file in sorted(map(str, own))
        for name in exercises_in(subject.parent / file, assignment.setting.regles)
        if name not in names
    ]


def _never_used(path: Path) -> list[str]:
    """Names what has examples, and is named nowhere else, in a file that uses `Exercice`."""
    tree = ast.parse(path.read_bytes())
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    used |= {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    used |= {str(node.value) for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    defined = (node for node in tree.body if isinstance(node, (ast.FunctionDef, ast.ClassDef)))
    shown = (node.name for node in defined if ">>>" in (ast.get_docstring(node) or ""))
    return [name for name in shown if "Exercice" in used and name not in used]


def _read_record(folder: Path) -> dict[str, str]:
    """Reads what was last written. Without it every file counts as edited, and nothing is lost."""
    try:
        return dict(json.loads((folder / _RECORD).read_bytes())["fichiers"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}
