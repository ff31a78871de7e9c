"""Finds house rules of honour that make no sense. Each fault begins with its key."""

from collections.abc import Iterator

from pbm.common.text import fold
from pbm.rules.duelling.arms import Weapon
from pbm.rules.house import Rules


def nonsense(rules: Rules) -> Iterator[str]:
    if rules.cause.default_weapon is Weapon.PISTOLS:
        yield "cause.default_weapon must be a sword"
    places = [fold(place) for place in rules.cause.places]
    if "" in places or len(set(places)) < len(places):
        yield "cause.places must name each place once"
