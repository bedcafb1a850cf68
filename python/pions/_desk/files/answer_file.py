"""The teacher's answer file, as the desk edits it. Its exercises are the assignment's."""

from __future__ import annotations

import ast
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from pions._assignment.assignment_file import options_in
from pions._assignment.exercise_files import exercises_in
from pions._authoring.teacher_folder import inside, read_only
from pions._copies import walk
from pions._copies.documents import MEGABYTE
from pions._core.text import decode
from pions._desk.files import assignment_form
from pions._desk.files.assignment_folder import Binder, is_the_desks
from pions._desk.files.uploads import Upload
from pions._student.environment import contained
from pions._student.error_messages import Interruption
from pions._student.guard import memory_limited, outcome_of
from pions._student.step_counter import compile_program
from pions._text.decoding import plain_lines
from pions._text.french import count, listed
from pions._text.saving import draft_in, write_file, writing
from pions._text.toml_file import KeyChange, edited

USUAL_FILE = "exercices/corrige.py"
LARGEST_FILE, _LARGEST_PROGRAM = 20 * MEGABYTE, 200_000
_DRAFTS = ".pions-brouillons"
_USUAL_POINTS = 5
_LIMITS = (50_000_000, 10.0)
_SETS_EXERCISES = re.compile(r"""Exercice\(|^(def|class) .*:\s+r?["']""", re.MULTILINE)


