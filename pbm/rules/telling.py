"""What every event declares: its rule, whom it concerns, and where it is told."""

from enum import Enum, auto
from typing import ClassVar

from msgspec import Struct

ForGM = tuple[str, dict[str, object]]  # A macro of gm/attention.txt.j2, and what it is handed.


class Part(Enum):
    """The part of a man's private report that tells an event. `explain` tells them all."""

    DEATH = auto()
    LADDER = auto()
    WEEKS = auto()  # Under its `week`.
    QUARRELS = auto()
    AFFAIRS = auto()
    PURSE = auto()  # Beside its `amount`,
    POINTS = auto()  # as is this.
    EXPLAIN_ONLY = auto()


class BaseEvent(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Something that happened in a month. Its tag and fields are part of the stored format."""

    macro: ClassVar[str]  # Of private/sentences.txt.j2, or of society.txt.j2 beside it.
    part: ClassVar[Part]
    rule: str

    @property
    def concerns(self) -> tuple[str, ...]:
        """The men who are told. It must hold nothing that is secret from any of them (1.3)."""
        raise NotImplementedError

    def macro_for(self, reader: str) -> str:
        return self.macro

    def for_gm(self) -> ForGM | None:
        """Its line in the GM's draft, whose macro is also handed the first `man` concerned."""
        return None


class OwnEvent(BaseEvent, frozen=True):
    """An event that only one man is told of."""

    who: str

    @property
    def concerns(self) -> tuple[str, ...]:
        return (self.who,)
