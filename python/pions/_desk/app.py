"""Puts the site together, and turns every failure into a French sentence."""

from __future__ import annotations

import mimetypes
import traceback
from collections.abc import Callable

from flask import Flask, Response, abort, g, jsonify, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from pions._classroom.marks import BadLine
from pions._copies.reading import MEGABYTE
from pions._desk import actions, downloads, screens
from pions._desk.guard import HEADERS
from pions._desk.pages import StillGrading, in_plain_words, page
from pions._desk.shelf import Shelf
from pions._desk.uploads import MAX_FILES, MAX_UPLOAD
from pions._text.french import number

_MEGABYTES = number(MAX_UPLOAD // MEGABYTE)
_HTTP_PROBLEMS = {
    404: "Cette page n'existe pas, ou plus.",
    413: f"Déposez au plus {_MEGABYTES} Mo et {number(MAX_FILES)} fichiers à la fois.",
}


def create_app(shelf: Shelf, leave: Callable[[], None]) -> Flask:
    # Windows' registry may call scripts plain text, which browsers then refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=MAX_UPLOAD, MAX_FORM_PARTS=MAX_FILES)
    for blueprint in (screens.routes, actions.routes, downloads.routes):
        app.register_blueprint(blueprint, url_prefix="/devoir/<devoir>")
    app.register_error_handler(StillGrading, _progress)
    app.register_error_handler(Exception, _problem)

    @app.url_value_preprocessor
    def open_the_assignment(endpoint: str | None, values: dict[str, str] | None) -> None:
        if values and "devoir" in values:
            g.correction = shelf.open(values.pop("devoir")) or abort(404)

    @app.url_defaults
    def stay_in_the_assignment(endpoint: str, values: dict[str, str]) -> None:
        if "." in endpoint and "devoir" not in values:
            values["devoir"] = g.correction.binder.name

    @app.after_request
    def with_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.get("/")
    def home() -> ResponseReturnValue:
        return screens.home(shelf)

    @app.post("/nouveau")
    def create() -> ResponseReturnValue:
        name = shelf.create(request.form["nom"], request.form["modele"])
        return {"go": url_for("screens.subject", devoir=name)}

    @app.post("/quitter")
    def close() -> ResponseReturnValue:
        leave()
        return {"closed": True}

    return app


def _progress(_: Exception) -> ResponseReturnValue:
    return page("progress.html")


def _problem(error: Exception) -> ResponseReturnValue:
    status, message = 400, in_plain_words(error)
    if isinstance(error, HTTPException):
        status = error.code or status
        message = _HTTP_PROBLEMS.get(status, "Le bureau n'a pas compris cette demande.")
    elif isinstance(error, OSError) and error.filename:
        message = f"Impossible d'ouvrir {error.filename}. Un autre programme l'utilise-t-il ?"
    elif not isinstance(error, (ValueError, OSError)):
        traceback.print_exception(type(error), error, error.__traceback__)
        status = 500
        message = f"Le bureau a échoué ({type(error).__name__}). Vos fichiers ne sont pas abîmés."
    if request.method == "POST":
        return jsonify(problem=message), status
    is_ours = isinstance(error, BadLine) and error.path == g.correction.binder.adjustments
    if isinstance(error, BadLine) and is_ours:
        message = in_plain_words(error.reason)
    return page("problem.html", message=message, bad_line=error if is_ours else None), status
