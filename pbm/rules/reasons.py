"""What every reason for failure says of itself: what could still mend it."""

from enum import Enum, StrEnum, auto
from typing import Self


class Mend(Enum):
    """The soonest that a reason for failure could be put right."""

    NEVER = auto()
    ANOTHER_MONTH = auto()
    BY_BUSINESS = auto()  # In time for this month's weeks, by an order carried out before them.
    THIS_MONTH = auto()  # By luck, by another man, or by a later letter.


class Reason(StrEnum):
    """Why an order fails. A chapter lists its own, each as its stored name and its `Mend`."""

    mend: Mend

    def __new__(cls, name: str, mend: Mend) -> Self:
        reason = str.__new__(cls, name)
        reason._value_, reason.mend = name, mend
        return reason
