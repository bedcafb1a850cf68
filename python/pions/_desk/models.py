"""What a new assignment starts from."""

from __future__ import annotations

from pathlib import Path

from pions._classroom.output import ASSIGNMENT
from pions._grading.assignment_file import read_assignment
from pions._handout.folder import start_from_model
from pions._text.saving import write_file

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
