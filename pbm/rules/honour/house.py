"""The shape of the house rules of honour. Their values and meanings are in rulebook.toml."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from pbm.rules.bounds import Count, Positive
from pbm.rules.duelling.arms import Weapon
from pbm.rules.months import WEEKS


class CauseRules(Struct, frozen=True):
    places: tuple[str, ...]
    upstart_levels: Count
    notice_hours: Annotated[int, Meta(ge=0, le=24 * 365)]
    lapse_months: Positive
    default_week: Annotated[int, Meta(ge=WEEKS[0], le=WEEKS[-1])]
    default_weapon: Weapon
    duels_on_the_spot: Positive
    seconds: Count


class StatusRules(Struct, frozen=True):
    voted_down: int
    refusal: Fraction
    opponent_refused: int
    fought_wounded: int
    won: int
    beat_enemy: int
    beat_friend: int
    killed: int
    lost: int
    lost_to_enemy: int
