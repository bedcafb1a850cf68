"""What leaves the desk. Each file is made from the marks as they are now, never read from disk."""

from __future__ import annotations

import io
import zipfile

from flask import Blueprint, abort, send_file
from flask.typing import ResponseReturnValue

from pions._classroom import results_folder
from pions._classroom.pages.html import Pages, feedback_zip
from pions._classroom.sheets.write_tables import marks_sheet
from pions._desk.files import uploads
from pions._desk.routes.context import asked_row, correction, marks
from pions._handout.files import student_files
from pions._text.people_names import slug

routes = Blueprint("downloads", __name__)


@routes.get("/sujet.zip")
def hand_out() -> ResponseReturnValue:
    binder = correction().binder
    with binder.lock:
        return _download("sujet.zip", _zipped(student_files(binder.assignment())))


@routes.get("/copie.zip")
def students_files() -> ResponseReturnValue:
    row = asked_row(marks().book)
    files = uploads.files_of(correction().binder, row.copy or abort(404))
    return _download(f"{slug(row.name)}.zip", _zipped(files))


@routes.get("/notes.csv")
def marks_file() -> ResponseReturnValue:
    return _download(results_folder.MARKS, marks_sheet(marks().book))


@routes.get("/moodle.csv")
def worksheet() -> ResponseReturnValue:
    found = marks()
    sheet, book = found.found.worksheet or abort(404), found.book
    return _download(
        results_folder.WORKSHEET, sheet.fill(book.rows, book.assignment.out_of).content
    )


@routes.get("/moodle-feedback.zip")
def feedback() -> ResponseReturnValue:
    found = marks()
    sheet = found.found.worksheet or abort(404)
    return _download(results_folder.FEEDBACK, feedback_zip(found.book, sheet.participants))


@routes.get("/pages.zip")
def pages() -> ResponseReturnValue:
    book = marks().book
    html = Pages(book)
    files = {
        row.page: html.student(row).encode("utf-8", "replace") for row in book.rows if row.page
    }
    return _download("pages.zip", _zipped(files))


@routes.get("/imprimer")
def to_print() -> ResponseReturnValue:
    return Pages(marks().book).to_print().encode("utf-8", "replace")


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def _download(name: str, content: bytes) -> ResponseReturnValue:
    """Sends a file. Named after the assignment, since all of them land in one folder."""
    shown = f"{correction().binder.name} - {name}"
    return send_file(io.BytesIO(content), as_attachment=True, download_name=shown)
