"""The changes that a page asks for. Each is in its file by the time that it is answered."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from flask import Blueprint, abort, g, jsonify, request
from flask.typing import ResponseReturnValue

from pions._classroom.grade_class import adjusted_rows
from pions._classroom.gradebook_rows import Row
from pions._classroom.sheets.adjustments import FUNCTION, VERSION
from pions._copies.model import Document
from pions._desk.files import assignment_form, uploads
from pions._desk.files.assignment_folder import Binder
from pions._desk.files.decisions import COMMENT, POINTS, Decisions, Sheet
from pions._desk.routes import to_review
from pions._desk.routes.context import PATIENCE, correction
from pions._text.french import listed, number

routes = Blueprint("actions", __name__)
_TITLES = {"points": POINTS, "commentaire": COMMENT, "version": VERSION, "fonction": FUNCTION}


@routes.post("/sujet/cle")
def set_key() -> ResponseReturnValue:
    path = request.args.getlist("cle") or abort(400)
    return _saved(assignment_form.set_key(correction().binder, path, request.form["valeur"]))


@routes.post("/sujet/exercice")
def set_exercise() -> ResponseReturnValue:
    name, is_wanted = request.args["exercice"], bool(request.form["valeur"])
    return _saved(assignment_form.set_exercise(correction().binder, name, is_wanted))


@routes.post("/sujet/partie")
def add_manual_item() -> ResponseReturnValue:
    name, points = request.form["nom"], request.form["points"]
    return _saved(assignment_form.add_manual_item(correction().binder, name, points))


@routes.post("/depot")
def upload() -> ResponseReturnValue:
    files = request.files.getlist("fichier") or abort(400)
    given = [uploads.Upload(each.filename or "", each.stream) for each in files]
    binder = correction().binder
    before = _marked_by_hand(binder)
    said = uploads.receive(binder, given)
    after = _marked_by_hand(binder) if before else {}
    if changed := [handle for handle in after if before.get(handle) not in (None, after[handle])]:
        said.append(
            f"Attention : les points que vous aviez donnés à {listed(changed)} comptent toujours. "
            "Relisez la nouvelle copie."
        )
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
        if copy := _row(Decisions(binder)).copy:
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
    exercise = request.args["exercice"]
    with _deciding(lambda read: _row(read).comment_on(exercise)) as decisions:
        decisions.on_exercise(_row(decisions), exercise, _title(), request.form["valeur"])
    return _with_mark()


@routes.post("/copie")
def on_copy() -> ResponseReturnValue:
    with _deciding(lambda read: _row(read).comment_on(None)) as decisions:
        decisions.on_copy(_row(decisions), _title(), request.form["valeur"])
    return _with_mark()


@routes.post("/penalite")
def penalise() -> ResponseReturnValue:
    with _deciding(lambda read: _row(read).penalty_reason) as decisions:
        decisions.penalise(_row(decisions), _title(), request.form["valeur"])
    return _with_mark()


@routes.post("/attribuer")
def give_copy() -> ResponseReturnValue:
    """The copy of `eleve` is that of the student who is named."""
    with _deciding() as decisions:
        decisions.give(_row(decisions), request.form["valeur"])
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
        decisions.join(_row(decisions), request.form["valeur"])
    return _saved()


@routes.post("/participant")
def enrol() -> ResponseReturnValue:
    with _deciding() as decisions:
        decisions.enrol(_row(decisions), request.form["valeur"])
    return _saved()


@routes.post("/separer")
def separate() -> ResponseReturnValue:
    with _deciding() as decisions:
        decisions.separate(_row(decisions))
    return _saved()


@routes.post("/erreur")
def on_mistake() -> ResponseReturnValue:
    exercise, mistake = request.args["exercice"], request.args["erreur"]
    with _deciding(lambda read: read.comment_on(exercise, mistake)) as decisions:
        decisions.on_mistake(exercise, mistake, request.form["valeur"])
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


def _row(decisions: Decisions) -> Row:
    return decisions.row(request.args["eleve"])


@contextmanager
def _deciding(comment: Callable[[Decisions], str] | None = None) -> Iterator[Decisions]:
    """Opens the decisions for a change.

    `comment` reads the text that the page may be replacing, and says it knew as `avant`.

    If another tab has changed it since, nothing is saved, and the page gets it to merge.
    """
    binder, known = correction().binder, request.form.get("avant")
    with binder.lock:
        decisions = Decisions(binder)
        if comment and known is not None:
            theirs = comment(decisions)
            if theirs.split() not in ([], known.split(), request.form["valeur"].split()):
                abort(jsonify(theirs=theirs))
        yield decisions
        decisions.save()
        if comment and known is not None:
            g.stored = comment(Decisions(binder))


def _marked_by_hand(binder: Binder) -> dict[str, list[Document]]:
    """The files of each student to whom the teacher has given points or a mark."""
    with suppress(ValueError, OSError):  # There may be no copies yet.
        return {
            row.handle: row.copy.documents
            for row in adjusted_rows(binder.read())
            if row.copy and any(e.points is not None and not e.is_penalty for e in row.adjustments)
        }
    return {}


def _saved(said: Sequence[str] = ()) -> dict[str, object]:
    return {"said": " ".join(said), "version": correction().version, "stored": g.get("stored")}


def _figure(points: float | None) -> str:
    return "?" if points is None else number(points)


def _with_mark() -> dict[str, object]:
    """Replies with the new mark. `texts` are for the page's elements that have these names."""
    texts = {}
    with suppress(ValueError, OSError):  # The change is saved all the same.
        if found := correction().marks(PATIENCE):
            texts["left"] = str(to_review.left_to_do(found.book) or "")
            for row in (each for each in found.book.rows if each.handle == request.args["eleve"]):
                texts["mark"] = _figure(row.mark)
                for rank, item in enumerate(row.items):
                    texts[f"points-{rank}"] = _figure(item.points)
    return {**_saved(), "texts": texts}
