"""What every event declares: its rule, where it is told, and who may see what of it."""

from enum import Enum, auto
from types import SimpleNamespace
from typing import ClassVar

from msgspec import Struct

Fields = tuple[str, ...]  # Names of an event's fields or properties.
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


class Seen(SimpleNamespace):
    """An event as one reader is handed it: its `macro`, and the fields that he may see."""


class BaseEvent(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Something that happened in a month. Its tag and fields are part of the stored format.

    Every field is secret until `told` or `public` names it.
    """

    macro: ClassVar[str]  # The macro that tells it, in its chapter's private template.
    part: ClassVar[Part]
    told: ClassVar[Fields] = ()  # What each man whom it concerns may see.
    public: ClassVar[Fields] = ()  # What all Paris may see.
    rule: str

    @property
    def concerns(self) -> tuple[str, ...]:
        """The men who are told of it in private."""
        raise NotImplementedError

    def macro_for(self, reader: str) -> str:
        return self.macro

    def rule_for(self, reader: str) -> str:
        return self.rule

    def told_to(self, reader: str) -> Fields:
        """Override this if the men concerned may not all see the same."""
        return self.told

    def made_public(self) -> Fields:
        """Override this if what Paris learns depends on how the thing fell out."""
        return self.public

    def seen_by(self, reader: str) -> Seen:
        """What one of the men concerned is handed. An event within it is cut down likewise."""
        values = {name: getattr(self, name) for name in self.told_to(reader)}
        for name, value in values.items():
            if isinstance(value, BaseEvent):
                values[name] = value.seen_by(reader)
        return Seen(macro=self.macro_for(reader), rule=self.rule_for(reader), **values)

    def seen_by_all(self) -> Seen | None:
        """What the paper is handed, or None if the whole event is secret."""
        values = {name: getattr(self, name) for name in self.made_public()}
        return Seen(macro=self.macro, **values) if values else None

    def for_gm(self) -> ForGM | None:
        """Its line in the GM's draft, whose macro is also handed the first `man` concerned."""
        return None


class OwnEvent(BaseEvent, frozen=True):
    """An event that only one man is told of."""

    who: str

    @property
    def concerns(self) -> tuple[str, ...]:
        return (self.who,)
