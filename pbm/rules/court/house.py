"""The shape of the court's house rules. Their values, and what each means, are in rulebook.toml."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from pbm.rules.bounds import Count, Positive
from pbm.rules.duelling.arms import Weapon
from pbm.rules.months import WEEKS

KING = "King"  # The patron of every office that has no other.


class Office(Struct, frozen=True, kw_only=True):
    patron: str = KING
    sl: Count
    level: Count
    sp: Count
    pay: Count
    favours: Count = 0
    places: Count = 1
    grows: bool = False  # Whether its places multiply in a large game.


class Occasion(Struct, frozen=True):
    name: str
    week: Annotated[int, Meta(ge=WEEKS[0], le=WEEKS[-1])]
    tournament: bool = False


class Engagement(Struct, frozen=True):
    """What a month's fighting multiplies."""

    death: Fraction
    mention: Fraction
    plunder: Fraction


class CourtRules(Struct, frozen=True):
    enabled: bool

    renown_share: Fraction
    lasting_mentions: Count
    worn_swords: tuple[Weapon, ...]
    steep_from_sl: Positive
    steep_rise: Positive

    monthly_favours: Count
    great_lady_sl: Positive
    great_lady_favours: Count
    most_favours: Count
    found_out: Fraction

    term_months: Annotated[int, Meta(ge=1, le=1200)]
    men_a_place: Positive
    director: str
    school_level: Count
    disgrace_share: Fraction
    disgraced_sp: Count
    accuser_won_sp: Count
    accuser_lost_sp: Count

    occasion_cost: Count
    occasion_sp: Count
    talk_sp: Count
    talk_favours: Count
    entry_fee: Count
    tournament_build: Annotated[int, Meta(ge=1, le=30)]
    bout_sp: Count
    champion_sp: Count
    champion_prize: Count

    winter: tuple[str, ...]
    victory_base: Fraction
    victory_bold: Fraction
    victory_reckless: Fraction
    victory_cautious: Fraction
    victory_sp: Count
    victory_min: Fraction
    victory_max: Fraction
    rescue: Fraction

    heir_purse_share: Fraction
    heir_sl_share: Fraction

    offices: dict[str, Office]
    season: dict[str, Occasion]
    engagements: dict[str, Engagement]
