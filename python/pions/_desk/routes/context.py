"""What every route needs: the open assignment, its marks, and the results folder's templates."""

from __future__ import annotations

import re
from functools import cache

from flask import abort, g, redirect, request, url_for
from jinja2 import ChoiceLoader, Environment, PackageLoader

from pions._classroom.gradebook import Gradebook
from pions._classroom.gradebook_rows import Row
from pions._classroom.pages.html import templates
from pions._desk.files.regrading import Correction, Marks
from pions._desk.files.uploads import MAX_UPLOAD
from pions._desk.routes import to_review

PATIENCE = 2.0
"""Seconds after which a page shows the grading's progress rather than wait for it."""


class StillGrading(Exception):
    pass


def correction() -> Correction:
    opened: Correction = g.correction
    return opened


def marks() -> Marks:
    if not correction().binder.copies:
        abort(redirect(url_for("screens.copies")))
    g.marks = found = correction().marks(PATIENCE)
    if not found:
        raise StillGrading
    return found


def asked_row(book: Gradebook) -> Row:
    handle = request.args["eleve"]
    return next((row for row in book.rows if row.handle == handle), None) or abort(404)


def in_plain_words(problem: object) -> str:
    """Words a problem without the advice that only makes sense on a command line."""
    return re.sub(r" Avez-vous oublié --\w+ \?", "", str(problem))


def page(template: str, **values: object) -> str:
    opened, found = g.get("correction"), g.get("marks")
    book = found.book if found else None
    usual = {
        "url_for": url_for,
        "endpoint": request.endpoint,
        "correction": opened,
        "version": opened and opened.version,
        "max_upload": MAX_UPLOAD,
        "step": None,
        "book": book,
        "out_of": book and book.assignment.out_of,
        "left_to_do": book and to_review.left_to_do(book),
    }
    return _templates().get_template(template).render({**usual, **values})


@cache
def _templates() -> Environment:
    shared = templates()
    assert shared.loader
    return shared.overlay(loader=ChoiceLoader([PackageLoader("pions._desk"), shared.loader]))
