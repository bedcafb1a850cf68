"""An assignment as a sequence of blocks, from which each file takes those that concern it.

The blocks come from `templates/*.md`, where each starts with a line `%% part kind tags…`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import Environment, StrictUndefined

from pions._assignment.assignment import PROGRAM, Assignment, Task
from pions._authoring.exercice import Exercice, parts_of
from pions._authoring.packed_key import packed, unpacked
from pions._core import Regles, ciblesColonnes_ex, ciblesLignes_ex, plateau_ex, positionnement
from pions._exercises.course import COURSE
from pions._handout import markdown
from pions._handout.own_exercise import OwnStep, own_step
from pions._student.call.constructs import FORBIDDABLE
from pions._text.french import count, listed, number

_MASTERMIND = (
    "victoire",
    "random_combinaison",
    "positionnement",
    "informations",
    "valeur_utilisateur",
)
_COURSE_TASKS = (
    *(Task(name, points, (name,)) for name, points in zip(_MASTERMIND, (2, 3, 5, 2, 4))),
    Task(PROGRAM, 4, ()),
)
_TITLES = {
    "mastermind": "Programmer un Mastermind",
    "objectif_somme": "Objectif Somme",
    "exercices": "Exercices de Python",
}
_IN_EVERY_HAND_OUT = (
    "verifier",
    "dessiner",
    "pions",
    "SUJET",
    "sys",
    "fonctions",
    "fonction",
    "nom",
)
_IN_THE_GAME = ("partie", "random", "regles", "essai", "jeu", "COULEURS", "LONGUEUR", "COUPS")
# In characters, for all the answer keys: a notebook that holds them must stay a readable copy.
_ROOM_FOR_KEYS = 150_000
_MOST_CODES_FOR_A_STRATEGY = 1_300


class BlockKind(Enum):
    TITLE = "title"
    TEXT = "text"
    HINT = "hint"
    ASIDE = "aside"
    """Text for the notebook alone."""
    PAPER = "paper"
    """Text for the printed statement alone."""
    CELL = "cell"
    """Code for the notebook alone."""
    GIVEN = "given"
    ANSWER = "answer"
    LAUNCH = "launch"
    MODEL = "model"
    """For the teacher alone."""


class Block(NamedTuple):
    kind: BlockKind
    text: str
    tags: tuple[str, ...] = ()


class Lesson:
    def __init__(self, assignment: Assignment) -> None:
        if not assignment.tasks:
            assignment = replace(assignment, tasks=_COURSE_TASKS)
        self._tasks = assignment.tasks
        refuse_taken_names(self._tasks)
        course_tasks = {each.name for each in self._tasks if not (each.custom or each.manual)}
        is_mastermind = not course_tasks.isdisjoint((*_MASTERMIND, PROGRAM))
        is_somme = "teste_solution" in course_tasks
        self.stem = "mastermind" if is_mastermind else "objectif_somme" if is_somme else "exercices"
        self.title = assignment.title or _TITLES[self.stem]
        own = [each for each in self._tasks if each.custom]
        asked = {name for each in own for name in _answers_to(each)}
        self.own: dict[str, OwnStep] = {
            each.name: own_step(_origin(each), each.functions[0], asked) for each in own
        }
        self.scripts = {f"{e.functions[0]}.py": self.own[e.name] for e in own if e.is_script}
        """The console programs, each in a file of its own."""
        self.has_functions = bool(course_tasks) or not own or len(own) > len(self.scripts)
        self.data_files = assignment.data_files
        self.for_students = _without_references(replace(assignment, title=self.title), asked)
        self._values = self._context(self.for_students)
        self.models: dict[str, list[str]] = {}
        """By task: the statements of its model answer."""
        self.steps: dict[str, list[Block]] = {}
        self.blocks = list(self._blocks())

    @property
    def opening(self) -> list[Block]:
        """What the statement says before its steps, without how to use the files."""
        return self._part(f"{self.stem}.start")

    def _blocks(self) -> Iterator[Block]:
        yield Block(BlockKind.TEXT, f"# {markdown.escaped(self.title)}")
        for part in (f"{self.stem}.start", "usage", f"{self.stem}.opening"):
            yield from self._part(part)
        given = dict.fromkeys(text for step in self.own.values() for text in step.given)
        if given:
            text = "\n\n\n".join(given)
            yield Block(BlockKind.TEXT, "## Ce qui vous est fourni")
            yield Block(BlockKind.PAPER, markdown.block(text))
            yield Block(BlockKind.GIVEN, text)
        for rank, task in enumerate(self._tasks, 1):
            self.steps[task.name] = list(self._step(rank, task))
            yield from self.steps[task.name]
        for name in _MASTERMIND:
            # The model of one step may call a function that the assignment leaves out.
            if self.stem == "mastermind" and name not in self._values["steps"]:
                yield from (each for each in self._part(name) if each.kind is BlockKind.MODEL)
        yield from self._part(f"{self.stem}.closing")
        yield from self._part("end")

    def _step(self, rank: int, task: Task) -> Iterator[Block]:
        if task.manual:
            title, blocks = (
                markdown.escaped(task.name.replace("_", " ").capitalize()),
                self._part("manual"),
            )
        elif task.custom:
            step = self.own[task.name]
            models = [Block(BlockKind.MODEL, text) for text in step.model if text not in step.given]
            title, blocks = step.title, [*self._part("own", step=step), *models]
            if task.is_script:
                blocks = [
                    each for each in blocks if each.kind not in (BlockKind.ANSWER, BlockKind.MODEL)
                ]
        else:
            first, *blocks = self._part(task.name)
            title = first.text
        self.models[task.name] = [each.text for each in blocks if each.kind is BlockKind.MODEL]
        if task.custom:
            self.models[task.name] = self.own[task.name].model
        yield Block(BlockKind.TITLE, f"Étape {rank}. {title} ({count(task.points, 'point')})")
        forbidden = dict.fromkeys((*getattr(task.custom, "forbidden", ()), *task.forbidden))
        bans = [FORBIDDABLE.get(name) or markdown.code(name) for name in forbidden]
        yield from (blocks[0], *self._part("forbidden", forbidden=bans), *blocks[1:])
        if task.functions and not (task.is_program or task.is_script):
            yield from self._part("check", checked=_checked(task))
        if not (task.custom or task.manual):
            yield from self._part(f"{task.name}.after")

    def _part(self, name: str, **more: object) -> list[Block]:
        jinja = _jinja()
        texts = (
            each._replace(text=jinja.from_string(each.text).render(self._values, **more).strip())
            for each in _templates().get(name, ())
        )
        return [each for each in texts if each.text]

    def _context(self, assignment: Assignment) -> dict[str, Any]:
        setting, rules = assignment.setting, assignment.setting.regles
        named = {task.name: task.functions for task in self._tasks}
        program = next((task for task in self._tasks if task.is_program), None)
        secret = (rules.couleurs * rules.longueur)[: rules.longueur]
        may_repeat = rules.doublons or setting.repeats_in_guesses
        total = sum(task.points for task in self._tasks)
        scaled = "" if total == assignment.out_of else f"{count(total, 'point')}, ramenés à "
        return {
            "stem": self.stem,
            "subject": markdown.spread(assignment.as_json()),
            "scale": f"Le tout est noté sur {scaled}{number(assignment.out_of)}.",
            "steps": list(named),
            "checks": {
                task.name: _checked(task)
                for task in self._tasks
                if task.functions and not (task.is_program or task.is_script)
            },
            "scripts": list(self.scripts),
            "has_functions": self.has_functions,
            "f": {
                **{name: name for name in COURSE},
                **{name: each[0] for name, each in named.items() if len(each) == 1},
            },
            "pair": pair if len(pair := named.get("positionnement", ())) == 2 else (),
            "setting": setting,
            "rules": rules,
            "n": rules.longueur,
            "may_repeat": may_repeat,
            "has_repeats": may_repeat or rules.vides,
            "has_points": bool(program and program.weights.get("points")),
            "is_small": rules.nombre_codes <= _MOST_CODES_FOR_A_STRATEGY and not rules.vides,
            "secret": secret,
            "secret_written": "".join(map(str, secret)) if setting.as_string else secret,
            "guesses": _examples(secret, rules, may_repeat),
            "board": plateau_ex,
            "row_targets": ciblesLignes_ex,
            "column_targets": ciblesColonnes_ex,
        }


def refuse_taken_names(tasks: Sequence[Task]) -> None:
    """Refuses a function that would replace one of the hand-out's own."""
    taken = {*_IN_EVERY_HAND_OUT, *(_IN_THE_GAME if any(each.is_program for each in tasks) else ())}
    for task in tasks:
        for name in taken.intersection(task.functions):
            raise ValueError(
                f"Le nom {name} est déjà pris dans le sujet des élèves. Choisissez-en un autre."
            )
        taken.update(task.functions)


