"""One SMTP connection."""

import base64
import smtplib
import socket
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress

from pbm.mail.account import Login, certificate_expiry
from pbm.mail.delivery import Delivery, Fate, meaning
from pbm.mail.endpoints import MailError, Probe, Server

_GO_AHEAD, _CLOSING = 354, 421
_COMMAND_LENGTH = 500  # SMTP allows 512 bytes. A longer token goes on a line of its own.
_PATIENCE = 10  # Times the usual wait: RFC 5321 gives a server ten minutes to accept a mail.


class _PlainRefused(Exception):
    """Some servers offer both PLAIN and LOGIN, and take only LOGIN."""


class Connection:
    """A connection that is secured and logged in."""

    def __init__(self, server: Server) -> None:
        self.account = Login(server, "[outbox]")
        self.handed_over = False  # The last mail's text was sent, so it may have been delivered.
        try:
            try:
                self._open(server)
            except _PlainRefused:  # On a new connection, since a server may hang up on a refusal.
                self._open(server, without="PLAIN")
        except smtplib.SMTPResponseException as error:
            raise MailError(
                f"{self.account.where} turned the connection away ({error.smtp_code} "
                f"{self.account.quote(error.smtp_error)}); check host and port under [outbox].",
                transient=400 <= error.smtp_code < 500,
            ) from None
        except (OSError, UnicodeError) as error:
            raise self.account.unreachable(error) from None  # The cause may quote the secret.

    def send(
        self, sender: str, recipient: str, raw: bytes, meanwhile: Callable[[], None]
    ) -> Delivery:
        """`raw` has CRLF line ends. Raises OSError if the connection is lost."""
        self.handed_over = False
        # Step by step, since after sendmail() nobody can tell whether a lost mail had been sent.
        code, said = self.smtp.mail(sender)
        if code != 250:
            return self._refusal(code, said, sender, of_sender=True)
        code, said = self.smtp.rcpt(recipient)
        if code not in (250, 251):
            return self._refusal(code, said, sender, of_sender=False)
        self.handed_over = True
        code, said = self._hand_over(raw, meanwhile)
        if code == 250:
            return Delivery(Fate.SENT)
        self.handed_over = code < 400  # Only a clear refusal shows that it was not delivered.
        return self._refusal(code, said, sender, of_sender=False)

    def close(self) -> None:
        with suppress(OSError):
            self.smtp.quit()
        self.smtp.close()

    def _hand_over(self, raw: bytes, meanwhile: Callable[[], None]) -> tuple[int, bytes]:
        """Waits longer than usual: to give up on a slow server would deliver the mail twice."""
        sock, usual = self.smtp.sock, self.account.server.timeout
        assert sock
        sock.settimeout(usual * _PATIENCE)
        code, said = self.smtp.docmd("DATA")
        if code == _GO_AHEAD:
            # A dot alone on a line ends the mail, so one that begins a line is doubled.
            self.smtp.send(raw.replace(b"\n.", b"\n..").removesuffix(b"\r\n") + b"\r\n.\r\n")
            meanwhile()
            code, said = self.smtp.getreply()
        elif code < 400:  # Nonsense, which must not pass for an acceptance.
            raise smtplib.SMTPDataError(code, said)
        sock.settimeout(usual)
        return code, said

    def _refusal(self, code: int, said: bytes, sender: str, *, of_sender: bool) -> Delivery:
        text = said.decode(errors="replace")
        outcome = meaning(code, text, of_sender=of_sender)
        if code < 400 or (code == _CLOSING and outcome is not Fate.QUOTA):
            raise smtplib.SMTPServerDisconnected(f"{code} {text}")
        if code == _CLOSING or not self._reset():
            self.smtp.close()
        reason = f"{code} {self.account.quote(text)}"
        if outcome is None:
            remedy = (
                "the next run will try again"
                if code < 500
                else "check that the user under [outbox] may send from that address"
            )
            raise MailError(
                f"{self.account.where} will not take mail from {sender} ({reason}); {remedy}.",
                transient=code < 500,
            )
        return Delivery(outcome, reason)

    def _reset(self) -> bool:
        try:
            return self.smtp.rset()[0] == 250
        except OSError:
            return False

    def _open(self, server: Server, without: str = "") -> None:
        with ExitStack() as unless_ready:
            self.smtp = unless_ready.enter_context(closing(self._connect(server)))
            self._greet(server)
            if server.user:
                self._log_in(server.user, without)
            unless_ready.pop_all()

    def _connect(self, server: Server) -> smtplib.SMTP:
        if server.security != "tls":
            return smtplib.SMTP(server.host, server.port, timeout=server.timeout)
        context = self.account.tls_context()
        return smtplib.SMTP_SSL(server.host, server.port, timeout=server.timeout, context=context)

    def _greet(self, server: Server) -> None:
        if self.smtp.sock:  # Otherwise the end of each mail waits for a delayed ACK.
            self.smtp.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.smtp.ehlo_or_helo_if_needed()
        if server.security == "starttls":
            if not self.smtp.has_extn("starttls"):
                raise self.account.no_starttls()
            self.smtp.starttls(context=self.account.tls_context())
            self.smtp.ehlo_or_helo_if_needed()

    def _log_in(self, user: str, without: str) -> None:
        """By hand, since with smtplib's login no mail could leave if the password had an accent."""
        account = self.account
        offered = self.smtp.esmtp_features.get("auth", "").upper().split()
        if account.server.token_command:
            ways = {"XOAUTH2": [account.xoauth2, b""]}  # The empty line acknowledges a refusal.
        else:
            ways = {"PLAIN": [account.plain], "LOGIN": [user.encode(), account.secret.encode()]}
        mechanism = next((way for way in ways if way in offered and way != without), None)
        if mechanism is None:
            raise MailError(
                f"{account.where} offers no login by {' or '.join(ways)}; check security and the "
                "kind of secret under [outbox], or remove user if the server needs none."
            )
        responses = [base64.b64encode(one).decode() for one in ways[mechanism]]
        command = f"AUTH {mechanism}"
        if mechanism != "LOGIN" and len(command + responses[0]) < _COMMAND_LENGTH:
            command += " " + responses.pop(0)
        code, said = self.smtp.docmd(command)
        while code == 334 and responses:
            code, said = self.smtp.docmd(responses.pop(0))
        if code >= 500 and mechanism == "PLAIN" and "LOGIN" in offered:
            raise _PlainRefused
        if code != 235:
            raise account.login_refused(b"%d %s" % (code, said), transient=400 <= code < 500)


def probe(server: Server) -> Probe:
    with closing(Connection(server)) as connection:
        return Probe(certificate_expiry(connection.smtp.sock))
