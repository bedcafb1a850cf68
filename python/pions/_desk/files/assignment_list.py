"""The assignments that this desk may open, and what a new one starts from.

A name from the browser is never used as a path.
"""

from __future__ import annotations

import re
import shutil
import threading
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from pions._assignment.assignment_file import read_assignment
from pions._classroom.results_folder import ASSIGNMENT
from pions._desk.files.answer_file import USUAL_FILE
from pions._desk.files.assignment_folder import Binder, assignment_in, is_the_desks
from pions._desk.files.assignment_form import keys_of
from pions._desk.files.regrading import Correction
from pions._desk.files.year import Summary, summary_of
from pions._handout.folder import model_file, start_from_exercises, start_from_model
from pions._text.people_names import words
from pions._text.saving import draft_in, move, write_file, writing
from pions._text.toml_file import as_toml, edited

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
    "exercices": (
        "Vos propres exercices",
        "Écrivez les bonnes réponses : le correcteur en est tiré.",
    ),
}
"""Each with its title and what it is for."""
_COURSE_POINTS = {
    "random_combinaison": 3,
    "victoire": 2,
    "positionnement": 5,
    "valeur_utilisateur": 4,
    "programme": 6,
}


def _start(model: str, folder: Path) -> None:
    if model == _COURSE:
        tasks = {name: {"points": points} for name, points in _COURSE_POINTS.items()}
        write_file(folder / ASSIGNMENT, read_assignment({"exercices": tasks}).as_toml().encode())
    elif model == "exercices":
        write_file(folder / USUAL_FILE, model_file("mes_exercices.py").encode())
        start_from_exercises(folder / USUAL_FILE, folder)
    else:
        start_from_model(model, folder)


LONGEST_NAME = 60
_SYNCHRONISED = re.compile(
    r"OneDrive|Dropbox|Google ?Drive|Mon Drive|Nextcloud|iCloud|CloudStorage"
)
_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?", re.IGNORECASE)


class Shelf:
    def __init__(self, folder: Path, isolation: str) -> None:
        """Opens the assignments' folder.

        `folder` is one assignment, or holds one in each of its own folders.
        """
        if folder.is_file():
            raise ValueError(f"{folder} est un fichier, et il faut un dossier.")
        self.folder, self._isolation = folder.resolve(), isolation
        self.is_single = assignment_in(self.folder) is not None
        self._corrections: dict[str, Correction] = {}
        self._lock = threading.Lock()

    @property
    def is_synchronised(self) -> bool:
        return bool(_SYNCHRONISED.search(str(self.folder)))

    def folders(self) -> list[Path]:
        """The latest first."""
        if self.is_single:
            return [self.folder]
        inside = self.folder.iterdir() if self.folder.is_dir() else ()
        shown = (path for path in inside if not (path.is_symlink() or path.name.startswith(".")))
        found = filter(assignment_in, shown)
        return sorted(found, key=lambda path: -path.stat().st_mtime)

    def open(self, name: str) -> Correction | None:
        folder = next((path for path in self.folders() if path.name == name), None)
        with self._lock:
            if folder and name not in self._corrections:
                self._corrections[name] = Correction(Binder(folder, self._isolation))
            return self._corrections[name] if folder else None

    def summaries(self) -> list[Summary]:
        """The latest first."""
        found = []
        for folder in self.folders():
            opened = self._corrections.get(folder.name)
            marks = opened and opened.known_marks
            found.append(summary_of(Binder(folder), marks.book if marks else None))
        return sorted(found, key=lambda each: each.date, reverse=True)

    def create(self, written: str, model: str, group: str) -> str:
        """Returns the name that the folder could be given."""
        if model not in MODELS:
            raise ValueError("Ce devoir ne peut pas être créé ici.")
        return self._make(written, group, partial(_start, model))

    def duplicate(self, source: Binder, written: str, group: str) -> str:
        """Copies the subject and the teacher's files: no copy, list or mark."""

        def fill(folder: Path) -> None:
            for path in (e for e in source.folder.iterdir() if not is_the_desks(e.name)):
                (shutil.copytree if path.is_dir() else shutil.copy)(path, folder / path.name)
            shutil.copy(source.assignment_file, folder / ASSIGNMENT)

        with source.lock:
            return self._make(written, group, fill)

    def rename(self, correction: Correction, written: str) -> str:
        binder = correction.binder
        if _folder_name(written) == binder.name:
            return binder.name
        folder = self._free_place(written, binder.folder)
        with binder.lock:
            if keys_of(binder.assignment_file).get("titre") == binder.name:
                _set(binder.assignment_file, titre=folder.name)
        correction.close()
        with self._lock, writing(binder.folder):
            self._corrections.pop(binder.name, None)
            move(binder.folder, folder)
        return folder.name

    def list_of(self, group: str, besides: Path) -> dict[str, bytes]:
        """Gives the latest list of this class, by the name of its file."""
        of_the_class = (
            e.name for e in self.summaries() if group and words(e.group) == words(group)
        )
        lists = (Binder(self.folder / name).roster for name in of_the_class)
        return next(({e.name: e.read_bytes()} for e in lists if e and e.parent != besides), {})

    def _make(self, written: str, group: str, fill: Callable[[Path], None]) -> str:
        folder = self._free_place(written)
        with writing(folder), draft_in(self.folder) as draft:
            draft.mkdir(parents=True)
            fill(draft)
            keys = {"classe": group.strip() or None, "date": str(date.today()), "archive": None}
            _set(draft / ASSIGNMENT, titre=folder.name, **keys)
            for name, content in self.list_of(group, folder).items():
                write_file(draft / name, content)
            move(draft, folder)
        return folder.name

    def _free_place(self, written: str, own: Path | None = None) -> Path:
        folder = self.folder / _folder_name(written)
        if self.is_single:
            raise ValueError("Ce bureau n'ouvre qu'un devoir.")
        if folder.exists() and not (own and folder.samefile(own)):
            raise ValueError(f"Le nom « {folder.name} » est déjà pris. Choisissez-en un autre.")
        return folder

    def close(self) -> None:
        for correction in list(self._corrections.values()):
            correction.close()


def _folder_name(written: str) -> str:
    name = " ".join(_NOT_IN_A_NAME.sub("-", written).split())[:LONGEST_NAME].strip(". ")
    if not any(map(str.isalnum, name)) or _WINDOWS_DEVICE.fullmatch(name):
        raise ValueError("Donnez un nom à ce devoir, comme « Mastermind 1G2 ».")
    return name


def _set(path: Path, **keys: object) -> None:
    changes = [([key], value) for key, value in keys.items()]
    write_file(path, edited(as_toml(path.read_bytes()), changes).encode("utf-8"))
