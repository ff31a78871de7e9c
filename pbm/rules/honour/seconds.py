"""Who stands by each principal (section 5)."""

from collections.abc import Collection

from pbm.rules.characters import Character, Tie, tie
from pbm.rules.honour.events import Attendance, Excuse
from pbm.rules.house import Rules
from pbm.rules.ledger import Ledger
from pbm.rules.orders import Seconds
from pbm.rules.standing import Standing
from pbm.rules.world import pair


def excuse_of(
    second: Character, his_orders: Standing, principal: Character, against: str, rules: Rules
) -> Excuse | None:
    """Why this man would not second the principal even if he were in Paris (5.2)."""
    if second.id in (principal.id, against):
        return Excuse.PRINCIPAL
    if not second.alive:
        return Excuse.DEAD
    regiments = tie(second, principal, rules)
    if regiments is Tie.ENEMY:
        return Excuse.ENEMY
    if regiments.friendly or his_orders.offers_to_second(principal.id):
        return None
    return Excuse.NO_OFFER


def attend(
    ledger: Ledger, a: str, b: str, with_cause: Collection[str]
) -> tuple[Attendance, Attendance]:
    lost: dict[tuple[str, str], Excuse] = {}  # A principal, and a man whom the other side took.
    while True:
        sides = _bring(ledger, a, b, lost), _bring(ledger, b, a, lost)
        shared = [second for second in sides[0].seconds if second in sides[1].seconds]
        if not shared:
            return sides
        for second in shared:
            loser, excuse = _yields(ledger, a, b, second, with_cause)
            lost[loser, second] = excuse


def _bring(
    ledger: Ledger, who: str, against: str, lost: dict[tuple[str, str], Excuse]
) -> Attendance:
    lists = [ledger.orders[who].one(Seconds, key) for key in (against, "")]
    seconds: list[str] = []
    passed_over = []
    for second in dict.fromkeys(man for order in lists if order for man in order.men):
        if len(seconds) == ledger.rules.cause.seconds:
            break
        excuse = _excuse(ledger, ledger.men[second], who, against) or lost.get((who, second))
        if excuse:
            passed_over.append((second, excuse))
        else:
            seconds.append(second)
    return Attendance(tuple(seconds), tuple(passed_over))


def _excuse(ledger: Ledger, second: Character, who: str, against: str) -> Excuse | None:
    if second.alive and not second.in_paris:
        return Excuse.AT_FRONT
    return excuse_of(second, ledger.orders[second.id], ledger.men[who], against, ledger.rules)


def _yields(
    ledger: Ledger, a: str, b: str, second: str, with_cause: Collection[str]
) -> tuple[str, Excuse]:
    """5.3: which principal goes without a man whom both picked."""
    if (a in with_cause) != (b in with_cause):
        return b if a in with_cause else a, Excuse.TAKEN_BY_CAUSE
    if ledger.men[a].sl != ledger.men[b].sl:
        return min(a, b, key=lambda who: ledger.men[who].sl), Excuse.TAKEN_BY_LEVEL
    return ledger.dice("second", *pair(a, b), second).pick(pair(a, b)), Excuse.TAKEN_BY_LOT
