"""What a results folder holds."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from pions._classroom import earlier
from pions._classroom.gradebook import Gradebook
from pions._classroom.pages import html as pages
from pions._classroom.pages.feedback import feedback_zip
from pions._classroom.sheets import adjustments
from pions._classroom.sheets import writing as spreadsheets
from pions._classroom.sheets.moodle import Worksheet
from pions._text.french import count, listed
from pions._text.saving import Folder, writing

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
        tempfile.TemporaryFile(dir=folder).close()
    with writing(folder / MARKS):
        _check_unlocked(folder / MARKS)


def save(
    path: Path, book: Gradebook, worksheet: Worksheet | None, offers_adjustments: bool = True
) -> Path:
    """Returns the folder written. `book` gains the changes of marks, and the folder's warnings."""
    before = earlier.read(path / RESULTS)
    if book.interrupted and before.is_finished:
        path /= INTERRUPTED
        before = earlier.read(path / RESULTS)
    folder = Folder(path)
    book.changes = [] if book.interrupted else before.changes(book)
    extras = _for_moodle(folder, book, worksheet)
    if offers_adjustments and not book.interrupted:
        extras |= _blank_adjustments(folder, book)
    page_names = [row.page for row in book.rows if row.page]
    # A page left behind could be sent with an outdated mark.
    stale = sorted(before.pages - set(page_names))
    if theirs := folder.teachers([MARKS, INDEX, RESULTS, *extras, *page_names, *stale]):
        book.warnings.append(_kept_warning(theirs, folder.keeping_place().relative_to(path)))
    folder.replace(_files(book, extras), stale)
    return path


def offer_assignment(folder: Path, toml: str) -> bool:
    """False if a different sujet.toml is there already."""
    path = folder / ASSIGNMENT
    if not os.path.lexists(path):
        Folder(folder).replace([(ASSIGNMENT, toml.encode("utf-8"))])
    return path.is_file() and path.read_bytes() == toml.encode("utf-8")


def _check_unlocked(path: Path) -> None:
    """Excel locks the file that it shows."""
    if path.is_file():
        path.open("ab").close()


def _for_moodle(folder: Folder, book: Gradebook, worksheet: Worksheet | None) -> dict[str, bytes]:
    """Only the worksheet tells a participant's number from a group's, so the zip needs it too."""
    if worksheet:
        filled = worksheet.fill(book.rows, book.assignment.out_of)
        book.warnings += filled.all_warnings
        return {WORKSHEET: filled.content, FEEDBACK: feedback_zip(book, worksheet.participants)}
    book.warnings += [
        f"{folder.path / name} date d'une correction précédente. Pour le mettre à jour, "
        "ajoutez --moodle."
        for name in (WORKSHEET, FEEDBACK)
        if folder.has(name)
    ]
    return {}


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


def _files(book: Gradebook, extras: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    yield MARKS, spreadsheets.marks_sheet(book)
    yield from extras.items()
    html = pages.Pages(book)
    for row in book.rows:
        if row.page:
            yield row.page, html.student(row).encode("utf-8", "replace")
    yield INDEX, html.index().encode("utf-8", "replace")
    yield RESULTS, book.json_text().encode("ascii")
