"""The few moments of a fight that are worth a sentence, in the order in which they came."""

from msgspec import Struct
from msgspec.structs import replace

from pbm.render.gazette.affairs import Affair, Ball, Stroke
from pbm.render.gazette.facts import Facts, of_affair, of_ball, of_stroke
from pbm.rules.duelling.arms import Action
from pbm.rules.duelling.blows import Fate
from pbm.rules.duelling.pistols import Result


class Moment(Struct, frozen=True):
    slot: str
    who: str
    at: int
    facts: Facts
    words: dict[str, object]
    needed: bool = False  # The ending makes no sense without it.


def moments(affair: Affair) -> list[Moment]:
    return _shots(affair) if affair.balls else _blows(affair)


def parting_blow(affair: Affair) -> Moment | None:
    """One that landed on a man in the act of surrendering (7.5), or a sword thrown at him."""
    for stroke in affair.strokes:
        if stroke.met is Action.SURRENDER and (stroke.landed or stroke.blow is Action.THROW):
            return _blow(affair, stroke, "late blow")
    return None


def _blows(affair: Affair) -> list[Moment]:
    strokes = [one for one in affair.strokes if one.met is not Action.SURRENDER]
    needed = _turning_points(affair, strokes) or strokes[:1]
    chosen, end = (
        list(needed),
        max((one.at for one in strokes if one.landed), default=affair.length),
    )
    hits = {one.at for one in strokes if one.landed}
    others = [one for one in strokes if one.at < end and (one.landed or one.at not in hits)]
    for stroke in sorted(others, key=_interest, reverse=True):
        fresh = not any(stroke.at == one.at or _alike(stroke, one) for one in chosen)
        if fresh and len({one.at for one in chosen}) < 3:
            chosen.append(stroke)
    story: list[Moment] = []
    for at in sorted({one.at for one in chosen}):
        for moment in _action(affair, [one for one in chosen if one.at == at]):
            facts = moment.facts - _untold(moment, story)
            story.append(replace(moment, facts=facts, needed=any(one.at == at for one in needed)))
    return story


def _turning_points(affair: Affair, strokes: list[Stroke]) -> list[Stroke]:
    """The first wound and the last, and whatever a headline may promise."""
    landed = [one for one in strokes if one.landed]
    winning = [one for one in landed if one.by == affair.winner]
    losing = [one for one in landed if one.by != affair.winner]
    comeback = affair.winner and "A.behind" in of_affair(affair, affair.winner)
    return [
        *landed[:1],
        *(losing[1:2] if comeback else ()),
        *[one for one in strokes if one.fate is Fate.HARMLESS and one.by != affair.winner][:1],
        *[one for one in winning if one.blow is Action.RIPOSTE][:1],
        *[one for one in strokes if one.blow is Action.THROW],
        *winning[-1:],
        *landed[-1:],
    ]


def _interest(stroke: Stroke) -> float:
    if stroke.landed:
        return 2 + stroke.weight
    return 1 if stroke.fate is Fate.MISSED else 5


def _alike(one: Stroke, other: Stroke) -> bool:
    """Whether to tell both would be to tell the same thing, or make the same joke, twice."""
    if one.landed:
        return other.landed and (one.by, one.blow) == (other.by, other.blow)
    return one.fate is other.fate


def _untold(moment: Moment, story: list[Moment]) -> set[str]:
    """What is true of a blow, but would point back to one that the reader was not told of."""
    wounds = [one for one in story if "landed" in one.facts]
    follows = bool(story) and "landed" in story[-1].facts
    told = {
        "reply": follows and story[-1].who != moment.who,
        "again": follows and story[-1].who == moment.who,
        "same": any((one.who, one.words) == (moment.who, moment.words) for one in wounds),
    }
    return {fact for fact, holds in told.items() if not holds}


def _action(affair: Affair, chosen: list[Stroke]) -> list[Moment]:
    """With the chosen strokes goes any that landed in the same instant."""
    both = [one for one in affair.strokes if one.at == chosen[0].at and one.landed]
    if len(both) == 2 and not any(one.blow is Action.THROW for one in both):
        mine, his = both
        words: dict[str, object] = {"blow": _name(mine), "counter": _name(his)}
        facts = frozenset({"alike"} if mine.blow is his.blow else ())
        return [Moment("exchange", mine.by, mine.at, facts, words)]
    told = sorted(dict.fromkeys([*chosen, *both]), key=lambda one: one.landed)
    return [_blow(affair, one, _slot(one)) for one in told]


def _slot(stroke: Stroke) -> str:
    if stroke.blow is Action.THROW:
        return "throw"
    if not stroke.landed:
        return "failure"
    return {Action.KICK: "kick", Action.RIPOSTE: "riposte"}.get(stroke.blow, "blow")


def _blow(affair: Affair, stroke: Stroke, slot: str) -> Moment:
    facts = of_stroke(affair, stroke)
    return Moment(slot, stroke.by, stroke.at, facts, {"blow": _name(stroke)})


def _name(stroke: Stroke) -> str:
    return stroke.blow.name.lower()


def _shots(affair: Affair) -> list[Moment]:
    told: list[Moment] = []
    for at in range(1, affair.length + 1):
        balls, last = [ball for ball in affair.balls if ball.at == at], at == affair.length
        if any(ball.result is not Result.MISS for ball in balls):
            if last or len(told) < 3:
                told += [_shot(affair, ball, last) for ball in balls]
        elif last or len(told) < 2:
            facts = frozenset({"opening"} if at == 1 else ())
            told.append(Moment("volley", balls[0].by, at, facts, {"exchange": at}, last))
    return told


def _shot(affair: Affair, ball: Ball, last: bool) -> Moment:
    words = {"part": ball.place, "exchange": ball.at}
    needed = ball.result is Result.JAM or (last and ball.result is not Result.MISS)
    return Moment("shot", ball.by, ball.at, of_ball(affair, ball), words, needed)
