"""Gathers the chapters' events into a month's record. Tags, fields and enum values are stored."""

from enum import StrEnum
from typing import TypeVar

from msgspec import Struct

from pbm.rules import core_events as core
from pbm.rules.core_events import Crowns as Crowns
from pbm.rules.core_events import Noted as Noted
from pbm.rules.core_events import Points as Points
from pbm.rules.core_events import Printed as Printed
from pbm.rules.core_events import Recovered as Recovered
from pbm.rules.honour import events as honour
from pbm.rules.honour.events import OF_HONOUR as OF_HONOUR
from pbm.rules.honour.events import Arming as Arming
from pbm.rules.honour.events import Attendance as Attendance
from pbm.rules.honour.events import CauseArose as CauseArose
from pbm.rules.honour.events import CauseEnded as CauseEnded
from pbm.rules.honour.events import CauseHeld as CauseHeld
from pbm.rules.honour.events import ChallengeFailed as ChallengeFailed
from pbm.rules.honour.events import ChallengeVoided as ChallengeVoided
from pbm.rules.honour.events import Counted as Counted
from pbm.rules.honour.events import Died as Died
from pbm.rules.honour.events import Duel as Duel
from pbm.rules.honour.events import Ending as Ending
from pbm.rules.honour.events import Excuse as Excuse
from pbm.rules.honour.events import MeetingsLeftOver as MeetingsLeftOver
from pbm.rules.honour.events import Verdict as Verdict
from pbm.rules.schools import events as schools
from pbm.rules.schools.events import Appointed as Appointed
from pbm.rules.schools.events import Bar as Bar
from pbm.rules.schools.events import Learnt as Learnt
from pbm.rules.schools.events import Leaving as Leaving
from pbm.rules.schools.events import PostLost as PostLost
from pbm.rules.society import events as society
from pbm.rules.world import World

Event = core.CoreEvent | honour.HonourEvent | schools.SchoolEvent | society.SocietyEvent
WeekEvent = core.CoreWeek | schools.SchoolWeek | society.SocietyWeek
MERITS = (*core.Merit, *honour.Merit, *schools.Merit, *society.Merit)
ACCOUNTS = (*core.Account, *schools.Account, *society.Account)

Merit = StrEnum("Merit", {one.name: one.value for one in MERITS})  # type: ignore
Account = StrEnum("Account", {one.name: one.value for one in ACCOUNTS})  # type: ignore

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
