"""Mail on its way out, the replies that it vouches for, and what the GM has yet to be told."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import StrEnum

from msgspec import Struct
from sqlite_utils import Database

from pbm.store.mail_texts import MailText, MailTexts
from pbm.store.rows import Rows


class Kind(StrEnum):
    """The kinds of mail, in the order in which they leave."""

    DRAFT = "draft"
    BALLOT = "ballot"
    WELCOME = "welcome"
    RECEIPT = "receipt"
    NOTICE = "notice"
    REMINDER = "reminder"
    GAZETTE = "gazette"
    LETTER = "letter"


class MailState(StrEnum):
    WAITING = "waiting"
    SENT = "sent"
    REFUSED = "refused"
    EXPIRED = "expired"
    DROPPED = "dropped"  # By the GM.


class Cause(StrEnum):
    """Why a mail bounced."""

    LIMIT = "limit"  # The game's account has sent too much.
    BLOCKED = "blocked"  # The game's account may not send.
    READER = "reader"
    UNKNOWN = "unknown"  # It is taken for the reader's fault, unless others get the same answer.

    @property
    def is_the_accounts(self) -> bool:
        return self in (Cause.LIMIT, Cause.BLOCKED)


class Outgoing(Struct, frozen=True, kw_only=True):
    id: int = 0
    message_id: str
    kind: Kind
    batch: str
    recipient: str
    mailbox: str
    month: str
    queued: datetime
    is_answer: bool = False
    state: MailState = MailState.WAITING
    begun: int = 0  # Attempts, counted before they are made,
    attempts: int = 0  # and those of them that were put off.
    next_try: datetime | None = None
    sent: datetime | None = None
    reason: str = ""
    gist: str | None = None  # Of a refusal that may be the account's, until any mail is taken.
    reported: bool = True  # False for a refusal that the GM has yet to hear of.
    copy_of: int | None = None  # The mail that this one sends again.
    bounced: datetime | None = None  # When a notice was read that the server had not delivered it.
    cause: Cause | None = None

    @property
    def never_left(self) -> bool:
        """Whether it bounced by the fault of the game's account. If so, it is still owed."""
        return self.cause is not None and self.cause.is_the_accounts


