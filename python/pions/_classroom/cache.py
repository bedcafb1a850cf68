"""What running each copy gave, kept beside the results so that a copy runs only once.

An entry is named after all that it depends on, so a stale one is never found. It holds no mark:
points and shares are applied afterwards. A missing or damaged entry only costs a run.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TypeVar

from pions._assignment.assignment import Assignment
from pions._copies.model import Copy
from pions._exercises.plan import Exercise
from pions._exercises.teacher.keyed_exercise import KeyedExercise
from pions._grading.evidence import Choice
from pions._student import records
from pions._text.saving import DRAFT, write_file

FOLDER = ".pions-cache"
_PACKAGE = Path(__file__).resolve().parents[1]
_CODE = (".py", ".so", ".pyd")
_ONLY_SHOW_RESULTS = {"_cli", "_desk", "pages", "sheets"}
_ENTRY = re.compile(r"[0-9a-f]{32}\.\w+")
_Record = TypeVar("_Record")


class Cache:
    def __init__(self, results: Path | None) -> None:
        """Opens the cache. Without a results folder, nothing is kept."""
        self._folder = results.absolute() / FOLDER if results else None
        self._used: set[str] = set()
        self._in_memory: dict[str, object] = {}

    def questions(self, assignment: Assignment) -> str:
        """Gives a digest of what is asked of every copy, and of the program that asks it."""
        if not self._folder:
            return ""
        tasks = [task for task in assignment.tasks if not task.manual]
        return digest(
            _grader(),
            _installed_packages(),
            assignment.setting,
            [replace(task, points=0, custom=None) for task in tasks],
            [_observed(task.custom) for task in tasks if task.custom],
            # A teacher's `accepte` is known only by the files that it comes from.
            [path.is_file() and digest(path.read_bytes()) for path in assignment.files],
        )

    def read(self, key: str, kind: type[_Record]) -> _Record | None:
        self._used.add(key)
        if self._folder and key not in self._in_memory:
            with suppress(OSError, ValueError, RecursionError, records.Malformed):
                stored = json.loads((self._folder / f"{key}.json").read_bytes())
                self._in_memory[key] = records.read(stored, kind)
        record = self._in_memory.get(key)
        return record if isinstance(record, kind) else None

    def write(self, key: str, record: object, *, is_lasting: bool = True) -> None:
        """Stores a record. What is not lasting is kept only as long as this object."""
        self._in_memory[key] = record
        if not (self._folder and is_lasting):
            return
        with suppress(OSError, TypeError):
            write_file(self._folder / f"{key}.json", json.dumps(records.write(record)).encode())

    def forget_unused(self) -> None:
        if not self._folder:
            return
        with suppress(OSError):
            for path in list(self._folder.iterdir()):
                is_unused = _ENTRY.fullmatch(path.name) and path.stem not in self._used
                if is_unused or DRAFT.fullmatch(path.name):
                    path.unlink()


def copy_key(questions: str, copy: Copy, choices: Mapping[str, Choice], is_trusted: bool) -> str:
    """Paths count, since messages quote them."""
    files = copy.documents, copy.shared, copy.shared_data
    return digest(questions, files, sorted(choices.items()), is_trusted)


def digest(*values: object) -> str:
    """Hashes plain values, whose `repr` says all of them."""
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:32]


@cache
def _grader() -> str:
    """The code itself, since it changes between two versions of one number."""
    whole = hashlib.sha256(f"{sys.version} {sys.platform}".encode())
    for folder, inner, names in os.walk(_PACKAGE):
        inner[:] = sorted(set(inner) - _ONLY_SHOW_RESULTS - {"__pycache__"})
        for name in sorted(name for name in names if name.endswith(_CODE)):
            whole.update(Path(folder, name).read_bytes())
    return whole.hexdigest()


def _installed_packages() -> list[str]:
    """Lists the installed packages.

    A copy that is held for want of numpy must run again once numpy is there.
    """
    folders = (Path(entry) for entry in sys.path if isinstance(entry, str))
    libraries = (each for each in folders if each.name.lower().endswith("-packages"))
    return sorted({path.name for each in libraries for path in each.glob("*.dist-info")})


def _observed(exercise: Exercise) -> object:
    """What running the teacher's code gave, or else the hand-out's line that holds it."""
    assert isinstance(exercise, KeyedExercise)
    return exercise.origin if isinstance(exercise.origin, str) else exercise.key, exercise.reference
