"""Five years of Paris with the court, played several times over, and what became of each style."""

from collections import Counter
from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import asdict, replace

from pbm.rules.balance.careers import YEAR, Fortunes, Levels, Tally, rises
from pbm.rules.balance.court_player import CourtPlayer
from pbm.rules.balance.court_styles import STYLES
from pbm.rules.balance.games import cast_of, play, style_of
from pbm.rules.balance.player import Orders
from pbm.rules.characters import Character
from pbm.rules.court.events import Heard, PetitionDecided
from pbm.rules.dice import Dice
from pbm.rules.events import Record
from pbm.rules.house import Rules
from pbm.rules.world import World

GAMES, MEN_A_STYLE, YEARS = 20, 2, 5
MONTHS = YEARS * YEAR


class CourtFortunes(Fortunes, frozen=True):
    years: list[Levels]  # At the end of each.
    offices: int  # Terms of office won.


class Summit(Struct, frozen=True):
    """The greatest office or the highest title, and in how many games some man had it."""

    name: str | None  # None if the house rules have no titles.
    games: int


class CourtCareers(Struct, frozen=True, kw_only=True):
    games: int
    men_a_style: int
    styles: dict[str, CourtFortunes]
    rises_by_year: list[int]
    office: Summit
    fewest_favours_of_others: int | None  # With which any man won that office.
    title: Summit


def court_careers(rules: Rules, advance: Callable[[int], None], games: int = GAMES) -> CourtCareers:
    rules = replace(
        rules,
        society=replace(rules.society, enabled=True),
        court=replace(rules.court, enabled=True),
    )
    office, titles = next(iter(rules.court.offices)), rules.society.titles
    title = max(titles, key=lambda name: titles[name].sl, default=None)
    tally, terms_won, rises_by_year = Tally(), Counter[str](), [0] * YEARS
    backing: list[list[int]] = []
    games_with_title = 0
    for number in range(games):
        game = play_at_court(rules, f"careers {number}")
        tally.add(game)
        for month, record in enumerate(game):
            rises_by_year[month // YEAR] += len(list(rises(record)))
            terms_won.update(
                style_of(won.who) for won in record.every(PetitionDecided) if won.until
            )
        backing.append([favours for record in game for favours in backing_for(office, record)])
        if title and any(man.title == title for man in game[-1].after.characters.values()):
            games_with_title += 1
        advance(MONTHS)
    return CourtCareers(
        games=games,
        men_a_style=MEN_A_STYLE,
        styles={
            style: CourtFortunes(
                **asdict(tally.fortunes(style)),
                years=[tally.levels(style, year + 1) for year in range(YEARS)],
                offices=terms_won[style],
            )
            for style in STYLES
        },
        rises_by_year=rises_by_year,
        office=Summit(office, len([one for one in backing if one])),
        fewest_favours_of_others=min((min(one) for one in backing if one), default=None),
        title=Summit(title, games_with_title),
    )


def play_at_court(rules: Rules, seed: str) -> list[Record]:
    def write(man: Character, world: World, dice: Dice) -> Orders:
        return STYLES[style_of(man.id)](CourtPlayer(man, world, rules, dice))

    return list(play(cast_of(STYLES, MEN_A_STYLE), write, MONTHS, rules, seed))


def backing_for(office: str, record: Record) -> Iterator[int]:
    """For each man who won the office this month, the favours that other men spent for him."""
    winners = {one.who for one in record.every(PetitionDecided) if one.won and one.post == office}
    for heard in record.every(Heard):
        if heard.who in winners:
            yield sum(favours for who, favours in heard.backers.items() if who != heard.who)
