"""The clubs, regiments, ranks, ladies and hosts that are open to a man, by what all Paris knows."""

from collections import defaultdict, deque
from collections.abc import Iterable
from fractions import Fraction
from itertools import islice, takewhile

from msgspec import Struct
from msgspec.structs import replace

from pbm.common.text import fold
from pbm.rules import orders as o
from pbm.rules.characters import Character
from pbm.rules.house import Rules
from pbm.rules.society import terms
from pbm.rules.society.dangers import Dangers
from pbm.rules.society.known_ladies import known_ladies
from pbm.rules.society.rehearsal import Foresight, Rehearsal
from pbm.rules.society.snags import short_of
from pbm.rules.standing import Standing
from pbm.rules.world import World

_HOSTS = 6  # More would only be more of the same.
_REHEARSALS_KEPT = 6  # Enough for one letter, with a few orders that are tried alone.


class Opening(Struct, frozen=True):
    name: str  # The code of a regiment or a rank.
    sp: int  # What it would bring each month. For a rank, how many more than he has.
    cost: int = 0  # To get it, or to try.
    upkeep: int = 0  # Each month.
    chance: Fraction = Fraction(1)
    lover: str | None = None  # The name of the man whose mistress she is.
    club: str | None = None  # A host's. His `sp` is for each week, and `cost` is the drinks.


class Paris:
    """Made once for all the men. `ladies` are those whom the GM lists besides the house rules."""

    def __init__(self, world: World, rules: Rules, ladies: Iterable[str] = ()) -> None:
        self.world, self.rules = world, rules
        self._rehearsed = deque[tuple[object, Foresight]](maxlen=_REHEARSALS_KEPT)
        self._ladies_for: dict[tuple[int, str | None], list[Opening]] = {}
        self.dangers = Dangers(world, rules)
        self._holders = defaultdict[tuple[str | None, str | None], list[Character]](list)
        lovers: dict[str, Character] = {}
        for man in world.living:
            self._holders[man.regiment, man.rank].append(man)
            if man.mistress:
                lovers[fold(man.mistress)] = man
        members = (man for man in world.living if man.club and man.in_paris)
        self._members = sorted(members, key=lambda man: (-man.sl, man.name))
        self._ladies = [
            (name, terms.lady_named(name, rules), lovers.get(folded))
            for folded, name in known_ladies(world, rules, ladies).items()
        ]

    def rehearse(self, man: Character, orders: Standing, fated: tuple[bool, ...] = ()) -> Foresight:
        """His month with these orders. A letter's vetting and its receipt both ask for it."""
        asked = man, orders.as_sent, fated
        for question, foreseen in list(self._rehearsed):
            if question == asked:
                return foreseen
        buy = orders.one(o.Buy)
        officers = self.holding(man.regiment, buy.rank) if buy else []
        foreseen = Foresight(Rehearsal(self.world, man, orders, self.rules, officers, fated))
        self._rehearsed.appendleft((asked, foreseen))
        return foreseen

    def holding(self, regiment: str | None, rank: str) -> list[Character]:
        return self._holders.get((regiment, rank), [])

    def clubs(self, man: Character) -> list[Opening]:
        """Those better than his own. Here and below, only what he can pay for, the best first."""
        his = terms.club_of(man, self.rules)
        return _best_first(
            Opening(name, club.sp, upkeep=club.dues)
            for name, club in self.rules.society.clubs.items()
            if (his is None or club.sp > his.sp)
            and not (terms.bar_to_club(man, name, self.rules) or short_of(man.crowns, club.dues))
        )

    def regiments(self, man: Character) -> list[Opening]:
        rules = self.rules
        return _best_first(
            Opening(code, terms.standing(code, rules), chance=chance)
            for code in rules.regiments
            if not terms.bar_to_regiment(man, code, rules)
            and (chance := terms.enlisting_chance(man, code, rules))
        )

    def ranks(self, man: Character) -> list[Opening]:
        rules, now = self.rules, terms.soldier_points(man, self.rules)
        return _best_first(
            Opening(
                rank,
                terms.soldier_points(replace(man, rank=rank), rules) - now,
                terms.price_of(man, rank, rules),
            )
            for rank in terms.commissions_above(man, rules)
            if not terms.bar_to_rank(man, rank, self.holding(man.regiment, rank), rules)
        )

    def ladies(self, man: Character) -> list[Opening]:
        """The ladies who would bring him more SP than his own, the best first.

        A lady's worth is her SP times his chance. It is halved if it means a duel with her lover.
        """
        if (man.sl, man.mistress) not in self._ladies_for:
            self._ladies_for[man.sl, man.mistress] = self._ladies_at_any_price(man)
        ladies = self._ladies_for[man.sl, man.mistress]
        return [lady for lady in ladies if not short_of(man.crowns, lady.cost)]

    def _ladies_at_any_price(self, man: Character) -> list[Opening]:
        """They are the same for every man of one level and mistress."""
        rules, found = self.rules, []
        his = terms.lady_named(man.mistress, rules) if man.mistress else None
        now = terms.mistress_points(man, his, rules) if his else 0
        for name, lady, lover in self._ladies:
            sp, cost = terms.mistress_points(man, lady, rules), terms.courting_cost(lady, rules)
            if his is None or sp > now:
                chance = terms.courting_chance(man, lady, cost, lover is not None, rules)
                upkeep, rival = terms.upkeep(lady, rules), lover.name if lover else None
                if chance:
                    found.append(Opening(name, sp, cost, upkeep, chance, rival))
        return sorted(
            found, key=lambda one: (-one.sp * one.chance / (2 if one.lover else 1), one.cost)
        )

    def hosts(self, man: Character) -> list[Opening]:
        """Clubmen above him who would receive him, unless a secret `Guests:` list says not."""
        rules = self.rules
        found = (
            Opening(host.name, sp, terms.drinks(man, host.club, rules)[0], club=host.club)
            for host in takewhile(lambda host: host.sl > man.sl, self._members)
            if host.club
            and terms.is_welcome(man, host, None, rules)
            and (sp := terms.guest_points(man, host, rules))
        )
        return list(islice(found, _HOSTS))


def _best_first(openings: Iterable[Opening]) -> list[Opening]:
    return sorted(openings, key=lambda one: (-one.sp, one.upkeep))
