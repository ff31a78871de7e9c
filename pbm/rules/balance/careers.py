"""Two years of Paris, played several times over, and what became of each style."""

from collections import Counter
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from fractions import Fraction
from itertools import count
from statistics import median_low
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pbm.rules import orders as o
from pbm.rules.balance.styles import STYLES, Player
from pbm.rules.characters import Character
from pbm.rules.core_events import Points
from pbm.rules.dice import Dice
from pbm.rules.duelling.arms import SWORDS
from pbm.rules.events import Record
from pbm.rules.honour.events import OF_HONOUR
from pbm.rules.house import Rules
from pbm.rules.month import resolve
from pbm.rules.papers import Papers
from pbm.rules.society.birth import born
from pbm.rules.society.events import Merit, SupportUnpaid, Weighed
from pbm.rules.world import World

GAMES, MEN_A_STYLE, YEAR, MONTHS = 20, 3, 12, 24
_VOTERS = 3
_VOTES: tuple[Literal["for", "against"], ...] = ("for", "for", "against")
_SENT, _CLOSE = datetime(2000, 1, 1, tzinfo=UTC), datetime(2000, 1, 9, tzinfo=UTC)


class Levels(Struct, frozen=True):
    """The typical and the best social level of the men then living, or None if there are none."""

    typical: int | None
    best: int | None


class Fortunes(Struct, frozen=True):
    """What became of the men of one style."""

    men: int
    one_year: Levels
    two_years: Levels
    deaths: int
    poor: int  # Men who ever failed to pay their support.
    rises: int
    rises_by_duels: int  # Those that his net SP from challenges and duels made up.


class Careers(Struct, frozen=True):
    games: int
    men_a_style: int
    styles: dict[str, Fortunes]


def careers(rules: Rules, advance: Callable[[int], None], games: int = GAMES) -> Careers:
    rules = replace(rules, society=replace(rules.society, enabled=True))
    cast = {f"{style} {n}": style for style in STYLES for n in range(MEN_A_STYLE)}
    tallies = {style: Counter[str]() for style in STYLES}
    levels: dict[tuple[str, int], list[int]] = {(s, m): [] for s in STYLES for m in (YEAR, MONTHS)}
    for game in range(games):
        poor = set()
        for month, record in enumerate(_play(cast, rules, f"careers {game}"), 1):
            poor |= {one.who for one in record.every(SupportUnpaid) if not one.grand}
            for who, by_duels in rises(record):
                tallies[cast[who]].update(rises=1, rises_by_duels=int(by_duels))
            if month in (YEAR, MONTHS):
                for man in record.after.living:
                    levels[cast[man.id], month].append(man.sl)
            advance(1)
        for who in poor:
            tallies[cast[who]]["poor"] += 1
    men = games * MEN_A_STYLE
    fortunes = {
        style: Fortunes(
            men=men,
            one_year=_levels(levels[style, YEAR]),
            two_years=_levels(levels[style, MONTHS]),
            deaths=men - len(levels[style, MONTHS]),
            poor=tally["poor"],
            rises=tally["rises"],
            rises_by_duels=tally["rises_by_duels"],
        )
        for style, tally in tallies.items()
    }
    return Careers(games, MEN_A_STYLE, fortunes)


def rises(record: Record) -> Iterator[tuple[str, bool]]:
    """Each man who rose, and whether he would have fallen short without challenges and duels."""
    honour: Counter[str] = Counter()
    for points in record.every(Points):
        if points.merit in OF_HONOUR or points.merit == Merit.DUELLED_ENOUGH:
            honour[points.who] += points.amount
    for one in record.every(Weighed):
        if one.after > one.before:
            yield one.who, one.sp - honour[one.who] < one.to_rise


def _levels(levels: list[int]) -> Levels:
    return Levels(median_low(levels), max(levels)) if levels else Levels(None, None)


def _play(cast: dict[str, str], rules: Rules, seed: str) -> Iterator[Record]:
    men = {who: _newborn(who, Dice(seed, "birth", who), rules) for who in cast}
    world, numbers = World(month="1630-01", characters=men), count(1)
    for _ in range(MONTHS):
        entries, announced, living = [], set(), world.living
        for man in living:
            dice = Dice(seed, world.month, man.id)
            for order in STYLES[cast[man.id]](Player(man, world, rules, dice)):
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
