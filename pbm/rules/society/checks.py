"""Finds house rules of society that make no sense. Each fault begins with its key."""

from collections.abc import Iterator

from pbm.common.text import did_you_mean
from pbm.rules.bounds import LARGEST, every, unfit_names
from pbm.rules.house import Rules

CHANCES = (
    "society.stake_chance", "society.court_", "society.enlist_", "society.conduct.",
)  # fmt: skip
_MOST_OF_A_MAN = 999  # As in the roster.


def nonsense(rules: Rules) -> Iterator[str]:
    society = rules.society
    if society.court_min > society.court_max:
        yield "society.court_min cannot be above court_max. Change both"
    if society.stay >= society.rise:
        yield "society.stay must be below rise, or a man could both rise and fall"
    if society.grand_support < society.support:
        yield "society.grand_support cannot be below support"
    if society.host_within >= society.host_shamed_at:
        yield "society.host_within must be below host_shamed_at, or a guest could honour and shame"
    for key, number in every(int, society, "society"):
        if number > (most := _MOST_OF_A_MAN if key.endswith("sl") else LARGEST):
            yield f"{key} cannot be above {most}"
    if society.birth_dice * society.birth_sides + society.birth_bonus > _MOST_OF_A_MAN:
        yield f"society.birth_dice, birth_sides and birth_bonus could give over {_MOST_OF_A_MAN}"
    yield from _names(rules)
    yield from _titles(rules)
    yield from _places(rules)
    if society.enabled:  # A game without it may have changed the tables that these refer to.
        yield from _references(rules)


def _names(rules: Rules) -> Iterator[str]:
    """Players write these in orders, and the GM in the roster."""
    for table in ("titles", "clubs", "ladies"):
        yield from unfit_names(f"society.{table}", getattr(rules.society, table), ":;[]")
    for number, father in rules.society.fathers.items():
        if not father.name.strip():
            yield f'society.fathers.{number}.name is empty. Give one, such as "a notary"'


def _titles(rules: Rules) -> Iterator[str]:
    levels: dict[int, str] = {}
    for name, title in rules.society.titles.items():
        if (other := levels.setdefault(title.sl, name)) != name:
            yield f"society.titles.{name} has the sl of {other}, so neither is higher. Change one"


def _places(rules: Rules) -> Iterator[str]:
    society = rules.society
    if society.low_place == society.royal_court:
        yield "society.low_place must be open to all, so it cannot be the royal_court"
    for key in ("royal_court", "low_place"):
        if getattr(society, key) in society.clubs:
            yield f"society.{key} cannot be a club. Name another of cause.places"


def _references(rules: Rules) -> Iterator[str]:
    society, places = rules.society, rules.cause.places
    named = {f'clubs."{club}"': club for club in society.clubs}
    named |= {"royal_court": society.royal_court, "low_place": society.low_place}
    for key, place in named.items():
        if place not in places:
            hint = did_you_mean(place, places) or " Add it there"
            yield f'society.{key} needs "{place}" among cause.places.{hint}'
    for name, club in society.clubs.items():
        for code in sorted(set(club.regiments) - rules.regiments.keys()):
            yield f'society.clubs."{name}" names {code}, which is no regiment. Give its code'
    for code in society.commissions:
        if code not in rules.ranks or code == rules.lowest_rank:
            yield f"society.commissions.{code} must be the code of a rank above the lowest"
