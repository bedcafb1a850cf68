"""Writes a results folder, and reads what its earlier run said."""

from __future__ import annotations

import json
import os
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pions._classroom.gradebook import Gradebook, MarkChange
from pions._classroom.gradebook_rows import Row
from pions._classroom.pages import html as pages
from pions._classroom.pages.html import FOLDER
from pions._classroom.sheets import adjustments
from pions._classroom.sheets import write_tables as spreadsheets
from pions._classroom.sheets.moodle import Worksheet
from pions._text.french import count, listed
from pions._text.saving import Folder, draft_in, writing

_PAGE = re.compile(rf"{FOLDER}/[^/\\:.\0]+\.html")


@dataclass(frozen=True)
class Earlier:
    is_finished: bool = False
    rows: list[dict[str, Any]] = field(default_factory=list)

    @property
    def pages(self) -> set[str]:
        return set(filter(_PAGE.fullmatch, (str(row.get("page")) for row in self.rows)))

    def changes(self, book: Gradebook) -> list[MarkChange]:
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
                changes.append(MarkChange(row, old["note"], _changed_exercises(old, row)))
        return changes


def read(path: Path) -> Earlier:
    with suppress(OSError, ValueError, RecursionError, LookupError, TypeError):
        stored = json.loads(path.read_bytes())
        rows = [row for row in stored["copies"] if isinstance(row, dict)]
        return Earlier(stored.get("interrompu") is False, rows)
    return Earlier()


def _keys(number: object, name: object, file: object) -> list[str]:
    """Gives a student's keys, from the surest sign of being the same person.

    A class list changes the names.
    """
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


RESULTS, ASSIGNMENT = "resultats.json", "sujet.toml"
MARKS, INDEX = "notes.csv", "index.html"
WORKSHEET, FEEDBACK = "moodle.csv", "moodle-feedback.zip"
ADJUSTMENTS = adjustments.FILE_NAMES[0]
INTERRUPTED = "correction-interrompue"
_FILES_NAMED = 4


def prepare(folder: Path, copies: Path, inputs: Collection[Path]) -> None:
    """Fails now, rather than after the grading, if results cannot go there."""
    if folder.resolve() == copies.resolve():
        raise ValueError(
            f"{folder} contient les copies, qui ne sont jamais modifiées. Choisissez un autre "
            "dossier pour les résultats, par exemple --sortie resultats."
        )
    written = {(folder / name).resolve() for name in (RESULTS, MARKS, INDEX, WORKSHEET, FEEDBACK)}
    for path in (*inputs, copies):
        if path.resolve() in written:
            raise ValueError(f"{path} serait remplacé par un résultat. Renommez ce fichier.")
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with draft_in(folder) as probe:
            probe.touch()
    with writing(folder / MARKS):
        _check_unlocked(folder / MARKS)


class Results:
    """A grading's files. The slow part is made at once, so that saving holds the folder briefly."""

    def __init__(
        self,
        book: Gradebook,
        worksheet: Worksheet | None,
        more: Mapping[str, bytes],
        check: Callable[[], None] = lambda: None,
    ) -> None:
        """`check` is called between two pages, and may raise."""
        self._book, self._has_worksheet, self._files = book, worksheet is not None, dict(more)
        self._pages = pages.Pages(book)
        for row in (each for each in book.rows if each.page):
            check()
            self._files[str(row.page)] = self._pages.student(row).encode("utf-8", "replace")
        # Only the worksheet tells a participant's number from a group's, so the zip needs it too.
        if worksheet:
            filled = worksheet.fill(book.rows, book.assignment.out_of)
            book.warnings += filled.all_warnings
            feedback = self._pages.feedback_zip(worksheet.participants)
            self._files |= {WORKSHEET: filled.content, FEEDBACK: feedback}
        self._files[MARKS] = spreadsheets.marks_sheet(book)

    def save(self, path: Path, offers_adjustments: bool) -> Path:
        """Returns the folder written. The book gains the changes of marks, and some warnings."""
        book, before = self._book, read(path / RESULTS)
        if book.interrupted and before.is_finished:
            path /= INTERRUPTED
            before = read(path / RESULTS)
        folder, files = Folder(path), dict(self._files)
        book.changes = [] if book.interrupted else before.changes(book)
        book.warnings += [
            f"{path / name} date d'une correction précédente. Pour le mettre à jour, "
            "ajoutez --moodle."
            for name in (WORKSHEET, FEEDBACK)
            if folder.has(name) and not self._has_worksheet
        ]
        if offers_adjustments and not book.interrupted:
            files |= _blank_adjustments(folder, book)
        # A page left behind could be sent with an outdated mark.
        stale = sorted(before.pages - files.keys())
        if theirs := folder.teachers([*files, INDEX, RESULTS, *stale]):
            book.warnings.append(_kept_warning(theirs, folder.keeping_place().relative_to(path)))
        files[INDEX] = self._pages.index().encode("utf-8", "replace")
        folder.replace({**files, RESULTS: book.json_text().encode("ascii")}, stale)
        return path


def offer_assignment(folder: Path, toml: str) -> bool:
    """Writes the provisional sujet.toml. False if a different one is there already."""
    path = folder / ASSIGNMENT
    if not os.path.lexists(path):
        Folder(folder).replace({ASSIGNMENT: toml.encode("utf-8")})
    return path.is_file() and path.read_bytes() == toml.encode("utf-8")


def _check_unlocked(path: Path) -> None:
    """Refuses a file that cannot be replaced. Excel locks the file that it shows."""
    if path.is_file():
        path.open("ab").close()


def _blank_adjustments(folder: Folder, book: Gradebook) -> dict[str, bytes]:
    """The file follows the grading until the teacher writes in it."""
    present = [name for name in adjustments.FILE_NAMES if folder.has(name)]
    blank, path = spreadsheets.blank_adjustments(book), folder.path / ADJUSTMENTS
    is_ours = present == [ADJUSTMENTS] and folder.is_untouched(ADJUSTMENTS)
    if not present or (is_ours and path.read_bytes() != blank):
        with suppress(PermissionError):
            _check_unlocked(path)
            return {ADJUSTMENTS: blank}
    return {}


def _kept_warning(names: list[str], place: Path) -> str:
    shown, others = names[:_FILES_NAMED], len(names) - _FILES_NAMED
    if others > 0:
        shown.append(count(others, "autre"))
    return (
        f"Ces fichiers contenaient peut-être votre texte, et sont gardés dans {place.as_posix()} : "
        f"{listed(shown)}. Ils ne sont pas relus : vos points et vos commentaires vont dans "
        f"{ADJUSTMENTS}."
    )
