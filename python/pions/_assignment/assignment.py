"""What is graded, under which rules, and for how many points."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pions._core.grading import SHARES
from pions._exercises.plan import Exercise
from pions._exercises.teacher.keyed_exercise import key_of
from pions._model.setting import Setting
from pions._text.toml_file import written

PROGRAM = "programme"
CHECKS = (
    *("demarre", "reponses", "victoire", "defaite", "dernier_coup"),
    *("saisie_invalide", "saisie_redemandee", "secret_cache", "regles", "points", "fin"),
)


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
    # Further names that the class may have given the function.
    other_names: tuple[str, ...] = ()
    # Built-ins and methods that it may not use.
    forbidden: tuple[str, ...] = ()
    # For the whole program: the checks whose weight is not the usual one.
    weights: dict[str, float] = field(default_factory=dict)
    # Options of `Exercice` that the assignment sets, in place of the teacher's file.
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def label(self) -> str:
        """The name by which the class knows it."""
        return " et ".join(self.functions) or self.name

    @property
    def is_program(self) -> bool:
        """Graded by playing the copy."""
        return self.name == PROGRAM and not (self.manual or self.custom)

    @property
    def is_script(self) -> bool:
        """A teacher's console program."""
        key = key_of(self.custom)
        return bool(key and key.script)

    def as_json(self) -> dict[str, Any]:
        keys: dict[str, Any] = {"points": self.points}
        if self.manual:
            return {**keys, "manuel": True}
        if self.is_program:
            return {**keys, "controles": self.weights} if self.weights else keys
        keys["fonction"] = self.functions[0] if len(self.functions) == 1 else list(self.functions)
        more = {
            "noms": list(self.other_names),
            "interdits": list(self.forbidden),
            "fichier": self.file,
        }
        return {**keys, **{key: value for key, value in more.items() if value}, **self.options}


FORMAT = 1


@dataclass(frozen=True)
class Assignment:
    out_of: float = 20
    setting: Setting = field(default_factory=Setting)
    # Empty when the file gives rules alone.
    tasks: tuple[Task, ...] = ()
    # The table [bareme]: the shares that differ from the usual ones.
    shares: dict[str, float] = field(default_factory=dict)
    title: str = ""
    # In French, what the file asks for that is not applied.
    warnings: tuple[str, ...] = ()
    # What the teacher's code was seen to open or import.
    files: tuple[Path, ...] = ()
    # The class that it is set for.
    group: str = ""
    # The exercises that are set aside. They keep their place, their points and their decisions.
    dormant: tuple[str, ...] = ()

    @property
    def data_files(self) -> dict[str, bytes]:
        """Those that the references read, and so that the students' code needs."""
        exercises = [task.custom for task in self.tasks if task.custom]
        return {name: data for each in exercises for name, data in each.data_files.items()}

    def with_equal_tasks(self, names: Iterable[str]) -> Assignment:
        """Gives the assignment these course exercises, which share the mark equally."""
        names = list(names)
        points = round(self.out_of / max(len(names), 1), 2)
        whole = int(points) if points == int(points) else points
        return replace(self, tasks=tuple(Task(name, whole, (name,)) for name in names))

    def as_json(self) -> dict[str, Any]:
        """Gives the keys of its file, which can be given back as `sujet`."""
        tasks = {task.name: _keys(task) for task in self.tasks}
        keys = {"note_sur": self.out_of, "regles": self.setting.as_json(), "exercices": tasks}
        keys = {"structure": "libre", **keys} if self.setting.is_free else keys
        keys = {"classe": self.group, **keys} if self.group else keys
        keys = {"titre": self.title, **keys} if self.title else keys
        return {**keys, "bareme": dict(self.shares)} if self.shares else keys

    def as_toml(self) -> str:
        """Writes the file with comments that help to edit it, and examples of the unused keys."""
        rules, rule_lines = self.setting.as_json(), ["[regles]"]
        for key, example, comment in _RULE_KEYS:
            line = written({key: rules.get(key, example)})
            rule_lines += [f"# {comment}", line if key in rules else f"# {line}"]
        scale_lines = [_SCALE_HELP, written(self.shares, "bareme") or "# [bareme]"]
        for key, (share, meaning) in SHARES.items():
            if key not in self.shares:
                scale_lines.append(f"# {written({key: share})}   # {meaning}")
        blocks = ["\n".join(rule_lines), "\n".join(scale_lines), _TASKS_HELP]
        return self._toml(_HEADER, blocks) + f"\n{_MANUAL_EXAMPLE}\n"

    def as_short_toml(self, header: str) -> str:
        rules = written(self.setting.as_json(), "regles")
        return self._toml(header, [rules, written(self.shares, "bareme")])

    def _toml(self, header: str, blocks: list[str]) -> str:
        structure = "libre" if self.setting.is_free else None
        top = written(
            {"titre": self.title or None, "note_sur": self.out_of, "structure": structure}
        )
        tasks = [written(_keys(task), "exercices", task.name) for task in self.tasks]
        return "\n\n".join(filter(None, [f"{header}\n{top}", *blocks, *tasks])) + "\n"


_HEADER = """\
# Le sujet : ce qui est noté, avec quelles règles et sur combien de points.
# Modifiez-le, puis relancez la correction en ajoutant --sujet et le chemin de ce fichier.
# Une ligne qui commence par # est ignorée.
# Si votre énoncé n'imposait aucune fonction, ajoutez ci-dessous : structure = "libre"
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
    ("coups", 10, "Le nombre d'essais d'une partie, ou \"illimite\"."),
    ("saisie", "pion", '"pion" pour exiger que les pions se tapent un par un.'),
    ("vides", False, "true si un code peut avoir des trous (None)."),
    ("forme", "chaine", '"liste", ou "chaine" si un code s\'écrit comme "RVBJ".'),
    ("plateaux", "libres", '"libres" si teste_solution doit accepter d\'autres tailles que 5 × 5.'),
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


def _keys(task: Task) -> dict[str, Any]:
    packed = getattr(task.custom, "origin", None)
    keys = {**task.as_json(), **({"interdits": list(task.forbidden)} if task.forbidden else {})}
    return {**keys, "attendus": packed} if isinstance(packed, str) else keys