class Outbox(Rows[Outgoing]):
    def __init__(self, db: Database) -> None:
        super().__init__(db, "outbox", Outgoing)
        self.texts = MailTexts(db)

    def queue(self, mail: Outgoing, text: MailText, vouches: Iterable[str]) -> None:
        self.texts.put(self.put(mail), f"{mail.month} {mail.kind}", text)
        for who in vouches:
            self._run("INSERT OR IGNORE INTO vouchers VALUES (?, ?)", mail.message_id, who)

    def subject(self, mail: Outgoing) -> str:
        """The mail's subject, or "" once its text has been forgotten."""
        text = self.texts.get(mail.id)
        return text.subject if text else ""

    def is_waiting(self, mail: Outgoing) -> bool:
        return self._count("id = ? AND +state = ?", mail.id, MailState.WAITING) > 0

    def note_attempt(self, mail: Outgoing) -> None:
        """Counts an attempt to send the mail.

        The count makes sure of a write to the disk: SQLite skips an update that changes nothing.
        """
        self._run("UPDATE outbox SET begun = begun + 1 WHERE id = ?", mail.id)

    def close(self, mail: Outgoing, state: MailState, time: datetime | None = None) -> None:
        self.change(mail.id, state=state, sent=time, reason="", gist=None)
        if state is MailState.SENT:  # The account works.
            self._run("UPDATE outbox SET gist = NULL WHERE gist IS NOT NULL")
        if mail.kind is Kind.WELCOME:
            self.texts.forget_secret(mail.id)

    def expire_unsent(self, batch: str) -> None:
        """Gives up the batch's mail that still waits, or was refused."""
        for mail in self.of_batch(batch):
            if mail.state in (MailState.WAITING, MailState.REFUSED):
                self.close(mail, MailState.EXPIRED)

    def refuse(self, mail: Outgoing, reason: str) -> None:
        self.change(mail.id, state=MailState.REFUSED, reason=reason, reported=False)

    def bounce(
        self, mail: Outgoing, cause: Cause, reason: str, now: datetime, next_try: datetime | None
    ) -> None:
        """Keeps a bounced mail like a refused one. It no longer counts as sent."""
        self.refuse(mail, reason)
        self.change(mail.id, sent=None, bounced=now, cause=cause, next_try=next_try)

    def bounced(self, month: str, kind: Kind) -> list[Outgoing]:
        condition = "state = ? AND cause IS NOT NULL AND month = ? AND kind = ? ORDER BY id"
        return self._where(condition, MailState.REFUSED, month, kind)

    def to_try_again(self) -> list[Outgoing]:
        """The bounced mail that is to go again by itself."""
        return [mail for mail in self.refused() if mail.cause and mail.next_try]

    def has_reported_like(
        self, mail: Outgoing, since: datetime, unless_in: tuple[str, str]
    ) -> bool:
        """Whether the GM has heard of a bounce for the same fault, outside these two batches."""
        condition = "state = ? AND reported AND cause = ? AND bounced > ? AND batch NOT IN (?, ?)"
        condition += " AND mailbox = coalesce(?, mailbox)"
        reader = None if mail.never_left else mail.mailbox
        return self._count(condition, MailState.REFUSED, mail.cause, since, *unless_in, reader) > 0

    def refused(self) -> list[Outgoing]:
        """The refused mails whose text is kept, and that have not been sent again."""
        copied = "SELECT copy_of FROM outbox WHERE copy_of IS NOT NULL"
        kept = "EXISTS (SELECT 1 FROM mail_texts WHERE mail_texts.id = outbox.id)"
        return self._where(
            f"state = ? AND {kept} AND id NOT IN ({copied}) ORDER BY id", MailState.REFUSED
        )

    def refused_alike(self, gist: str) -> list[Outgoing]:
        return self._where("gist = ?", gist)

    def has_sent_like(self, mail: Outgoing) -> bool:
        """Whether one of its kind has gone since it was queued."""
        return self._count("sent >= ? AND kind = ?", mail.queued, mail.kind) > 0

    def has_later_edition(self, mail: Outgoing, mailbox: str | None) -> bool:
        """Whether its batch has a later mail that is no copy, for this mailbox or else for any."""
        condition = "batch = ? AND id > ? AND copy_of IS NULL AND mailbox = coalesce(?, mailbox)"
        return self._count(condition, mail.batch, mail.id, mailbox) > 0

    def unreported(self) -> list[Outgoing]:
        return self._where("state = ? AND NOT reported ORDER BY id", MailState.REFUSED)

    def copy_of(self, mail: Outgoing) -> Outgoing | None:
        return self._first("copy_of = ?", mail.id)

    def forget_texts(self, before: str, sparing: Iterable[Outgoing]) -> None:
        """Deletes the texts of earlier months' mail that no longer waits."""
        sql = "SELECT id FROM mail_texts JOIN outbox USING (id) WHERE month < ? AND state != ?"
        old = {id for (id,) in self._db.execute(sql, [before, MailState.WAITING])}
        self.texts.forget(old - {mail.id for mail in sparing})

    def with_id(self, message_id: str) -> Outgoing | None:
        return self._first("message_id = ?", message_id)

    def with_key(self, key: str) -> Outgoing | None:
        """The mail whose Message-ID begins with `key`, whatever the game's domain was."""
        return self._first("message_id > ? AND message_id < ?", key, f"{key}\U0010ffff")

    def waiting(self) -> list[Outgoing]:
        """The mail that waits, in the order in which it leaves.

        Those tried least go first, so that a few that never go hold up no other.
        """
        kinds = list(Kind)
        mails = self._where("state = ?", MailState.WAITING)
        return sorted(mails, key=lambda mail: (mail.attempts, kinds.index(mail.kind), mail.id))

    def latest(self, count: int, skipping: int = 0) -> list[Outgoing]:
        condition = "state != ? ORDER BY id DESC LIMIT ? OFFSET ?"
        return self._where(condition, MailState.WAITING, count, skipping)

    def to_mailbox(self, mailbox: str, since: str) -> list[Outgoing]:
        """The mail to this mailbox, from the month `since` on."""
        return self._where("mailbox = ? AND month >= ?", mailbox, since)

    def of_batch(self, batch: str) -> list[Outgoing]:
        return self._where("batch = ?", batch)

    def answers(
        self, mailbox: str, span: timedelta, now: datetime, batch: str | None = None
    ) -> int:
        condition = f"{_within('queued')} AND mailbox = ? AND is_answer"
        condition += " AND +batch = coalesce(?, batch)"
        return self._count(condition, now - span, now + span, mailbox, batch)

    def sent_within(self, span: timedelta, now: datetime) -> int:
        return self._count(_within("sent"), now - span, now + span)

    def sent_after(self, time: datetime) -> list[Outgoing]:
        return self._where("sent > ?", time)

    def last_number(self) -> int:
        return int(self._db.execute("SELECT max(id) FROM outbox").fetchone()[0] or 0)

    def after(self, number: int) -> list[Outgoing]:
        return self._where("id > ? ORDER BY id", number)

    def any_sent_after(self, time: datetime) -> bool:
        return self._count("sent > ?", time) > 0

    def vouched_by(self, message_id: str) -> set[str]:
        sql = "SELECT who FROM vouchers WHERE message_id = ?"
        return {who for (who,) in self._db.execute(sql, [message_id])}

    def end_vouchers(self, who: str) -> None:
        self._run("DELETE FROM vouchers WHERE who = ?", who)


class Alert(Struct, frozen=True, kw_only=True):
    id: int = 0
    made: datetime
    text: str
    told: datetime | None = None
    of_stranger: bool = False
    letters: str = ""  # The numbers of those that it tells of, with spaces between.


class Alerts(Rows[Alert]):
    def __init__(self, db: Database) -> None:
        super().__init__(db, "alerts", Alert)

    def untold(self) -> list[Alert]:
        """The alerts that the GM has not been sent, with those about players first."""
        return self._where("told IS NULL ORDER BY of_stranger, id")

    def raised_within(self, text: str, span: timedelta, now: datetime) -> bool:
        return self._count(f"{_within('made')} AND text = ?", now - span, now + span, text) > 0

    def told_within(self, span: timedelta, now: datetime) -> bool:
        return self._count(_within("told"), now - span, now + span) > 0


def _within(column: str) -> str:
    """SQL for a time between two bounds. The upper is needed since a clock may have been ahead."""
    return f"{column} > ? AND {column} < ?"
