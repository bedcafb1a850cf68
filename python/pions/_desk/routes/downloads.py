"""What leaves the desk. Each file is made from the marks as they are now, never read from disk."""

from __future__ import annotations

import io
import zipfile

from flask import Blueprint, Response, abort, request, send_file
from flask.typing import ResponseReturnValue

from pions._classroom import results_folder
from pions._classroom.gradebook_rows import Row
from pions._classroom.pages.html import Pages
from pions._classroom.sheets.write_tables import marks_sheet
from pions._copies.documents import extension
from pions._desk.files import uploads
from pions._desk.routes.context import asked_row, correction, marks
from pions._handout.atelier.page import with_page
from pions._text.people_names import slug

routes = Blueprint("downloads", __name__)
_SHOWN = {"pdf": "application/pdf", "png": "image/png", "jpg": "image/jpeg", "jpeg": "image/jpeg"}


@routes.get("/sujet.zip")
def hand_out() -> ResponseReturnValue:
    return _download("sujet.zip", _zipped(with_page(correction().binder.lesson())))


@routes.get("/copie.zip")
def students_files() -> ResponseReturnValue:
    row = asked_row(marks().book)
    files = uploads.files_of(correction().binder, row.copy or abort(404))
    return _download(f"{slug(row.name)}.zip", _zipped(files))


def shown_in_the_page(row: Row) -> list[str]:
    """Names the documents and the pictures of a copy."""
    paths = row.copy.short_paths.values() if row.copy else ()
    return [path for path in paths if extension(path) in _SHOWN]


@routes.get("/fichier")
def students_file() -> ResponseReturnValue:
    """Its type is imposed, so that nothing that a student wrote can be taken for a page."""
    row, name = asked_row(marks().book), request.args["nom"]
    content = uploads.files_of(correction().binder, row.copy or abort(404)).get(name)
    if content is None or extension(name) not in _SHOWN:
        abort(404)
    policy = {"Content-Security-Policy": "script-src 'none'; frame-ancestors 'self'"}
    return Response(content, headers=policy, mimetype=_SHOWN[extension(name)])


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
    return _download(results_folder.FEEDBACK, Pages(found.book).feedback_zip(sheet.participants))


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
