"""What is graded, under which rules, and for how many points."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pions._core import Regles

if TYPE_CHECKING:
    from pions._grading.exercises.plan import Exercise

FORMAT = 1


@dataclass(frozen=True)
class Setting:
    regles: Regles = field(default_factory=Regles)
    # Without a palette, each function gets the pegs that it was written for.
    has_palette: bool = False
    # None leaves the form of a code open too.
    as_string: bool | None = None

    @classmethod
    def of(cls, regles: Regles) -> Setting:
        return cls(regles, regles.couleurs != Regles(len(regles.couleurs), 2).couleurs)

    def as_json(self) -> dict[str, Any]:
        """The keys of an assignment file. What is left open is left out."""
        regles, count = self.regles, len(self.regles.couleurs)
        colours = regles.couleurs if self.has_palette else count
        keys = {
            "couleurs": json.loads(json.dumps(colours)) if colours != 6 else None,
            "longueur": regles.longueur,
            "doublons": regles.doublons,
            "vides": regles.vides,
            "forme": {None: None, False: "liste", True: "chaine"}[self.as_string],
        }
        return {key: value for key, value in keys.items() if value is not None}


@dataclass(frozen=True)
class Task:
    """One line of the scale."""

    name: str
    points: float
    # The class's name for the function, or two names. None for a manual item.
    functions: tuple[str, ...]
    # Marked by the teacher, in the adjustments file.
    manual: bool = False
    # A teacher's own exercise, and the file that defines it.
    custom: Exercise | None = None
    file: str | None = None

    def as_json(self) -> dict[str, Any]:
        keys: dict[str, Any] = {"points": self.points}
        if self.manual:
            return {**keys, "manuel": True}
        keys["fonction"] = self.functions[0] if len(self.functions) == 1 else list(self.functions)
        return {**keys, "fichier": self.file} if self.file else keys


@dataclass(frozen=True)
class Assignment:
    out_of: float = 20
    setting: Setting = field(default_factory=Setting)
    # Empty when the file gives rules alone.
    tasks: tuple[Task, ...] = ()

    def with_equal_tasks(self, names: Iterable[str]) -> Assignment:
        """These course exercises, sharing the mark equally."""
        names = list(names)
        points = round(self.out_of / max(len(names), 1), 2)
        whole = int(points) if points == int(points) else points
        return Assignment(
            self.out_of, self.setting, tuple(Task(name, whole, (name,)) for name in names)
        )

    def as_json(self) -> dict[str, Any]:
        """Can be given back as `sujet`."""
        tasks = {task.name: task.as_json() for task in self.tasks}
        return {"note_sur": self.out_of, "regles": self.setting.as_json(), "exercices": tasks}

    def as_toml(self) -> str:
        rules = self.setting.as_json()
        lines = [_HEADER, _line("note_sur", self.out_of), "", "[regles]"]
        for key, example, comment in _RULE_KEYS:
            lines += [
                f"# {comment}",
                _line(key, rules[key]) if key in rules else f"# {_line(key, example)}",
            ]
        lines += ["", _SCALE_HELP]
        for task in self.tasks:
            name = (
                task.name if task.name.isascii() and task.name.isidentifier() else _value(task.name)
            )
            lines += ["", f"[exercices.{name}]", *(_line(*item) for item in task.as_json().items())]
        return "\n".join([*lines, "", _MANUAL_EXAMPLE, ""])


def default(names: Iterable[str]) -> Assignment:
    return Assignment().with_equal_tasks(names)


def load(sujet: str | os.PathLike[str] | Mapping[str, Any]) -> Assignment:
    """Reads an assignment file, or its content as a dict. Raises `ValueError`, in French."""
    from pions._grading.assignment_file import read_assignment

    return read_assignment(sujet)


_HEADER = """\
# Le sujet : ce qui est noté, avec quelles règles et sur combien de points.
# Modifiez-le, puis relancez la correction en ajoutant --sujet et le chemin de ce fichier.
# Une ligne qui commence par # est ignorée.
"""
_RULE_KEYS = (
    (
        "couleurs",
        ["rouge", "vert", "bleu", "jaune", "orange", "noir"],
        "Sans liste de couleurs, chaque copie est essayée avec celles qu'elle utilise.",
    ),
    ("longueur", 4, "Le nombre de pions d'un code."),
    ("doublons", False, "true si une couleur peut se répéter dans un code."),
    ("vides", False, "true si un code peut avoir des trous (None)."),
    ("forme", "chaine", '"liste", ou "chaine" si un code s\'écrit comme "RVBJ".'),
)
_SCALE_HELP = """\
# Un bloc par exercice. Le total des points est ramené à note_sur.
# fonction est le nom que vos élèves lui ont donné. Pour positionnement, ce peut être
# une paire : fonction = ["bien_places", "mal_places"]"""
_MANUAL_EXAMPLE = """\
# Un point du barème que vous notez vous-même, dans le fichier des ajustements :
# [exercices.boucle_principale]
# points = 4
# manuel = true"""


def _line(key: str, value: object) -> str:
    return f"{key} = {_value(value)}"


def _value(value: object) -> str:
    """JSON and TOML write these values alike."""
    return json.dumps(value, ensure_ascii=False)
