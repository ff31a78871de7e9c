"""What may truly be said of a duel. A phrase is printed only where all that it claims is here.

The facts are listed for a GM in docs/gazette.md.
"""

from collections.abc import Mapping

from pbm.render.gazette.affairs import Affair, Ball, Principal, Stroke
from pbm.rules.characters import DuellingRecord, Tie
from pbm.rules.duelling.arms import Action, Firing, Until, Weapon
from pbm.rules.duelling.blows import Fate
from pbm.rules.duelling.bout import End
from pbm.rules.duelling.pistols import Result
from pbm.rules.events import Arming
from pbm.rules.months import months_after

Facts = frozenset[str]

_LONGEST_GRIEVANCE = 20  # Words that a story will quote. The verdicts print any whole.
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
    a, b = affair.facing(who)
    return (
        of_month(affair.month)
        | _of_quarrel(affair)
        | _of_fight(affair)
        | {f"A.{fact}" for fact in _of_name(affair, a, b) | _of_conduct(affair, a, b)}
        | {f"B.{fact}" for fact in _of_name(affair, b, a) | _of_conduct(affair, b, a)}
    )


def of_stroke(affair: Affair, stroke: Stroke) -> Facts:
    earlier = [one for one in affair.strokes if one.at <= stroke.at and one is not stroke]
    landed = [one for one in earlier if one.landed]
    before = [one for one in landed if one.at < stroke.at]
    return those({
        stroke.blow.name.lower(): True,
        stroke.fate.value: True,
        _MET.get(stroke.met, ""): stroke.met in _MET,
        "heavy": stroke.weight >= 4,
        "light": stroke.weight <= 1,
        "opening": not earlier,
        "first": not landed,
        "reply": before and before[-1].by != stroke.by,
        "again": any(one.by == stroke.by for one in before),
        "same": any(one.by == stroke.by and one.blow is stroke.blow for one in before),
    })  # fmt: skip


def of_ball(affair: Affair, ball: Ball) -> Facts:
    earlier = affair.balls[: affair.balls.index(ball)]
    return those({
        ball.result.value: True,
        "opening": ball.at == 1,
        "answer": earlier and earlier[-1].at == ball.at,
    })  # fmt: skip


def _of_quarrel(affair: Affair) -> Facts:
    yes, no = affair.tally or (0, 0)
    last = affair.last
    return those({
        affair.grounds.name.lower(): True,
        "grievance": 0 < len(affair.grievance.split()) <= _LONGEST_GRIEVANCE,
        "reticent": not affair.grievance,
        "delayed": affair.delayed,
        "carried": affair.tally,
        "unopposed": yes > 1 and not no,
        "narrow": no and yes - no == 1,
        "spot": affair.on_the_spot,
        "door": affair.door,
        "comrades": affair.tie is Tie.SAME,
        "allies": affair.tie is Tie.FRIEND,
        "enemies": affair.tie is Tie.ENEMY,
        "rematch": last,
        "feud": last and last.count > 1,
        "lately": last and months_after(last.month) == affair.month,
    })  # fmt: skip


def _of_fight(affair: Affair) -> Facts:
    (a, b), terms = affair.sides, affair.pistols
    swords = affair.fought and not terms
    return those({
        "fought": affair.fought,
        "drawn": affair.fought and not affair.winner,
        "pistols": a.weapon is Weapon.PISTOLS,
        "swords": swords,
        "matched": a.weapon is b.weapon,
        "picked": affair.arming is Arming.PICKED,
        "no_consent": affair.arming is Arming.NO_CONSENT,
        "long": swords and affair.length >= 25,
        "turns": terms and terms.firing is Firing.TURNS,
        "first_blood": terms and terms.until is Until.FIRST_BLOOD,
        "close": terms and terms.paces <= 5,
    })  # fmt: skip


def _of_name(affair: Affair, me: Principal, him: Principal) -> Facts:
    """What he brought to the ground."""
    record, classes = me.man.record, me.man.duelling_class - him.man.duelling_class
    return those({
        me.weapon.value: True,
        "offended": me is affair.sides[0],
        "seconded": me.seconds,
        "bandaged": me.bandaged,
        "bigger": classes >= 1,
        "giant": classes >= 2,
        "grander": me.man.sl - him.man.sl >= 5,
        "streak": me.streak >= 3,
        "slump": me.streak <= -3,
        "novice": record == DuellingRecord() and not me.outings,
        "killer": record.killed,
        "busy": me.outings,
        "won_last": affair.last and affair.last.winner == me.man.id,
    })  # fmt: skip


def _of_conduct(affair: Affair, me: Principal, him: Principal) -> Facts:
    """What he did there, and what became of him."""
    who = me.man.id
    taken, given = affair.wounds(who), affair.wounds(him.man.id)
    mine = [stroke for stroke in affair.strokes if stroke.by == who]
    felt = [s for s in affair.strokes if s.by != who and s.landed and s.met is not Action.SURRENDER]
    fired = [ball.at for ball in affair.balls if ball.by == who]
    return those({
        "won": affair.winner == who,
        "declined": me.end is End.DECLINED,
        "yielded": me.yielded,
        "dead": me.end is End.DEAD,
        "spared": me.end is End.SPARED,
        "doomed": me.doomed,
        "touched": taken,
        "hurt": any(at < affair.length or not me.yielded for at in taken),
        "bled": any(stroke.blow is not Action.KICK for stroke in felt),
        "once": len(taken) == 1,
        "battered": len(taken) >= 4,
        "stung": me.yielded and affair.length - 1 in taken,
        "ahead": len(given) > len(taken),
        "behind": any(n - sum(at <= when for at in given) >= 2 for n, when in enumerate(taken, 1))
        and max(given, default=0) > taken[1],
        "tried": mine or fired,
        "threw": any(stroke.blow is Action.THROW for stroke in mine),
        "riposted": any(stroke.blow is Action.RIPOSTE and stroke.landed for stroke in mine),
        "booted": any(stroke.blow is Action.KICK and stroke.landed for stroke in mine),
        "misarmed": any(s.fate is Fate.HARMLESS and s.met is not Action.SURRENDER for s in mine),
        "jammed": any(ball.by == who and ball.result is Result.JAM for ball in affair.balls),
    })  # fmt: skip
