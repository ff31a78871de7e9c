"""Keeping out everyone but the GM.

The secret is in every path and not in a cookie, which a browser would also hand to any other
server on this machine.
"""

import base64
import hashlib
import secrets
from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import shift_path_info

from flask import Flask, Response, abort, request

from pbm.common.resources import shipped

_SCRIPT = (shipped("templates") / "desk/typed.js").read_text("utf-8")  # No other may run.
_SCRIPT_HASH = base64.b64encode(hashlib.sha256(_SCRIPT.encode()).digest()).decode()
_HOSTS = ("127.0.0.1", "localhost", "::1")  # On any port, since ssh may forward another.
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "frame-src 'self'; frame-ancestors 'self'; form-action 'self'; base-uri 'none'; "
    f"font-src data:; script-src 'sha256-{_SCRIPT_HASH}'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def behind_secret(app: WSGIApplication, secret: str) -> WSGIApplication:
    def door(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        given = shift_path_info(environ) or ""
        if _is_loopback(environ.get("HTTP_HOST", "")) and _same(given, secret):
            return app(environ, start_response)
        start_response("403 Forbidden", [("Content-Type", "text/plain; charset=utf-8")])
        return [b"Open the desk by the link that `pbm desk` printed. It changes at each start.\n"]

    return door


def guard_forms(app: Flask) -> None:
    token = app.jinja_env.globals["token"] = secrets.token_urlsafe(18)
    app.jinja_env.globals["script"] = _SCRIPT

    @app.before_request
    def check_form() -> None:
        if request.method == "POST":
            ours = request.origin in (None, f"{request.scheme}://{request.host}")
            if not (ours and _same(request.form.get("token", ""), token)):
                abort(403, "That form did not come from this desk. Reload the page and try again.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response


def _is_loopback(host: str) -> bool:
    try:
        return urlsplit(f"//{host}").hostname in _HOSTS and "@" not in host
    except ValueError:
        return False


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
