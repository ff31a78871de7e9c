"""Advice on seconds who will not come (5.2)."""

from collections.abc import Iterator

from pbm.orders.outlook import Outlook, caution
from pbm.orders.reading import Problem
from pbm.orders.situation import Situation
from pbm.rules.characters import Character, Tie, tie
from pbm.rules.honour.events import Excuse
from pbm.rules.honour.seconds import excuse_of
from pbm.rules.orders import Offer, Seconds

_WARNINGS = {
    Excuse.PRINCIPAL: "second_is_principal",
    Excuse.DEAD: "second_gone",
    Excuse.ENEMY: "second_is_enemy",
    Excuse.NO_OFFER: "second_has_not_offered",
}


def on_seconds(outlook: Outlook, situation: Situation) -> Iterator[Problem]:
    me, men = situation.man, situation.world.characters
    for read, seconds in outlook.given(Seconds):
        excuses = {who: _excuse(men[who], seconds.against, situation) for who in seconds.men}
        for excuse, kind in _WARNINGS.items():
            if names := [men[who].name for who in excuses if excuses[who] is excuse]:
                yield caution(read, kind, names=names, id=me.id)
    for read, offer in outlook.given(Offer):
        if me.id in offer.men:
            yield caution(read, "offer_to_himself")
        offered = [men[who] for who in offer.men]
        if enemies := [man.name for man in offered if tie(me, man, situation.rules) is Tie.ENEMY]:
            yield caution(read, "offer_to_enemy", names=enemies)


def _excuse(second: Character, against: str, situation: Situation) -> Excuse | None:
    """The front is left out: a list stands for years, and he may be back by the next duel."""
    his_orders = situation.orders_of(second.id)
    return excuse_of(second, his_orders, situation.man, against, situation.rules)
