"""Society's events as private/society.txt.j2 is handed them, each with the man as he then was."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pbm.rules.characters import Character
from pbm.rules.core_events import Account, Crowns, Points
from pbm.rules.events import ACCOUNTS, MERITS, Event
from pbm.rules.house import Rules
from pbm.rules.months import month_index
from pbm.rules.society import events as s
from pbm.rules.society import terms
from pbm.rules.society.events import Applied, Suit, Thwarted, WentOut, Wooed
from pbm.rules.society.house import Lady

# A GM's copy of `crowns` or `points` may have words for these and no others.
_PLAIN_ACCOUNTS = set(ACCOUNTS) - set(s.Account)
_PLAIN_MERITS = set(MERITS) - set(s.Merit)


class SocietyView(Struct, frozen=True):
    event: Any
    man: Character
    month: str
    rules: Rules
    other_sl: int | None  # Of the other man in a line of status points. It is public (11.6).

    @property
    def week(self) -> int | None:
        return getattr(self.event, "week", None)

    @property
    def amount(self) -> int:
        return int(self.event.amount)

    def lady(self, name: str) -> Lady:
        return terms.lady_named(name, self.rules)

    def months_until(self, month: str) -> int:
        return month_index(month) - month_index(self.month)

    def standing(self, regiment: str) -> int:
        return terms.standing(regiment, self.rules)


def is_of_society(event: Event, rules: Rules) -> bool:
    match event:
        case Crowns(account=Account.PAY):  # His rank may have changed since the month began.
            return rules.society.enabled
        case Crowns():
            return event.account not in _PLAIN_ACCOUNTS
        case Points():
            return event.merit not in _PLAIN_MERITS
    return isinstance(event, s.SocietyEvent | WentOut | Wooed | Applied | Thwarted)


def after(man: Character, event: Event, rules: Rules) -> Character:
    """With the club, mistress, regiment and rank that one of his own events leaves him."""
    match event:
        case s.ClubJoined():
            return replace(man, club=event.club)
        case s.ClubLeft():
            return replace(man, club=None)
        case s.RegimentLeft():
            return replace(man, regiment=None, rank=None)
        case Applied(taken=True):
            return replace(man, regiment=event.activity.regiment, rank=rules.lowest_rank)
        case s.RankBought(rank=rank) | s.Campaigned(promoted=str(rank)):
            return replace(man, rank=rank)
        case Wooed(suit=Suit.WON):
            return replace(man, mistress=event.lady)
        case s.MistressLost() if terms.has_mistress(man, event.lady):
            return replace(man, mistress=None)
    return man