class AnswerFile:
    def __init__(self, binder: Binder) -> None:
        self._binder = binder
        self._blocks = assignment_form.exercise_keys(binder)
        files = (keys["fichier"] for keys in self._blocks.values() if "fichier" in keys)
        self.written = str(next(files, USUAL_FILE))
        """Its path, as the assignment file has it."""
        self.path = Path(os.path.abspath(binder.assignment_file.parent / self.written))

    @property
    def neighbours(self) -> list[Path]:
        """The teacher's other files: data, modules and console programs."""
        inside_the_folder = self._binder.folder in self.path.parents and self.path.parent.is_dir()
        paths = sorted(self.path.parent.iterdir()) if inside_the_folder else []
        return [
            e for e in paths if e.is_file() and e != self.path and not self._is_reserved(e.name)
        ]

    def program(self, name: str | None) -> Path:
        programs = (each for each in self.neighbours if each.suffix == ".py" and each.name == name)
        return next(programs, self.path)

    def text(self, path: Path) -> tuple[str, bool]:
        """Gives what the teacher last typed, and whether that is still a draft."""
        saved, draft = (
            plain_lines(decode(e.read_bytes())) if e.is_file() else None
            for e in (path, self._draft(path))
        )
        return (saved or "", False) if draft in (None, saved) else (draft or "", True)

    def keep_draft(self, path: Path, text: str) -> None:
        if len(text) > _LARGEST_PROGRAM:
            raise ValueError("Ce fichier dépasse 200 000 signes.")
        write_file(self._draft(path), plain_lines(text).encode("utf-8", "replace"))

    def drop_draft(self, path: Path) -> None:
        self._draft(path).unlink(missing_ok=True)

    def save(self, path: Path, text: str) -> list[str]:
        """What cannot make a subject stays a draft, and the subject stays as it was."""
        self.keep_draft(path, text)
        content = self._draft(path).read_bytes()
        if path == self.path:
            said = self._adopt(content)
        else:
            self._binder.change(f"la modification de {path.name}", {path: content})
            said = self._adopt(self.path.read_bytes())
        self.drop_draft(path)
        return said

    def receive(self, uploads: Sequence[Upload]) -> list[str]:
        files = {walk.parts(each.name)[-1]: each.stream.read(LARGEST_FILE + 1) for each in uploads}
        programs = {name: decode(each) for name, each in files.items() if name.endswith(".py")}
        setting = [name for name, text in programs.items() if _SETS_EXERCISES.search(text)]
        setting.sort(key=lambda name: (name != self.path.name, "Exercice(" not in programs[name]))
        answers = next(
            (name for name in setting if name not in {e.name for e in self.neighbours}), None
        )
        others = {name: each for name, each in files.items() if name != answers}
        for name, content in others.items():
            if self._is_reserved(name) or name == self.path.name:
                raise ValueError(
                    f"Le nom {name} est déjà pris dans ce devoir. Renommez ce fichier."
                )
            if len(content) > LARGEST_FILE:
                raise ValueError(f"{name} dépasse {LARGEST_FILE // MEGABYTE} Mo.")
        changes = {self.path.parent / name: content for name, content in others.items()}
        self._binder.change(f"le dépôt de {listed(others, most=3)}", changes)
        said = [f"{count(len(others), 'fichier ajouté', 'fichiers ajoutés')}."] * bool(others)
        return [*said, *(self.save(self.path, programs[answers]) if answers else ())]

    def remove(self, name: str) -> None:
        for path in (each for each in self.neighbours if each.name == name):
            self._binder.change(f"le retrait de {name}", {path: None})

    def exercises(self, path: Path | None = None) -> list[str]:
        """Names those that the file defines."""
        path = path or self.path
        regles = None
        with suppress(ValueError):
            regles = self._binder.assignment().setting.regles
        active = (each for each in self._blocks.items() if each[1].get("actif", True))
        options = {name: options_in(keys) for name, keys in active}
        return list(exercises_in(path, regles, options)) if path.is_file() else []

    def _adopt(self, content: bytes) -> list[str]:
        """Tries this text beside the file, then saves it with its list of exercises."""
        with draft_in(self.path.parent, ".py") as trial:
            with writing(self.path):
                trial.parent.mkdir(exist_ok=True)
                trial.write_bytes(content)
            try:
                _refuse_what_never_ends(trial)
                names = self.exercises(trial)
            except ValueError as error:
                raise ValueError(str(error).replace(trial.name, self.path.name)) from None
        if not names:
            raise ValueError(
                "Ce fichier ne définit aucun exercice. Donnez à chaque fonction une docstring, "
                "avec l'énoncé et quelques exemples comme « >>> ma_fonction([3, 1, 2]) »."
            )
        subject = edited(assignment_form.text_of(self._binder), self._listing(names))
        changes = {self.path: content, self._binder.assignment_file: subject.encode("utf-8")}
        self._binder.change(f"la modification de {self.path.name}", changes)
        return [f"{count(len(names), 'exercice')} : {listed(names)}."]

    def _listing(self, names: list[str]) -> list[KeyChange]:
        """One that leaves the file is set aside, and comes back with its settings."""
        own = {
            name: keys for name, keys in self._blocks.items() if keys.get("fichier") == self.written
        }
        changes: list[KeyChange] = [
            (["exercices", e, "actif"], False) for e in own if e not in names
        ]
        before = list(own)
        with suppress(ValueError):
            before = self.exercises()
        for name in names:
            block = ["exercices", name]
            if name not in own:
                points = self._blocks.get(name, {}).get("points", _USUAL_POINTS)
                changes += [([*block, "points"], points), ([*block, "fichier"], self.written)]
            if name not in before or name not in own:
                changes += [([*block, "actif"], None), ([*block, "manuel"], None)]
        return changes

    def _is_reserved(self, name: str) -> bool:
        return name.startswith(".") or (
            self.path.parent == self._binder.folder and is_the_desks(name)
        )

    def _draft(self, path: Path) -> Path:
        return self._binder.folder / _DRAFTS / path.name


def _refuse_what_never_ends(path: Path) -> None:
    """The desk has no keyboard, and nothing else could stop a loop outside the functions."""
    try:
        code = compile_program(ast.parse(decode(path.read_bytes())).body, str(path), 0)
    except (SyntaxError, ValueError):
        return
    with inside(path.parent), memory_limited(), contained(), read_only():
        outcome = outcome_of(
            partial(exec, code, {"__name__": "exercice", "__file__": str(path)}), _LIMITS
        )
    if outcome.interruption is Interruption.INPUT or (outcome.interruption and outcome.is_too_long):
        place = f", ligne {outcome.line.location.line}" if outcome.line else ""
        fault = "ne se termine pas" if outcome.is_too_long else "attend une saisie au clavier"
        raise ValueError(
            f"{path.name}{place} : ce fichier {fault}. Placez vos essais sous "
            'if __name__ == "__main__":'
        )
