"""One man's month played alone by the real rules, once for each way that his luck can fall.

It is handed nobody else's orders. No duel is fought in it, and the war is left out.
"""

from collections.abc import Iterable, Iterator
from copy import copy
from datetime import UTC, datetime
from fractions import Fraction
from typing import TypeVar

from msgspec.structs import replace

from pbm.rules import orders as o
from pbm.rules.characters import Character
from pbm.rules.core_events import Points
from pbm.rules.dice import Dice
from pbm.rules.events import WeekEvent
from pbm.rules.house import WEEKS, Rules
from pbm.rules.ledger import Ledger
from pbm.rules.month import pay_wages
from pbm.rules.papers import Papers
from pbm.rules.schools.instructors import review_instructors
from pbm.rules.society import army, business, ladder
from pbm.rules.society.events import BusinessFailed, Gambled, Thwarted
from pbm.rules.standing import Standing
from pbm.rules.telling import OwnEvent
from pbm.rules.weeks import play_week
from pbm.rules.world import World

E = TypeVar("E", bound=OwnEvent)
Failure = BusinessFailed | Thwarted | Gambled

_ANY_TIME = datetime.min.replace(tzinfo=UTC)
_MONTHS_END = (
    review_instructors, pay_wages, ladder.pay_pensions, ladder.pay_bills,
    ladder.award_monthly_points, ladder.climb, army.march,
)  # fmt: skip


class _Luck(Dice):
    """It falls as `fated` says, and after that badly. `fallen` is how it did."""

    def __init__(self, fated: tuple[bool, ...] = ()) -> None:
        self.roll = lambda: 0.0
        self._fated = iter(fated)
        self.fallen: list[bool] = []
        self.doubtful = False  # Even a chance of 100% may fail.

    def either_way(self) -> bool:
        self.fallen.append(next(self._fated, False))
        return self.fallen[-1]

    def chance(self, share: Fraction) -> bool:
        return share > 0 and ((share >= 1 and not self.doubtful) or self.either_way())


class Rehearsal(Ledger):
    """It begins with his business done. `officers` hold the rank that he would buy."""

    def __init__(
        self,
        world: World,
        man: Character,
        orders: Standing,
        rules: Rules,
        officers: Iterable[Character] = (),
    ) -> None:
        gifts = orders.every(o.Give)
        others = (world.characters.get(one.whom) for one in gifts)
        men = [_stand_in(other, man) for other in others if other]
        men += [replace(_stand_in(one, man), regiment=one.regiment) for one in officers]
        papers = Papers(
            world=World(month=world.month, characters={one.id: one for one in (*men, man)}),
            entries=tuple(o.Entry(man.id, _ANY_TIME, gift) for gift in gifts),
            announcements_close=_ANY_TIME,
            seed="",
        )
        super().__init__(papers, rules)
        self._world, self._who, self._luck = world, man.id, _Luck()
        self.orders[man.id] = orders
        business.do_business(self)
        self.men = {man.id: self.man}

    @property
    def man(self) -> Character:
        return self.men[self._who]

    @property
    def sp(self) -> int:
        return sum(one.amount for one in self.his(Points))

    def his(self, kind: type[E]) -> list[E]:
        return [one for one in self.events if isinstance(one, kind) and one.who == self._who]

    def dice(self, *purpose: str) -> Dice:
        self._luck.doubtful = purpose[0] == "courting"  # Another man may come to her door.
        return self._luck

    def endings(self) -> list["Rehearsal"]:
        *_, ways = self._week_by_week()
        ends = _distinct(ways)
        for way in ends:
            for step in _MONTHS_END:
                step(way)
        return ends

    def failures(self) -> dict[o.Order, Failure]:
        """Each order that comes to nothing however his luck falls, or whose gambling does."""
        found: dict[o.Order, Failure] = {one.order: one for one in self.his(BusinessFailed)}
        for week, ways in zip(WEEKS, self._week_by_week(), strict=True):
            failed, order = [way._failure() for way in ways], self.orders[self._who].week(week)
            if order and failed[0] and all(failed):
                found[order] = failed[0]
        return found

    def _failure(self) -> Failure | None:
        """That of the last thing he tried, which may be his `otherwise`."""
        *_, last = (one for one in self.his(OwnEvent) if isinstance(one, WeekEvent | Gambled))
        return last if isinstance(last, Thwarted | Gambled) and last.snag else None

    def _week_by_week(self) -> Iterator[list["Rehearsal"]]:
        ways = [self]
        for week in WEEKS:
            ways = [one for way in _distinct(ways) for one in way._weeks(week)]
            yield ways

    @property
    def _state(self) -> tuple[object, ...]:
        man = self.man
        sheet = man.crowns, man.regiment, man.mistress, *man.expertise.values()
        return self.sp, sheet, frozenset(self.attended), bool(self.taught), self.subsidies[man.id]

    def _weeks(self, week: int) -> Iterator["Rehearsal"]:
        host = self._host(week)
        untried: list[tuple[bool, ...]] = [()]
        while untried:
            way = self._fork(luck := _Luck(fated := untried.pop()))
            if host:
                way.men[host.id] = host
            if host and luck.either_way():  # Whether he is received is in the other's orders.
                way.orders[host.id] = Standing([o.Week(week, o.MyClub()), o.Guests((self._who,))])
            play_week(way, week)
            way.men = {self._who: way.man}
            yield way
            untried += [(*luck.fallen[:n], True) for n in range(len(fated), len(luck.fallen))]

    def _fork(self, luck: _Luck) -> "Rehearsal":
        way = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list | dict | set):
                setattr(way, name, value.copy())
        way._luck = luck
        return way

    def _host(self, week: int) -> Character | None:
        """He may have joined a club this month, unknown to anyone."""
        order = self.orders[self._who].week(week)
        if not (order and isinstance(toady := order.activity, o.Toady)):
            return None
        host = self._world.characters.get(toady.whom)
        club = toady.club or next(iter(self.rules.society.clubs), None)
        if host is None or host.id == self._who:
            return None
        return replace(_stand_in(host, self.man), club=club)


def _distinct(ways: list[Rehearsal]) -> list[Rehearsal]:
    """Ways that come to the same thing are followed once, so that there are never many."""
    return list({way._state: way for way in ways}.values())


def _stand_in(other: Character, man: Character) -> Character:
    """With nothing of his that is secret, and nothing that could make a quarrel."""
    return replace(
        other, crowns=0, debt=0, debt_due=None, title=man.title, regiment=None, mistress=None
    )
