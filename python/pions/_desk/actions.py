"""The changes that a page asks for. Each is in its file by the time that it is answered."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from pions._classroom.sheets.adjustments import FUNCTION, VERSION
from pions._desk import review, subject, uploads
from pions._desk.decisions import Decisions
from pions._desk.pages import PATIENCE, correction
from pions._desk.sheet import COMMENT, POINTS, Sheet
from pions._text.french import number

routes = Blueprint("actions", __name__)
_TITLES = {"points": POINTS, "commentaire": COMMENT, "version": VERSION, "fonction": FUNCTION}


@routes.post("/sujet/cle")
def set_key() -> ResponseReturnValue:
    path = request.args.getlist("cle") or abort(400)
    return _saved(subject.set_key(correction().binder, path, request.form["valeur"]))


@routes.post("/sujet/exercice")
def set_exercise() -> ResponseReturnValue:
    name, is_wanted = request.args["exercice"], bool(request.form["valeur"])
    return _saved(subject.set_exercise(correction().binder, name, is_wanted))


@routes.post("/sujet/partie")
def add_manual_item() -> ResponseReturnValue:
    name, points = request.form["nom"], request.form["points"]
    return _saved(subject.add_manual_item(correction().binder, name, points))


@routes.post("/depot")
def upload() -> ResponseReturnValue:
    files = request.files.getlist("fichier") or abort(400)
    given = [uploads.Upload(each.filename or "", each.stream) for each in files]
    said = uploads.receive(correction().binder, given)
    correction().resume()
    return _saved(said)


@routes.post("/retirer")
def put_away() -> ResponseReturnValue:
    binder = correction().binder
    files = {"copies": binder.copies, "liste": binder.roster, "moodle": binder.worksheet}
    binder.put_away(files.get(request.args["quoi"]))
    return _saved(["C'est retiré, et gardé dans le dossier « anciens »."])


@routes.post("/ecarter")
def remove_copy() -> ResponseReturnValue:
    binder = correction().binder
    with binder.lock:
        if copy := Decisions(binder).row(request.args["eleve"]).copy:
            uploads.remove_copy(binder, copy)
    return _saved(["Cette copie est retirée, et gardée dans le dossier « anciens »."])


@routes.post("/arreter")
def stop() -> ResponseReturnValue:
    correction().stop()
    return _saved()


@routes.post("/reprendre")
def resume() -> ResponseReturnValue:
    correction().resume()
    return _saved()


@routes.post("/exercice")
def on_exercise() -> ResponseReturnValue:
    with _deciding() as decisions:
        row = decisions.row(request.args["eleve"])
        decisions.on_exercise(row, request.args["exercice"], _title(), request.form["valeur"])
    return _with_mark()


@routes.post("/copie")
def on_copy() -> ResponseReturnValue:
    with _deciding() as decisions:
        decisions.on_copy(decisions.row(request.args["eleve"]), _title(), request.form["valeur"])
    return _with_mark()


@routes.post("/penalite")
def penalise() -> ResponseReturnValue:
    with _deciding() as decisions:
        decisions.penalise(decisions.row(request.args["eleve"]), _title(), request.form["valeur"])
    return _with_mark()


@routes.post("/attribuer")
def give_copy() -> ResponseReturnValue:
    """The copy of `eleve` is that of the student who is named."""
    with _deciding() as decisions:
        decisions.give(decisions.row(request.args["eleve"]), request.form["valeur"])
    return _saved()


@routes.post("/partager")
def share_copy() -> ResponseReturnValue:
    """The copy of the student who is named is that of `eleve` too."""
    with _deciding() as decisions:
        decisions.join(decisions.row(request.form["valeur"]), request.args["eleve"])
    return _saved()


@routes.post("/binome")
def join() -> ResponseReturnValue:
    with _deciding() as decisions:
        decisions.join(decisions.row(request.args["eleve"]), request.form["valeur"])
    return _saved()


@routes.post("/separer")
def separate() -> ResponseReturnValue:
    with _deciding() as decisions:
        decisions.separate(decisions.row(request.args["eleve"]))
    return _saved()


@routes.post("/erreur")
def on_mistake() -> ResponseReturnValue:
    with _deciding() as decisions:
        decisions.on_mistake(
            request.args["exercice"], request.args["erreur"], request.form["valeur"]
        )
    return _saved()


@routes.post("/ligne")
def set_aside() -> ResponseReturnValue:
    binder = correction().binder
    with binder.lock:
        if request.args["version"] != correction().version:
            raise ValueError("Les fichiers ont changé. Rechargez la page.")
        sheet = Sheet(binder)
        sheet.set_aside(request.args.get("ligne", 0, int))
        sheet.save()
    return _saved()


def _title() -> str:
    return _TITLES.get(request.args["champ"]) or abort(400)


@contextmanager
def _deciding() -> Iterator[Decisions]:
    binder = correction().binder
    with binder.lock:
        decisions = Decisions(binder)
        yield decisions
        decisions.save()


def _saved(said: Sequence[str] = ()) -> dict[str, object]:
    return {"said": " ".join(said), "version": correction().version}


def _figure(points: float | None) -> str:
    return "?" if points is None else number(points)


def _with_mark() -> dict[str, object]:
    """`texts` are for the page's elements that have these names."""
    texts = {}
    with suppress(ValueError, OSError):  # The change is saved all the same.
        if found := correction().marks(PATIENCE):
            texts["left"] = str(review.left_to_do(found.book) or "")
            for row in (each for each in found.book.rows if each.handle == request.args["eleve"]):
                texts["mark"] = _figure(row.mark)
                for rank, item in enumerate(row.items):
                    texts[f"points-{rank}"] = _figure(item.points)
    return {**_saved(), "texts": texts}
