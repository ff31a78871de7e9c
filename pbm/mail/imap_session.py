"""A connection to an IMAP folder, which no server can keep waiting for ever."""

import imaplib
import io
import re
import socket
import ssl
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from pbm.mail.account import Login
from pbm.mail.endpoints import MailError, Server
from pbm.mail.visit import Refused

_NOT_CONNECTED = re.compile("authenticated but not connected", re.I)  # Exchange, when it is busy.
_PASSING = re.compile(
    rf"\[(UNAVAILABLE|INUSE|LIMIT|SERVERBUG|THROTTLED)]|too many simul|{_NOT_CONNECTED.pattern}",
    re.I,
)
_BARE_WORD = re.compile(r'[^\s(){%*"\\]+')  # imaplib sends the user of a LOGIN unquoted.
_LONGEST_LINE = 16 * 2**20  # A search that finds two million letters.
_MOST_LINES = 100_000  # In one answer. imaplib keeps them all.

Facts = dict[bytes, Any]


class Session:
    """A folder, open for reading. It connects again if a FETCH breaks the connection."""

    def __init__(self, server: Server) -> None:
        self.account = Login(server, "[inbox]")
        self.folder = server.folder
        self.status: Facts = {}
        self._clock = _Clock(server)
        self._client: _Client | None = None

    @property
    def client(self) -> IMAPClient:
        """Ready for one command."""
        client = self._client or self._open()
        self._clock.allow()
        return client

    def turn_to(self, folder: str) -> None:
        """Opens another folder on the same connection."""
        self.status = _examine(self.client, self.account, folder)
        self.folder = folder

    @contextmanager
    def explaining_faults(self) -> Iterator[None]:
        """Each becomes a MailError, and loses its cause, which may quote the secret."""
        account = self.account
        try:
            yield
        except (OSError, UnicodeError, IMAPClientAbortError) as error:
            raise account.unreachable(error) from None
        except (IMAPClientError, Refused, KeyError, ValueError) as error:
            raise MailError(
                f"{account.where} did not answer as an IMAP server should "
                f"({account.quote(error)}); if this lasts, check host and port under [inbox].",
                transient=True,
            ) from None

    def has_time_to_spare(self) -> bool:
        return self._clock.left > self.account.server.time_limit / 2

    def uids_from(self, first: int) -> list[int]:
        found = self.client.search(["UID", f"{first}:*"]) if self.status.get(b"EXISTS") else []
        return sorted({uid for uid in found if uid >= first})  # n:* takes in the last letter.

    def fetch(self, names: list[str], *items: str, patience: int = 1) -> dict[str, Facts]:
        client = self.client
        self._clock.allow(patience)
        try:
            fetched = client.fetch(sorted(map(int, names)), items)
        except (OSError, IMAPClientError, ValueError) as error:
            if self._clock.left <= 0 or _NOT_CONNECTED.search(str(error)):
                raise
            if isinstance(error, OSError | IMAPClientAbortError):
                self.hang_up()
            else:  # What came before the refusal would be taken for part of the next answer.
                client._imap.untagged_responses.pop("FETCH", None)
            raise Refused(self.account.quote(error), bool(_PASSING.search(str(error)))) from None
        return {str(uid): fetched[uid] for uid in sorted(fetched)}

    def log_out(self) -> None:
        if self._client:
            with suppress(OSError, IMAPClientError):
                self._clock.allow(0.1)  # The work is done, so the answer hardly matters.
                self._client.logout()

    def hang_up(self) -> None:
        if self._client:
            with suppress(OSError):
                self._client.shutdown()
        self._client = None

    def _open(self) -> IMAPClient:
        account, server = self.account, self.account.server
        context = None if server.security == "none" else account.tls_context()
        self._clock.allow()
        client = self._client = _Client(server, context, self._clock)
        if server.security == "starttls":
            if not client.has_capability("STARTTLS"):
                raise account.no_starttls()
            client.starttls(context)
        _log_in(self.client, account)
        _introduce(self.client)
        status = _examine(self.client, account, self.folder)
        self.status = self.status or status
        if status[b"UIDVALIDITY"] != self.status[b"UIDVALIDITY"]:
            raise IMAPClientError("it renumbered the folder while it was being read")
        return client


@contextmanager
def opened(server: Server) -> Iterator[Session]:
    session = Session(server)
    try:
        with session.explaining_faults():
            session._open()
            yield session
            session.log_out()
    finally:
        session.hang_up()


