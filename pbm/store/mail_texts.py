"""What each mail of the outbox says, with what many of them share stored once.

A month's first mail of each kind is kept as a model, and each mail is compressed against its
model. A gazette then costs only its reader's own pages.
"""

import sys
from collections.abc import Iterable

from msgspec import DecodeError, Struct
from msgspec.structs import replace
from sqlite_utils import Database

from pbm.common.codec import decode, encode
from pbm.common.errors import Damaged

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

SECRET = "\ue000"  # Stands in a text for the password, which is stored beside it.


class AttachedFile(Struct, frozen=True):
    name: str
    content_type: str
    text: str


class MailText(Struct, frozen=True, kw_only=True):
    """A mail before it is addressed and encoded."""

    men: tuple[str, ...]  # Whose player it is for. With none, it is the GM's.
    subject: str
    text: str
    html: str | None = None
    attachments: tuple[AttachedFile, ...] = ()
    in_reply_to: str | None = None
    references: tuple[str, ...] = ()
    secret: str | None = None
    letters: tuple[int, ...] = ()  # Those that it lists for the GM, which his "Accept all" covers.


class MailTexts:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._model: tuple[bytes, zstd.ZstdDict] | None = None  # The last used, ready for more.

    def put(self, mail: int, model: str, text: MailText) -> None:
        """Stores the mail's text, compressed.

        `model` names the mails that are likely to share much with it.
        """
        content = encode(replace(text, secret=None))
        if (against := self._against(model)) is None:
            self._db.execute(
                "INSERT INTO mail_models VALUES (?, ?)", [model, zstd.compress(content)]
            )
            against = self._against(model)
        assert against
        packed = zstd.compress(content, zstd_dict=against.as_digested_dict)
        self._db.execute(
            "INSERT INTO mail_texts VALUES (?, ?, ?, ?)", [mail, model, packed, text.secret]
        )

    def get(self, mail: int) -> MailText | None:
        sql = "SELECT model, content, secret FROM mail_texts WHERE id = ?"
        for model, packed, secret in self._db.execute(sql, [mail]).fetchall():
            try:
                text = decode(zstd.decompress(packed, self._against(model)), MailText)
            except (zstd.ZstdError, DecodeError):
                raise Damaged(f"the text of mail {mail} cannot be read") from None
            return replace(text, secret=secret)
        return None

    def forget_secret(self, mail: int) -> None:
        self._db.execute("PRAGMA secure_delete = ON")
        self._db.execute("UPDATE mail_texts SET secret = NULL WHERE id = ?", [mail])
        self._db.execute("PRAGMA secure_delete = FAST")

    def forget(self, mails: Iterable[int]) -> None:
        self._db.conn.executemany("DELETE FROM mail_texts WHERE id = ?", ((id,) for id in mails))
        self._db.execute("DELETE FROM mail_models WHERE name NOT IN (SELECT model FROM mail_texts)")

    def _against(self, model: str) -> zstd.ZstdDict | None:
        sql = "SELECT content FROM mail_models WHERE name = ?"
        for (packed,) in self._db.execute(sql, [model]).fetchall():
            if self._model is None or self._model[0] != packed:
                self._model = packed, zstd.ZstdDict(zstd.decompress(packed), is_raw=True)
            return self._model[1]
        return None
