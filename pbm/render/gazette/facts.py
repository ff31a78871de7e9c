"""What may truly be said of a duel. A phrase is printed only where all that it claims is here.

`pbm phrases --facts` lists them for a GM, with any meaning that is given in meanings.py.
"""

from collections.abc import Mapping

from pbm.render.gazette.affairs import Affair, Ball, Principal, Stroke
from pbm.render.gazette.outings import Look, Outing
from pbm.render.gazette.reputations import of_career, of_feud, of_his_month, of_odds
from pbm.rules.characters import Tie
from pbm.rules.duelling.arms import Action, Firing, Until, Weapon
from pbm.rules.duelling.blows import Fate
from pbm.rules.duelling.bout import End
from pbm.rules.duelling.pistols import Result
from pbm.rules.honour.events import Arming
from pbm.rules.months import months_after
from pbm.rules.remembering import remembering_last

Facts = frozenset[str]

_LONGEST_GRIEVANCE = 20  # Words that a story will quote. The verdicts print any whole.
_LULL = 6  # Actions between the last hit and a surrender.
_SEASONS = ("winter", "spring", "summer", "autumn")
_MET = {
    Action.REST: "on_rest", Action.CLOSE: "on_close", Action.PARRY: "on_guard",
    Action.BLOCK: "on_guard", Action.LUNGE: "on_attack", Action.SLASH: "on_attack",
    Action.CUT: "on_attack", Action.KICK: "on_attack",
}  # fmt: skip


def those(tests: Mapping[str, object]) -> Facts:
    return frozenset(fact for fact, holds in tests.items() if holds)


