"""A letter as it lies in the mailbox, not yet read."""

import hashlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Self, TypeVar

from msgspec import Struct

MAX_LETTER_BYTES = 36 * 2**20  # Room for 25 MB of photographs in base64.
START_BYTES = 2**20  # A larger letter is fetched alone, and cut to this if memory is short.
BATCH_BYTES = 8 * 2**20
BATCH_LETTERS = 250

_PIECE = 2**18

_Item = TypeVar("_Item")


class Arrival(Struct, frozen=True):
    key: str  # Its place in the mailbox.
    arrived: datetime
    raw: bytes
    digest: str  # The same wherever it is moved, and whatever its line endings.
    cut: bool = False  # It is over the limit, and `raw` is only its start.

    @classmethod
    def of(cls, key: str, arrived: datetime, data: bytes, limit: int) -> Self:
        """`data` is the whole letter, or its first `limit` + 1 bytes if it is longer than that.

        The extra byte is kept, because dropping it would copy all the others.
        """
        raw = data[: limit + 1]
        return cls(key, arrived, raw, _digest(raw, limit), len(raw) > limit)

    @property
    def start_digest(self) -> str | None:
        """A large letter's digest that is the same whether all or only its start was fetched."""
        return _digest(self.raw, START_BYTES) if len(self.raw) > START_BYTES // 2 else None


def _digest(raw: bytes, limit: int) -> str:
    """A hash of the letter that ignores the kind of its line endings, and blank lines at its end.

    It is taken piece by piece, because a host may lack the memory for a copy of a large letter.
    """
    # A cut falls earlier in a CRLF copy than in an LF one, but both keep this much.
    room = limit // 2
    start, digest = 0, hashlib.sha256()
    blank = b""  # Line ends that are held back until more text follows them.
    while room and start < len(raw):
        end = start + _PIECE
        if raw[end - 1 : end + 1] == b"\r\n":  # A piece must not end between the two.
            end += 1
        piece = raw[start:end].replace(b"\r\n", b"\n")[:room]
        if text := piece.rstrip(b"\r\n"):
            digest.update(blank + text)
            blank = b""
        blank += piece[len(text) :]
        room, start = room - len(piece), end
    return digest.hexdigest()


def batches(sized: Iterable[tuple[_Item, int]]) -> Iterator[list[_Item]]:
    """Groups items, each given with its size in bytes, within the limits of a batch."""
    batch: list[_Item] = []
    total = 0
    for item, size in sized:
        if batch and (total + size > BATCH_BYTES or len(batch) == BATCH_LETTERS):
            yield batch
            batch, total = [], 0
        batch.append(item)
        total += size
    if batch:
        yield batch
