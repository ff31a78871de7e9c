"""What may be decided of an order, and why."""

from enum import Enum, StrEnum, auto

from msgspec import Struct

from pbm.orders.parsing.account import Entry


class Outcome(Enum):
    OBEYED = auto()
    OFFERED = auto()
    NEITHER = auto()


class Reason(StrEnum):
    """Why an order is not obeyed, from the lightest reason to the weightiest."""

    GRAVE = auto()
    SLIP = auto()
    PARTLY = auto()
    DOUBTED = auto()  # By the prose beside it.
    CORRECTED = auto()  # By a correction that is not clear.
    # For these it is not offered either.
    SPOILT = auto()  # Its sentence was only partly understood, and the rest cannot be offered.
    FRAMED = auto()  # It hangs on a condition, or is quoted.
    FAULTY = auto()
    TAKEN_BACK = auto()
    REWORDED = auto()  # A correction has put another in its place.

    @property
    def weight(self) -> int:
        return _WEIGHTS[self]


_WEIGHTS = {reason: place for place, reason in enumerate(Reason)}


class Doubt(Struct, frozen=True):
    """One thing that stands against an order."""

    entry: Entry
    reason: Reason
    words: str = ""  # His words that raised it, if they are not the order's own.


class Verdict(Struct, frozen=True):
    entry: Entry
    reason: Reason | None = None
    words: str = ""  # As for a `Doubt`.

    @property
    def outcome(self) -> Outcome:
        if self.reason is None:
            return Outcome.OBEYED
        return Outcome.OFFERED if self.reason.weight < Reason.SPOILT.weight else Outcome.NEITHER
