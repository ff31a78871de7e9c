"""The few moments on which a fight turned, in order. The other hits are only counted."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from pbm.render.gazette.affairs import Affair, Ball, Stroke
from pbm.render.gazette.facts import Facts, of_ball, of_damage, of_stroke, those
from pbm.render.gazette.outings import Look
from pbm.rules.duelling.arms import Action, Firing
from pbm.rules.duelling.pistols import Result


class Moment(Struct, frozen=True):
    slot: str
    who: str
    at: int
    facts: Facts
    words: dict[str, object]
    needed: bool = True  # A stroke or shot that missed is told only for the sake of a joke.


def moments(affair: Affair) -> list[Moment]:
    return _shots(affair) if affair.balls else _blows(affair)


def parting_blow(affair: Affair) -> Moment | None:
    """One that landed on a man in the act of surrendering (7.5), or a sword thrown at him."""
    for stroke in affair.strokes:
        if stroke.met is Action.SURRENDER and (stroke.landed or stroke.blow is Action.THROW):
            return _blow(affair, stroke, "late blow")
    return None


def _blows(affair: Affair) -> list[Moment]:
    """The first hit, any throw, the winner's best stroke, and the other's if it mattered."""
    strokes, low = affair.contested, affair.low_point
    landed = [one for one in strokes if one.landed]
    chosen = {one for one in strokes if one.blow is Action.THROW}
    if not landed and not chosen:
        return _without_a_hit(affair)
    chosen.update(landed[:1])
    decisive = None
    for who in affair.ids:
        his = [one for one in landed if one.by == who]
        if low:
            # A comeback is the blow that put the winner down, and then his own best after it.
            winning = who == affair.winner
            his = [one for one in his if (one.at > low[0]) == winning] or his
        if not his:
            continue
        best = max(his, key=lambda one: (one.now is Look.DOWN, one.force, _effect(one)))
        if who == affair.winner:
            decisive = best
        made_a_fight_of_it = len(his) > 1 or any(map(_is_serious, his))
        if who == affair.winner or not affair.winner or low or made_a_fight_of_it:
            chosen.add(best)
    # A stroke is not the turning point if the story has a later one to tell.
    turning_point = decisive if decisive and all(s.at <= decisive.at for s in chosen) else None
    told = []
    for at in sorted({one.at for one in chosen}):
        together = [one for one in strokes if one.at == at and (one.landed or one in chosen)]
        told += _instant(affair, together, turning_point)
    if low and affair.winner and decisive and decisive.at > low[0]:
        words: dict[str, object] = {"mine": low[1], "now": low[2]}
        told.append(Moment("low point", affair.winner, low[0], frozenset(), words))
    told.sort(key=lambda moment: moment.at)
    if _is_a_reversal(told):
        told[-1] = replace(told[-1], slot="reversal")
    last = _last_straw(affair)
    if last and last.at > told[-1].at:
        told.append(_blow(affair, last, "last blow"))
    return told


def _last_straw(affair: Affair) -> Stroke | None:
    """The hit on which the loser gave in. Left out, it would let an earlier one pass for that."""
    if affair.winner and affair.facing(affair.winner)[1].yielded:
        hits = (one for one in affair.contested if one.landed and one.by == affair.winner)
        return next((one for one in hits if one.at == affair.length - 1), None)
    return None


def _is_a_reversal(told: Sequence[Moment]) -> bool:
    """The turning point is told straight after a hit by the loser."""
    if len(told) < 2 or told[-1].slot != "turning point":
        return False
    before = told[-2]
    return before.who != told[-1].who and before.slot != "exchange" and "landed" in before.facts


def _effect(stroke: Stroke) -> tuple[bool, int, Look, int]:
    """A blow that fells a man outranks all others, and of two alike the later told more."""
    return stroke.now is Look.DOWN, stroke.now - stroke.was, stroke.now, stroke.at


def _is_serious(stroke: Stroke) -> bool:
    return "grave" in of_damage(stroke.was, stroke.now)


def _without_a_hit(affair: Affair) -> list[Moment]:
    strokes = affair.contested
    if len(strokes) > 1:
        ((busier, _),) = Counter(one.by for one in strokes).most_common(1)
        return [Moment("stalemate", busier, strokes[-1].at, frozenset(), {})]
    return [_blow(affair, one, "failure", needed=False) for one in strokes]


def _instant(affair: Affair, strokes: Sequence[Stroke], decisive: Stroke | None) -> list[Moment]:
    """One stroke, or two that crossed."""
    if len(strokes) == 1:
        (stroke,) = strokes
        # A man's best blow is said to have decided the matter only if he was seen to do harm.
        did_harm = any(one.was < one.now for one in affair.contested if one.by == stroke.by)
        turned = stroke is decisive and did_harm and _slot(stroke) == "blow"
        return [_blow(affair, stroke, "turning point" if turned else _slot(stroke))]
    lesser, greater = sorted(strokes, key=lambda one: (one.landed, _effect(one)))
    if Action.THROW in (lesser.blow, greater.blow):
        return [_blow(affair, lesser, _slot(lesser)), _blow(affair, greater, "same instant")]
    facts = of_stroke(affair, greater) | those({
        "alike": greater.blow is lesser.blow,
        "lopsided": _is_lopsided(greater, lesser),
        "ruinous": all("grave" in of_stroke(affair, one) for one in strokes),
    })  # fmt: skip
    words: dict[str, object] = {"blow": greater.name, "counter": lesser.name, "now": greater.now}
    return [Moment("exchange", greater.by, greater.at, facts, words)]


def _is_lopsided(greater: Stroke, lesser: Stroke) -> bool:
    """Only where the looks prove it: a scratch may change one, and a deep wound may not."""
    return "heavy" in of_damage(greater.was, greater.now) and lesser.was == lesser.now < Look.HURT


def _slot(stroke: Stroke) -> str:
    slots = {Action.THROW: "throw", Action.KICK: "kick", Action.RIPOSTE: "riposte"}
    return slots.get(stroke.blow, "blow")


def _blow(affair: Affair, stroke: Stroke, slot: str, needed: bool = True) -> Moment:
    words: dict[str, object] = {"blow": stroke.name, "now": stroke.now}
    return Moment(slot, stroke.by, stroke.at, of_stroke(affair, stroke), words, needed)


def _shots(affair: Affair) -> list[Moment]:
    told: list[Moment] = []
    for at in range(1, affair.length + 1):
        balls, last = [ball for ball in affair.balls if ball.at == at], at == affair.length
        if any(ball.result is not Result.MISS for ball in balls):
            if affair.pistols and affair.pistols.firing is not Firing.TURNS:
                # A miss that is told last would seem to have been fired by a man already down.
                balls.sort(key=lambda ball: bool(ball.place))
            told += [_shot(affair, ball) for ball in balls]
        elif last or at == 1:
            facts = those({"opening": at == 1})
            told.append(Moment("volley", balls[0].by, at, facts, {"exchange": at}))
    return told


def _shot(affair: Affair, ball: Ball) -> Moment:
    words = {"part": ball.place, "exchange": ball.at, "now": ball.now}
    needed = ball.result is not Result.MISS
    return Moment("shot", ball.by, ball.at, of_ball(affair, ball), words, needed)