def _examples(secret: list[Any], rules: Regles, may_repeat: bool) -> list[tuple[Any, Any]]:
    """Guesses with their answers. The first is not the secret."""
    unused = [each for each in rules.couleurs if each not in secret]
    guesses = [
        [secret[1], secret[0], *secret[2:]],
        [*secret[1:], secret[0]],
        *([[secret[0], *secret[2:], unused[0]]] if unused else []),
        *([[secret[1], *[secret[0]] * (len(secret) - 1)]] if may_repeat else []),
        *([[None, *secret[:-1]]] if rules.vides else []),
    ]
    distinct = {repr(guess): guess for guess in guesses}.values()
    return [(guess, positionnement(secret, guess)) for guess in distinct]


def _checked(task: Task) -> str:
    return task.functions[0] if len(task.functions) == 1 else f"({', '.join(task.functions)})"


def _origin(task: Task) -> Exercice:
    origin = getattr(task.custom, "origin", None)
    if not isinstance(origin, Exercice):
        raise ValueError(
            "Ce sujet.toml est celui des élèves : il ne contient ni les énoncés ni les solutions. "
            "Prenez celui du professeur."
        )
    return origin


def _answers_to(task: Task) -> set[str]:
    """The names of the teacher's code that would give this exercise away."""
    key, reference, _ = parts_of(_origin(task))
    return set() if key.tested else {key.name, getattr(reference, "__name__", key.name)}


