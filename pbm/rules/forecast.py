"""One man's month, played alone by the month's own table, once for each way that luck can fall.

It is handed nobody else's orders, and of other men only what `stand_in` copies.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from fractions import Fraction
from functools import partial
from typing import Any, Self, TypeVar

from pbm.rules import month
from pbm.rules import orders as o
from pbm.rules.base_orders import Towards
from pbm.rules.chapter import Step
from pbm.rules.characters import Character
from pbm.rules.core_events import Points
from pbm.rules.dice import Dice
from pbm.rules.house import Rules
from pbm.rules.ledger import Ledger
from pbm.rules.months import WEEKS
from pbm.rules.papers import Papers
from pbm.rules.standing import Standing
from pbm.rules.telling import OwnEvent
from pbm.rules.world import World

E = TypeVar("E", bound=OwnEvent)

_ANY_TIME = datetime.min.replace(tzinfo=UTC)
_COLLECTIONS = (list, dict, set)


class Luck(Dice):
    """Dice whose chances come off or fail as `fated` says, and after that all fail."""

    def __init__(self, fated: tuple[bool, ...] = ()) -> None:
        self.roll = lambda: 0.0
        self._fated = iter(fated)
        self.fallen: list[bool] = []  # How each chance has fallen so far.
        self.doubtful = False  # While it is set, even a chance of 100% may fail.

    def either_way(self) -> bool:
        self.fallen.append(next(self._fated, False))
        return self.fallen[-1]

    def chance(self, share: Fraction) -> bool:
        if share <= 0:
            return False
        if share >= 1 and not self.doubtful:
            return True
        return self.either_way()


class Forecast(Ledger):
    """His month as far as the first week, with every chance failing that is not `fated`.

    From there it forks into *ways*: copies of itself, one for each way that luck can fall.
    """

    def __init__(
        self,
        world: World,
        man: Character,
        orders: Standing,
        rules: Rules,
        others: Iterable[Character] = (),
        fated: tuple[bool, ...] = (),
    ) -> None:
        """Until the first week, `others` and the men whom his orders name have stand-ins.

        `fated` says how the chances before the first week fall, such as the King's verdicts.
        """
        named = {order.whom for order in orders.as_sent if isinstance(order, Towards)}
        known = [world.characters[who] for who in named if who in world.characters]
        men = {other.id: stand_in(other, man) for other in (*known, *others)}
        papers = Papers(
            world=World(month=world.month, characters=men | {man.id: man}),
            entries=tuple(o.Entry(man.id, _ANY_TIME, order) for order in orders.as_sent),
            announcements_close=_ANY_TIME,
            seed="",
        )
        super().__init__(papers, rules, month.CHAPTERS, world)
        self.who, self.luck = man.id, Luck(fated)
        for step in month.BEFORE_THE_WEEKS:
            if step.supposed and step.chapter in self.chapters:
                step.supposed(self, self.who)
            else:
                self.play([step])
        self._leave_him_alone()

    @property
    def man(self) -> Character:
        return self.men[self.who]

    @property
    def sp(self) -> int:
        return sum(one.amount for one in self.his(Points))

    def his(self, kind: type[E]) -> list[E]:
        return [one for one in self.events if isinstance(one, kind) and one.who == self.who]

    def dice(self, *purpose: str) -> Dice:
        return self.luck

    def week_by_week(self) -> Iterator[tuple[int, list[Self]]]:
        """Each week, with the ways in which things may stand at its end."""
        ways = [self]
        for week in WEEKS:
            ways = self._every_way(ways, partial(type(self)._play_week, week=week))
            yield week, ways

    def endings(self) -> list[Self]:
        """The ways in which the month may end."""
        *_, (_, ways) = self.week_by_week()
        return self.endings_of(ways)

    @classmethod
    def endings_of(cls, ways: list[Self]) -> list[Self]:
        """The same, from the ways in which the last week may end."""
        return cls._every_way(ways, lambda way: way.play(month.AFTER_THE_WEEKS))

    def _takes(self, step: Step[Any]) -> bool:
        return not step.not_forecast and super()._takes(step)

    def _play_week(self, week: int) -> None:
        self.play(month.EACH_WEEK, week)
        self._leave_him_alone()

    def _leave_him_alone(self) -> None:
        self.men = {self.who: self.man}
        self.orders = defaultdict(Standing, {self.who: self.orders[self.who]})

    @classmethod
    def _every_way(cls, starts: list[Self], play: Callable[[Self], None]) -> list[Self]:
        """Plays on from each start with all chances failing, then again with each coming off."""
        ways = []
        for start in cls._distinct(starts):
            untried: list[tuple[bool, ...]] = [()]
            while untried:
                fated = untried.pop()
                way = start._fork(Luck(fated))
                play(way)
                ways.append(way)
                # Each chance that failed for want of being fated is yet to be tried coming off.
                fallen = way.luck.fallen
                untried += [(*fallen[:n], True) for n in range(len(fated), len(fallen))]
        return ways

    @classmethod
    def _distinct(cls, ways: list[Self]) -> list[Self]:
        """Ways that come to the same thing are followed once, so that there are never many.

        Two do so if they have the same SP, and their ledgers differ in nothing but their events.
        """
        if len(ways) == 1:
            return ways
        states: list[object] = []
        kept: list[Self] = []
        for way in ways:
            state = way.sp, vars(way) | {"events": None, "luck": None}
            if state in states:
                kept[states.index(state)] = way
            else:
                states.append(state)
                kept.append(way)
        return kept

    def _fork(self, luck: Luck) -> Self:
        way = object.__new__(type(self))
        way.__dict__ = {
            name: value.copy() if isinstance(value, _COLLECTIONS) else value
            for name, value in vars(self).items()
        }
        way._scratch = {kind: scratch.copy() for kind, scratch in self._scratch.items()}
        way.luck = luck
        return way


def stand_in(other: Character, man: Character) -> Character:
    """Another man, as he appears in this man's forecast.

    Only what is public is copied from him, so a field added to `Character` stays secret.
    """
    return Character(
        id=other.id,
        name=other.name,
        sl=other.sl,
        location=other.location,
        club=other.club,
        regiment=other.regiment,
        rank=other.rank,
        # A character must have these, so he borrows them.
        strength=man.strength,
        constitution=man.constitution,
        endurance=man.endurance,
        expertise=man.expertise,
        agility=man.agility,
        firearms=man.firearms,
    )
