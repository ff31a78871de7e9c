"""Turning a mail of the outbox into the bytes that are sent."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from markupsafe import escape
from msgspec import Struct

from pbm.common.link_tokens import TOKEN, token_of
from pbm.mail.compose import Attachment, compose
from pbm.office.game import Game
from pbm.store.mail_texts import SECRET, MailText
from pbm.store.outbox import Outgoing


class _Ready(Struct, frozen=True):
    mail: Outgoing
    text: MailText
    raw: bytes


class Composer:
    """Composes a queue of mails, each while the server is still taking in the one before."""

    def __init__(self, game: Game, queue: Sequence[Outgoing]) -> None:
        self._game = game
        self._after = {mail.id: following for mail, following in pairwise(queue)}
        self._next: Outgoing | None = None
        self._ready: _Ready | None = None

    def text_of(self, mail: Outgoing) -> MailText | None:
        if self._ready and self._ready.mail.id == mail.id:
            return self._ready.text
        return self._game.store.outbox.texts.get(mail.id)

    def compose(self, mail: Outgoing, text: MailText) -> bytes:
        self._next = self._after.get(mail.id)
        if self._ready and self._ready.mail == mail:  # Its address may have been mended since.
            return self._ready.raw
        return _composed(self._game, mail, text)

    def work_ahead(self) -> None:
        # A fault in the next mail must not lose the answer to this one. It recurs in its turn.
        with suppress(Exception):
            if self._next and (text := self.text_of(self._next)):
                self._ready = _Ready(self._next, text, _composed(self._game, self._next, text))


def _composed(game: Game, mail: Outgoing, text: MailText) -> bytes:
    settings = game.settings.game
    return compose(
        sender=settings.address,
        sender_name=settings.name,
        recipient=mail.recipient,
        subject=text.subject,
        message_id=mail.message_id,
        date=game.local(mail.queued),
        kind=mail.kind,
        text=text.text.replace(SECRET, text.secret) if text.secret else text.text,
        html=_html(mail, text),
        attachments=[Attachment(a.name, a.content_type, a.text.encode()) for a in text.attachments],
        in_reply_to=text.in_reply_to,
        references=text.references,
    )


def _html(mail: Outgoing, text: MailText) -> str | None:
    """The mail's HTML with the token and the password, which the stored HTML does not hold."""
    if text.html is None:
        return None
    html = text.html.replace(TOKEN, token_of(mail.message_id))
    if text.secret:  # A welcome's HTML is ASCII, so SECRET stands there as a character reference.
        html = html.replace(f"&#{ord(SECRET)};", escape(text.secret))
    return html
