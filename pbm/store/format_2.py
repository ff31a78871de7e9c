"""From format 1 to format 2. Letters, orders and drafts stay as they are."""

import email
import email.policy

from sqlite_utils import Database

from pbm.common.text import mailbox_of
from pbm.store.mail_texts import SECRET, AttachedFile, MailText, MailTexts

_COLUMNS = {
    "game": ["strangers_told TEXT", "strangers_told_to INTEGER DEFAULT 0"],
    "letters": ["whole INTEGER DEFAULT 1", "unsolicited INTEGER DEFAULT 0"],
    "raw_letters": ["said BLOB"],
    "outbox": ["gist TEXT", "reported INTEGER DEFAULT 1", "copy_of INTEGER"],
    "alerts": ["of_stranger INTEGER DEFAULT 0"],
}


def upgrade(db: Database) -> None:
    """Migrates a database from format 1 to format 2.

    `said` is compressed with zlib, and the mail's `content` with Zstandard.
    """
    for table, columns in _COLUMNS.items():
        for column in columns:
            db.execute(f"ALTER TABLE {table} ADD COLUMN {column}")
    db.execute("CREATE INDEX idx_outbox_gist ON outbox (gist) WHERE gist IS NOT NULL")
    db.create_table("mail_models", {"name": str, "content": bytes}, pk="name")
    db.create_table(
        "mail_texts", {"id": int, "model": str, "content": bytes, "secret": str}, pk="id"
    )
    offer = {"id": int, "receipt": str, "who": str, "letter": int, "content": str, "taken": int}
    db.create_table("offers", offer, pk="id").create_index(["who"])
    aside = {"id": int, "month": str, "who": str, "letter": int, "sort": str, "text": str}
    db.create_table("asides", aside, pk="id").create_index(["month", "who"]).create_index(
        ["letter"]
    )

    db.conn.create_function("mailbox_of", 1, mailbox_of)  # Gmail's spellings become one.
    for table in ("letters", "outbox"):
        db.execute(
            f"UPDATE {table} SET mailbox = mailbox_of(mailbox) WHERE mailbox LIKE '%mail.com'"
        )

    db.execute("DELETE FROM rewrites WHERE text = ''")  # A headline alone was not printed.

    texts = MailTexts(db)
    waiting = "SELECT id, message_id, kind, month FROM outbox JOIN raw_mail USING (id)"
    for id, message_id, kind, month in db.execute(waiting).fetchall():
        (raw,) = db.execute("SELECT raw FROM raw_mail WHERE id = ?", [id]).fetchone()
        vouched = db.execute("SELECT who FROM vouchers WHERE message_id = ?", [message_id])
        texts.put(id, f"{month} {kind}", _text_of(raw, kind, [who for (who,) in vouched]))
    db.execute("DROP TABLE raw_mail")


def _text_of(raw: bytes, kind: str, vouched: list[str]) -> MailText:
    """The text of a waiting mail, which format 1 kept as the bytes to send."""
    mail = email.message_from_bytes(raw.replace(b"\r\n", b"\n"), policy=email.policy.default)
    plain, html = (mail.get_body((subtype,)) for subtype in ("plain", "html"))
    text = plain.get_content() if plain else ""
    headers = dict(mail.raw_items())
    return MailText(
        # A voucher for nobody is the GM's. With no voucher, the reader's password has changed.
        men=tuple(filter(None, vouched)) if vouched else ("",),
        subject=str(mail["Subject"]),
        # Nothing marks the password in a welcome, so all of it is forgotten once it is sent.
        text=SECRET if kind == "welcome" else text,
        secret=text if kind == "welcome" else None,
        html=html.get_content() if html else None,
        attachments=tuple(
            AttachedFile(one.get_filename(""), one.get_content_type(), one.get_content())
            for one in mail.iter_attachments()
        ),
        in_reply_to=headers.get("In-Reply-To"),
        references=tuple(headers.get("References", "").split()),
    )