def _without_references(assignment: Assignment, asked: set[str]) -> Assignment:
    room = _ROOM_FOR_KEYS // max(1, sum(bool(task.custom) for task in assignment.tasks))
    tasks = (
        replace(task, custom=unpacked(packed(_origin(task), room, asked)), file=None, options={})
        if task.custom
        else task
        for task in assignment.tasks
    )
    return replace(assignment, tasks=tuple(tasks))


def template(name: str) -> str:
    return (files("pions._handout") / "templates" / name).read_text(encoding="utf-8")


@cache
def _templates() -> dict[str, list[Block]]:
    """Reads the templates' blocks.

    They are cut before they are filled, so that no value can start a block.
    """
    parts: dict[str, list[Block]] = {}
    for name in ("common.md", "mastermind.md", "objectif_somme.md"):
        for piece in re.split(r"(?m)^%% ", template(name))[1:]:
            header, _, text = piece.partition("\n")
            part, kind, *tags = header.split()
            parts.setdefault(part, []).append(Block(BlockKind(kind), text, tuple(tags)))
    return parts


@cache
def _jinja() -> Environment:
    def peg(value: object) -> str:
        return "(trou)" if value is None else markdown.escaped(value)

    jinja = Environment(undefined=StrictUndefined, trim_blocks=True)
    jinja.filters.update(code=markdown.code, literal=markdown.literal, count=count, listed=listed)
    jinja.filters.update(block=markdown.block, peg=peg, pegs=lambda pegs: ", ".join(map(peg, pegs)))
    return jinja
