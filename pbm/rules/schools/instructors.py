"""Instructors and their Director (9.5, 9.6)."""

from collections.abc import Mapping

from pbm.rules.characters import Character, seniority
from pbm.rules.house import Rules
from pbm.rules.ledger import Ledger
from pbm.rules.orders import Appoint
from pbm.rules.schools.events import Account, Appointed, Bar, Leaving, Merit, PostLost
from pbm.rules.schools.scratch import SchoolsScratch


def may_direct(man: Character, rules: Rules) -> bool:
    needs = rules.training
    return man.sl >= needs.director_sl and (
        man.title is not None
        or seniority(man, rules) >= rules.ranks[needs.director_rank].level
        or max(man.expertise.values()) >= needs.director_expertise
    )


def unqualified(man: Character, school: int, rules: Rules) -> Bar | None:
    if man.sl < rules.schools[school].sp:
        return Bar.LEVEL
    needed = rules.schools[school].top + rules.training.instructor_margin
    return Bar.EXPERTISE if max(man.expertise.values()) < needed else None


def bar_to(
    order: Appoint, director: Character, men: Mapping[str, Character], rules: Rules
) -> Bar | None:
    man = men[order.whom]
    staff = [one.id for one in men.values() if one.alive and one.school == order.school]
    bars = {
        Bar.NOT_DIRECTOR: not director.director,
        Bar.NO_SCHOOL: order.school not in rules.schools,
        Bar.HIMSELF: man.id == director.id,
        Bar.DEAD: not man.alive,
        Bar.ALREADY: man.id in staff,
        Bar.NOT_THERE: order.in_place_of is not None and order.in_place_of not in staff,
        Bar.FULL: order.in_place_of is None and len(staff) >= rules.training.instructors,
    }
    return next((bar for bar, holds in bars.items() if holds), None) or unqualified(
        man, order.school, rules
    )


def make_appointments(ledger: Ledger) -> None:
    """An instructor appointed to another school leaves his old one."""
    for director in ledger.living:
        for order in ledger.orders[director.id].every(Appoint):
            bar = bar_to(order, director, ledger.men, ledger.rules)
            ledger.note(Appointed(director.id, order, bar, rule="9.5"))
            if bar is None:
                if order.in_place_of:
                    _dismiss(ledger, order.in_place_of, Leaving.REPLACED, "9.5")
                ledger.change(order.whom, school=order.school)


def review_instructors(ledger: Ledger) -> None:
    for man in ledger.living:
        if man.school is None:
            continue
        if man.id in ledger.scratch(SchoolsScratch).taught:
            school = ledger.rules.schools[man.school]
            ledger.award(man.id, school.sp, Merit.TAUGHT, "9.5")
            ledger.pay(man.id, school.pay, Account.TEACHING, "9.5")
        else:
            _dismiss(ledger, man.id, Leaving.DID_NOT_TEACH, "9.5")


def vacate_posts(ledger: Ledger, who: str) -> None:
    if ledger.men[who].school is not None:
        _dismiss(ledger, who, Leaving.DEATH, "2.4")
    if ledger.men[who].director:
        ledger.note(PostLost(who, None, Leaving.DEATH, rule="2.4"))
        ledger.change(who, director=False)


def _dismiss(ledger: Ledger, who: str, leaving: Leaving, rule: str) -> None:
    ledger.note(PostLost(who, ledger.men[who].school, leaving, rule=rule))
    ledger.change(who, school=None)
