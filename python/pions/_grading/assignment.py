"""What is graded, under which rules, and for how many points."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from pions._judge.rungs import SHARES, Scale
from pions._judge.setting import Setting
from pions._judge.task import Task

FORMAT = 1


@dataclass(frozen=True)
class Assignment:
    out_of: float = 20
    setting: Setting = field(default_factory=Setting)
    # Empty when the file gives rules alone.
    tasks: tuple[Task, ...] = ()
    scale: Scale = field(default_factory=Scale)
    title: str = ""

    def with_equal_tasks(self, names: Iterable[str]) -> Assignment:
        """These course exercises, sharing the mark equally."""
        names = list(names)
        points = round(self.out_of / max(len(names), 1), 2)
        whole = int(points) if points == int(points) else points
        return replace(self, tasks=tuple(Task(name, whole, (name,)) for name in names))

    def as_json(self) -> dict[str, Any]:
        """Can be given back as `sujet`."""
        tasks = {task.name: _keys(task) for task in self.tasks}
        keys = {"note_sur": self.out_of, "regles": self.setting.as_json(), "exercices": tasks}
        keys = {"titre": self.title, **keys} if self.title else keys
        return {**keys, "bareme": scale} if (scale := self.scale.as_json()) else keys

    def as_toml(self) -> str:
        rules = self.setting.as_json()
        lines = [_HEADER, *self._top_lines(), "", "[regles]"]
        for key, example, comment in _RULE_KEYS:
            lines += [
                f"# {comment}",
                _line(key, rules[key]) if key in rules else f"# {_line(key, example)}",
            ]
        lines += ["", *self._scale_lines(), "", _TASKS_HELP]
        return "\n".join([*lines, *self._task_lines(), "", _MANUAL_EXAMPLE, ""])

    def as_short_toml(self, header: str) -> str:
        """Without the comments that help to edit it."""
        lines = [header, *self._top_lines()]
        for name, keys in (("regles", self.setting.as_json()), ("bareme", self.scale.as_json())):
            lines += _block(name, keys) if keys else []
        return "\n".join([*lines, *self._task_lines(), ""])

    def _top_lines(self) -> list[str]:
        return [*[_line("titre", self.title)] * bool(self.title), _line("note_sur", self.out_of)]

    def _task_lines(self) -> list[str]:
        blocks = (_block(f"exercices.{toml_key(each.name)}", _keys(each)) for each in self.tasks)
        return [line for block in blocks for line in block]

    def _scale_lines(self) -> list[str]:
        given = self.scale.as_json()
        usual = (
            f"# {_line(key, share)}   # {meaning}"
            for key, (share, meaning) in SHARES.items()
            if key not in given
        )
        header = "[bareme]" if given else "# [bareme]"
        return [_SCALE_HELP, header, *usual, *(_line(*item) for item in given.items())]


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
    ("doublons_proposition", True, "true si seul le joueur peut répéter une couleur."),
    ("coups", 10, "Le nombre d'essais d'une partie."),
    ("saisie", "pion", '"pion" pour exiger que les pions se tapent un par un.'),
    ("vides", False, "true si un code peut avoir des trous (None)."),
    ("forme", "chaine", '"liste", ou "chaine" si un code s\'écrit comme "RVBJ".'),
)
_SCALE_HELP = """\
# La part des points d'un exercice, de 0 à 1. Pour en changer une, enlevez son #
# et celui du titre. Un diagnostic peut avoir la sienne : ordre_ignore = 0.1"""
_TASKS_HELP = """\
# Un bloc par exercice. Le total des points est ramené à note_sur.
# fonction est le nom que vos élèves lui ont donné. Pour positionnement, ce peut être
# une paire : fonction = ["bien_places", "mal_places"]"""
_MANUAL_EXAMPLE = """\
# Un point du barème que vous notez vous-même, dans le fichier des ajustements :
# [exercices.boucle_principale]
# points = 4
# manuel = true"""


def toml_key(name: str) -> str:
    return name if name.isascii() and name.isidentifier() else _value(name)


def _keys(task: Task) -> dict[str, Any]:
    packed = getattr(task.custom, "origin", None)
    keys = {**task.as_json(), **({"interdits": list(task.forbidden)} if task.forbidden else {})}
    return {**keys, "attendus": packed} if isinstance(packed, str) else keys


def _block(name: str, keys: dict[str, Any]) -> list[str]:
    return ["", f"[{name}]", *(_line(*item) for item in keys.items())]


def _line(key: str, value: object) -> str:
    return f"{key} = {_value(value)}"


def _value(value: object) -> str:
    """JSON and TOML write these values alike, tables apart."""
    if isinstance(value, dict):
        return f"{{ {', '.join(_line(*item) for item in value.items())} }}"
    return json.dumps(value, ensure_ascii=False)
