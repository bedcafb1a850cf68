"""The changes to copies and marks. Each is in its file by the time that it is answered."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from flask import Blueprint, abort, g, jsonify, request
from flask.typing import ResponseReturnValue

from pions._classroom.gradebook_rows import Row
from pions._classroom.sheets.adjustments import FUNCTION, VERSION, place_of
from pions._desk.files import uploads
from pions._desk.files.adjustment_sheet import COMMENT, POINTS
from pions._desk.files.decisions import Decisions
from pions._desk.routes import to_review
from pions._desk.routes.context import PATIENCE, correction, saved
from pions._sandbox import isolation
from pions._text.french import number

routes = Blueprint("actions", __name__)
_FIELDS = {
    "points": (POINTS, "les points"),
    "commentaire": (COMMENT, "le commentaire"),
    "version": (VERSION, "le choix du fichier"),
    "fonction": (FUNCTION, "le choix de la fonction"),
}


@routes.post("/annuler")
def undo() -> ResponseReturnValue:
    binder = correction().binder
    with binder.lock:
        return saved([binder.history.turn(request.form["valeur"])])


@routes.post("/depot")
def upload() -> ResponseReturnValue:
    files = request.files.getlist("fichier") or abort(400)
    given = [uploads.Upload(each.filename or "", each.stream) for each in files]
    binder = correction().binder
    with uploads.dropping(binder, uploads.label_of(given), request.args.get("reponse", "")) as drop:
        drop.take(given, _row(Decisions(binder)) if "eleve" in request.args else None)
    correction().resume()
    return saved(drop.said)


@routes.post("/retirer")
def put_away() -> ResponseReturnValue:
    binder = correction().binder
    files = {
        "copies": ("des copies", binder.copies),
        "liste": ("de la liste", binder.roster),
        "moodle": ("du formulaire", binder.worksheet),
    }
    words, path = files.get(request.args["quoi"]) or abort(400)
    with uploads.dropping(binder, f"le retrait {words}") as drop:
        drop.put_away(path)
    return saved(["C'est retiré. Vos points et vos commentaires sont gardés."])


@routes.post("/rayer")
def strike() -> ResponseReturnValue:
    binder, name = correction().binder, request.form["valeur"]
    with uploads.dropping(binder, f"le retrait de {name}") as drop:
        drop.strike(name, request.args.get("rang", 0, int))
    return saved([f"{name} n'est plus dans la liste."])


@routes.post("/ecarter")
def remove_copy() -> ResponseReturnValue:
    binder = correction().binder
    with uploads.dropping(binder, f"le retrait de la copie de {request.args['eleve']}") as drop:
        drop.remove(_row(Decisions(binder)).copy or abort(400))
    return saved(["Cette copie est retirée."])


@routes.post("/partager-dossier")
def split_folder() -> ResponseReturnValue:
    binder = correction().binder
    with uploads.dropping(binder, f"le partage de {request.args['eleve']}") as drop:
        drop.split(_row(Decisions(binder)).copy or abort(400))
    return saved(["Chaque fichier de ce dossier est maintenant une copie."])


@routes.post("/arreter")
def stop() -> ResponseReturnValue:
    correction().stop()
    return saved()


@routes.post("/reprendre")
def resume() -> ResponseReturnValue:
    correction().resume()
    return saved()


@routes.post("/sans-isolement")
def run_unconfined() -> ResponseReturnValue:
    """For one version of one copy, or else for this assignment until the desk is closed."""
    if "eleve" in request.args:
        with _deciding("l'exécution sans isolement") as decisions:
            decisions.trust(_row(decisions))
    else:
        correction().binder.isolation = isolation.NONE
        correction().resume()
    return saved()


@routes.post("/exercice")
def on_exercise() -> ResponseReturnValue:
    exercise, (title, words) = request.args["exercice"], _field()
    with _deciding(words, lambda read: _row(read).comment_on(exercise)) as decisions:
        decisions.on_work(_row(decisions), exercise, title, request.form["valeur"])
    return _with_mark()


@routes.post("/ligne")
def on_line() -> ResponseReturnValue:
    place = place_of(request.args["ligne"]) or abort(400)
    with _deciding(
        "le commentaire", lambda read: _row(read).line_comments.get(place, "")
    ) as decisions:
        decisions.on_line(_row(decisions), place, request.form["valeur"])
    return saved(stored=g.get("stored"))


@routes.post("/copie")
def on_copy() -> ResponseReturnValue:
    title, words = _field()
    with _deciding(words, lambda read: _row(read).comment_on(None)) as decisions:
        decisions.on_student(_row(decisions), False, title, request.form["valeur"])
    return _with_mark()


@routes.post("/penalite")
def penalise() -> ResponseReturnValue:
    with _deciding("la pénalité", lambda read: _row(read).penalty_reason) as decisions:
        decisions.on_student(_row(decisions), True, _field()[0], request.form["valeur"])
    return _with_mark()


@routes.post("/trancher")
def settle() -> ResponseReturnValue:
    with _deciding("votre choix sur la nouvelle copie") as decisions:
        decisions.settle(_row(decisions), keeps=request.form["valeur"] == "garder")
    return saved()


@routes.post("/attribuer")
def give_copy() -> ResponseReturnValue:
    """The copy of `eleve` is that of the student who is named."""
    with _deciding("l'attribution de la copie") as decisions:
        decisions.give(_row(decisions), request.form["valeur"])
    return saved()


@routes.post("/partager")
def share_copy() -> ResponseReturnValue:
    """The copy of the student who is named is that of `eleve` too."""
    with _deciding("le binôme") as decisions:
        decisions.join(decisions.row(request.form["valeur"]), request.args["eleve"])
    return saved()


@routes.post("/binome")
def join() -> ResponseReturnValue:
    with _deciding("le binôme") as decisions:
        decisions.join(_row(decisions), request.form["valeur"])
    return saved([f"{request.form['valeur']} a maintenant cette copie, et les mêmes points."])


@routes.post("/ressemblance")
def dismiss_likeness() -> ResponseReturnValue:
    with _deciding("la ressemblance écartée") as decisions:
        decisions.dismiss_likeness(_row(decisions), decisions.row(request.form["valeur"]))
    return saved()


@routes.post("/participant")
def enrol() -> ResponseReturnValue:
    with _deciding("la ligne dans Moodle") as decisions:
        decisions.enrol(_row(decisions), request.form["valeur"])
    return saved()


@routes.post("/separer")
def separate() -> ResponseReturnValue:
    with _deciding("le retrait de la copie") as decisions:
        decisions.separate(_row(decisions))
    return saved()


@routes.post("/erreur")
def on_mistake() -> ResponseReturnValue:
    exercise, mistake = request.args["exercice"], request.args["erreur"]
    with _deciding(
        "le commentaire d'une erreur", lambda read: read.comment_on(exercise, mistake)
    ) as decisions:
        decisions.on_mistake(exercise, mistake, request.form["valeur"])
    return saved(stored=g.get("stored"))


@routes.post("/oublier")
def forget() -> ResponseReturnValue:
    with _deciding("l'oubli d'une décision") as decisions:
        decisions.forget(request.form["valeur"].split())
    return saved()


def _field() -> tuple[str, str]:
    return _FIELDS.get(request.args["champ"]) or abort(400)


def _row(decisions: Decisions) -> Row:
    return decisions.row(request.args["eleve"])


@contextmanager
def _deciding(words: str, comment: Callable[[Decisions], str] | None = None) -> Iterator[Decisions]:
    """Opens the decisions for a change, which `words` name.

    `comment` reads the text that the page may be replacing, and says it knew as `avant`. If another
    tab has changed it since, nothing is saved, and the page gets it to merge.
    """
    binder, known = correction().binder, request.form.get("avant")
    with binder.lock:
        decisions = Decisions(binder, request.args.get("rendu"))
        if comment and known is not None:
            theirs = comment(decisions)
            if theirs.split() not in ([], known.split(), request.form["valeur"].split()):
                abort(jsonify(theirs=theirs))
        yield decisions
        whose = f" ({request.args['eleve']})" if "eleve" in request.args else ""
        decisions.save(words + whose, topic=request.full_path if comment else "")
        if comment and known is not None:
            g.stored = comment(Decisions(binder))


def _figure(points: float | None) -> str:
    return "?" if points is None else number(points)


def _with_mark() -> dict[str, object]:
    """Replies with the new mark. `texts` are for the page's elements that have these names."""
    texts = {}
    with suppress(ValueError, OSError):  # The change is saved all the same.
        if found := correction().marks(PATIENCE):
            texts["left"] = str(to_review.left_to_do(found) or "")
            for row in (each for each in found.book.rows if each.handle == request.args["eleve"]):
                texts["mark"] = _figure(row.mark)
                for rank, item in enumerate(row.items):
                    texts[f"points-{rank}"] = _figure(item.points)
    return saved(texts=texts, stored=g.get("stored"))
