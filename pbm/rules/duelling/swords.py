"""A fight with swords, action by action (section 7)."""

from fractions import Fraction

from msgspec import Struct

from pbm.rules.dice import Dice
from pbm.rules.duelling.arms import BLOWS, Action
from pbm.rules.duelling.blows import Arm, Blow
from pbm.rules.duelling.conditions import FighterState
from pbm.rules.duelling.fencer import Fencer, Fired, Tactics
from pbm.rules.orders import Block
from pbm.rules.standing import Fit


class Move(Struct, frozen=True, array_like=True):
    action: Action
    fired: Fired | None  # None while he goes on with a choice.
    blow: Blow | None  # What his own blow did.
    endurance: int  # His own, after this action.


class Fencing(Struct, frozen=True):
    """One man's side of a fight."""

    block: Block
    fit: Fit
    edge: Fraction  # His lead in expertise.
    skill: Fraction
    chance: Fraction
    moves: tuple[Move, ...]

    @property
    def surrendered(self) -> bool:
        return self.moves[-1].action is Action.SURRENDER


def fence(
    tactics: tuple[Tactics, Tactics],
    endurance: tuple[int, int],
    dice: Dice,
    least: tuple[int, int] = (1, 1),
) -> tuple[list[Move], list[Move]]:
    """Fights until a man surrenders or has less than his `least` endurance (7.9).

    Fatigue sees to it that one does.
    """
    least_a, least_b = least
    a, b = FighterState(endurance[0]), FighterState(endurance[1])
    fencer_a, fencer_b = Fencer(tactics[0], a, b, dice), Fencer(tactics[1], b, a, dice)
    moves_a: list[Move] = []
    moves_b: list[Move] = []
    while True:
        (action_a, fired_a), (action_b, fired_b) = fencer_a.act(), fencer_b.act()
        a.actions.append(action_a)
        b.actions.append(action_b)
        blow_a = _strike(tactics[0].arm, a, b, dice) if action_a in BLOWS else None
        blow_b = _strike(tactics[1].arm, b, a, dice) if action_b in BLOWS else None
        moves_a.append(Move(action_a, fired_a, blow_a, a.endurance))
        moves_b.append(Move(action_b, fired_b, blow_b, b.endurance))
        if (
            a.endurance < least_a
            or b.endurance < least_b
            or Action.SURRENDER in (action_a, action_b)
        ):
            return moves_a, moves_b


def _strike(arm: Arm, me: FighterState, him: FighterState, dice: Dice) -> Blow:
    attempt = arm.attempt(me.actions[-1], him.actions[-1], me.unarmed)
    if me.actions[-1] is Action.THROW:
        me.unarmed = True
    if not attempt.chance or dice.roll() >= attempt.chance:
        return attempt.failure
    blow = attempt.success
    him.endurance = 0 if blow.kills else max(him.endurance - blow.damage, 0)
    him.wounded = him.wounded or blow.damage > 0
    return blow
