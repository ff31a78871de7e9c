"""What became of each letter from one man to another, and whose post a man does not want."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct
from sqlite_utils import Database

from pbm.store.rows import Rows

EVERYONE = "*"


class Outcome(StrEnum):
    """Each but the first is a reason for not carrying it, worded in templates/mail/post.txt.j2."""

    CARRIED = "carried"
    NO_POST = "no_post"
    WRITER_GONE = "writer_gone"
    NO_END = "no_end"
    TANGLED = "tangled"
    DOUBTED = "doubted"
    UNKNOWN_MAN = "unknown_man"
    READER_GONE = "reader_gone"
    EMPTY = "empty"
    TOO_LONG = "too_long"
    TOO_MANY = "too_many"
    NOT_TAKEN = "not_taken"
    ONLY_ORDERS = "only_orders"
    FOR_ANOTHER = "for_another"
    NOT_HIS = "not_his"


class Posting(Struct, frozen=True, kw_only=True):
    batch: str  # That of the mail which carries it, and of any copy of that mail.
    writer: str
    reader: str | None
    arrived: datetime
    outcome: Outcome


class Postings(Rows[Posting]):
    def __init__(self, db: Database) -> None:
        super().__init__(db, "postings", Posting, "batch")

    def carried(self, writer: str, since: datetime, until: datetime) -> int:
        condition = "writer = ? AND arrived > ? AND arrived < ? AND outcome = ?"
        return self._count(condition, writer, since, until, Outcome.CARRIED)


class IgnoreList(Struct, frozen=True, kw_only=True):
    who: str
    arrived: datetime
    men: str  # Their ids, or EVERYONE, a line each.

    def holds(self, writer: str) -> bool:
        return not {writer, EVERYONE}.isdisjoint(self.men.split("\n"))
