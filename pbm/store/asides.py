"""What passes between the GM and one player, and is no order."""

from enum import StrEnum

from msgspec import Struct
from sqlite_utils import Database

from pbm.store.months import revise
from pbm.store.rows import Rows


class Sort(StrEnum):
    UNREAD = "unread"  # A line of his letter that was passed over,
    REFUSED = "refused"  # or that had an error,
    OFFERED = "offered"  # or that waits for his Yes.
    ASKED = "asked"  # A `GM:` note that has been mailed to the GM,
    ANSWERED = "answered"  # and that he has replied to.
    TOLD = "told"  # The GM's words, for the private report.
    CHANGED = "changed"  # The GM's change to his sheet, in a month under review.


LEFT_OVER = Sort.UNREAD, Sort.REFUSED, Sort.OFFERED


class Aside(Struct, frozen=True, kw_only=True):
    id: int = 0
    month: str
    who: str
    letter: int | None = None
    sort: Sort
    text: str


class Asides(Rows[Aside]):
    def __init__(self, db: Database) -> None:
        super().__init__(db, "asides", Aside)

    def add(self, aside: Aside) -> None:
        self.put(aside)
        self._revise(aside)

    def drop(self, aside: Aside) -> None:
        self.remove(aside.id)
        self._revise(aside)

    def _revise(self, aside: Aside) -> None:
        if aside.sort not in (Sort.ASKED, Sort.ANSWERED):  # Their notes are orders, and do so.
            revise(self._db, aside.month)

    def of_month(self, month: str, *sorts: Sort) -> list[Aside]:
        return [one for one in self._where("month = ? ORDER BY id", month) if one.sort in sorts]

    def of_man(self, month: str, who: str, *sorts: Sort) -> list[Aside]:
        his = self._where("month = ? AND who = ? ORDER BY id", month, who)
        return [one for one in his if one.sort in sorts]

    def of_letter(self, letter: int, *sorts: Sort) -> list[Aside]:
        return [one for one in self._where("letter = ? ORDER BY id", letter) if one.sort in sorts]
