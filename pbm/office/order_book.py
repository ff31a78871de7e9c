"""One month's log of orders, and what stands according to it."""

from collections import defaultdict
from datetime import UTC, datetime
from functools import cached_property

from msgspec.structs import replace

from pbm.office.deliveries import told_in_time
from pbm.office.game import Game
from pbm.orders.writer import write_orders
from pbm.rules.duelling.arms import Weapon
from pbm.rules.honour.docket import Docket, docket
from pbm.rules.months import months_after
from pbm.rules.orders import Challenge, Entry, Order, Week, Withdraw
from pbm.rules.standing import Standing, in_order, lasting
from pbm.rules.world import OpenChallenge

_NEVER = datetime.max.replace(tzinfo=UTC)


def order_book_of(game: Game, month: str | None = None) -> "OrderBook":
    """The orders for the current month, or for the one after it."""
    month, books = month or game.world.month, game.cached("books", dict[str, OrderBook])
    if month not in books or not books[month].is_fresh:
        books[month] = OrderBook(game, month)
    return books[month]


def weeks_before(game: Game, who: str, month: str) -> list[Week]:
    """The weeks that he ordered for the month before this one."""
    entries = game.store.entries.of_month(months_after(month, -1))
    return list(Standing(one.order for one in in_order(entries) if one.who == who).every(Week))


class OrderBook:
    """A month's orders, read once and kept up to date as letters are logged."""

    def __init__(self, game: Game, month: str) -> None:
        self._game, self.month = game, month
        self.ahead = month != game.world.month  # The month before it is not yet published.
        if self.ahead:
            carried = lasting(order_book_of(game).entries)
        else:
            carried = game.store.documents.load(month, "standing", list[Entry])
        self.entries: list[Entry] = []
        self._his: defaultdict[str, list[Entry]] = defaultdict(list)
        self._quarrels: list[Entry] = []
        self._standing: dict[str, Standing] = {}
        self._take([*carried, *game.store.entries.of_month(month)])
        self._version = self._stored_version()

    @property
    def is_fresh(self) -> bool:
        return self._version == self._stored_version()

    def _stored_version(self) -> tuple[int, ...]:
        """A value that changes when anything that this book is made from is written.

        Next month's book is made from this month's entries too.
        """
        store, current = self._game.store, self._game.world.month
        logged = store.entries.writes
        return store.announcements.writes, logged[self.month], logged[current]

    def _take(self, entries: list[Entry]) -> None:
        self.entries += entries
        for entry in entries:
            self._his[entry.who].append(entry)
            self._standing.pop(entry.who, None)
            if isinstance(entry.order, Challenge | Withdraw):
                self._quarrels.append(entry)
                self.__dict__.pop("docket", None)

    def entries_of(self, who: str) -> tuple[Entry, ...]:
        return tuple(self._his[who])

    def orders(self, who: str) -> Standing:
        if who not in self._standing:
            self._standing[who] = Standing(entry.order for entry in in_order(self._his[who]))
        return self._standing[who]

    def resendable(self, who: str) -> list[Order]:
        """What stands for him, less the withdrawals that have done their work."""
        waived = {cause.against for cause in self.docket.waived if cause.holder == who}
        orders = self.orders(who).orders
        return [one for one in orders if not isinstance(one, Withdraw) or one.whom in waived]

    def written(self, who: str) -> list[str]:
        """His orders as lines that he could send in again unchanged."""
        return write_orders(self.resendable(who), self._game.directory)

    @cached_property
    def swords(self) -> dict[tuple[str, str], Weapon]:
        """The default sword of each quarrel, as a ballot printed it."""
        printed = self._game.store.announcements.of_month(self.month)
        return {(one.challenger, one.challenged): one.sword for one in printed}

    @property
    def announcements_close(self) -> datetime:
        """Nothing is late for a month that has not begun."""
        return _NEVER if self.ahead else self._game.month.announcements

    @cached_property
    def docket(self) -> Docket:
        world = self._game.world
        if self.ahead:
            world = replace(world, month=self.month, causes=(), challenges=self._held_over)
        return docket(world, self._quarrels, self.announcements_close)

    @cached_property
    def _held_over(self) -> tuple[OpenChallenge, ...]:
        """The current month's challenges that will be held over to the next.

        They are known from the mail that went out, so that nothing is learnt from the draft.
        """
        current = order_book_of(self._game).docket
        counted, _ = told_in_time(self._game, current)
        return tuple(one for one in current.challenges if one.late or one.number not in counted)

    @cached_property
    def announced(self) -> frozenset[int]:
        """The challenges that stand as printed."""
        if self.ahead:
            return frozenset(one.number for one in self._held_over)
        balloted = self._game.store.announcements.of_month(self.month)
        held_over = frozenset(one.number for one in self._game.world.challenges)
        return held_over | {one.number for one in balloted if one.number}

    def log(
        self,
        who: str,
        arrived: datetime,
        orders: list[Order],
        letter: int | None,
        numbers: dict[str, int] | None = None,
    ) -> None:
        """Stores a letter's orders, and gives each challenge its number.

        `numbers` are those that this letter's challenges had when it was first read.
        """
        if not orders:
            return
        entries = []
        for order in orders:
            if isinstance(order, Challenge):
                order = replace(order, number=self._number(who, order.whom, numbers or {}))
            entries.append(Entry(who, arrived, order))
            self._take(entries[-1:])
        self._game.store.entries.add(self.month, letter, entries)
        self._version = self._stored_version()

    def _number(self, who: str, whom: str, earlier: dict[str, int]) -> int | None:
        """The number for his challenge, or None if he has cause and it only names terms (3.3, 4.3).

        A challenge that is sent again keeps its number.
        """
        if any(cause.holder == who for cause in self.docket.between(who, whom)):
            return None
        if standing := self.docket.challenge(who, whom):
            return standing.number
        if whom in earlier:
            return earlier[whom]
        store = self._game.store
        store.note(challenges=store.facts.challenges + 1)
        return store.facts.challenges