def of_month(month: str) -> Facts:
    return frozenset({_SEASONS[int(month[-2:]) % 12 // 3]})


def of_affair(affair: Affair, who: str) -> Facts:
    """With `who` as the man whom the phrases call A."""
    return _for_each_man(affair)[who]


@remembering_last
def _for_each_man(affair: Affair) -> dict[str, Facts]:
    """Both men's are always wanted, and they are made of the same parts."""
    shared = of_month(affair.month) | _of_quarrel(affair) | _of_fight(affair)
    own = {who: _of_man(affair, *affair.facing(who)) for who in affair.ids}
    return {
        a: shared | {f"A.{fact}" for fact in own[a]} | {f"B.{fact}" for fact in own[b]}
        for a, b in (affair.ids, affair.ids[::-1])
    }


def of_outing(outing: Outing) -> Facts:
    """How he fared in another duel, which a story mentions."""
    return frozenset({"then_killed" if outing.killed else f"then_{outing.fared.name.lower()}"})


def of_damage(was: Look, now: Look) -> Facts:
    """One step between looks may be a scratch, and so only two make a blow heavy."""
    return those({
        "telling": was < now < Look.DOWN,
        "heavy": now - was >= 2,
        "light": now is Look.FRESH,
        "grave": was < now and now >= Look.HURT,
        "felling": now is Look.DOWN,
    })  # fmt: skip


def of_stroke(affair: Affair, stroke: Stroke) -> Facts:
    earlier = [one for one in affair.strokes if one.at <= stroke.at and one is not stroke]
    struck_before = any(one.landed and one.at < stroke.at for one in earlier)
    damage = of_damage(stroke.was, stroke.now) if stroke.landed else frozenset()
    his_hits = (one for one in affair.contested if one.by == stroke.by and one.landed)
    # A scratch can change the look of a man whom a heavier stroke, or an old wound, has weakened.
    worn = stroke.now - affair.facing(stroke.by)[1].came
    if worn < 2 or any(one.force > stroke.force for one in his_hits):
        damage -= {"grave"}
    return damage | those({
        stroke.name: True,
        stroke.fate.value: True,
        _MET.get(stroke.met, ""): stroke.met in _MET,
        "opening": not earlier,
        "first": not struck_before,
    })  # fmt: skip


def of_ball(affair: Affair, ball: Ball) -> Facts:
    earlier = affair.balls[: affair.balls.index(ball)]
    answer = earlier and earlier[-1].at == ball.at
    together = affair.pistols and affair.pistols.firing is not Firing.TURNS
    return those({
        ball.result.value: True,
        "opening": ball.at == 1,
        "answer": answer,
        "crossed": answer and together and earlier[-1].place,
    }) | (of_damage(ball.was, ball.now) if ball.place else frozenset())  # fmt: skip


def _of_quarrel(affair: Affair) -> Facts:
    yes, no = affair.tally or (0, 0)
    last, (a, b) = affair.last, affair.sides
    return those({
        affair.grounds.name.lower(): True,
        "grievance": 0 < len(affair.grievance.split()) <= _LONGEST_GRIEVANCE,
        "mutual": affair.mutual,
        "reticent": not affair.grievance,
        "delayed": affair.due < affair.month,
        "carried": affair.tally,
        "opposed": no,
        "unopposed": yes > 1 and not no,
        "narrow": no and yes - no == 1,
        "spot": affair.on_the_spot,
        "door": affair.door,
        "hosted": affair.host,
        "comrades": affair.tie is Tie.SAME,
        "allies": affair.tie is Tie.FRIEND,
        "enemies": affair.tie is Tie.ENEMY,
        "rematch": last,
        "feud": last and last.count > 1,
        "chronicled": affair.shared(a),
        "level": affair.score(a) == affair.score(b) > 0,
        "lately": last and months_after(last.month) == affair.month,
    })  # fmt: skip


def _of_fight(affair: Affair) -> Facts:
    (a, b), terms = affair.sides, affair.pistols
    swords = affair.fought and not terms
    my_stroke, his_stroke = map(affair.favourite_stroke, affair.ids)
    return those({
        "one_stroke": my_stroke and my_stroke == his_stroke,
        "fought": affair.fought,
        "drawn": affair.fought and not affair.winner,
        "pistols": a.weapon is Weapon.PISTOLS,
        "swords": swords,
        "matched": a.weapon is b.weapon,
        "picked": affair.arming is Arming.PICKED,
        "no_consent": affair.arming is Arming.NO_CONSENT,
        "long": swords and affair.length >= 25,
        "short": swords and affair.length <= 4,
        "turns": terms and terms.firing is Firing.TURNS,
        "first_blood": terms and terms.until is Until.FIRST_BLOOD,
        "close": terms and terms.paces <= 5,
    })  # fmt: skip


def _of_man(affair: Affair, me: Principal, him: Principal) -> Facts:
    position = {
        me.weapon.value: True,
        "offended": me is affair.sides[0],
        "seconded": me.seconds,
        "has_her": me.has_her,
        "took_her": me.took_her,
        "lost_her": me.lost_her,
        "robbed": me.loss and me.rival,
        "fickle": me.loss and not me.rival,
        "host": affair.host == me.man.id,
        "grander": me.man.sl - him.man.sl >= 5,
    }
    past = of_career(me) | of_his_month(affair, me, him) | of_feud(affair, me, him)
    return (
        those(position | past | of_odds(affair, me, him))
        | _of_looks(me, him)
        | _of_conduct(affair, me, him)
        | _of_errors(affair, me, him)
    )


def _of_looks(me: Principal, him: Principal) -> Facts:
    return those({
        "bandaged": me.bandaged,
        "came_fresh": me.came is Look.FRESH,
        "came_hurt": me.came >= Look.HURT,
        "ended_fresh": me.ended is Look.FRESH,
        "ended_hurt": me.ended >= Look.HURT,
        "ended_spent": me.ended >= Look.SPENT,
        "left_hurt": me.left >= Look.HURT,
        "worn": me.ended > me.came,
        "worse": me.ended > him.ended,
    })  # fmt: skip


def _of_errors(affair: Affair, me: Principal, him: Principal) -> Facts:
    """What an onlooker could see going wrong for him."""
    mine = [one for one in affair.contested if one.by == me.man.id]
    his = [one for one in affair.contested if one.by != me.man.id]
    given, taken = (sum(one.landed for one in strokes) for strokes in (mine, his))
    faced = {one.blow for one in affair.strokes if one.by != me.man.id}
    return those({
        "misarmed": sum(one.fate is Fate.HARMLESS for one in mine) >= max(given, 1),
        "futile": any(one.fate is Fate.HARMLESS for one in mine),
        "wild": len(mine) >= 3 and 3 * given <= len(mine),
        "outhit": taken > given,
        "outweighed": given >= taken > 0 and me.came is Look.FRESH and me.ended - him.ended >= 2,
        "outbladed": _has_the_lighter_blade(me, him, mine, his),
        "parried_air": me.parries >= 2 and taken and Action.LUNGE not in faced,
        "blocked_air": me.blocks >= 2 and taken and Action.SLASH not in faced,
        "rushed": any(one.met is Action.CLOSE and one.now - one.was >= 2 for one in his),
    })  # fmt: skip


def _has_the_lighter_blade(
    me: Principal, him: Principal, mine: list[Stroke], his: list[Stroke]
) -> bool:
    """Both landed, and the other's weapon gave every hit twice the weight that his own did."""
    given, taken = ([one for one in strokes if one.landed] for strokes in (mine, his))
    if me.weapon is him.weapon or not given or not taken:
        return False
    if any(one.blow in (Action.KICK, Action.THROW) for one in given + taken):
        return False
    return min(one.weight for one in taken) >= 2 * max(one.weight for one in given)


def _of_conduct(affair: Affair, me: Principal, him: Principal) -> Facts:
    """What he did there, and what became of him."""
    who = me.man.id
    taken, given = affair.wounds(who), affair.wounds(him.man.id)
    mine = [stroke for stroke in affair.strokes if stroke.by == who]
    felt = [stroke for stroke in affair.contested if stroke.by != who and stroke.landed]
    fired = [ball.at for ball in affair.balls if ball.by == who]
    return those({
        "won": affair.winner == who,
        "declined": me.end is End.DECLINED,
        "shirked": me.shirked,
        "yielded": me.yielded,
        "dead": me.end is End.DEAD,
        "spared": me.end is End.SPARED,
        "doomed": me.doomed,
        "touched": taken,
        "hurt": any(at < affair.length or not me.yielded for at in taken),
        "bled": any(stroke.blow is not Action.KICK for stroke in felt),
        "once": len(taken) == 1,
        "battered": len(felt) >= 4 and me.came < me.ended >= Look.HURT,
        "stung": me.yielded and affair.length - 1 in taken,
        "lingered": me.yielded and (taken or given) and affair.length - max(taken + given) >= _LULL,
        "ahead": len(given) > len(taken),
        "behind": affair.winner == who and affair.low_point,
        "tried": mine or fired,
        "persistent": affair.favourite_stroke(who),
        "varied": len({stroke.blow for stroke in affair.contested if stroke.by == who}) >= 3,
        "threw": any(stroke.blow is Action.THROW for stroke in mine),
        "threw_true": any(stroke.blow is Action.THROW and stroke.landed for stroke in mine),
        "riposted": any(stroke.blow is Action.RIPOSTE and stroke.landed for stroke in mine),
        "booted": any(stroke.blow is Action.KICK and stroke.landed for stroke in mine),
        "holed": any(ball.by != who and ball.result is Result.HIT for ball in affair.balls),
        "jammed": any(ball.by == who and ball.result is Result.JAM for ball in affair.balls),
    })  # fmt: skip
