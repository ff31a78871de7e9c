"""A forecast that allows for what other men may do in society, and finds the orders that fail."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from pbm.rules import orders as o
from pbm.rules.characters import Character
from pbm.rules.core_events import Spent
from pbm.rules.dice import Dice
from pbm.rules.events import WeekEvent
from pbm.rules.forecast import Forecast, stand_in
from pbm.rules.months import WEEKS
from pbm.rules.reasons import FailedOrder
from pbm.rules.society.events import Gambled, Thwarted
from pbm.rules.standing import Standing
from pbm.rules.telling import OwnEvent

Failure = FailedOrder | Thwarted | Gambled
_Try = WeekEvent | Gambled


class Rehearsal(Forecast):
    """It begins with his business done. The `others` hold the rank that he would buy.

    A host may receive him or not, and a rival may come to a lady's door. Those are other men's
    secrets, so they count as luck.
    """

    def dice(self, *purpose: str) -> Dice:
        self.luck.doubtful = purpose[0] == "courting"
        return self.luck

    def failed_orders(self) -> dict[o.Order, FailedOrder]:
        # Testing for the protocol is slow, so most events are ruled out first.
        snagged = (one for one in self.his(OwnEvent) if getattr(one, "snag", None))
        return {one.order: one for one in snagged if isinstance(one, FailedOrder)}

    def tries(self, week: int) -> list[_Try]:
        """What he tried in that week: his order, any `otherwise`, and any gambling."""
        return [one for one in self.his(OwnEvent) if isinstance(one, _Try) and one.week == week]

    def _play_week(self, week: int) -> None:
        if host := self._host(week):
            self.men[host.id] = host
            if self.luck.either_way():
                self.orders[host.id] = Standing([o.Week(week, o.MyClub()), o.Guests((self.who,))])
        super()._play_week(week)

    def _host(self, week: int) -> Character | None:
        """The man he toadies to, in a club: any man may have joined one this month in secret."""
        order = self.week_order(self.who, week)
        if not (order and isinstance(toady := order.activity, o.Toady)):
            return None
        host = self.as_it_began.characters.get(toady.whom)
        club = toady.club or next(iter(self.rules.society.clubs), None)
        if host is None or host.id == self.who:
            return None
        return replace(stand_in(host, self.man), club=club)


class Foresight:
    """A rehearsal that is played out once, however many questions are asked of it."""

    def __init__(self, begun: Rehearsal) -> None:
        self.begun = begun

    @cached_property
    def _ways(self) -> dict[int, list[Rehearsal]]:
        """How things may stand at the end of each week."""
        return dict(self.begun.week_by_week())

    @cached_property
    def endings(self) -> list[Rehearsal]:
        return Rehearsal.endings_of(self._ways[WEEKS[-1]])

    @cached_property
    def failures(self) -> dict[o.Order, Failure]:
        """Each order that comes to nothing however his luck falls, or whose gambling does."""
        found: dict[o.Order, Failure] = {}
        for week, ways in self._ways.items():
            if order := self.begun.week_order(self.begun.who, week):
                failed = [_as_failure(way.tries(week)[-1]) for way in ways]
                if failed[0] and all(failed):
                    found[order] = failed[0]
        first, *others = (way.failed_orders() for way in self.endings)
        return found | {one: why for one, why in first.items() if all(one in way for way in others)}

    def idle_weeks(self) -> Iterator[Spent]:
        """What he ordered first for each week, where it comes to nothing however luck falls."""
        for week, ways in self._ways.items():
            tried = [next(one for one in way.his(Spent) if one.week == week) for way in ways]
            if all(one.idle for one in tried):
                yield tried[0]

    def may_succeed(self, order: o.Order) -> bool:
        """Whether, with luck, it is carried out just as he gave it, with no second choice."""
        begun = self.begun
        if order in self.failures or order not in begun.orders[begun.who].as_sent:
            return False
        if not isinstance(order, o.Week | o.FallbackWeek):
            return True
        if not begun.man.in_paris or begun.week_order(begun.who, order.week) != order:
            return False
        tries = (way.tries(order.week) for way in self._ways[order.week])
        return not all(any(map(_as_failure, his)) for his in tries)


def _as_failure(attempt: _Try) -> Failure | None:
    return attempt if isinstance(attempt, Thwarted | Gambled) and attempt.snag else None
