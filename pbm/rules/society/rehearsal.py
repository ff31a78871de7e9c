"""A forecast that allows for what other men may do in society, and finds the orders that fail."""

from msgspec.structs import replace

from pbm.rules import month
from pbm.rules import orders as o
from pbm.rules.characters import Character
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

    def failures(self) -> dict[o.Order, Failure]:
        """Each order that comes to nothing however his luck falls, or whose gambling does."""
        found: dict[o.Order, Failure] = {}
        orders = self.orders[self.who].orders
        only_weeks = all(isinstance(one, o.Week | o.FallbackWeek) for one in orders)
        last = max((week for week in WEEKS if self.week_order(self.who, week)), default=WEEKS[0])
        for week, ways in self.week_by_week():
            failed, order = [way._failure() for way in ways], self.week_order(self.who, week)
            if order and failed[0] and all(failed):
                found[order] = failed[0]
            if only_weeks and week == last:
                # Nothing is left that could fail, so the rest of the month need not be played.
                return found | self._failed_orders()
        endings = self._every_way(ways, lambda way: way.play(month.AFTER_THE_WEEKS))
        first, *others = (way._failed_orders() for way in endings)
        return found | {one: why for one, why in first.items() if all(one in way for way in others)}

    def _failed_orders(self) -> dict[o.Order, FailedOrder]:
        # Testing for the protocol is slow, so most events are ruled out first.
        snagged = (one for one in self.his(OwnEvent) if getattr(one, "snag", None))
        return {one.order: one for one in snagged if isinstance(one, FailedOrder)}

    def _failure(self) -> Failure | None:
        """That of the last thing he tried, which may be his `otherwise`."""
        last = next(one for one in reversed(self.his(OwnEvent)) if isinstance(one, _Try))
        return last if isinstance(last, Thwarted | Gambled) and last.snag else None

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
