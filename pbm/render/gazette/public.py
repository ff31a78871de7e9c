"""A month's record, cut down to what its events declare public. The paper is made from this."""

from collections.abc import Sequence
from typing import TypeVar, cast

from msgspec import Struct

from pbm.rules.core_events import Points, Spent
from pbm.rules.events import Record
from pbm.rules.honour.events import Merit
from pbm.rules.house import Rules
from pbm.rules.telling import BaseEvent, Seen
from pbm.rules.world import Cause, Grounds, World

E = TypeVar("E", bound=BaseEvent)


class PublicRecord(Struct, frozen=True):
    """The two worlds are whole. people.py picks out what all Paris knows of a man."""

    before: World
    after: World
    seen: Sequence[tuple[type[BaseEvent], Seen]]  # Each public event's kind and public fields.
    points: dict[str, int]  # Each man's SP for the month, where the standings show them.
    fought_wounded: frozenset[tuple[str, str]]  # Each man who was seen to, with his opponent (6.3).

    @property
    def month(self) -> str:
        return self.before.month

    def every(self, kind: type[E]) -> list[E]:
        """They are typed as whole events, but to read a secret field raises AttributeError."""
        return [cast(E, seen) for its_kind, seen in self.seen if issubclass(its_kind, kind)]

    def of_week(self, week: int) -> "PublicRecord":
        seen = [(kind, one) for kind, one in self.seen if getattr(one, "week", None) == week]
        return PublicRecord(self.before, self.after, seen, self.points, self.fought_wounded)


def public_record(record: Record, rules: Rules) -> PublicRecord:
    weeks_are_public = rules.society.enabled or rules.month.public_weeks
    seen: list[tuple[type[BaseEvent], Seen]] = []
    for event in record.events:
        if isinstance(event, Spent) and not weeks_are_public:
            continue
        if fields := event.seen_by_all():
            seen.append((type(event), fields))
    # In society, a fall or a stay beside enough SP would show that a man could not pay for his
    # support (11.3), and his purse is secret (11.6). So nobody's SP are shown.
    points = {} if rules.society.enabled else record.status_points()
    fought_wounded = frozenset(
        (one.who, one.other)
        for one in record.every(Points)
        if one.merit == Merit.FOUGHT_WOUNDED and one.other
    )
    return PublicRecord(record.before, record.after, seen, points, fought_wounded)


def public_grounds(cause: Cause) -> Grounds:
    """A cause against an opposer who was found out passes for one that the GM granted (19.4)."""
    return Grounds.GRANTED if cause.grounds is Grounds.INTRIGUE else cause.grounds
