"""What a man is told of the month's campaign before he sends his orders, and what he is advised.

It goes only by his own sheet and orders, and by what is public.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from msgspec import Struct

from pbm.rules.characters import Character
from pbm.rules.court.engagements import QUARTERS, chances_in, is_winter
from pbm.rules.court.orders import StandBy
from pbm.rules.house import Rules
from pbm.rules.months import months_after
from pbm.rules.orders import Conduct, Volunteer
from pbm.rules.society.army import bearing_of
from pbm.rules.society.house import Bearing, Chances
from pbm.rules.standing import Standing
from pbm.rules.tips import Tip
from pbm.rules.world import World

_COMRADES_NAMED = 3
_RISKY = Fraction(1, 2)  # A move that risks his life counts for this share of its SP.


class Comrade(Struct, frozen=True):
    id: str
    name: str


class Service(Struct, frozen=True, kw_only=True):
    """The month that lies before one man at the front."""

    bearing: Bearing
    odds: dict[Bearing, Chances]
    stands_by: Comrade | None  # Only if that man is at the front too.
    comrades: list[Comrade]  # A few others who are there.
    term_ends: bool  # And he has not asked to stay on.
    in_debt: bool


class Front:
    """Made once for all the men."""

    def __init__(self, world: World, rules: Rules) -> None:
        self._rules, self._month = rules, world.month
        self.engagement = world.engagement if world.engagement in rules.court.engagements else None
        self._soldiers = {
            man.id: Comrade(man.id, man.name) for man in world.living if not man.in_paris
        }

    def service(self, man: Character, orders: Standing) -> Service | None:
        if man.in_paris or self.engagement is None:
            return None
        stand_by = orders.one(StandBy)
        others = (one for one in self._soldiers.values() if one.id != man.id)
        last_month = man.serves_until is not None and man.serves_until <= self._month
        return Service(
            bearing=bearing_of(orders),
            odds={one: chances_in(self.engagement, one, self._rules) for one in Bearing},
            stands_by=self._soldiers.get(stand_by.whom) if stand_by else None,
            comrades=list(islice(others, _COMRADES_NAMED)),
            term_ends=last_month and not orders.one(Volunteer),
            in_debt=man.debt > 0,
        )

    def tips(self, orders: Standing, service: Service | None) -> Iterator[Tip]:
        mention_sp = self._rules.society.mention_sp
        if service is None:
            if not orders.one(Volunteer):
                odds = self._next_months_odds()
                yield Tip("society", "front", {"odds": odds}, odds.mention * mention_sp * _RISKY)
            return
        if not orders.one(Conduct):
            steady, bold = service.odds[Bearing.STEADY], service.odds[Bearing.BOLD]
            worth = (bold.mention - steady.mention) * mention_sp * _RISKY
            yield Tip("society", "boldness", {"steady": steady, "bold": bold}, worth)
        if service.comrades and not service.stands_by:
            rescue = service.odds[Bearing.STEADY].death * self._rules.court.rescue
            yield Tip("court", "stand_by", {"comrade": service.comrades[0]}, rescue * mention_sp)

    def _next_months_odds(self) -> Chances:
        """Outside winter the engagement is not yet known, so these are the usual ones."""
        if is_winter(months_after(self._month), self._rules):
            return chances_in(QUARTERS, Bearing.STEADY, self._rules)
        return self._rules.society.conduct[Bearing.STEADY]
