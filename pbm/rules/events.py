"""Gathers the chapters' events into a month's record. Tags, fields and enum values are stored."""

from typing import TypeVar

from msgspec import Struct

from pbm.rules import core_events as core
from pbm.rules.core_events import Points
from pbm.rules.court import events as court
from pbm.rules.court import tournament_events as tournament
from pbm.rules.honour import events as honour
from pbm.rules.schools import events as schools
from pbm.rules.society import events as society
from pbm.rules.world import World

Event = (
    core.CoreEvent
    | honour.HonourEvent
    | schools.SchoolEvent
    | society.SocietyEvent
    | court.CourtEvent
    | tournament.TournamentEvent
)
WeekEvent = (
    core.CoreWeek
    | schools.SchoolWeek
    | society.SocietyWeek
    | court.CourtWeek
    | tournament.Unopposed
)


E = TypeVar("E", bound=Event)


class Record(Struct, frozen=True):
    """A month, in the order in which it happened."""

    before: World
    after: World
    events: tuple[Event, ...]
    format: int = 3  # Keep it last: store/older_documents.py knows an older record by its lack.

    @property
    def month(self) -> str:
        return self.before.month

    def every(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def status_points(self) -> dict[str, int]:
        totals = dict.fromkeys(self.after.characters, 0)
        for points in self.every(Points):
            totals[points.who] += points.amount
        return totals
