"""What every reason for failure says of itself: what could still mend it."""

from enum import Enum, StrEnum, auto
from typing import Any, Protocol, Self, runtime_checkable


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


@runtime_checkable
class FailedOrder(Protocol):
    """Any event with these two fields says that an order failed, and receipts will foretell it."""

    @property
    def order(self) -> Any: ...

    @property
    def snag(self) -> Any:
        """Its `hitch` is a `Reason`. Its other fields are the figures for the wording."""
