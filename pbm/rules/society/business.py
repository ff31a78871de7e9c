"""What is done before the four weeks: money, resigning, clubs and ranks (11.1)."""

from collections.abc import Iterator
from math import ceil
from typing import TypeVar

from pbm.rules import orders as o
from pbm.rules.characters import Character
from pbm.rules.ledger import Ledger
from pbm.rules.months import months_after
from pbm.rules.society import events as e
from pbm.rules.society import terms
from pbm.rules.society.events import Account
from pbm.rules.society.officers import Officers
from pbm.rules.society.snags import Hitch, Snag, short_of
from pbm.rules.standing import in_order

B = TypeVar("B", bound=o.Business)


def do_business(ledger: Ledger) -> None:
    for step in (_borrow, _give, _repay, _resign, _join_clubs, _pay_dues, _buy_ranks):
        step(ledger)


def gifts_leave_the_front() -> bool:
    """A man at the front can only repay (11.1)."""
    return False


def _ordered(
    ledger: Ledger, kind: type[B], men: list[Character] | None = None
) -> Iterator[tuple[Character, B]]:
    """Each such order that he can carry out where he is, with the man as he is by then."""
    from_anywhere = kind is o.Give and ledger.chapters.in_force(gifts_leave_the_front)()
    for man in ledger.living if men is None else men:
        for order in ledger.orders[man.id].every(kind):
            if man.in_paris or from_anywhere:
                yield ledger.men[man.id], order
            else:
                _fail(ledger, man, order, Snag(Hitch.AT_FRONT), "11.1")


def _fail(ledger: Ledger, man: Character, order: o.Business, snag: Snag, rule: str) -> None:
    ledger.note(e.BusinessFailed(man.id, order, snag, rule=rule))


def _borrow(ledger: Ledger) -> None:
    society = ledger.rules.society
    due = months_after(ledger.month, society.loan_months - 1)
    for man in ledger.living:
        if man.debt and not man.debt_due:  # The GM gave him a debt, and no date for it.
            ledger.change(man.id, debt_due=due)
    for man, order in _ordered(ledger, o.Borrow):
        if man.debt:
            _fail(ledger, man, order, Snag(Hitch.IN_DEBT), "17.2")
            continue
        amount = min(order.amount, man.sl * society.loan)
        debt = amount + ceil(amount * society.interest)
        ledger.change(man.id, debt=debt, debt_due=due if debt else None)
        ledger.note(e.Borrowed(man.id, order.amount, amount, debt, due, rule="17.2"))
        ledger.pay(man.id, amount, Account.LOAN, "17.2")


def _give(ledger: Ledger) -> None:
    """Nothing is received until all is given, so no gift can be passed on."""
    gifts = in_order(one for one in ledger.papers.entries if isinstance(one.order, o.Give))
    # Each man's gifts are paid in the order sent. One that he sent again takes its later place.
    sent = {(one.who, one.order): place for place, one in enumerate(gifts)}
    asked = sorted((man.id, sent[man.id, gift], gift) for man, gift in _ordered(ledger, o.Give))
    given = []
    for who, _, gift in asked:
        man, other = ledger.men[who], ledger.men.get(gift.whom)
        snag = terms.bar_to_giving(man, ledger.month, ledger.rules)
        if other is None or other is man or not other.alive:
            snag = Snag(Hitch.NOBODY)
        if snag := snag or short_of(man.crowns, gift.amount):
            _fail(ledger, man, gift, snag, "17.1")
        else:
            ledger.pay(who, -gift.amount, Account.GIFT, "17.1", other=gift.whom)
            given.append((who, gift))
    for who, gift in given:
        ledger.pay(gift.whom, gift.amount, Account.GIFT, "17.1", other=who)


def _repay(ledger: Ledger) -> None:
    for man in ledger.living:
        if order := ledger.orders[man.id].one(o.Repay):
            if man.debt:
                repay(ledger, man, man.debt if order.amount is None else order.amount)
            else:
                _fail(ledger, man, order, Snag(Hitch.NO_DEBT), "17.2")


def repay(ledger: Ledger, man: Character, most: int, *, called: bool = False) -> None:
    """As far as his purse goes."""
    amount = min(most, man.debt, max(man.crowns, 0))
    left = man.debt - amount
    ledger.change(man.id, debt=left, debt_due=man.debt_due if left else None)
    ledger.note(e.Repaid(man.id, amount, left, called, rule="17.2"))
    ledger.pay(man.id, -amount, Account.REPAYMENT, "17.2")


def _resign(ledger: Ledger) -> None:
    for man, order in _ordered(ledger, o.Resign):
        if order.what == "club" and man.club:
            ledger.change(man.id, club=None)
            ledger.note(e.ClubLeft(man.id, man.club, rule="13.1"))
        elif order.what == "club":
            _fail(ledger, man, order, Snag(Hitch.NO_CLUB), "13.1")
        elif man.regiment and man.rank:
            ledger.change(man.id, regiment=None, rank=None)
            ledger.note(e.RegimentLeft(man.id, man.regiment, man.rank, rule="15.1"))
        else:
            _fail(ledger, man, order, Snag(Hitch.NO_REGIMENT), "15.1")


def _join_clubs(ledger: Ledger) -> None:
    rules = ledger.rules
    for man, order in _ordered(ledger, o.JoinClub):
        if order.club == man.club:
            continue
        snag = terms.bar_to_club(man, order.club, rules)
        if snag := snag or short_of(man.crowns, rules.society.clubs[order.club].dues):
            _fail(ledger, man, order, snag, "13.1")
        else:
            ledger.change(man.id, club=order.club)
            ledger.note(e.ClubJoined(man.id, order.club, man.club, rule="13.1"))


def _pay_dues(ledger: Ledger) -> None:
    """This comes after the joining, so in the month of a change he pays only the new club."""
    for man in ledger.living:
        if not (man.in_paris and man.club):
            continue
        club = terms.club_of(man, ledger.rules)
        snag = short_of(man.crowns, club.dues) if club else Snag(Hitch.UNKNOWN)
        if club and not snag:
            ledger.pay(man.id, -club.dues, Account.DUES, "13.1", about=man.club)
        else:
            ledger.change(man.id, club=None)
            ledger.note(e.ClubLeft(man.id, man.club, snag, rule="13.1"))


def _buy_ranks(ledger: Ledger) -> None:
    buyers = [man for man in ledger.living if ledger.orders[man.id].one(o.Buy)]
    officers = Officers(ledger)
    for man, order in _ordered(ledger, o.Buy, ledger.by_level(buyers, "buying")):
        holders = officers.holding(man.regiment, order.rank)
        if snag := terms.bar_to_rank(man, order.rank, holders, ledger.rules):
            _fail(ledger, man, order, snag, "15.3")
            continue
        assert man.regiment
        price = terms.price_of(man, order.rank, ledger.rules)
        officers.promote(man, order.rank)
        ledger.note(e.RankBought(man.id, man.regiment, order.rank, price, man.rank, rule="15.3"))
        ledger.pay(man.id, -price, Account.COMMISSION, "15.3")
