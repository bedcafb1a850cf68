"""The teacher's own exercises, from the Python files that an assignment names."""

from __future__ import annotations

import runpy
import traceback
from pathlib import Path

from pions._core import Regles
from pions._exercises.plan import Exercise
from pions._exercises.teacher import Exercice, exercise_of
from pions._text.french import listed


class ExerciseFiles:
    """Each file is run once, however many exercises it defines."""

    def __init__(self, folder: Path, regles: Regles) -> None:
        self._folder, self._regles = folder, regles
        self._defined: dict[str, dict[str, Exercice]] = {}

    def exercise(self, file: str, name: str) -> Exercise:
        path = self._folder / file
        if not path.is_file():
            raise ValueError(f"{path} n'existe pas. Le chemin part du dossier du sujet.")
        if file not in self._defined:
            self._defined[file] = exercises_in(path, self._regles)
        exercices = self._defined[file]
        if name not in exercices:
            found = (
                f"Il définit {listed(exercices)}."
                if exercices
                else f"Ajoutez-y : exercice = pions.Exercice({name}, cas)"
            )
            raise ValueError(f"{path.name} ne définit pas l'exercice {name}. {found}")
        return exercise_of(exercices[name])


def exercises_in(path: Path, regles: Regles | None = None) -> dict[str, Exercice]:
    """The teacher's own file, run with the teacher's own rights."""
    try:
        variables = runpy.run_path(str(path), {"REGLES": regles or Regles()}, "exercice")
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        place = f", ligne {lines[-1]}" if lines else ""
        raise ValueError(f"{path.name}{place}, {type(error).__name__}: {error}") from None
    return {value.nom: value for value in variables.values() if isinstance(value, Exercice)}
