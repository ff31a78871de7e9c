"""Serving the desk on loopback."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

from pbm.common.errors import PbmError
from pbm.desk.app import desk_app
from pbm.office.game import Game


class _Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True


class _Quiet(WSGIRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing, since every path holds the secret."""


@contextmanager
def desk_server(folder: Path, now: datetime | None, port: int) -> Iterator[tuple[str, WSGIServer]]:
    """Yields the secret link, and a server that is listening."""
    with Game(folder, now):
        pass  # No game, or a bad setting, is better told here than in the browser.
    secret = secrets.token_urlsafe(18)
    try:
        server = make_server("127.0.0.1", port, desk_app(folder, now, secret), _Server, _Quiet)
    except OSError as error:
        raise PbmError(
            f"The desk cannot use port {port}: {error.strerror}. Choose another with --port."
        ) from None
    with server:
        yield f"http://127.0.0.1:{server.server_port}/{secret}/", server
