"""Two men on the ground: whether they fight, and how it ends (6.1, 7.9, 8.9, 21.3)."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from pbm.rules.characters import Character
from pbm.rules.dice import Dice
from pbm.rules.duelling.arms import Target, Weapon
from pbm.rules.duelling.blows import Arm
from pbm.rules.duelling.conditions import FighterState, Matchup, check_for
from pbm.rules.duelling.fencer import Tactics
from pbm.rules.duelling.pistols import Gunplay, Marksman, Stack, loss, shoot
from pbm.rules.duelling.routines import DEFAULT_DECLINE, AllOf, Heading
from pbm.rules.duelling.swords import Fencing, fence
from pbm.rules.house import Rules
from pbm.rules.orders import Aim, Block, Decline, PistolTerms, Refuse, Shots
from pbm.rules.standing import Fit, Standing


class Duellist(Struct, frozen=True):
    man: Character
    weapon: Weapon
    orders: Standing
    # The GM's rulings on him:
    heading: Heading | None = None
    jams: int = 0
    spared: bool = False


class Refusal(Struct, frozen=True):
    tests: AllOf | None  # The group of his `Decline:` that held; None for `Refuse:`.


class End(StrEnum):
    """How a man left the ground."""

    DECLINED = "declined"
    STANDING = "standing"
    SURRENDERED = "surrendered"
    TIRED = "tired"  # With blunted swords, where fatigue ends a bout but does not lose it.
    SPARED = "spared"  # He would have died.
    DEAD = "dead"


class Side(Struct, frozen=True, kw_only=True):
    who: str
    weapon: Weapon
    strength: int
    full: int
    before: int  # Endurance.
    after: int
    end: End
    refusal: Refusal | None = None
    fencing: Fencing | None = None

    @property
    def under_half(self) -> bool:
        """Whether he came to the ground with less than half of his endurance."""
        return 2 * self.before < self.full


class Outcome(Struct, frozen=True):
    sides: tuple[Side, Side]
    winner: str | None
    gunplay: Gunplay | None = None

    @property
    def parties(self) -> tuple[str, str]:
        return self.sides[0].who, self.sides[1].who

    @property
    def fought(self) -> bool:
        return all(side.end is not End.DECLINED for side in self.sides)

    @property
    def dead(self) -> list[str]:
        return [side.who for side in self.sides if side.end is End.DEAD]


_BOUT_WORK, _SHOT_WORK = 200, 60  # In the measure of `Tactics.work_of_fight`.


class Bout:
    """A duel that is prepared once, and fought as often as is wanted. The offended party is `a`.

    With `blunted` swords nobody declines, surrenders, throws or dies, and somebody always wins.
    """

    def __init__(
        self,
        a: Duellist,
        b: Duellist,
        rules: Rules,
        pistols: PistolTerms | None = None,
        stack: Stack | None = None,
        *,
        blunted: bool = False,
    ) -> None:
        self.blunted = blunted
        self.men, self._rules, self._pistols, self._stack = (a, b), rules, pistols, stack or Stack()
        self.work = 0  # Of all its fights so far: a count that grows as their time does.
        if pistols:
            views = [
                Matchup(me.man, him.man, him.weapon, None, rules) for me, him in ((a, b), (b, a))
            ]
        else:
            views = self._draw_swords()
        self._refusals = [
            None if blunted else _refusal(me.orders, view)
            for me, view in zip(self.men, views, strict=True)
        ]

    def _draw_swords(self) -> list[Matchup]:
        (a, b), rules = self.men, self._rules
        edge = a.man.expertise[a.weapon] - b.man.expertise[b.weapon]
        arm_a = Arm(a.man.strength, a.weapon, edge, rules.swords)
        arm_b = Arm(b.man.strength, b.weapon, -edge, rules.swords)
        views = [
            Matchup(a.man, b.man, b.weapon, arm_b, rules),
            Matchup(b.man, a.man, a.weapon, arm_a, rules),
        ]
        self._blocks = self._block(a, b), self._block(b, a)
        self._tactics = (
            Tactics(self._blocks[0][0], arm_a, views[0], self.blunted),
            Tactics(self._blocks[1][0], arm_b, views[1], self.blunted),
        )
        return views

    def _block(self, me: Duellist, him: Duellist) -> tuple[Block, Fit]:
        block, fit = me.orders.block(me.weapon, him.weapon, me.heading)
        return replace(block, surrender=None) if self.blunted else block, fit

    def fight(self, dice: Dice) -> Outcome:
        self.work += _BOUT_WORK
        if any(self._refusals):
            return self._decline()
        return self._shoot(self._pistols, dice) if self._pistols else self._fence(dice)

    def _decline(self) -> Outcome:
        a, b = (
            _side(me, me.man.endurance, End.DECLINED if refusal else End.STANDING, refusal=refusal)
            for me, refusal in zip(self.men, self._refusals, strict=True)
        )
        shirker, other = (a, b) if a.refusal else (b, a)
        return Outcome((a, b), None if other.refusal or shirker.under_half else other.who)

    def _fence(self, dice: Dice) -> Outcome:
        a, b = self.men[0].man, self.men[1].man
        least = (_half(a), _half(b)) if self.blunted else (1, 1)
        sides = []
        for index, moves in enumerate(
            fence(self._tactics, (a.endurance, b.endurance), dice, least)
        ):
            arm = self._tactics[index].arm
            self.work += self._tactics[index].work_of_fight(len(moves))
            fencing = Fencing(*self._blocks[index], arm.edge, arm.skill, arm.chance, tuple(moves))
            end = End.SURRENDERED if fencing.surrendered else End.STANDING
            sides.append(_side(self.men[index], moves[-1].endurance, end, fencing=fencing))
        if self.blunted:
            return _on_points(_unharmed(sides[0]), _unharmed(sides[1]), dice)
        return Outcome((sides[0], sides[1]), _last_standing(sides))

    def _shoot(self, terms: PistolTerms, dice: Dice) -> Outcome:
        rules, wanted = self._rules.pistols, self.men[0].orders.one(Shots)
        allowed = min(wanted.count, rules.exchanges) if wanted else rules.exchanges
        marksmen = _marksman(self.men[0]), _marksman(self.men[1])
        gunplay = shoot(marksmen, terms, allowed, rules, dice, self._stack)
        self.work += _SHOT_WORK * len(gunplay.shots)
        a, b = (
            _side(me, me.man.endurance - loss(me.man, gunplay.shots), End.STANDING)
            for me in self.men
        )
        winner = _last_standing([a, b])
        if a.end is b.end is End.STANDING and a.before - a.after != b.before - b.after:
            winner = min(a, b, key=lambda side: side.before - side.after).who
        return Outcome((a, b), winner, gunplay)


def evened(man: Character, build: int) -> Character:
    """The man as he fences at a tournament: fresh, and with that strength and constitution."""
    return replace(man, strength=build, constitution=build, extra_endurance=0, endurance=build**2)


def _refusal(orders: Standing, matchup: Matchup) -> Refusal | None:
    if orders.one(Refuse, matchup.him.id):
        return Refusal(None)
    order = orders.one(Decline)
    states = FighterState(matchup.me.endurance), FighterState(matchup.him.endurance)
    grounds = order.tests if order else DEFAULT_DECLINE
    for tests in grounds:
        if check_for(tests, matchup, declining=True)(*states):
            return Refusal(tests)
    return None


def _marksman(me: Duellist) -> Marksman:
    aim = me.orders.one(Aim)
    return Marksman(me.man, aim.target if aim else Target.CHEST, me.jams)


def _side(
    me: Duellist,
    after: int,
    end: End,
    refusal: Refusal | None = None,
    fencing: Fencing | None = None,
) -> Side:
    if after == 0:
        after, end = (1, End.SPARED) if me.spared else (0, End.DEAD)
    return Side(
        who=me.man.id,
        weapon=me.weapon,
        strength=me.man.strength,
        full=me.man.full_endurance,
        before=me.man.endurance,
        after=after,
        end=end,
        refusal=refusal,
        fencing=fencing,
    )


def _half(man: Character) -> int:
    """The least endurance at which he is not under half."""
    return (man.full_endurance + 1) // 2


def _unharmed(side: Side) -> Side:
    tired = side.fencing and side.fencing.surrendered
    return replace(side, end=End.TIRED if tired else End.STANDING)


def _on_points(a: Side, b: Side, dice: Dice) -> Outcome:
    """The man with more endurance left wins; then the more expert; then by lot (21.3)."""
    assert a.fencing
    if a.after != b.after:
        winner = a if a.after > b.after else b
    elif a.fencing.edge:
        winner = a if a.fencing.edge > 0 else b
    else:
        winner = dice.pick((a, b))
    return Outcome((a, b), winner.who)


def _last_standing(sides: list[Side]) -> str | None:
    standing = [side.who for side in sides if side.end is End.STANDING]
    return standing[0] if len(standing) == 1 else None
