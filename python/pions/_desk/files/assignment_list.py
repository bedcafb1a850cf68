"""The assignments that this desk may open, and what a new one starts from.

A name from the browser is never used as a path.
"""

from __future__ import annotations

import re
import threading
from pathlib import Path

from pions._assignment.assignment_file import read_assignment
from pions._classroom.results_folder import ASSIGNMENT
from pions._desk.files.assignment_folder import Binder, assignment_in
from pions._desk.files.regrading import Correction
from pions._handout.folder import start_from_model
from pions._text.saving import write_file, writing

_COURSE = "cours"
MODELS = {
    _COURSE: (
        "Mastermind",
        "Les fonctions du cours et le jeu. Convient si vous avez déjà votre énoncé.",
    ),
    "mastermind": ("Mastermind guidé", "Un énoncé pas à pas, avec ses couleurs imposées."),
    "ingenieur": (
        "Mastermind, école d'ingénieurs",
        "Avec les points de la manche et les variantes.",
    ),
    "somme": ("Objectif Somme", "D'après le sujet du bac NSI."),
    "exercices": ("Vos propres exercices", "Des exemples, à modifier dans un fichier Python."),
}
"""Each with its title and what it is for."""
_COURSE_POINTS = {
    "random_combinaison": 3,
    "victoire": 2,
    "positionnement": 5,
    "valeur_utilisateur": 4,
    "programme": 6,
}


def start(model: str, folder: Path) -> None:
    if model == _COURSE:
        tasks = {name: {"points": points} for name, points in _COURSE_POINTS.items()}
        write_file(folder / ASSIGNMENT, read_assignment({"exercices": tasks}).as_toml().encode())
    else:
        start_from_model(model, folder)


LONGEST_NAME = 60
_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?", re.IGNORECASE)


class Shelf:
    def __init__(self, folder: Path) -> None:
        """Opens the assignments' folder.

        `folder` is one assignment, or holds one in each of its own folders.
        """
        if folder.is_file():
            raise ValueError(f"{folder} est un fichier, et il faut un dossier.")
        self.folder = folder.resolve()
        self.is_single = assignment_in(self.folder) is not None
        self._corrections: dict[str, Correction] = {}
        self._lock = threading.Lock()

    def folders(self) -> list[Path]:
        """The latest first."""
        if self.is_single:
            return [self.folder]
        inside = self.folder.iterdir() if self.folder.is_dir() else ()
        found = (path for path in inside if not path.is_symlink() and assignment_in(path))
        return sorted(found, key=lambda path: -path.stat().st_mtime)

    def open(self, name: str) -> Correction | None:
        folder = next((path for path in self.folders() if path.name == name), None)
        with self._lock:
            if folder and name not in self._corrections:
                self._corrections[name] = Correction(Binder(folder))
            return self._corrections[name] if folder else None

    def create(self, written: str, model: str) -> str:
        """Returns the name that the folder could be given."""
        name = " ".join(_NOT_IN_A_NAME.sub("-", written).split())[:LONGEST_NAME].strip(". ")
        if not any(map(str.isalnum, name)) or _WINDOWS_DEVICE.fullmatch(name):
            raise ValueError("Donnez un nom à ce devoir, comme « Mastermind 1G2 ».")
        if self.is_single or model not in MODELS:
            raise ValueError("Ce devoir ne peut pas être créé ici.")
        folder = self.folder / name
        if folder.exists():
            raise ValueError(f"Le nom « {name} » est déjà pris. Choisissez-en un autre.")
        with Binder(folder).lock, writing(folder):
            folder.mkdir(parents=True)
            start(model, folder)
        return name

    def close(self) -> None:
        for correction in list(self._corrections.values()):
            correction.close()
