"""The shape of society's house rules. Their values, and what each means, are in rulebook.toml."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from pbm.rules.bounds import Count, Positive

Few = Annotated[int, Meta(ge=1, le=100)]  # Dice, their sides, and months.


class Bearing(StrEnum):
    """How a man conducts himself at the front."""

    CAUTIOUS = "cautious"
    STEADY = "steady"
    BOLD = "bold"
    RECKLESS = "reckless"


class Title(Struct, frozen=True):
    sl: Positive
    sp: Count
    pension: Count


class Father(Struct, frozen=True):
    name: str
    sl: Positive
    crowns: Count
    allowance: Count


class Club(Struct, frozen=True):
    dues: Count
    sp: Count
    sl: Count = 0
    regiments: tuple[str, ...] = ()  # With none, it takes any man of that SL.


class Lady(Struct, frozen=True):
    sl: Positive
    beauty: bool = False
    rich: bool = False


class Commission(Struct, frozen=True):
    """A rank that can be bought. `sl` is added to the regiment's standing; `price` is times it."""

    sl: Count
    price: Count
    places: Count | None = None


class Chances(Struct, frozen=True):
    """Those of one month at the front."""

    death: Fraction
    mention: Fraction
    promotion: Fraction
    plunder: Fraction


class SocietyRules(Struct, frozen=True):
    enabled: bool

    rise: Positive
    stay: Count
    duel_most: Count
    support: Count
    grand_support: Count
    grand_sp: Count
    director_sp: Count

    birth_dice: Few
    birth_sides: Few
    birth_bonus: Count

    royal_court: str
    royal_court_sl: Count
    low_place: str
    drink: Count
    drink_sp: Count
    royal_drink: Count
    royal_drink_sp: Count
    guest_share: Fraction
    guest_most: Count
    host_within: Count
    host_sp: Count
    host_most: Count
    host_shamed_at: Positive
    host_shamed_sp: Count
    stake: Count
    stake_chance: Fraction
    stake_won_sp: Count
    stake_lost_sp: Count

    lady_sl: Positive
    court_cost: Positive
    court_base: Fraction
    court_step: Fraction
    court_gift: Fraction
    court_taken: Fraction
    court_min: Fraction
    court_max: Fraction
    mistress_sp: Count
    beauty_sp: Count
    above_sp: Count
    above_most: Count
    mistress_cost: Count
    neglect_months: Few

    standing_share: Fraction
    enlist_base: Fraction
    enlist_step: Fraction
    rank_sp: Count

    volunteer_months: Few
    plunder_dice: Few
    plunder_sides: Few
    plunder_crowns: Count
    mention_sp: Count
    lasting_mentions: Count
    lasting_mention_sp: Count

    newcomer_months: Count
    loan: Count
    interest: Fraction
    loan_months: Few

    titles: dict[str, Title]
    fathers: dict[int, Father]
    clubs: dict[str, Club]
    ladies: dict[str, Lady]
    commissions: dict[str, Commission]
    conduct: dict[Bearing, Chances]
