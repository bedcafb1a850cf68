"""Lets through only the desk's own pages, in the browser that was given its address.

The secret is in the path and not in a cookie, which every other port of this computer would get.
"""

from __future__ import annotations

import hmac
from collections.abc import Iterable
from typing import TYPE_CHECKING

from werkzeug.wrappers import Response

if TYPE_CHECKING:
    from _typeshed.wsgi import StartResponse, WSGIApplication, WSGIEnvironment

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; "
        "style-src 'self' 'unsafe-inline'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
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
    """Another Host is a site whose name was pointed at this computer."""
    origin, only_reads = environ.get("HTTP_ORIGIN"), environ["REQUEST_METHOD"] in ("GET", "HEAD")
    is_ours = origin == f"http://{host}" or (origin is None and only_reads)
    return is_ours and environ.get("HTTP_HOST") == host
