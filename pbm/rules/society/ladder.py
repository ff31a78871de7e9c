"""The month's end in society: the bills, the SP that come monthly, and the ladder (section 11)."""

from collections import Counter
from collections.abc import Iterable

from pbm.rules import orders as o
from pbm.rules.characters import Character
from pbm.rules.core_events import Points
from pbm.rules.honour.events import OF_HONOUR
from pbm.rules.house import Rules
from pbm.rules.ledger import Ledger
from pbm.rules.months import is_december, year_of
from pbm.rules.schools.instructors import may_direct
from pbm.rules.society import events as e
from pbm.rules.society import terms
from pbm.rules.society.business import repay
from pbm.rules.society.events import Account, Merit
from pbm.rules.society.ladies import has_attended, keep_mistress
from pbm.rules.society.scratch import SocietyScratch
from pbm.rules.society.snags import short_of


def pay_pensions(ledger: Ledger) -> None:
    for man in ledger.living:
        if ledger.rules.month.pay and (title := terms.title_of(man, ledger.rules)):
            ledger.pay(man.id, title.pension, Account.PENSION, "11.4", about=man.title)


def pay_bills(ledger: Ledger) -> None:
    for who in [man.id for man in ledger.living]:
        if ledger.men[who].in_paris:
            _support(ledger, ledger.men[who])
            keep_mistress(ledger, ledger.men[who])
        man = ledger.men[who]
        if man.is_overdue(ledger.month):
            repay(ledger, man, man.debt, called=True)


def _support(ledger: Ledger, man: Character) -> None:
    society, style = ledger.rules.society, ledger.orders[man.id].one(o.Live)
    plain, grand = man.sl * society.support, man.sl * society.grand_support
    grandly = style is not None and style.grandly
    if grandly and not short_of(man.crowns, grand):
        ledger.pay(man.id, -grand, Account.GRAND_SUPPORT, "11.3")
        ledger.award(man.id, society.grand_sp, Merit.LIVED_GRANDLY, "11.3")
    elif short_of(man.crowns, plain):
        ledger.note(e.SupportUnpaid(man.id, plain, man.crowns, rule="11.3"))
        ledger.scratch(SocietyScratch).unsupported.add(man.id)
    else:
        if grandly:
            ledger.note(e.SupportUnpaid(man.id, grand, man.crowns, grand=True, rule="11.3"))
        ledger.pay(man.id, -plain, Account.SUPPORT, "11.3")


def director_points(man: Character, rules: Rules) -> int:
    return rules.society.director_sp if man.director else 0


def award_monthly_points(ledger: Ledger) -> None:
    _limit_points_of_honour(ledger)
    for man in ledger.living:
        _award_for_his_station(ledger, man)


def _limit_points_of_honour(ledger: Ledger) -> None:
    """Takes back what challenges and duels have given a man past their limit (11.2)."""
    honour = _totals(one for one in _points_so_far(ledger) if one.merit in OF_HONOUR)
    for who in ledger.men:
        excess = max(honour[who] - ledger.rules.society.duel_most, 0)
        ledger.award(who, -excess, Merit.DUELLED_ENOUGH, "11.2")


def _award_for_his_station(ledger: Ledger, man: Character) -> None:
    """The SP that he has each month for what he is, and for the company that he keeps."""
    rules, in_force = ledger.rules, ledger.chapters.in_force
    if title := terms.title_of(man, rules):
        ledger.award(man.id, title.sp, Merit.TITLE, "11.4", about=man.title)
    ledger.award(man.id, in_force(director_points)(man, rules), Merit.DIRECTOR, "11.5")
    if man.in_paris and (club := terms.club_of(man, rules)):
        ledger.award(man.id, club.sp, Merit.CLUB, "13.1", about=man.club)
    points = terms.soldier_points(man, rules)
    ledger.award(man.id, points, Merit.SOLDIER, "15.2", regiment=man.regiment, rank=man.rank)
    if man.mistress and has_attended(ledger, man):
        points = terms.mistress_points(man, terms.lady_named(man.mistress, rules), rules)
        ledger.award(man.id, points, Merit.MISTRESS, "14.3", about=man.mistress)
    as_he_began = ledger.papers.world.characters[man.id]  # A new mention counts from next month.
    points = in_force(terms.mention_points)(as_he_began, rules)
    ledger.award(man.id, points, Merit.OLD_MENTIONS, "16.3")


