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
        """From a letter's first bytes: all of them, or one more than the limit.

        That one is kept, since to drop it would copy the rest.
        """
        raw = data[: limit + 1]
        return cls(key, arrived, raw, _digest(raw, limit), len(raw) > limit)

    @property
    def start_digest(self) -> str | None:
        """Of a large letter: the same whether it was fetched whole, or only its start."""
        return _digest(self.raw, START_BYTES) if len(self.raw) > START_BYTES // 2 else None


def _digest(raw: bytes, limit: int) -> str:
    """Of the text with LF for CRLF and no blank end, taken in pieces to save a copy of it all."""
    # A cut falls earlier in a CRLF copy than in an LF one, but both keep this much.
    room, start, blank, digest = limit // 2, 0, b"", hashlib.sha256()
    while room and start < len(raw):
        end = start + _PIECE
        end += raw[end - 1 : end + 1] == b"\r\n"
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
