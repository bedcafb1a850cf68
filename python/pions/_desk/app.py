"""Puts the site together, lets only its own pages through, and words every failure in French.

The secret is in the path and not in a cookie, which every other port of this computer would get.
"""

from __future__ import annotations

import hmac
import mimetypes
import traceback
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from flask import Flask, Response, abort, g, jsonify, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from pions._copies.documents import MEGABYTE
from pions._desk.files.assignment_list import Shelf
from pions._desk.files.doubts import Doubtful
from pions._desk.files.uploads import MAX_FILES, MAX_UPLOAD
from pions._desk.routes import actions, downloads, home, screens, subject
from pions._desk.routes.context import StillGrading, in_plain_words, page
from pions._sandbox.isolation import NotConfined
from pions._text.french import number

if TYPE_CHECKING:
    from _typeshed.wsgi import StartResponse, WSGIApplication, WSGIEnvironment

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:; "
        "style-src 'self' 'unsafe-inline'; form-action 'self'; base-uri 'none'; "
        "frame-src 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_REFUSAL = "Cette adresse n'est pas celle du bureau. Reprenez celle que pions a affichée.\n"


def guarded(app: WSGIApplication, host: str, secret: str) -> WSGIApplication:
    def guard(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        given, _, rest = environ["PATH_INFO"].lstrip("/").partition("/")
        has_secret = hmac.compare_digest(given.encode(), secret.encode())
        if not (has_secret and _is_from_the_desk(environ, host)):
            return Response(_REFUSAL, 403, HEADERS)(environ, start_response)
        inner = {**environ, "SCRIPT_NAME": f"/{secret}", "PATH_INFO": f"/{rest}"}
        return app(inner, start_response)

    return guard


def _is_from_the_desk(environ: WSGIEnvironment, host: str) -> bool:
    """Whether a request comes from the desk's own pages.

    Another Host is a site whose name was pointed at this computer.
    """
    origin, only_reads = environ.get("HTTP_ORIGIN"), environ["REQUEST_METHOD"] in ("GET", "HEAD")
    is_ours = origin == f"http://{host}" or (origin is None and only_reads)
    return is_ours and environ.get("HTTP_HOST") == host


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
    app.register_blueprint(home.routes)
    for blueprint in (subject.routes, screens.routes, actions.routes, downloads.routes):
        app.register_blueprint(blueprint, url_prefix="/devoir/<devoir>")
    app.register_error_handler(StillGrading, _progress)
    app.register_error_handler(Doubtful, _question)
    app.register_error_handler(Exception, _problem)

    @app.url_value_preprocessor
    def open_the_assignment(endpoint: str | None, values: dict[str, str] | None) -> None:
        g.shelf = shelf
        if values and "devoir" in values:
            g.correction = shelf.open(values.pop("devoir")) or abort(404)

    @app.url_defaults
    def stay_in_the_assignment(endpoint: str, values: dict[str, str]) -> None:
        if "devoir" not in values and app.url_map.is_endpoint_expecting(endpoint, "devoir"):
            values["devoir"] = g.correction.binder.name

    @app.after_request
    def with_headers(response: Response) -> Response:
        for name, value in HEADERS.items():
            if name != "Content-Security-Policy" or name not in response.headers:
                response.headers[name] = value
        return response

    @app.post("/quitter")
    def close() -> ResponseReturnValue:
        leave()
        return {"closed": True}

    return app


def _progress(_: Exception) -> ResponseReturnValue:
    return page("progress.html")


def _question(doubt: Doubtful) -> ResponseReturnValue:
    return {"question": doubt.question, "choices": list(doubt.choices.items())}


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
    if isinstance(error, NotConfined):
        return page("unconfined.html", explanation=error.explanation), status
    return page("problem.html", message=message), status
