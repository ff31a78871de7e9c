"""Holds imapclient to the time limits on fetching: so long for an answer, so long for a visit.

This is the one part of the transport that is not left to the library. Its timeout is the socket's,
which starts afresh with every byte. A server that dribbles, or that keeps saying "still here",
would break both limits and keep the run, and every letter behind it, waiting for ever.
"""

import imaplib
import io
import socket
import ssl
import time
from typing import Any

from imapclient import IMAPClient

from pbm.mail.endpoints import Server

# The answer to a search is one line. With imaplib's own limit of a megabyte, no letter could ever
# be fetched from a folder of more than about 150,000. This allows two million.
_LONGEST_LINE = 16 * 2**20


class Clock:
    """The time left for the whole visit, and for the answer that is awaited."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self.begin_visit()

    def begin_visit(self) -> None:
        self._visit_ends = time.monotonic() + self._server.time_limit
        self.await_answer()

    @property
    def left_of_visit(self) -> float:
        return self._visit_ends - time.monotonic()

    def await_answer(self, patience: float = 1) -> None:
        """Allows the next answer `patience` times the usual wait, counted from now."""
        self._answer_due = time.monotonic() + self._server.timeout * patience

    def timeout(self) -> float:
        """The seconds that the next read may take. Raises TimeoutError if there are none."""
        if self.left_of_visit <= 0:
            raise TimeoutError(f"fetching timed out after {self._server.time_limit:g} seconds")
        seconds = min(self._visit_ends, self._answer_due) - time.monotonic()
        if seconds <= 0:
            raise TimeoutError("timed out")
        return seconds


class TimedClient(IMAPClient):  # type: ignore[misc]
    """An IMAPClient that reads by the clock, from the server's greeting on."""

    def __init__(self, server: Server, context: ssl.SSLContext | None, clock: Clock) -> None:
        self._clock = clock
        super().__init__(
            server.host,
            server.port,
            ssl=server.security == "tls",
            ssl_context=context,
            timeout=server.timeout,
        )
        self.normalise_times = False  # Otherwise arrival times lose their zone.
        self._imap.debug = 0  # Otherwise every letter is copied into a line for the log.

    def _create_IMAP4(self) -> imaplib.IMAP4:
        if self.ssl:
            return _TimedTLS(self._clock, self.host, self.port, ssl_context=self.ssl_context)
        return _Timed(self._clock, self.host, self.port)


class _Timed(imaplib.IMAP4):
    """Replaces the two methods through which imaplib reads, as its manual allows."""

    def __init__(self, clock: Clock, host: str, port: int, **options: Any) -> None:
        self._clock = clock
        self._stream: _TimedStream | None = None
        super().__init__(host, port, timeout=clock.timeout(), **options)

    def read(self, size: int) -> bytes:
        return self._reader().read(size)

    def readline(self) -> bytes:
        return self._reader().readline(_LONGEST_LINE)

    def _reader(self) -> io.BufferedIOBase:
        # STARTTLS changes the socket, and nothing read before it may be believed afterwards.
        if self._stream is None or self._stream.sock is not self.sock:
            self._stream = _TimedStream(self.sock, self._clock)
            self._buffered = io.BufferedReader(self._stream)
        return self._buffered


class _TimedTLS(_Timed, imaplib.IMAP4_SSL):
    pass


class _TimedStream(io.RawIOBase):
    def __init__(self, sock: socket.socket, clock: Clock) -> None:
        self.sock = sock
        self._clock = clock

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self.sock.getblocking():  # During IDLE, imapclient reads only what has already come.
            self.sock.settimeout(self._clock.timeout())
        return self.sock.recv_into(buffer)
