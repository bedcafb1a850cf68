"""What every route needs: the open assignment, its marks, the templates, and how to reply."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from flask import abort, g, redirect, request, url_for
from jinja2 import ChoiceLoader, Environment, PackageLoader

from pions._classroom.gradebook import Gradebook
from pions._classroom.gradebook_rows import Row
from pions._classroom.pages.html import templates
from pions._desk.files.assignment_list import Shelf
from pions._desk.files.history import Step
from pions._desk.files.regrading import Correction, Marks
from pions._desk.files.uploads import MAX_UPLOAD
from pions._desk.routes import to_review

PATIENCE = 2.0
"""Seconds after which a page shows the grading's progress rather than wait for it."""

# The form's own words for what a message names by its key.
_FIELDS = {
    "note_sur": "La note maximale",
    "longueur": "Le nombre de pions",
    "coups": "Le nombre d'essais",
    "couleurs": "La liste des couleurs",
    "forme": "La forme d'un code",
    "points": "Le nombre de points",
    "fonction": "Le nom de la fonction",
    "interdits": "Ce qui est interdit",
    "exige": "Ce qui est exigé",
    "efficace": "L'efficacité",
    "depart": "Le code de départ",
    "controles": "Le poids des contrôles",
    "exercices": "Les exercices",
}
_REWORDED = (
    (r"^[^\n]*?sujet\.toml : |exercices\.[^.\n]+\.fichier : ", ""),
    (r", sans guillemets|, comme note_sur = 20| Pour plusieurs noms possibles[^\n]*", ""),
    (r"Enlevez vides, et", "Décochez les trous, et"),
    (r'avec forme = "chaine"', "si un code est un texte"),
    (r"pas le flottant", "pas"),
    (r"(ajustements\.\w+), ligne \d+ : ", r"\1 : "),
    (r"ceux de \S+, ligne \d+\. Gardez une seule des deux lignes\.", "d'autres points."),
    (r"Ajoutez-y : exercice = .*|Il s'ajoute dans le sujet\.", ""),
)
_KEY = re.compile(rf"(^|: )(?:regles\.|exercices\.[^.\n]+\.)?({'|'.join(_FIELDS)})(?:\.\w+)?(?= )")


class StillGrading(Exception):
    pass


def shelf() -> Shelf:
    opened: Shelf = g.shelf
    return opened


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
    """A student may have gone since their page was opened, as after an undo."""
    handle = request.args["eleve"]
    handle = book.register.renamed.get(handle, handle)
    row = next((row for row in book.rows if row.handle == handle), None)
    return row or abort(redirect(url_for("screens.to_do")))


def in_plain_words(problem: object) -> str:
    """Words a problem without the keys and the lines of files that the desk does not show."""
    text = str(problem)
    for pattern, words in _REWORDED:
        text = re.sub(pattern, words, text)
    return _KEY.sub(lambda found: found[1] + _FIELDS[found[2]], text)


def saved(said: Sequence[str] = (), **more: object) -> dict[str, object]:
    """Replies to a change."""
    steps = {name: step and (step.name, step.label) for name, step in _last_steps().items()}
    return {"said": " ".join(said), "version": correction().version, "steps": steps, **more}


def _last_steps() -> dict[str, Step | None]:
    binder = correction().binder
    with binder.lock:
        steps = binder.history.steps
    return {"undo": next(reversed(steps.done), None), "redo": next(reversed(steps.undone), None)}


def page(template: str, **values: object) -> str:
    opened, found = g.get("correction"), g.get("marks")
    book = found.book if found else None
    usual = {
        "url_for": url_for,
        "endpoint": request.endpoint,
        "shelf": shelf(),
        "correction": opened,
        "version": opened and opened.version,
        "last_steps": opened and _last_steps(),
        "max_upload": MAX_UPLOAD,
        "step": None,
        "book": book,
        "out_of": book and book.assignment.out_of,
        "left_to_do": found and to_review.left_to_do(found),
    }
    return _templates().get_template(template).render({**usual, **values})


@cache
def _templates() -> Environment:
    shared = templates()
    assert shared.loader
    own = shared.overlay(loader=ChoiceLoader([PackageLoader("pions._desk"), shared.loader]))
    own.filters["plain"] = in_plain_words
    return own
