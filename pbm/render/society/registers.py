"""The ladies, clubs and regiments, as the site is handed them. All of it is public (11.6)."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from pbm.common.text import fold
from pbm.render.gazette.people import Person, people
from pbm.rules.characters import Character
from pbm.rules.house import Rules
from pbm.rules.society import terms
from pbm.rules.society.known_ladies import known_ladies
from pbm.rules.world import World


class Lady(Struct, frozen=True):
    name: str
    sl: int
    beauty: bool
    rich: bool
    cost: int  # Of a week's courting.
    upkeep: int
    lover: Person | None


class Club(Struct, frozen=True):
    name: str
    sl: int
    regiments: tuple[str, ...]  # Their names, if it takes only their men.
    dues: int
    sp: int
    members: tuple[Person, ...]


class Rank(Struct, frozen=True):
    """One rank in one regiment. Only a rank that is for sale has the last three."""

    name: str
    holders: tuple[Person, ...]
    sl: int | None = None
    price: int | None = None
    free: int | None = None  # None also where there is no limit.


class Regiment(Struct, frozen=True):
    code: str
    name: str
    standing: int
    ranks: tuple[Rank, ...]  # The highest first.


class Registers(Struct, frozen=True):
    """Paris as `month` opens. Each list has the grandest first."""

    month: str
    ladies: tuple[Lady, ...]
    clubs: tuple[Club, ...]
    regiments: tuple[Regiment, ...]


_Living = list[tuple[Character, Person]]


def registers(world: World, rules: Rules, listed_ladies: Iterable[str] = ()) -> Registers:
    known = people(world, rules)
    living = [(man, known[man.id]) for man in sorted(world.living, key=lambda man: -man.sl)]
    soldiers: dict[str | None, _Living] = defaultdict(list)
    for man, person in living:
        soldiers[man.regiment].append((man, person))
    regiments = [_regiment(code, soldiers[code], rules) for code in rules.regiments]
    return Registers(
        world.month,
        _ladies(living, known_ladies(world, rules, listed_ladies), rules),
        _clubs(living, rules),
        tuple(sorted(regiments, key=lambda one: -one.standing)),
    )


def _ladies(living: _Living, names: dict[str, str], rules: Rules) -> tuple[Lady, ...]:
    lovers = {fold(man.mistress): man for _, man in living if man.mistress}
    ladies = []
    for key, name in names.items():
        she = terms.lady_named(name, rules)
        cost, upkeep = terms.courting_cost(she, rules), terms.upkeep(she, rules)
        ladies.append(Lady(name, she.sl, she.beauty, she.rich, cost, upkeep, lovers.get(key)))
    return tuple(sorted(ladies, key=lambda one: (-one.sl, fold(one.name))))


def _clubs(living: _Living, rules: Rules) -> tuple[Club, ...]:
    clubs = (
        Club(
            name,
            club.sl,
            tuple(rules.regiments[code].name for code in club.regiments),
            club.dues,
            club.sp,
            tuple(person for man, person in living if man.club == name),
        )
        for name, club in rules.society.clubs.items()
    )
    return tuple(sorted(clubs, key=lambda one: (-one.sp, -one.sl)))


def _regiment(code: str, soldiers: _Living, rules: Rules) -> Regiment:
    standing, ranks = terms.standing(code, rules), []
    for key, rank in sorted(rules.ranks.items(), key=lambda item: -item[1].level):
        holders = tuple(person for man, person in soldiers if man.rank == key)
        if sale := rules.society.commissions.get(key):
            free = terms.free_places(code, key, (man for man, _ in soldiers), rules)
            ranks.append(Rank(rank.name, holders, standing + sale.sl, standing * sale.price, free))
        elif holders:
            ranks.append(Rank(rank.name, holders))
    return Regiment(code, rules.regiments[code].name, standing, tuple(ranks))
