"""Proof that mail arrives: a test mail to the GM, and another that the game reads back."""

import secrets
import time
from datetime import UTC, datetime
from email.parser import BytesHeaderParser

from pbm.common.errors import PbmError
from pbm.common.schedule import DAY
from pbm.mail.arrival import Arrival
from pbm.mail.bookmark import JUNK, Bookmark
from pbm.mail.compose import compose
from pbm.mail.delivery import Fate
from pbm.mail.endpoints import Maildir
from pbm.mail.inbox import fetch
from pbm.mail.outbox import Courier
from pbm.mail.visit import Visit
from pbm.office.upkeep.doctor import Finding, Health
from pbm.render.mails import write_mail
from pbm.render.printer import Printer
from pbm.settings import Settings
from pbm.store.outbox import Kind

TOPIC = "test mail"
SECONDS_BETWEEN_LOOKS = 3


def send_test_mails(settings: Settings) -> str:
    """Mails the GM and the game itself, at once. Returns the mark that is in both subjects."""
    if isinstance(settings.outbox, Maildir):
        raise PbmError(
            "The outbox is a Maildir, so no mail leaves this machine. "
            "Give [outbox] a server in game.toml, and try again."
        )
    game, mark = settings.game, secrets.token_hex(4)
    mail = write_mail(Printer(), "gm/test_mail", game=game.name, address=game.address, mark=mark)
    with Courier(settings.outbox) as courier:
        for number, recipient in enumerate((game.gm, game.address)):
            message_id = f"<test.{mark}.{number}@{game.address.rpartition('@')[2]}>"
            raw = compose(
                sender=game.address,
                sender_name=game.name,
                recipient=recipient,
                subject=mail.subject,
                message_id=message_id,
                date=datetime.now(UTC),
                kind=Kind.NOTICE,
                text=mail.text,
            )
            delivery = courier.send(game.address, recipient, raw, message_id)
            if delivery.outcome is not Fate.SENT:
                raise PbmError(
                    f"The server did not take the mail to {recipient} ({delivery.reason}). "
                    "Check that address in game.toml, and try again."
                )
    return mark


def await_test_mail(settings: Settings, mark: str, seconds: float) -> Finding | None:
    """Says where the game's copy arrived, or returns None if it has not come in so long."""
    address, give_up = settings.game.address, time.monotonic() + seconds

    def is_the_copy(raw: bytes) -> bool:
        # A bounce may quote the mark, and the GM's copy may be filed in the same mailbox.
        headers = BytesHeaderParser().parsebytes(raw)
        is_ours = "X-PBM-Kind" in headers and mark in str(headers["Subject"])
        return is_ours and address.lower() in str(headers["To"]).lower()

    now = datetime.now(UTC)
    # These bookmarks are not the game's, so a run still reads every letter. A day allows for a
    # server whose clock is behind.
    inbox, junk = (Visit(now - DAY, now, Bookmark(), set, is_the_copy) for _ in range(2))
    while True:
        arrivals = [one for batch in fetch(settings.inbox, inbox, junk) for one in batch]
        places = [one.key for one in arrivals if isinstance(one, Arrival) and is_the_copy(one.raw)]
        if any(not place.startswith(JUNK) for place in places):
            return Finding(Health.WELL, TOPIC, f"The one to {address} was read back.")
        if places:
            text = f"The one to {address} went to the junk folder. Ask players to look in theirs."
            return Finding(Health.DOUBTFUL, TOPIC, text)
        if time.monotonic() >= give_up:
            return None
        time.sleep(SECONDS_BETWEEN_LOOKS)
