"""What every order and activity is made from.

Men are named by id. The tags and field names are part of the stored format.
"""

from typing import ClassVar

from msgspec import Struct

Slot = tuple[str, str | None]  # An order's tag and its key. A later order takes the slot.


def tag_of(kind: type[Struct]) -> str:
    """The name that it is stored under, which outlives any change to the class's."""
    return str(kind.__struct_config__.tag)


class BaseActivity(Struct, frozen=True, omit_defaults=True):
    """A way to spend a week."""


class BaseOrder(Struct, frozen=True, omit_defaults=True):
    lasting: ClassVar[bool] = False  # Whether it stands beyond its month.

    @property
    def key(self) -> str:
        """What tells it from others of its kind, which it does not replace."""
        return ""

    @property
    def slot(self) -> Slot:
        return tag_of(type(self)), self.key

    @property
    def displaces(self) -> tuple[Slot, ...]:
        """The slots of other kinds of order that cannot stand beside it."""
        return ()


class Towards(BaseOrder, frozen=True):
    """An order about another man. One of the kind may stand for each man."""

    whom: str

    @property
    def key(self) -> str:
        return self.whom
