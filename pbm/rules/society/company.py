"""A week out: clubs, drinks, toadying and the tables (13.2 to 13.4)."""

from collections import defaultdict

from msgspec.structs import replace

from pbm.rules import orders as o
from pbm.rules.characters import Character
from pbm.rules.ledger import Ledger
from pbm.rules.society import terms
from pbm.rules.society.events import Account, Gambled, Merit, Thwarted, WentOut
from pbm.rules.society.snags import Hitch, Snag, short_of

Outing = o.Visit | o.MyClub | o.Carouse | o.Pastime


def go_out(ledger: Ledger, man: Character, week: int, activity: Outing) -> WentOut | Thwarted:
    match activity:
        case o.MyClub():
            place = man.club
        case o.Carouse():
            place = man.club or ledger.rules.society.low_place
        case _:
            place = activity.place
    if place is None:
        return Thwarted(man.id, week, activity, Snag(Hitch.NO_CLUB), rule="13.2")
    if snag := terms.bar_to_place(man, place, ledger.rules):
        return Thwarted(man.id, week, activity, snag, place, rule="13.2")
    return WentOut(man.id, week, activity, place, _drink(ledger, man, week, place), rule="13.2")


def toady(ledger: Ledger, man: Character, week: int, activity: o.Toady) -> WentOut | Thwarted:
    """It needs every host's week to be known, so toadies go last."""
    host = ledger.men.get(activity.whom)
    if host is None or host.id == man.id or not host.alive:
        hitch = Hitch.NOBODY
    elif activity.club and activity.club != host.club:
        hitch = Hitch.NOT_HIS_CLUB
    elif host.club is None or not _is_at_his_club(ledger, host):
        hitch = Hitch.HOST_AWAY
    elif not terms.is_welcome(man, host, ledger.orders[host.id].one(o.Guests), ledger.rules):
        hitch = Hitch.UNWELCOME
    else:
        drank = _drink(ledger, man, week, host.club)
        points = terms.guest_points(man, host, ledger.rules)
        ledger.award(man.id, points, Merit.TOADIED, "13.3", host.id, week)
        return WentOut(man.id, week, activity, host.club, drank, host.id, rule="13.3")
    return Thwarted(man.id, week, activity, Snag(hitch), rule="13.3")


def _is_at_his_club(ledger: Ledger, man: Character) -> bool:
    spent = ledger.spent.get(man.id)
    return isinstance(spent, WentOut) and spent.place == man.club


def _drink(ledger: Ledger, man: Character, week: int, place: str) -> bool:
    cost, points = terms.drinks(man, place, ledger.rules)
    if short_of(man.crowns, cost):
        return False
    ledger.pay(man.id, -cost, Account.DRINK, "13.2", week)
    ledger.award(man.id, points, Merit.DRANK, "13.2", week=week)
    return True


def receive_guests(ledger: Ledger, week: int) -> None:
    """Each host's week gains his guests, and he their credit or their shame (13.3)."""
    society, parties = ledger.rules.society, defaultdict[str, list[str]](list)
    for spent in ledger.spent.values():
        if isinstance(spent, WentOut) and spent.host:
            parties[spent.host].append(spent.who)
    for host, guests in sorted(parties.items()):
        ledger.spent[host] = replace(ledger.spent[host], guests=tuple(guests))
        gaps = [ledger.men[host].sl - ledger.men[guest].sl for guest in guests]
        credit = sum(society.host_sp for gap in gaps if gap <= society.host_within)
        shame = sum(society.host_shamed_sp for gap in gaps if gap >= society.host_shamed_at)
        ledger.award(host, min(credit, society.host_most), Merit.HOSTED, "13.3", week=week)
        ledger.award(host, -shame, Merit.LOW_COMPANY, "13.3", week=week)


def gamble(ledger: Ledger, week: int) -> None:
    for spent in ledger.spent.values():
        if isinstance(spent, WentOut) and getattr(spent.activity, "gamble", False):
            _stake(ledger, spent)


def _stake(ledger: Ledger, out: WentOut) -> None:
    society, man, week = ledger.rules.society, ledger.men[out.who], out.week
    stake = man.sl * society.stake
    snag = short_of(man.crowns, stake) if out.place in society.clubs else Snag(Hitch.NO_TABLES)
    won = not snag and ledger.dice("stake", man.id, str(week)).chance(society.stake_chance)
    ledger.note(Gambled(man.id, week, out.place, stake, won, snag, rule="13.4"))
    if not snag:
        points = society.stake_won_sp if won else -society.stake_lost_sp
        ledger.pay(man.id, stake if won else -stake, Account.STAKE, "13.4", week)
        ledger.award(man.id, points, Merit.GAMBLED, "13.4", week=week)
