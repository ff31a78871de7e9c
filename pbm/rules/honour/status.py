"""What a duel does for each man's name (section 6)."""

from math import ceil

from msgspec.structs import replace

from pbm.rules.characters import Character, DuellingRecord, Tie, tie
from pbm.rules.duelling.arms import BLOWS
from pbm.rules.duelling.bout import End, Outcome, Side
from pbm.rules.honour.events import Merit
from pbm.rules.house import Rules
from pbm.rules.ledger import Ledger


def refusal_cost(man: Character, rules: Rules) -> int:
    return ceil(man.sl * rules.status.refusal)


def judge(ledger: Ledger, outcome: Outcome) -> None:
    for me, him in (outcome.sides, outcome.sides[::-1]):
        man = ledger.men[me.who]
        if me.under_half and me.end is not End.DECLINED:
            points = ledger.rules.status.fought_wounded
            ledger.award(me.who, points, Merit.FOUGHT_WOUNDED, "6.3", him.who)
        for points, merit, rule in _merits(ledger, outcome, me, him):
            ledger.award(me.who, points, merit, rule, him.who)
        ledger.change(me.who, record=_recorded(man.record, outcome, me, him))


def _merits(ledger: Ledger, outcome: Outcome, me: Side, him: Side) -> list[tuple[int, Merit, str]]:
    status, man = ledger.rules.status, ledger.men[me.who]
    regiments = tie(man, ledger.men[him.who], ledger.rules)
    if me.end is End.DECLINED:
        return [] if me.under_half else [(-refusal_cost(man, ledger.rules), Merit.REFUSED, "6.2")]
    if _surrendered_tamely(me):
        return [(-refusal_cost(man, ledger.rules), Merit.TAME_SURRENDER, "6.5")]
    if outcome.winner is None:
        return []
    if not outcome.fought:
        return [(status.opponent_refused, Merit.OPPONENT_REFUSED, "6.2")]
    if outcome.winner == him.who:
        if regiments is Tie.ENEMY:
            return [(status.lost_to_enemy, Merit.LOST_TO_ENEMY, "6.4")]
        return [(status.lost, Merit.LOST, "6.4")]
    killed = [(status.killed, Merit.KILLED, "6.4")] if him.end is End.DEAD else []
    if regiments is Tie.ENEMY:
        return [(status.beat_enemy, Merit.BEAT_ENEMY, "6.4"), *killed]
    if regiments.friendly:
        return [(status.beat_friend, Merit.BEAT_FRIEND, "6.4"), *killed]
    return [(status.won, Merit.WON, "6.4"), *killed]


def _surrendered_tamely(me: Side) -> bool:
    """6.5. A blow that lands as he surrenders comes too late to excuse him."""
    if me.fencing is None or not me.fencing.surrendered or me.under_half:
        return False
    earlier = me.fencing.moves[:-1]
    return all(move.endurance == me.before and move.action not in BLOWS for move in earlier)


def _recorded(record: DuellingRecord, outcome: Outcome, me: Side, him: Side) -> DuellingRecord:
    if him.end is End.DEAD:
        record = replace(record, killed=record.killed + 1)
    if me.end is End.DECLINED:
        streak = record.streak if me.under_half else min(record.streak, 0)
        return replace(record, declined=record.declined + 1, streak=streak)
    if outcome.winner == me.who:
        return replace(record, won=record.won + 1, streak=max(record.streak, 0) + 1)
    if outcome.winner == him.who:
        return replace(record, lost=record.lost + 1, streak=min(record.streak, 0) - 1)
    return replace(record, drawn=record.drawn + 1, streak=0) if outcome.fought else record
