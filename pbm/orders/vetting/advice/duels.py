"""Advice on the duels that a man knows to be coming (4.3-4.6, 6.2)."""

from collections.abc import Iterator
from typing import get_args

from msgspec import Struct

from pbm.orders.outlook import Outlook, caution
from pbm.orders.reading import Problem, Read
from pbm.orders.situation import Situation
from pbm.orders.vetting.advice.blocks import routines_in, wasted
from pbm.orders.written_forms import Spelling
from pbm.rules.characters import Character
from pbm.rules.duelling.arms import BLOWS, Routine, Weapon
from pbm.rules.duelling.conditions import FighterState, Matchup, check_for
from pbm.rules.duelling.routines import DEFAULT_DECLINE, AllOf, Facing, Fact, Is, OfClass
from pbm.rules.honour.docket import may_name_terms, may_waive
from pbm.rules.honour.terms import by_precedence, consents, weapons_under
from pbm.rules.orders import (
    Aim,
    Amendment,
    Block,
    Challenge,
    Choose,
    Decline,
    Order,
    Refuse,
    Seconds,
    Shots,
    Terms,
    Weapons,
    Withdraw,
    tag_of,
)
from pbm.rules.standing import Fit
from pbm.rules.world import Cause, Pair

_TURNS_ON_WOUNDS = (Is(Fact.UNDER_HALF), Is(Fact.KILLED_IN_ONE_BLOW))
_OF_DUELLING = (
    Challenge | Withdraw | Choose | Decline | Refuse | Seconds
    | Weapons | Block | Amendment | Aim | Shots
)  # fmt: skip
_ATTACKS = {Routine.LUNGE: "lunge", Routine.SLASH: "slash"}


class _Coming(Struct, frozen=True):
    """As much of a duel as he may know."""

    offended: bool  # Whether the terms are his own.
    terms: Terms | None  # None until they are announced.
    sword: Weapon | None  # The offended party's default weapon, once it is announced.


def on_duels(outlook: Outlook, situation: Situation) -> Iterator[Problem]:
    men, coming = situation.world.characters, _coming(outlook, situation)
    challenges = {order.whom: read for read, order in outlook.given(Challenge)}
    for whom, read in challenges.items():
        yield from _on_challenge(read, men[whom], outlook, situation)
    for read, choice in outlook.given(Choose):
        duel = coming.get(choice.whom)
        if duel and duel.terms and not duel.offended:
            offered = (Weapon.PISTOLS,) if duel.terms.pistols else duel.terms.swords
            if choice.weapon not in offered:
                name = situation.name(choice.whom)
                offered = offered if duel.terms.pistols or len(offered) > 1 else ()
                yield caution(read, "not_offered", name=name, weapon=choice.weapon, offered=offered)
    if not any(_bears_on_duels(read.order) for read in outlook.live):
        return
    for whom, duel in coming.items():
        him = men[whom]
        if situation.man.in_paris and him.in_paris and not _declines(him, outlook, situation):
            yield from _on_readiness(challenges.get(whom), him, duel, outlook, situation)


def _bears_on_duels(order: Order) -> bool:
    return order.slot[0] in map(tag_of, get_args(_OF_DUELLING))


def _coming(outlook: Outlook, situation: Situation) -> dict[str, _Coming]:
    """By opponent. Two men fight once a month, so each source gives way to those below it."""
    who, after, world = situation.who, outlook.after, situation.world
    coming: dict[str, _Coming] = {}

    def learn(holder: str, against: str, terms: Terms | None, sword: Weapon | None) -> None:
        sword = sword or situation.swords.get((holder, against))
        coming[against if holder == who else holder] = _Coming(holder == who, terms, sword)

    causes: dict[Pair, list[Cause]] = {}
    for cause in situation.causes:
        withdraws = cause.holder == who and Withdraw(cause.against) in after.every(Withdraw)
        waived = withdraws and may_waive(cause) and not situation.late
        if cause.due <= world.month and not waived:
            causes.setdefault(cause.pair, []).append(cause)
    leading = [by_precedence(held, world.characters)[0] for held in causes.values()]
    unsettled = [one for one in leading if may_name_terms(one, world.month) and not situation.late]
    for cause in unsettled:
        learn(cause.holder, cause.against, cause.terms if cause.holder == who else None, None)
    for order in after.every(Challenge):
        learn(who, order.whom, order.terms, None)
    for one in reversed(situation.printed):
        if who in (one.challenger, one.challenged):
            learn(one.challenger, one.challenged, one.terms, one.sword)
    for cause in leading:
        if cause not in unsettled:
            learn(cause.holder, cause.against, cause.terms, cause.sword)
    return coming


