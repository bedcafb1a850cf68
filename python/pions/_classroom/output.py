"""The results folder. Each file appears whole or not at all, and the teacher's are left alone."""

from __future__ import annotations

import json
import os
import re
import tempfile
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from pions._classroom.gradebook import Gradebook
from pions._classroom.pages import html as pages
from pions._classroom.sheets import adjustments
from pions._classroom.sheets import writing as spreadsheets

RESULTS, ASSIGNMENT, WORKSHEET = "resultats.json", "sujet.toml", "moodle.csv"
MARKS, INDEX = "notes.csv", "index.html"
INTERRUPTED = "correction-interrompue"
_PAGE = re.compile(rf"{pages.FOLDER}/[a-z0-9_-]+\.html")


def prepare(folder: Path, copies: Path, inputs: Collection[Path]) -> None:
    """Fails now, rather than after the grading, if results cannot go there."""
    if folder.resolve() == copies.resolve():
        raise ValueError(
            f"{folder} contient les copies, qui ne sont jamais modifiées. Choisissez un autre "
            "dossier pour les résultats, par exemple --sortie resultats."
        )
    written = {(folder / name).resolve() for name in (RESULTS, MARKS, INDEX, WORKSHEET)}
    for path in inputs:
        if path.resolve() in written:
            raise ValueError(f"{path} serait remplacé par un résultat. Renommez ce fichier.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder)) from None


def destination(folder: Path, book: Gradebook) -> Path:
    """A run cut short does not replace a finished one."""
    is_finished = _previous(folder).get("interrompu") is False
    return folder / INTERRUPTED if book.interrupted and is_finished else folder


def write(folder: Path, book: Gradebook, worksheet: bytes | None) -> None:
    stale = _previous_pages(folder) - {row.page for row in book.rows}
    (folder / pages.FOLDER).mkdir(parents=True, exist_ok=True)
    refused = []
    for name, content in _files(book, worksheet):
        try:
            _replace(folder / name, content)
        except PermissionError as error:
            # Excel locks the file that it shows. The others can still be written.
            refused.append(error)
    for name in stale:
        (folder / name).unlink(missing_ok=True)
    if refused:
        raise refused[0]


def offer_adjustments(folder: Path, book: Gradebook) -> None:
    if not any((folder / name).exists() for name in adjustments.FILE_NAMES):
        _replace(folder / adjustments.FILE_NAMES[0], spreadsheets.blank_adjustments(book))


def offer_assignment(folder: Path, toml: str) -> bool:
    """False if a different sujet.toml is there already."""
    path = folder / ASSIGNMENT
    if not os.path.lexists(path):
        _replace(path, toml.encode("utf-8"))
    return path.is_file() and path.read_bytes() == toml.encode("utf-8")


def _files(book: Gradebook, worksheet: bytes | None) -> Iterator[tuple[str, bytes]]:
    yield RESULTS, book.json_text().encode("ascii")
    yield MARKS, spreadsheets.marks_sheet(book)
    if worksheet is not None:
        yield WORKSHEET, worksheet
    html = pages.Pages(book)
    for row in book.rows:
        if row.page:
            yield row.page, html.student(row).encode("utf-8", "replace")
    yield INDEX, html.index().encode("utf-8", "replace")


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(content)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _previous(folder: Path) -> dict[str, object]:
    with suppress(OSError, ValueError, RecursionError):
        previous = json.loads((folder / RESULTS).read_bytes())
        if isinstance(previous, dict):
            return previous
    return {}


def _previous_pages(folder: Path) -> set[str]:
    """Pages that an earlier run wrote: one left behind could be sent with an outdated mark."""
    rows = _previous(folder).get("copies")
    if not isinstance(rows, list):
        return set()
    named = (str(row.get("page")) for row in rows if isinstance(row, dict))
    return set(filter(_PAGE.fullmatch, named))
