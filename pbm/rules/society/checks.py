"""Finds house rules of society that make no sense. Each fault begins with its key."""

from collections.abc import Iterator

from pbm.rules.house import Rules
from pbm.text import did_you_mean, fold

CHANCES = (
    "society.stake_chance", "society.court_", "society.enlist_", "society.conduct.",
)  # fmt: skip


def nonsense(rules: Rules) -> Iterator[str]:
    society = rules.society
    if society.court_min > society.court_max:
        yield "society.court_min cannot be above court_max. Change both"
    if society.stay >= society.rise:
        yield "society.stay must be below rise, or a man could both rise and fall"
    if society.grand_support < society.support:
        yield "society.grand_support cannot be below support"
    for table in ("titles", "clubs", "ladies"):
        names = [fold(name) for name in getattr(society, table)]
        if "" in names or len(set(names)) < len(names):
            yield f"society.{table} must name each once, whatever its accents"
    if society.enabled:  # A game without it may have changed the tables that these refer to.
        yield from _references(rules)


def _references(rules: Rules) -> Iterator[str]:
    society, places = rules.society, rules.cause.places
    named = {f'clubs."{club}"': club for club in society.clubs}
    for key, place in (
        named | {k: getattr(society, k) for k in ("royal_court", "low_place")}
    ).items():
        if place not in places:
            hint = did_you_mean(place, places) or " Add it there"
            yield f'society.{key} needs "{place}" among cause.places.{hint}'
    for name, club in society.clubs.items():
        for code in sorted(set(club.regiments) - rules.regiments.keys()):
            yield f'society.clubs."{name}" names {code}, which is no regiment. Give its code'
    for code in society.commissions:
        if code not in rules.ranks or code == rules.lowest_rank:
            yield f"society.commissions.{code} must be the code of a rank above the lowest"
