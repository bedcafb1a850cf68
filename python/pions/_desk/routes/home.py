"""The year: the list of assignments, what can be done to one as a whole, and a class's page."""

from __future__ import annotations

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from pions._desk.files import year
from pions._desk.files.assignment_list import LONGEST_NAME, MODELS
from pions._desk.files.regrading import Correction
from pions._desk.routes.context import page, shelf
from pions._text.people_names import natural_order, words

routes = Blueprint("home", __name__)


@routes.get("/")
def assignments() -> ResponseReturnValue:
    if shelf().is_single:
        return redirect(url_for("screens.start", devoir=shelf().folder.name))
    summaries = shelf().summaries()
    groups = {words(each.group): each.group for each in summaries if each.group}
    return page(
        "home.html",
        summaries=summaries,
        groups=sorted(groups.values(), key=natural_order),
        models=MODELS,
        longest_name=LONGEST_NAME,
    )


@routes.get("/classe")
def one_class() -> ResponseReturnValue:
    name = request.args["nom"]
    own = [each for each in shelf().summaries()[::-1] if words(each.group) == words(name)]
    return page(
        "class.html", name=name, assignments=own, pupils=year.pupils_of(own), out_of=year.OUT_OF
    )


@routes.post("/nouveau")
def create() -> ResponseReturnValue:
    model = request.form["modele"]
    name = shelf().create(request.form["nom"], model, request.form.get("classe", ""))
    return {"go": url_for("subject.code" if model == "exercices" else "subject.form", devoir=name)}


@routes.post("/renommer")
def rename() -> ResponseReturnValue:
    shelf().rename(_source(), request.form["nom"])
    return {}


@routes.post("/dupliquer")
def duplicate() -> ResponseReturnValue:
    name = shelf().duplicate(_source().binder, request.form["nom"], request.form["classe"])
    return {"said": f"« {name} » est créé, avec le même sujet et sans copie."}


def _source() -> Correction:
    return shelf().open(request.args["source"]) or abort(404)
