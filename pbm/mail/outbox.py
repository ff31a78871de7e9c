"""Sending mail, to an SMTP server or into a Maildir."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from pbm.common.text import is_address
from pbm.mail import maildir
from pbm.mail.delivery import Delivery, Fate
from pbm.mail.endpoints import Maildir, MailError, Probe, Server

if TYPE_CHECKING:
    from pbm.mail.smtp import Connection

LOSSES_IN_A_ROW = 5  # When so many mails lose the connection, the fault is not theirs.


class Courier:
    """Carries mail over one connection, made when first needed and again if it drops."""

    def __init__(self, target: Maildir | Server) -> None:
        self._target = target
        self._connection: Connection | None = None
        self._losses: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._connection:
            self._connection.close()

    def send(
        self,
        sender: str,
        recipient: str,
        raw: bytes,
        message_id: str,
        meanwhile: Callable[[], None] = lambda: None,
    ) -> Delivery:
        """Says what became of this mail, or raises MailError if no mail at all can go.

        `meanwhile` is called while a server is taking the mail in. It must not raise.
        """
        if not is_address(recipient):
            return Delivery(Fate.REFUSED, f"{recipient!r} is not a mail address")
        if isinstance(self._target, Server):
            return self._send_by_smtp(self._target, sender, recipient, raw, meanwhile)
        maildir.deliver(self._target.path, raw, message_id)
        return Delivery(Fate.SENT)

    def _send_by_smtp(
        self, server: Server, sender: str, recipient: str, raw: bytes, meanwhile: Callable[[], None]
    ) -> Delivery:
        from pbm.mail.smtp import Connection  # Late: an idle run sends nothing.

        if len(self._losses) >= LOSSES_IN_A_ROW:
            raise MailError(
                f"{server.host}:{server.port} keeps dropping the connection "
                f"({self._losses[-1]}); if this lasts, ask its provider why.",
                transient=True,
            )
        for _ in range(2):  # A connection may have been dropped while it lay idle.
            if not (self._connection and self._connection.smtp.sock):
                self._connection = Connection(server)
            try:
                delivery = self._connection.send(sender, recipient, raw, meanwhile)
            except OSError as error:
                self._connection.smtp.close()
                why = self._connection.account.quote(error)
                if self._connection.handed_over:
                    why += "; the mail may have gone all the same"
                    break
            else:
                self._losses.clear()
                return delivery
        self._losses.append(why)
        return Delivery(Fate.DEFERRED, f"The connection was lost ({why})")


def probe_outbox(target: Maildir | Server) -> Probe:
    """Connects and logs in, sending nothing, or raises MailError."""
    if isinstance(target, Maildir):
        maildir.check_writable(target.path)
        return Probe()
    from pbm.mail import smtp

    return smtp.probe(target)
