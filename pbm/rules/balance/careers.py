"""Years of Paris, played several times over, and what became of each style."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from statistics import median_low

from msgspec import Struct
from msgspec.structs import replace

from pbm.rules.balance.games import cast_of, play, style_of
from pbm.rules.balance.player import Orders, Player
from pbm.rules.balance.styles import STYLES
from pbm.rules.characters import Character
from pbm.rules.core_events import Points
from pbm.rules.dice import Dice
from pbm.rules.events import Record
from pbm.rules.honour.events import OF_HONOUR
from pbm.rules.house import Rules
from pbm.rules.society.events import Merit, SupportUnpaid, Weighed
from pbm.rules.world import World

GAMES, MEN_A_STYLE, YEAR, MONTHS = 20, 3, 12, 24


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


class Tally:
    """Gathers the fortunes of each style, one game at a time."""

    def __init__(self) -> None:
        self._counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._levels: defaultdict[tuple[str, int], list[int]] = defaultdict(list)

    def add(self, game: list[Record]) -> None:
        for record in game:
            for who, by_duels in rises(record):
                self._counts[style_of(who)].update(rises=1, rises_by_duels=int(by_duels))
        for year, december in enumerate(game[YEAR - 1 :: YEAR], 1):
            for man in december.after.living:
                self._levels[style_of(man.id), year].append(man.sl)
        poor = {one.who for record in game for one in record.every(SupportUnpaid) if not one.grand}
        for who, man in game[-1].after.characters.items():
            self._counts[style_of(who)].update(
                men=1, deaths=int(not man.alive), poor=int(who in poor)
            )

    def levels(self, style: str, year: int) -> Levels:
        levels = self._levels[style, year]
        return Levels(median_low(levels), max(levels)) if levels else Levels(None, None)

    def fortunes(self, style: str) -> Fortunes:
        counts = self._counts[style]
        return Fortunes(
            men=counts["men"],
            one_year=self.levels(style, 1),
            two_years=self.levels(style, 2),
            deaths=counts["deaths"],
            poor=counts["poor"],
            rises=counts["rises"],
            rises_by_duels=counts["rises_by_duels"],
        )


def careers(rules: Rules, advance: Callable[[int], None], games: int = GAMES) -> Careers:
    """Two years of society without the court."""
    rules = replace(rules, society=replace(rules.society, enabled=True))

    def write(man: Character, world: World, dice: Dice) -> Orders:
        return STYLES[style_of(man.id)](Player(man, world, rules, dice))

    tally, cast = Tally(), cast_of(STYLES, MEN_A_STYLE)
    for number in range(games):
        tally.add(list(play(cast, write, MONTHS, rules, f"careers {number}")))
        advance(MONTHS)
    return Careers(games, MEN_A_STYLE, {style: tally.fortunes(style) for style in STYLES})


def rises(record: Record) -> Iterator[tuple[str, bool]]:
    """Each man who rose, and whether he would have fallen short without challenges and duels."""
    honour: Counter[str] = Counter()
    for points in record.every(Points):
        if points.merit in OF_HONOUR or points.merit == Merit.DUELLED_ENOUGH:
            honour[points.who] += points.amount
    for one in record.every(Weighed):
        if one.after > one.before:
            yield one.who, one.sp - honour[one.who] < one.to_rise
