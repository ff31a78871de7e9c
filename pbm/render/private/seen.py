"""A duel as one of its principals saw it (1.3).

He knows what he lost, and whether his own blows landed. What they cost the other man is left out,
since it gives away the skill factor exactly, or the endurance that was left. So are the other
man's cards, from which his firearms and agility could be read.
"""

from collections import Counter
from fractions import Fraction

from msgspec import Struct

from pbm.render.private.block_lines import block_lines
from pbm.render.private.order_wording import Speller
from pbm.render.private.quarrels import Quarrel, quarrel
from pbm.rules.duelling.arms import Action, Weapon
from pbm.rules.duelling.blows import Fate
from pbm.rules.duelling.bout import End, Side
from pbm.rules.duelling.fencer import Fired, Line
from pbm.rules.duelling.pistols import Gunplay, Result
from pbm.rules.duelling.routines import AllOf, Heading, Is
from pbm.rules.duelling.swords import Fencing, Move
from pbm.rules.duelling.tarot import Card
from pbm.rules.honour.events import Arming, Attendance, Duel
from pbm.rules.house import Rules
from pbm.rules.orders import PistolTerms, Terms
from pbm.rules.standing import Fit


class SeenAction(Struct, frozen=True):
    """An action, and the fate of the blow if it was one. The factors are the rulebook's."""

    action: Action
    fate: Fate | None = None
    weapon_factor: Fraction | None = None
    action_factor: Fraction | None = None
    kills: bool = False


class Pass(Struct, frozen=True):
    number: int
    mine: SeenAction
    his: SeenAction
    fired: Fired | None
    lost: int
    endurance: int


class OrderLine(Struct, frozen=True):
    fired: Fired
    text: str
    times: int


class Swordplay(Struct, frozen=True):
    heading: Heading
    fit: Fit
    orders: tuple[OrderLine, ...]
    passes: tuple[Pass, ...]


class SeenShot(Struct, frozen=True, kw_only=True):
    number: int  # Of the exchange.
    mine: bool
    result: Result
    place: str | None
    endurance: int  # His own, after the shot.
    # Of his own shots only:
    card: Card | None = None
    firearms: int = 0
    agility: int = 0
    ruled: bool = False
    # Of the other man's only:
    lost: int = 0
    critical: bool = False


class Shooting(Struct, frozen=True):
    terms: PistolTerms
    balls: tuple[SeenShot, ...]


class Reason(Struct, frozen=True):
    """The tests on which he declined or surrendered."""

    text: str
    facts: tuple[str, ...]
    endurance: int


class SeenFight(Struct, frozen=True, kw_only=True):
    """What a duel and a tournament bout have in common."""

    week: int
    other: str
    fought: bool
    won: bool | None  # None if nobody did.
    end: End
    his_end: End
    strength: int
    his_strength: int | None
    full: int
    before: int
    after: int
    swordplay: Swordplay | None
    shooting: Shooting | None


class SeenDuel(SeenFight, frozen=True, kw_only=True):
    offended: bool
    on_the_spot: bool
    place: str | None
    lady: str | None
    causes: tuple[Quarrel, ...]
    terms: Terms
    arming: Arming
    weapon: Weapon
    his_weapon: Weapon
    attendance: Attendance
    his_seconds: tuple[str, ...]
    reason: Reason | None  # None for `Refuse:` and for fatigue.


def seen(duel: Duel, who: str, month: str, rules: Rules, speller: Speller) -> SeenDuel:
    index, outcome = duel.parties.index(who), duel.outcome
    me, him = outcome.sides[index], outcome.sides[1 - index]
    mine, his = me.fencing, him.fencing
    swordplay = swordplay_of(me, mine, his, speller) if mine and his else None
    wounded = swordplay and any(one.lost for one in swordplay.passes)
    return SeenDuel(
        week=duel.week,
        other=him.who,
        offended=index == 0,
        on_the_spot=duel.on_the_spot,
        place=duel.place,
        lady=duel.lady,
        causes=tuple(quarrel(cause, who, month, rules) for cause in duel.causes),
        terms=duel.terms,
        arming=duel.arming,
        weapon=me.weapon,
        his_weapon=him.weapon,
        attendance=duel.attendance[index],
        his_seconds=duel.attendance[1 - index].seconds,
        fought=outcome.fought,
        won=outcome.winner == who if outcome.winner else None,
        end=me.end,
        his_end=him.end,
        reason=_reason(me, speller),
        strength=me.strength,
        his_strength=him.strength if wounded else None,
        full=me.full,
        before=me.before,
        after=me.after,
        swordplay=swordplay,
        shooting=_shooting(me, outcome.gunplay) if outcome.gunplay else None,
    )


def swordplay_of(me: Side, mine: Fencing, his: Fencing, speller: Speller) -> Swordplay:
    passes, left = [], me.before
    for number, (move, reply) in enumerate(zip(mine.moves, his.moves, strict=True), 1):
        lost, left = left - move.endurance, move.endurance
        passes.append(Pass(number, _stroke(move), _stroke(reply), move.fired, lost, left))
    times = Counter(move.fired for move in mine.moves)
    lines = block_lines(mine.block, speller).items()
    orders = tuple(OrderLine(fired, text, times[fired]) for fired, text in lines)
    return Swordplay(mine.block.heading, mine.fit, orders, tuple(passes))


def _stroke(move: Move) -> SeenAction:
    if (blow := move.blow) is None:
        return SeenAction(move.action)
    return SeenAction(move.action, blow.fate, blow.weapon_factor, blow.action_factor, blow.kills)


def _shooting(me: Side, gunplay: Gunplay) -> Shooting:
    balls, left = [], me.before
    for shot in gunplay.shots:
        mine = shot.by == me.who
        lost = 0 if mine else min(shot.damage, left)
        left -= lost
        balls.append(
            SeenShot(
                number=shot.exchange,
                mine=mine,
                result=shot.result,
                place=shot.place,
                endurance=left,
                card=shot.card if mine else None,
                firearms=shot.firearms if mine else 0,
                agility=shot.agility if mine else 0,
                ruled=mine and shot.ruled,
                lost=lost,
                critical=shot.critical and not mine,
            )
        )
    return Shooting(gunplay.terms, tuple(balls))


def _reason(me: Side, speller: Speller) -> Reason | None:
    def reason(tests: AllOf, endurance: int) -> Reason:
        facts = tuple(test.fact.value for test in tests if isinstance(test, Is))
        return Reason(speller.tests(tests), facts, endurance)

    if me.refusal and me.refusal.tests is not None:
        return reason(me.refusal.tests, me.before)
    if me.fencing and (fired := me.fencing.moves[-1].fired) and fired.line is Line.SURRENDER:
        moves = me.fencing.moves
        endurance = moves[-2].endurance if len(moves) > 1 else me.before
        return reason((me.fencing.block.surrender or ())[fired.index], endurance)
    return None
