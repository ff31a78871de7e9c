"""What each receipt offered, for a Yes to apply."""

from msgspec import Struct
from sqlite_utils import Database

from pbm.store.rows import Rows, stored


class StoredOffer(Struct, frozen=True, kw_only=True):
    id: int = 0
    receipt: str  # Its Message-ID.
    who: str
    letter: int  # The one that was half understood.
    content: str
    taken: bool = False
    answer: int | None = None  # The Yes that took it. With none, its orders are `letter`'s own.

    @property
    def lines(self) -> dict[str, str]:
        """Each order in the taught form, and his own words for it."""
        return stored(self.content, dict[str, str], f"offer {self.id}")


class Offers(Rows[StoredOffer]):
    def __init__(self, db: Database) -> None:
        super().__init__(db, "offers", StoredOffer)

    def in_receipt(self, message_id: str, who: str) -> StoredOffer | None:
        return self._first("who = ? AND receipt = ?", who, message_id)

    def unanswered(self, who: str) -> list[int]:
        """His letters for which some receipt still asks for a Yes, oldest first."""
        return sorted({one.letter for one in self._where("who = ? AND NOT taken", who)})

    def taken_by(self, who: str, answer: int) -> list[StoredOffer]:
        return self._where("who = ? AND answer = ?", who, answer)

    def release(self, who: str, answer: int) -> None:
        """Marks as unanswered again the offers that the letter `answer` said Yes to."""
        self._run(
            "UPDATE offers SET taken = 0, answer = NULL WHERE who = ? AND answer = ?", who, answer
        )

    def of_letter(self, who: str, letter: int | None) -> list[StoredOffer]:
        return self._where("who = ? AND letter = ?", who, letter)

    def taken(self, who: str, letter: int) -> list[str]:
        """The orders that he has said Yes to. Several receipts may have offered them."""
        offers = self._where("who = ? AND letter = ? AND taken ORDER BY id", who, letter)
        return list(dict.fromkeys(text for one in offers for text in one.lines))

    def withdraw(self, letter: int) -> None:
        self._run("DELETE FROM offers WHERE letter = ?", letter)

    def proofread(self) -> None:
        _ = [one.lines for one in self._where("1")]
