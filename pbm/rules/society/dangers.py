"""Whom a man would have to fight where his orders take him (3.2), by what all Paris knows.

Nobody else's orders are read. He may meet any member at a club, and anyone at the occasion.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from pbm.rules import orders as o
from pbm.rules.characters import Character, Tie, is_upstart, tie
from pbm.rules.core_events import Spent
from pbm.rules.court.events import Attended
from pbm.rules.house import Rules
from pbm.rules.society import events as e
from pbm.rules.society.rehearsal import Rehearsal
from pbm.rules.world import World

_Station = tuple[bool, int]  # Whether a man is noble, and his SL.


class Danger(Struct, frozen=True, kw_only=True):
    """A club or an occasion where he may spend a week, and the names of those he must fight."""

    place: str
    is_occasion: bool
    weeks: list[int]
    enemies: list[str]  # Of his enemy regiment.
    nobles: list[str]  # Who would have cause against him, as a commoner far above them.
    upstarts: list[str]  # Commoners far above him, if he is a noble.


class _Outing(Struct, frozen=True):
    place: str
    is_occasion: bool
    week: int
    regiment: str | None  # His own that week, since he may enlist during the month.


class _Company:
    """The men who may be at one place, grouped so that no question goes through them all."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._by_regiment = defaultdict[str, list[Character]](list)
        self._by_station = defaultdict[_Station, list[Character]](list)
        self._answers: dict[_Station, tuple[list[str], list[str]]] = {}

    def add(self, man: Character) -> None:
        self._by_station[_station(man)].append(man)
        if man.regiment and man.emails:  # Only players' men fight for their regiments.
            self._by_regiment[man.regiment].append(man)

    def enemies_of(self, man: Character) -> list[str]:
        regiments = self._by_regiment.values() if man.emails else ()
        enemies = (men for men in regiments if tie(man, men[0], self._rules) is Tie.ENEMY)
        # He is among them himself if he leaves his regiment for its enemy.
        return [enemy.name for men in enemies for enemy in men if enemy.id != man.id]

    def nobles_and_upstarts(self, man: Character) -> tuple[list[str], list[str]]:
        """The nobles whom he would offend, and the commoners who would offend him."""
        station = _station(man)
        if station not in self._answers:
            nobles: list[str] = []
            upstarts: list[str] = []
            for men in self._by_station.values():
                if is_upstart(man, men[0], self._rules):
                    nobles += [one.name for one in men]
                elif is_upstart(men[0], man, self._rules):
                    upstarts += [one.name for one in men]
            self._answers[station] = sorted(nobles), sorted(upstarts)
        return self._answers[station]


def _station(man: Character) -> _Station:
    return bool(man.title), man.sl


class Dangers:
    """Made once for all the men."""

    def __init__(self, world: World, rules: Rules) -> None:
        self._world, self._everyone = world, _Company(rules)
        self._clubs = defaultdict[str, _Company](lambda: _Company(rules))
        for man in world.living:
            if man.in_paris:
                self._everyone.add(man)
                if man.club:
                    self._clubs[man.club].add(man)

    def facing(self, man: Character, endings: Iterable[Rehearsal]) -> list[Danger]:
        """`man` has done his business, and `endings` are the ways in which his month may go."""
        outings = {outing for ending in endings for outing in self._outings(man, ending)}
        by_place = defaultdict[str, list[_Outing]](list)
        for outing in outings:
            by_place[outing.place].append(outing)
        dangers = (self._danger(man, by_place[place]) for place in sorted(by_place))
        return [danger for danger in dangers if danger.weeks]

    def _danger(self, man: Character, outings: list[_Outing]) -> Danger:
        """The outings are all to one place. Only the weeks in which he is in danger are listed."""
        place, is_occasion = outings[0].place, outings[0].is_occasion
        company = self._everyone if is_occasion else self._clubs[place]
        nobles, upstarts = company.nobles_and_upstarts(man)
        enemies = {
            regiment: company.enemies_of(replace(man, regiment=regiment))
            for regiment in {outing.regiment for outing in outings}
        }
        weeks = {one.week for one in outings if nobles or upstarts or enemies[one.regiment]}
        return Danger(
            place=place,
            is_occasion=is_occasion,
            weeks=sorted(weeks),
            enemies=sorted({name for names in enemies.values() for name in names}),
            nobles=nobles,
            upstarts=upstarts,
        )

    def _outings(self, man: Character, ending: Rehearsal) -> Iterator[_Outing]:
        regiment = man.regiment
        for spent in ending.his(Spent):
            if isinstance(spent, e.Applied) and spent.taken:
                regiment = spent.activity.regiment
            elif isinstance(spent, Attended):
                yield _Outing(spent.occasion, True, spent.week, regiment)
            elif isinstance(spent, e.WentOut) and (place := self._place(spent)) in self._clubs:
                yield _Outing(place, False, spent.week, regiment)

    def _place(self, spent: e.WentOut) -> str:
        if isinstance(spent.activity, o.Toady):  # A rehearsal only guesses at a host's club.
            host = self._world.characters[spent.activity.whom]
            return spent.activity.club or host.club or ""
        return spent.place
