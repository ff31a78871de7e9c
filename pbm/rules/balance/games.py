"""Plays a game in which a stock style writes every letter."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from fractions import Fraction
from itertools import count
from typing import Literal

from msgspec.structs import replace

from pbm.rules import orders as o
from pbm.rules.characters import Character
from pbm.rules.court import heirs
from pbm.rules.dice import Dice
from pbm.rules.duelling.arms import SWORDS
from pbm.rules.events import Record
from pbm.rules.house import Rules
from pbm.rules.month import resolve
from pbm.rules.papers import Papers
from pbm.rules.society.birth import born
from pbm.rules.world import World

Writer = Callable[[Character, World, Dice], Iterable[o.Order]]

_VOTERS = 3
_VOTES: tuple[Literal["for", "against"], ...] = ("for", "for", "against")
_SENT, _CLOSE = datetime(2000, 1, 1, tzinfo=UTC), datetime(2000, 1, 9, tzinfo=UTC)


def cast_of(styles: Iterable[str], men_a_style: int) -> list[str]:
    """The ids of the first men. Each begins with its style, and so does that of an heir."""
    return [f"{style} {number}" for style in styles for number in range(men_a_style)]


def style_of(who: str) -> str:
    return who.split()[0]


def play(cast: list[str], write: Writer, months: int, rules: Rules, seed: str) -> Iterator[Record]:
    men = {who: _newborn(who, Dice(seed, "birth", who), rules) for who in cast}
    world, numbers = World(month="1630-01", characters=men), count(1)
    for _ in range(months):
        if rules.court.enabled:
            world = _with_heirs(world, rules, seed)
        entries, announced = [], set()
        for man in world.living:
            dice = Dice(seed, world.month, man.id)
            for order in write(man, world, dice):
                if isinstance(order, o.Challenge):
                    announced.add(number := next(numbers))
                    entries.append(o.Entry(man.id, _SENT, replace(order, number=number)))
                    entries += _votes(world, (man.id, order.whom), number, dice)
                else:
                    entries.append(o.Entry(man.id, _SENT, order))
        papers = Papers(
            world=world,
            entries=tuple(entries),
            announcements_close=_CLOSE,
            seed=f"{seed} {world.month}",
            announced=frozenset(announced),
        )
        yield (record := resolve(papers, rules))
        world = record.after


def _with_heirs(world: World, rules: Rules, seed: str) -> World:
    """Each player whose man was killed comes back at once (23.1)."""
    for dead in heirs.awaiting_heirs(world.characters.values()):
        who = f"{dead.id} fils"
        heir = _newborn(who, Dice(seed, "birth", who), rules)
        world = replace(world, characters=world.characters | {who: heir})
        world = heirs.inherit(world, who, dead.id, heirs.entitlement(rules))
    return world


def _votes(world: World, parties: tuple[str, str], number: int, dice: Dice) -> Iterator[o.Entry]:
    for voter in dice.shuffled([man for man in world.living if man.id not in parties])[:_VOTERS]:
        yield o.Entry(voter.id, _SENT, dice.pick([o.Vote(stance, number) for stance in _VOTES]))


def _newborn(who: str, dice: Dice, rules: Rules) -> Character:
    birth = born(dice, rules)
    strength, constitution = int(birth["strength"]), int(birth["constitution"])
    return Character(
        id=who,
        name=who,
        emails=(f"{who.replace(' ', '.')}@example.org",),
        sl=int(birth["sl"]),
        strength=strength,
        constitution=constitution,
        endurance=strength * constitution,
        expertise=dict.fromkeys(SWORDS, Fraction(birth["expertise"])),
        agility=rules.characters.agility,
        firearms=rules.characters.firearms,
        crowns=int(birth["crowns"]),
        allowance=int(birth["allowance"]),
    )
