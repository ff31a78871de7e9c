"""A connection to an IMAP server: logging in, opening a folder, and explaining what fails."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from pbm.mail.account import Login
from pbm.mail.endpoints import MailError, Server
from pbm.mail.imap_clock import Clock, TimedClient
from pbm.mail.visit import Refused

_NOT_CONNECTED = re.compile("authenticated but not connected", re.I)  # Exchange, when it is busy.
_TRANSIENT = re.compile(
    rf"\[(UNAVAILABLE|INUSE|LIMIT|SERVERBUG|THROTTLED)]|too many simul|{_NOT_CONNECTED.pattern}",
    re.I,
)
_BARE_WORD = re.compile(r'[^\s(){%*"\\]+')  # imaplib sends the user of a LOGIN unquoted.

Facts = dict[bytes, Any]  # What the server says of a folder or a letter, such as UIDNEXT.


class Session:
    """A folder, open for reading. It connects again if a FETCH breaks the connection."""

    def __init__(self, server: Server) -> None:
        self.account = Login(server, "[inbox]")
        self.folder = server.folder
        self.status: Facts = {}
        self._clock = Clock(server)
        self._client: TimedClient | None = None

    @property
    def client(self) -> IMAPClient:
        """The client, connected if need be. Ask anew for each command: this starts its clock."""
        client = self._client or self.connect()
        self._clock.await_answer()
        return client

    def open_folder(self, folder: str) -> None:
        """Opens another folder on the same connection."""
        self.status = _examine(self.client, self.account, folder)
        self.folder = folder

    @contextmanager
    def explaining_faults(self) -> Iterator[None]:
        """Turns any fault into a MailError, without its cause, which may quote the secret."""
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
        return self._clock.left_of_visit > self.account.server.time_limit / 2

    def uids_from(self, first: int) -> list[int]:
        if not self.status.get(b"EXISTS"):
            return []
        found = self.client.search(["UID", f"{first}:*"])
        return sorted({uid for uid in found if uid >= first})  # n:* always finds the last letter.

    def fetch(self, names: list[str], *items: str, patience: int = 1) -> dict[str, Facts]:
        """The items of each letter, by UID. Raises Refused if one of them may be to blame."""
        client = self.client
        self._clock.await_answer(patience)
        try:
            fetched = client.fetch(sorted(map(int, names)), items)
        except (OSError, IMAPClientError, ValueError) as error:
            if self._clock.left_of_visit <= 0 or _NOT_CONNECTED.search(str(error)):
                raise
            if isinstance(error, OSError | IMAPClientAbortError):
                self.hang_up()
            else:  # What came before the refusal would be taken for part of the next answer.
                client._imap.untagged_responses.pop("FETCH", None)
            raise Refused(self.account.quote(error), transient=_is_transient(error)) from None
        return {str(uid): fetched[uid] for uid in sorted(fetched)}

    def look_again(self) -> tuple[object, ...]:
        """The folder's counts, which change when a letter comes. It begins a new visit."""
        self._clock.begin_visit()
        with self.explaining_faults():
            self.open_folder(self.folder)
        return tuple(map(self.status.get, (b"UIDVALIDITY", b"UIDNEXT", b"EXISTS")))

    def idle(self, seconds: float, tick: float, interrupted: Callable[[], bool]) -> bool:
        """Waits until the server speaks, for at most `seconds`. Returns False if it cannot IDLE.

        `interrupted` is asked at every `tick`.
        """
        self._clock.begin_visit()
        with self.explaining_faults():
            client = self.client
            if not client.has_capability("IDLE"):
                return False
            client.idle()
            ends = time.monotonic() + seconds
            while time.monotonic() < ends and not interrupted():
                asked = time.monotonic()
                # On a closed connection, imapclient returns nothing, and at once.
                if client.idle_check(tick) or time.monotonic() - asked < tick / 2:
                    break
            self._clock.begin_visit()
            self._clock.await_answer(0.1)  # After a laptop has slept, no answer will come.
            client.idle_done()
        return True

    def log_out(self) -> None:
        if self._client:
            with suppress(OSError, IMAPClientError):
                self._clock.await_answer(0.1)  # The work is done, so the answer hardly matters.
                self._client.logout()

    def hang_up(self) -> None:
        if self._client:
            with suppress(OSError):
                self._client.shutdown()
        self._client = None

    def connect(self) -> IMAPClient:
        """Logs in and opens the folder."""
        account, server = self.account, self.account.server
        context = None if server.security == "none" else account.tls_context()
        self._clock.await_answer()
        client = self._client = TimedClient(server, context, self._clock)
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
    """A session on the server's inbox folder, which may last for `server.time_limit` seconds."""
    session = Session(server)
    try:
        with session.explaining_faults():
            session.connect()
            yield session
            session.log_out()
    finally:
        session.hang_up()


def _is_transient(error: Exception) -> bool:
    return _TRANSIENT.search(str(error)) is not None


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
        # imapclient would show the server's words as b'...'.
        said = (error.__context__ or error).args[0]
        raise account.login_refused(said, transient=_is_transient(error)) from None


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
            transient=_is_transient(error),
        ) from None
    return status
