"""What the resultats.json of an earlier run says. It may be missing, damaged or someone else's."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pions._classroom.gradebook import Change, Gradebook
from pions._classroom.marks import Row
from pions._classroom.pages.names import FOLDER

_PAGE = re.compile(rf"{FOLDER}/[^/\\:.\0]+\.html")


@dataclass(frozen=True)
class Earlier:
    is_finished: bool = False
    rows: list[dict[str, Any]] = field(default_factory=list)

    @property
    def pages(self) -> set[str]:
        return set(filter(_PAGE.fullmatch, (str(row.get("page")) for row in self.rows)))

    def changes(self, book: Gradebook) -> list[Change]:
        """The marks that had been given, and now differ or are withdrawn."""
        by_key = defaultdict(list)
        for old in self.rows:
            for key in _keys(old.get("identifiant_moodle"), old.get("eleve"), _first_file(old)):
                by_key[key].append(old)
        changes = []
        for row in book.rows:
            file = row.copy.documents[0].path if row.copy else None
            found = (by_key[key] for key in _keys(row.moodle_id, row.name, file))
            old = next((each[0] for each in found if len(each) == 1), {})
            if _is_number(old.get("note")) and old["note"] != row.mark and _is_same(old, row):
                changes.append(Change(row, old["note"], _changed_exercises(old, row)))
        return changes


def read(path: Path) -> Earlier:
    with suppress(OSError, ValueError, RecursionError, LookupError, TypeError):
        stored = json.loads(path.read_bytes())
        rows = [row for row in stored["copies"] if isinstance(row, dict)]
        return Earlier(stored.get("interrompu") is False, rows)
    return Earlier()


def _keys(number: object, name: object, file: object) -> list[str]:
    """From the surest sign of being the same student. A class list changes the names."""
    signs = {"number": number, "both": file and (name, file), "name": name, "file": file}
    return [f"{kind}:{value}" for kind, value in signs.items() if value]


def _is_same(old: dict[str, Any], row: Row) -> bool:
    number = old.get("identifiant_moodle")
    return not (number and row.moodle_id) or number == row.moodle_id


def _first_file(old: dict[str, Any]) -> object:
    with suppress(LookupError, TypeError):
        return old["fichiers"][0]["fichier"]
    return None


def _changed_exercises(old: dict[str, Any], row: Row) -> tuple[str, ...]:
    def before(name: str) -> object:
        with suppress(LookupError, TypeError):
            return old["exercices"][name]["points"]
        return None

    return tuple(item.task.name for item in row.items if before(item.task.name) != item.points)


def _is_number(value: object) -> bool:
    return isinstance(value, (int, float))
