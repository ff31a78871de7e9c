"""Where mail is fetched from and sent to, and how that can fail."""

from datetime import datetime
from pathlib import Path
from typing import Literal

from msgspec import Struct

from pbm.common.errors import PbmError


class Maildir(Struct, frozen=True):
    path: Path


class Server(Struct, frozen=True, kw_only=True):
    """An IMAP or SMTP account. It says where the secret is kept, and never holds it."""

    host: str
    port: int
    security: Literal["tls", "starttls", "none"]
    user: str | None = None
    password_env: str | None = None
    password_file: Path | None = None
    password_command: str | None = None
    token_command: str | None = None
    ca_file: Path | None = None
    folder: str = "INBOX"
    workdir: Path = Path()  # Where the commands run.
    timeout: float = 60  # Seconds to wait for any one answer, from the server or a command.
    time_limit: float = 300  # Seconds for the whole of one visit to an IMAP server.


class Probe(Struct, frozen=True):
    """What a visit that changes nothing can tell about an endpoint."""

    certificate_expires: datetime | None = None
    newest_arrival: datetime | None = None


class MailError(PbmError):
    """A fault of the account or the connection. A transient one may pass with nothing done."""

    def __init__(self, message: str, *, transient: bool = False) -> None:
        super().__init__(message)
        self.transient = transient
