"""A fight in a few moments, in order. Every hit is in one of them, alone or in a passage."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from pbm.render.gazette.affairs import Affair, Ball, Stroke
from pbm.render.gazette.facts import Facts, of_ball, of_damage, of_stroke, those
from pbm.render.gazette.figures import counted
from pbm.render.gazette.outings import Look
from pbm.rules.duelling.arms import Action
from pbm.rules.duelling.blows import Fate
from pbm.rules.duelling.pistols import Result

_MOST = 3  # Moments, but for those that a throw or a comeback adds.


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
    strokes, low = affair.contested, affair.low_point
    worthy = [one for one in strokes if one.landed or one.blow is Action.THROW]
    spans, told = _spans(worthy, low[0] if low else 0), []
    foiled = [one for one in strokes[:1] if one not in worthy and one.fate is not Fate.HARMLESS]
    apart = all(one.at > strokes[0].at and one.blow is not Action.RIPOSTE for one in worthy[:1])
    if foiled and apart and len(spans) < _MOST:
        told.append(_blow(affair, foiled[0], "failure", needed=False))
    if len(strokes) > 1 and not worthy:
        ((busier, _),) = Counter(one.by for one in strokes).most_common(1)
        told.append(Moment("stalemate", busier, strokes[-1].at, frozenset(), {}))
    for span in spans:
        these = [one for one in worthy if one.at in span]
        thrown = any(one.blow is Action.THROW for one in these)
        if len(these) == 1 or thrown:
            these.sort(key=lambda one: one.now if one.landed else -1)
            told.append(_blow(affair, these[0], _slot(these[0])))
            told += [_blow(affair, one, "same instant") for one in these[1:]]
        else:
            first = not any(one.landed and one.at < span[0] for one in worthy)
            told.append(_passage(these, first))
        if low and affair.winner and low[0] == span[-1]:
            words: dict[str, object] = {"mine": low[1], "now": low[2]}
            told.append(Moment("low point", affair.winner, low[0], frozenset(), words))
    return told


def _spans(strokes: Sequence[Stroke], turn: int) -> list[list[int]]:
    """The actions, grouped. A throw stands alone, and so do the worst blows while there is room."""
    times = sorted({one.at for one in strokes})

    def grouped(alone: set[int]) -> list[list[int]]:
        spans: list[list[int]] = []
        for at in times:
            if not spans or at in alone or spans[-1][-1] in alone | {turn}:
                spans.append([])
            spans[-1].append(at)
        return spans

    alone = {one.at for one in strokes if one.blow is Action.THROW or one.now is Look.DOWN}
    for one in sorted(strokes, key=lambda one: (one.now - one.was, one.now), reverse=True):
        notable = one.now - one.was >= (1 if one.at in (times[0], times[-1]) else 2)
        if notable and len(grouped(alone | {one.at})) <= _MOST:
            alone.add(one.at)
    return grouped(alone)


def _passage(strokes: Sequence[Stroke], first: bool) -> Moment:
    """Several hits, over a time or in one instant. A is the man whose own did more."""
    by = [[one for one in strokes if one.by == who] for who in dict.fromkeys(s.by for s in strokes)]
    by.sort(key=lambda his: (his[-1].now - his[0].was, his[-1].now, len(his)), reverse=True)
    mine, his = by[0], by[1] if by[1:] else []
    now, my_look = mine[-1].now, his[-1].now if his else None
    instant = strokes[0].at == strokes[-1].at
    facts = (of_damage(mine[0].was, now) - {"light"}) | those({
        "first": first,
        "mutual": his,
        "alike": counted(mine) == counted(his),
        "light": all(one.now is Look.FRESH for one in strokes),
        "costly": his and "telling" in of_damage(his[0].was, his[-1].now),
        "even": now is my_look,
    })  # fmt: skip
    words: dict[str, object] = {"now": now, "mine": my_look}
    if instant:
        words |= {"blow": mine[0].name, "counter": his[0].name}
    else:
        words |= {"given": counted(mine), "taken": counted(his)}
    return Moment("exchange" if instant else "passage", mine[0].by, strokes[-1].at, facts, words)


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
            told += [_shot(affair, ball) for ball in balls]
        elif last or at == 1:
            facts = those({"opening": at == 1})
            told.append(Moment("volley", balls[0].by, at, facts, {"exchange": at}))
    return told


def _shot(affair: Affair, ball: Ball) -> Moment:
    words = {"part": ball.place, "exchange": ball.at, "now": ball.now}
    needed = ball.result is not Result.MISS
    return Moment("shot", ball.by, ball.at, of_ball(affair, ball), words, needed)