def _points_so_far(ledger: Ledger) -> list[Points]:
    return [event for event in ledger.events if isinstance(event, Points)]


def _totals(points: Iterable[Points]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for one in points:
        totals[one.who] += one.amount
    return totals


def climb(ledger: Ledger) -> None:
    points = _totals(_points_so_far(ledger))
    for man in ledger.living:
        weighed = _weighed(ledger, man, points[man.id])
        ledger.note(weighed)
        ledger.change(man.id, sl=weighed.after, year_sp=man.year_sp + weighed.sp)
        if weighed.after > weighed.before:
            _ennoble(ledger, ledger.men[man.id])


def points_to_rise(man: Character, rules: Rules) -> int:
    return man.sl * rules.society.rise


def _weighed(ledger: Ledger, man: Character, sp: int) -> e.Weighed:
    unsupported = man.id in ledger.scratch(SocietyScratch).unsupported
    to_stay = man.sl * ledger.rules.society.stay
    to_rise = ledger.chapters.in_force(points_to_rise)(man, ledger.rules)
    falls = unsupported or sp < to_stay
    shelter = _shelter(man, ledger.month) if falls else None
    after = man.sl
    if falls and not shelter:
        after -= 1
    elif not falls and sp >= to_rise:
        after += 1
    rule = "11.3" if unsupported else "11.2"
    return e.Weighed(man.id, sp, man.sl, after, to_stay, to_rise, unsupported, shelter, rule=rule)


def _shelter(man: Character, month: str) -> e.Shelter | None:
    """What keeps him from falling this month, if anything does (11.2)."""
    if not man.in_paris:
        return e.Shelter.FRONT
    if man.joined == month:
        return e.Shelter.NEWCOMER
    return e.Shelter.BOTTOM if man.sl <= 1 else None


def _ennoble(ledger: Ledger, man: Character) -> None:
    titles, his = ledger.rules.society.titles, terms.title_of(man, ledger.rules)
    if man.title and his is None:
        return
    higher = [name for name, one in titles.items() if (his.sl if his else 0) < one.sl <= man.sl]
    if higher:
        title = max(higher, key=lambda name: titles[name].sl)
        ledger.change(man.id, title=title)
        ledger.note(e.Titled(man.id, title, rule="11.4"))


def find_a_director(ledger: Ledger) -> None:
    if any(man.director for man in ledger.living):
        return
    fit = [man for man in ledger.living if man.in_paris and may_direct(man, ledger.rules)]
    if fit:
        chosen = ledger.by_level(fit, "director")[0]
        ledger.change(chosen.id, director=True)
        ledger.note(e.MadeDirector(chosen.id, rule="11.5"))


def honour_the_year(ledger: Ledger) -> None:
    """December names the First Gentleman (11.7)."""
    if not is_december(ledger.month):
        return
    year, men = year_of(ledger.month), ledger.by_level(ledger.living, "first gentleman")
    if first := max(men, key=lambda man: (man.sl, man.year_sp), default=None):
        ledger.change(first.id, first_in=(*first.first_in, year))
        ledger.note(e.FirstGentleman(first.id, year, rule="11.7"))
    for man in men:
        ledger.change(man.id, year_sp=0)


def release_ladies(ledger: Ledger) -> None:
    """A dead man's mistress has been free since he died, and his sheet must say so (11.1)."""
    for man in list(ledger.men.values()):
        if man.mistress and not man.alive:
            ledger.change(man.id, mistress=None)