class _Clock:
    """The time left for the whole visit, and for the answer in hand."""

    def __init__(self, server: Server) -> None:
        self._server, self._end = server, time.monotonic() + server.time_limit
        self.allow()

    @property
    def left(self) -> float:
        return self._end - time.monotonic()

    def allow(self, patience: float = 1) -> None:
        self._answer_by = time.monotonic() + self._server.timeout * patience
        self.lines = 0

    def wait(self) -> float:
        """How long the next read may take."""
        if self.left <= 0:
            raise TimeoutError(f"fetching timed out after {self._server.time_limit:g} seconds")
        seconds = min(self._end, self._answer_by) - time.monotonic()
        if seconds <= 0:
            raise TimeoutError("timed out")
        return seconds


class _Incoming(io.RawIOBase):
    """A socket's own timeout starts afresh with every byte. This one goes by the clock."""

    def __init__(self, sock: socket.socket, clock: _Clock) -> None:
        self.sock, self._clock = sock, clock

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.sock.settimeout(self._clock.wait())
        return self.sock.recv_into(buffer)


class _Wire(imaplib.IMAP4):
    """imaplib, reading by the clock from the greeting on."""

    def __init__(self, server: Server, context: ssl.SSLContext | None, clock: _Clock) -> None:
        self._context = context if server.security == "tls" else None
        self._clock = clock
        self._incoming: _Incoming | None = None
        super().__init__(server.host, server.port)

    def _create_socket(self, timeout: float | None) -> socket.socket:
        sock = socket.create_connection((self.host, self.port), self._clock.wait())
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return self._context.wrap_socket(sock, server_hostname=self.host) if self._context else sock

    def read(self, size: int) -> bytes:
        data = self._reader().read(size)
        if len(data) < size:
            raise self.abort("the connection was closed in the middle of an answer")
        return data

    def readline(self) -> bytes:
        self._clock.lines += 1
        if self._clock.lines > _MOST_LINES:
            raise self.abort("its answer has no end")
        return self._reader().readline(_LONGEST_LINE)

    def _reader(self) -> io.BufferedIOBase:
        # STARTTLS changes the socket, and nothing read before it may be believed afterwards.
        if self._incoming is None or self._incoming.sock is not self.sock:
            self._incoming = _Incoming(self.sock, self._clock)
            self._buffered = io.BufferedReader(self._incoming)
        return self._buffered


class _Client(IMAPClient):  # type: ignore[misc]
    """imapclient over a `_Wire`."""

    def __init__(self, server: Server, context: ssl.SSLContext | None, clock: _Clock) -> None:
        self._wire = _Wire(server, context, clock)
        super().__init__(
            server.host, server.port, ssl=server.security == "tls", timeout=server.timeout
        )
        self.normalise_times = False
        self._wire.debug = 0  # Or it copies every letter into a line for the log.

    def _create_IMAP4(self) -> _Wire:
        return self._wire


def _introduce(client: IMAPClient) -> None:
    """Some servers open no folder before an ID (RFC 2971). Others offer it, and then refuse it."""
    try:
        if client.has_capability("ID"):
            client.id_({"name": "pbm"})
    except IMAPClientAbortError:
        raise
    except (IMAPClientError, ValueError):
        pass


def _log_in(client: IMAPClient, account: Login) -> None:
    user, secret = account.server.user or "", account.secret
    by_token = account.server.token_command
    can_use_login = (user + secret).isascii() and not client.has_capability("LOGINDISABLED")
    # iCloud, Sina and QQ have offered PLAIN and then refused it, so it is the second choice.
    needs_plain = not (can_use_login and _BARE_WORD.fullmatch(user))
    # A second challenge reports a bad token, and must be answered with an empty line.
    responses = iter([account.xoauth2 if by_token else account.plain])
    try:
        if by_token or (needs_plain and client.has_capability("AUTH=PLAIN")):
            client.sasl_login("XOAUTH2" if by_token else "PLAIN", lambda _: next(responses, b""))
        elif (user + secret).isascii():
            client.login(user, secret)
        else:
            raise MailError(
                f"{account.where} takes only ASCII in a login; choose a password without accents."
            )
    except LoginError as error:
        if isinstance(error.__context__, IMAPClientAbortError):  # imapclient wraps these too.
            raise account.unreachable(error) from None
        raise account.login_refused(error, transient=bool(_PASSING.search(str(error)))) from None


def _examine(client: IMAPClient, account: Login, folder: str) -> Facts:
    try:
        status: Facts = client.select_folder(folder, readonly=True)
    except IMAPClientAbortError:
        raise
    except IMAPClientError as error:
        remedy = (
            "check folder under [inbox], and that the provider allows IMAP for this account"
            if folder == account.server.folder
            else "if this lasts, ask the provider"
        )
        raise MailError(
            f'The folder "{folder}" cannot be opened at {account.where} '
            f"({account.quote(error)}); {remedy}.",
            transient=bool(_PASSING.search(str(error))),
        ) from None
    return status