def _on_challenge(
    read: Read, him: Character, outlook: Outlook, situation: Situation
) -> Iterator[Problem]:
    if not him.alive:
        return
    if not (situation.man.in_paris and him.in_paris):
        months = situation.rules.cause.lapse_months
        yield caution(read, "at_the_front", name=None if him.in_paris else him.name, months=months)
    if _declines(him, outlook, situation):
        refused = outlook.after.one(Refuse, him.id) is not None
        group = None if refused else _declining_group(him, outlook, situation)
        tests = Spelling().group(group) if group else None
        default = outlook.after.one(Decline) is None
        yield caution(read, "will_decline", name=him.name, id=him.id, tests=tests, default=default)
    holders = {cause.holder for cause in situation.causes if him.id in cause.pair}
    printed = {(one.challenger, one.challenged) for one in situation.printed}
    if holders == {him.id} and (situation.who, him.id) not in printed:
        cost = -situation.rules.status.voted_down
        yield caution(read, "his_cause", name=him.name, id=him.id, cost=cost)


def _declines(him: Character, outlook: Outlook, situation: Situation) -> bool:
    return bool(outlook.after.one(Refuse, him.id) or _declining_group(him, outlook, situation))


def _declining_group(him: Character, outlook: Outlook, situation: Situation) -> AllOf | None:
    """The group of tests in his `Decline:` that is sure to hold, on public facts."""
    order = outlook.after.one(Decline)
    matchup = Matchup(
        situation.man, him, situation.rules.cause.default_weapon, None, situation.rules
    )
    for group in order.tests if order else DEFAULT_DECLINE:
        public = all(
            isinstance(test, Is | Facing | OfClass) and test not in _TURNS_ON_WOUNDS
            for test in group
        )
        if public and check_for(group, matchup, declining=True)(FighterState(0), FighterState(0)):
            return group
    return None


def _on_readiness(
    read: Read | None, him: Character, duel: _Coming, outlook: Outlook, situation: Situation
) -> Iterator[Problem]:
    after, pairings = outlook.after, _pairings(him, duel, outlook, situation)
    if pairings is None:
        if not after.routines:
            attack = _attack([after.default_weapon(situation.man, situation.rules)], situation)
            yield caution(read, "unprepared_for_any", name=him.name, attack=attack)
        return
    pistols = bool(duel.terms and duel.terms.pistols)
    if uncovered := [both for both in pairings if after.block(*both)[1] is not Fit.OWN]:
        attack = _attack([mine for mine, _ in uncovered], situation)
        yield caution(
            read, "unprepared", name=him.name, pairings=uncovered, pistols=pistols, attack=attack
        )
    for mine, his in pairings:
        block, _ = after.block(mine, his)
        idle = [one for one in routines_in(block) if wasted(one, mine, situation.rules.swords)[1]]
        # Of a block's own weapon, and of his default weapon, he was warned when he wrote it.
        if idle and block.heading.mine is None and mine is not outlook.default_weapon:
            routines = [routine.value for routine in idle]
            yield caution(read, "wrong_block", name=him.name, weapon=mine, routines=routines)


def _attack(swords: list[Weapon], situation: Situation) -> str:
    """The one that does the most harm with the worst of these swords."""
    rules = situation.rules.swords

    def harm(routine: Routine) -> float:
        blow = next((one for one in rules.routines[routine] if one in BLOWS), None)
        return float(min(rules.weapon_factor[sword][blow] for sword in swords)) if blow else 0

    best = max(_ATTACKS, key=harm)
    return _ATTACKS[best] if harm(best) else "kick"


def _pairings(
    him: Character, duel: _Coming, outlook: Outlook, situation: Situation
) -> list[tuple[Weapon, Weapon]] | None:
    """Each pair of swords, his own first, that he may meet. None if he cannot know them yet."""
    me, rules, terms = situation.man, situation.rules, duel.terms
    if terms is None:
        return None
    if duel.offended:
        swords = terms.swords or (duel.sword or outlook.after.default_weapon(me, rules),)
        return list(dict.fromkeys(zip(swords, swords[::-1], strict=True)))
    if terms.pistols and consents(me, outlook.after, him.id, rules):
        return []
    if (sword := duel.sword or next(iter(terms.swords), None)) is None:
        return None
    his, mine, _ = weapons_under(terms, sword, him.id, me, outlook.after, rules)
    return [(mine, his)]
