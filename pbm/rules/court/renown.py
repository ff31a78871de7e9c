"""Renown, and the other ways in which the court changes society's ladder (section 18)."""

from math import floor

from pbm.rules.characters import Character, regimental_weapon
from pbm.rules.court.events import Merit, Renowned
from pbm.rules.duelling.arms import Weapon
from pbm.rules.house import Rules
from pbm.rules.ledger import Ledger
from pbm.rules.orders import Weapons
from pbm.rules.society import ladder
from pbm.rules.society.events import Weighed
from pbm.rules.standing import Standing


def award_renown(ledger: Ledger) -> None:
    """Last month's renown counts among this month's SP."""
    for man in ledger.living:
        ledger.award(man.id, man.renown, Merit.RENOWN, "18.1")


def reckon_renown(ledger: Ledger) -> None:
    """A man who neither rose nor fell keeps a share of the SP that he had above his SL."""
    for weighed in [event for event in ledger.events if isinstance(event, Weighed)]:
        renown = 0
        if weighed.after == weighed.before:
            renown = floor(max(weighed.sp - weighed.before, 0) * ledger.rules.court.renown_share)
        ledger.change(weighed.who, renown=renown)
        if renown:
            ledger.note(Renowned(weighed.who, renown, weighed.sp, weighed.before, rule="18.1"))


def mention_points(man: Character, rules: Rules) -> int:
    """Fewer mentions bring SP by the month than without the court (18.2)."""
    return min(man.mentions, rules.court.lasting_mentions) * rules.society.lasting_mention_sp


def worn_sword(man: Character, orders: Standing, rules: Rules) -> Weapon:
    """The sword that custom lets him wear, and so the one that he has on the spot (18.3)."""
    if regimental := regimental_weapon(man, rules):
        return regimental
    allowed, order = rules.court.worn_swords, orders.one(Weapons)
    preferred = order.preferred if order else ()
    return next((sword for sword in preferred if sword and sword in allowed), allowed[0])


def points_to_rise(man: Character, rules: Rules) -> int:
    """The ladder is steeper near the top (18.4)."""
    if man.sl >= rules.court.steep_from_sl:
        return man.sl * rules.court.steep_rise
    return ladder.points_to_rise(man, rules)
