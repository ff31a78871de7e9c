"""What IMAP and SMTP share: the secret, the certificate, and errors that hide the secret."""

import base64
import codecs
import os
import re
import socket
import ssl
import subprocess
from datetime import UTC, datetime
from pathlib import Path

from pbm.mail.endpoints import MailError, Server

_MASKED_RUN = 6  # A run of a secret this long is masked, since echoes are often cut short.
_QUOTED_LENGTH = 300


class Login:
    """One visit's credentials. They are looked up afresh each time, since tokens expire."""

    def __init__(self, server: Server, table: str) -> None:
        self.server = server
        self.table = table
        self.where = f"{server.host}:{server.port}"
        self.secret = self._find_secret() if server.user else ""
        if re.search(r"[\x00-\x1f\ud800-\udfff]", self.secret):
            raise MailError(
                f"The secret for {table} holds a control character or is not UTF-8; store it again."
            )

    @property
    def plain(self) -> bytes:
        """The SASL PLAIN response (RFC 4616)."""
        return f"\0{self.server.user}\0{self.secret}".encode()

    @property
    def xoauth2(self) -> bytes:
        return f"user={self.server.user}\1auth=Bearer {self.secret}\1\1".encode()

    def tls_context(self) -> ssl.SSLContext:
        try:
            return ssl.create_default_context(cafile=self.server.ca_file)
        except OSError:
            raise MailError(
                f"No certificate could be read from {self.server.ca_file}; "
                f"set ca_file under {self.table} to a PEM file."
            ) from None

    def quote(self, said: object) -> str:
        """A server's words on one line, without the secret in any form in which it was sent."""
        text = said.decode(errors="replace") if isinstance(said, bytes) else str(said)
        # It is masked before it is clipped, or the start of a password might show at the cut.
        text = text[: _QUOTED_LENGTH + _MASKED_RUN]
        letters = list(text)
        for form in self._forms_of_secret():
            width = min(len(form), _MASKED_RUN)
            for start in range(len(text) - width + 1):
                if text[start : start + width].lower() in form:
                    letters[start : start + width] = "\0" * width
        masked = re.sub("\0+", "***", "".join(letters[:_QUOTED_LENGTH]))
        return re.sub(r"[\s\x00-\x1f\x7f]+", " ", masked).strip()

    def unreachable(self, error: Exception) -> MailError:
        if isinstance(error, ssl.SSLCertVerificationError):
            return MailError(
                f"The certificate of {self.where} is not trusted ({error.verify_message}); "
                f"check host under {self.table}, or name its authority in ca_file."
            )
        if isinstance(error, ssl.SSLError) and error.errno == ssl.SSL_ERROR_SSL:
            return MailError(
                f"TLS could not be agreed with {self.where} ({error.reason}); "
                f"check that port and security under {self.table} go together.",
                transient="EOF" in str(error.reason),
            )
        return MailError(
            f"The mail server {self.where} is out of reach ({self.quote(error)}); "
            f"if this lasts, check the network, and host, port and security under {self.table}.",
            transient=True,
        )

    def login_refused(self, said: object, *, transient: bool) -> MailError:
        secret = "token_command" if self.server.token_command else "the password"
        return MailError(
            f"{self.where} refused the login of {self.server.user} ({self.quote(said)}); "
            f"check user and {secret} under {self.table}.",
            transient=transient,
        )

    def no_starttls(self) -> MailError:
        return MailError(
            f"{self.where} does not offer STARTTLS, so nothing was sent to it; "
            f"check port and security under {self.table}."
        )

    def _forms_of_secret(self) -> set[str]:
        if not self.secret:
            return set()
        raw = self.secret.encode()
        escaped = self.secret.replace("\\", "\\\\").replace('"', '\\"')
        encoded = (base64.b64encode(sent).decode() for sent in (raw, self.plain, self.xoauth2))
        return {form.lower() for form in (self.secret, escaped, repr(raw)[2:-1], *encoded)}

    def _find_secret(self) -> str:
        if self.server.token_command:
            return self._output_of("token_command", self.server.token_command).strip()
        if self.server.password_command:
            return self._output_of("password_command", self.server.password_command)
        if self.server.password_file:
            return self._password_in(self.server.password_file)
        name = self.server.password_env
        if not name:
            raise MailError(
                f"{self.table} has a user and no password; "
                "add password_file, password_env, password_command or token_command."
            )
        if secret := os.environ.get(name, "").rstrip("\r\n"):
            return secret
        # Anything but a conventional name may be the password itself, put there by mistake.
        shown = name if re.fullmatch(r"[A-Z][A-Z0-9_]*", name) else "named by password_env"
        raise MailError(
            f"The environment variable {shown} is not set; "
            f"put the password for {self.table} in it, for cron too."
        )

    def _password_in(self, file: Path) -> str:
        """The file's first line. Errors leave out its name, which may be the password itself."""
        name = f"The password_file under {self.table}"
        try:
            password = _first_line(file.read_bytes())
        except OSError as error:
            raise MailError(
                f"{name} cannot be read ({error.strerror}); "
                "give the name of a file that holds the password."
            ) from None
        if not password.strip():
            raise MailError(f"{name} has nothing on its first line; put the password there.")
        return password

    def _output_of(self, key: str, command: str) -> str:
        """The command's first line. Errors show neither it nor its output: both may be secret."""
        name, remedy = f"The {key} under {self.table}", "run it by hand to see why"
        try:
            done = subprocess.run(
                command,
                shell=True,
                cwd=self.server.workdir,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                timeout=self.server.timeout,
            )
        except subprocess.TimeoutExpired:
            raise MailError(
                f"{name} took over {self.server.timeout:g} seconds; {remedy}.", transient=True
            ) from None
        except (OSError, ValueError):
            raise MailError(
                f"{name} could not be started in {self.server.workdir}; {remedy}."
            ) from None
        if done.returncode:
            raise MailError(f"{name} failed with status {done.returncode}; {remedy}.")
        line = _first_line(done.stdout)
        if not line.strip():
            raise MailError(f"{name} printed nothing on its first line; {remedy}.")
        return line


def _first_line(data: bytes) -> str:
    # Windows PowerShell writes UTF-16, and Notepad may put a byte-order mark before UTF-8.
    if data.startswith(codecs.BOM_UTF16_LE):
        text = data.decode("utf-16", "replace")
    else:
        text = data.decode("utf-8-sig", "surrogateescape")
    return text.partition("\n")[0].rstrip("\r")


def certificate_expiry(connection: socket.socket | None) -> datetime | None:
    if not isinstance(connection, ssl.SSLSocket) or not (certificate := connection.getpeercert()):
        return None
    return datetime.fromtimestamp(ssl.cert_time_to_seconds(str(certificate["notAfter"])), UTC)
