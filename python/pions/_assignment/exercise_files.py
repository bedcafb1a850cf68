"""The teacher's own exercises, from the Python files that an assignment names."""

from __future__ import annotations

import inspect
import os
import random
import re
import runpy
import traceback
from contextlib import ExitStack
from difflib import get_close_matches
from pathlib import Path

from pions._authoring.answer_file import exercises_of
from pions._authoring.exercice import Exercice, SetOptions, exercise_of, gathered
from pions._authoring.teacher_folder import files_read, inside
from pions._core import Regles
from pions._exercises.plan import Exercise
from pions._student.stand_ins.chance import SEED
from pions._text.french import listed


class ExerciseFiles:
    """Each file is run once, however many exercises it defines."""

    def __init__(self, folder: Path, regles: Regles, options: SetOptions) -> None:
        self._folder, self._regles, self._options = folder, regles, options
        self._defined: dict[str, dict[str, Exercice]] = {}
        self.read: set[Path] = set()
        """The files that they were seen to open or import, themselves included."""

    def exercise(self, file: str, name: str) -> Exercise:
        path = self._folder / file
        if not path.is_file():
            raise ValueError(f"{path} n'existe pas. Le chemin part du dossier du sujet.")
        if file not in self._defined:
            with files_read() as read:
                self._defined[file] = exercises_in(path, self._regles, self._options)
            self.read |= read
        exercices = self._defined[file]
        if name not in exercices:
            found = (
                f"Il définit {listed(exercices)}."
                if exercices
                else f"Ajoutez-y : exercice = pions.Exercice({name})"
            )
            raise ValueError(f"{path.name} ne définit pas l'exercice {name}. {found}")
        return exercise_of(exercices[name])


def exercises_in(
    path: Path, regles: Regles | None = None, options: SetOptions | None = None
) -> dict[str, Exercice]:
    """Runs the teacher's own file, with the teacher's own rights.

    Its chance is seeded, so that every run gives the same cases.
    """
    path = Path(os.path.abspath(path))
    try:
        with inside(path.parent), gathered(options or {}) as made, ExitStack() as undo:
            undo.callback(random.setstate, random.getstate())
            random.seed(SEED)
            variables = runpy.run_path(str(path), {"REGLES": regles or Regles()}, "exercice")
            held = [value for value in variables.values() if isinstance(value, Exercice)]
            return {each.nom: each for each in [*made, *held] or exercises_of(variables)}
    except (Exception, SystemExit) as error:
        raise ValueError(f"{path.name}{_told(error, path)}") from None


def _told(error: BaseException, path: Path) -> str:
    """Words an error after its line. Ours are in French, and need no type."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(path)]
    if isinstance(error, SyntaxError) and error.filename == str(path):
        return f", ligne {error.lineno} : erreur de syntaxe ({error.msg})."
    if unknown := re.search(r"__init__\(\) got an unexpected keyword argument '(\w+)'", str(error)):
        close = get_close_matches(unknown[1], inspect.signature(Exercice).parameters, n=1)
        if close:
            return f", ligne {lines[-1]} : {unknown[1]} est inconnu. Vouliez-vous dire {close[0]} ?"
    is_ours = isinstance(error, (TypeError, ValueError)) and "_authoring" in frames[-1].filename
    if is_ours and str(error).startswith("ligne "):
        return f", {error}"
    place = f", ligne {lines[-1]}" if lines else ""
    return f"{place} : {error}" if is_ours else f"{place}, {type(error).__name__}: {error}"
