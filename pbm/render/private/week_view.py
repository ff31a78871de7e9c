"""A week as the templates are handed it, with all that a GM's copy of `week` may ask for."""

from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from pbm.rules.core_events import AtFront, Courted, LeftToGM, Rested, Visited
from pbm.rules.events import WeekEvent
from pbm.rules.orders import tag_of
from pbm.rules.schools.events import (
    AtLimit,
    CannotPay,
    Exercised,
    NoPost,
    Practised,
    Studied,
    Taught,
)

# The events that such a copy has words for, each with its `idle`. Any other goes to `activity`.
_KNOWN_TO_COPIES: dict[type, str | None] = {
    **dict.fromkeys((Practised, Studied, Exercised, Taught)),
    **dict.fromkeys((Visited, Courted, LeftToGM, Rested)),
    AtFront: "at the front", NoPost: "no post",
    AtLimit: "at the limit", CannotPay: "cannot pay",
}  # fmt: skip
_BLANK = {
    "weapon": None, "school": None, "fee": 0, "subsidy": 0, "purse": 0,
    "before": Fraction(0), "after": Fraction(0), "weeks_done": 0,
}  # fmt: skip


class WeekView(Struct, frozen=True):
    """`kind` and `spent` are for those copies: the shipped templates read `event`."""

    event: WeekEvent

    @property
    def week(self) -> int:
        return self.event.week

    @property
    def macro(self) -> str:
        return "week" if type(self.event) in _KNOWN_TO_COPIES else "activity"

    @property
    def kind(self) -> str:
        return tag_of(type(self.event.activity)) if self.event.activity else ""

    @property
    def spent(self) -> dict[str, Any]:
        event, meant = self.event, {}
        if isinstance(event, AtLimit | CannotPay):
            meant = asdict(event.meant) | {"after": event.meant.before, "weeks_done": 0}
        return _BLANK | meant | asdict(event) | {"idle": _KNOWN_TO_COPIES.get(type(event))}
