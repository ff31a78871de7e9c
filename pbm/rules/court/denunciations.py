"""Denouncing a man in office, and the King's judgement (20.7)."""

from math import ceil

from msgspec.structs import replace

from pbm.rules.common_steps import press_items
from pbm.rules.court import offices
from pbm.rules.court.events import Denounced, DenunciationDecided, Judgement, Merit
from pbm.rules.court.matters import OpenDenunciation
from pbm.rules.court.orders import Denounce
from pbm.rules.court.scratch import CourtScratch
from pbm.rules.court.snags import CourtSnag, Rebuff
from pbm.rules.house import Rules
from pbm.rules.ledger import Ledger
from pbm.rules.rulings import Spike
from pbm.rules.standing import in_order
from pbm.rules.world import World


def fatal_credit(office: str, rules: Rules) -> int:
    """A denounced holder of the office is disgraced if his credit is this, or less."""
    return -ceil(rules.court.offices[office].level * rules.court.disgrace_share)


def lodge_denunciations(ledger: Ledger) -> None:
    """Last month's fall due, or drop. This month's are printed, in the order of their arrival."""
    world, rules = ledger.as_it_began, ledger.rules
    for old in world.matters.denunciations:
        if still_stands(old, world, rules):
            ledger.scratch(CourtScratch).denunciations.append(old)
        else:
            _judge(ledger, old, Judgement.DROPPED)
    printed: list[OpenDenunciation] = []
    for who, order in _as_they_arrived(ledger):
        if hitch := _bar_to_denouncing(ledger, who, order, printed):
            offices.rebuff(ledger, who, order, CourtSnag(hitch), "20.7")
            continue
        office = offices.office_of(world.characters[order.whom], rules)
        assert office
        spiked = any(
            (one.who, one.headline) == (who, order.grievance) for one in ledger.rulings(Spike)
        )
        grievance = "" if spiked else order.grievance
        printed.append(OpenDenunciation(who, order.whom, office, grievance))
        number = len(press_items(ledger.papers.world, ledger.orders)) + len(printed)
        ledger.note(Denounced(who, order.whom, office, grievance, number, spiked, rule="20.7"))
    ledger.matters = replace(ledger.matters, denunciations=tuple(printed))


def still_stands(denunciation: OpenDenunciation, world: World, rules: Rules) -> bool:
    """It drops if either man is gone, or the accused has left the office, or it is abolished."""
    accuser = world.characters[denunciation.accuser]
    accused = world.characters[denunciation.accused]
    in_office = offices.office_of(accused, rules) == denunciation.office
    office_exists = denunciation.office in rules.court.offices
    return accuser.alive and accused.alive and in_office and office_exists


def _as_they_arrived(ledger: Ledger) -> list[tuple[str, Denounce]]:
    """The denunciations that stand. One that is sent again keeps the place of its first sending."""
    standing = {man.id: ledger.orders[man.id].one(Denounce) for man in ledger.living}
    found: dict[str, Denounce] = {}
    for entry in in_order(one for one in ledger.papers.entries if isinstance(one.order, Denounce)):
        order = standing.get(entry.who)
        if order and isinstance(entry.order, Denounce) and entry.order.whom == order.whom:
            found.setdefault(entry.who, order)
    return list(found.items())


def _bar_to_denouncing(
    ledger: Ledger, who: str, order: Denounce, printed: list[OpenDenunciation]
) -> Rebuff | None:
    accused = ledger.as_it_began.characters[order.whom]
    if accused.id == who:
        return Rebuff.HIMSELF
    if not accused.alive:
        return Rebuff.NOBODY
    if offices.office_of(accused, ledger.rules) not in ledger.rules.court.offices:
        return Rebuff.HE_HAS_NO_OFFICE
    if any(one.accuser == who for one in ledger.scratch(CourtScratch).denunciations):
        return Rebuff.DENUNCIATION_STANDS
    if any(one.accused == accused.id for one in printed):
        return Rebuff.DENOUNCED_ALREADY
    return None


def decide_denunciations(ledger: Ledger) -> None:
    scratch = ledger.scratch(CourtScratch)
    for one in scratch.denunciations:
        fatal = fatal_credit(one.office, ledger.rules)
        upheld = scratch.credit.get(one.accused, 0) <= fatal
        _judge(ledger, one, Judgement.DISGRACED if upheld else Judgement.CLEARED, fatal)
        if upheld:
            disgrace(ledger, one)
        settle_with_accuser(ledger, one, upheld)


def disgrace(ledger: Ledger, one: OpenDenunciation) -> None:
    """The accused loses his office, and SP with it."""
    offices.unseat(ledger, one.accused)
    points = -ledger.rules.court.disgraced_sp
    ledger.award(one.accused, points, Merit.DISGRACED, "20.7", about=one.office)


def settle_with_accuser(ledger: Ledger, one: OpenDenunciation, upheld: bool) -> None:
    """The accuser gains SP if the King upholds him, and otherwise loses some."""
    if upheld:
        points, merit = ledger.rules.court.accuser_won_sp, Merit.DENOUNCED_JUSTLY
    else:
        points, merit = -ledger.rules.court.accuser_lost_sp, Merit.DENOUNCED_IN_VAIN
    ledger.award(one.accuser, points, merit, "20.7", one.accused)


def _judge(ledger: Ledger, one: OpenDenunciation, judgement: Judgement, fatal: int = 0) -> None:
    ledger.note(
        DenunciationDecided(one.accuser, one.accused, one.office, judgement, fatal, rule="20.7")
    )
