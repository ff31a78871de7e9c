"""The shape of the house rules of the schools. Their values and meanings are in rulebook.toml."""

from fractions import Fraction

from msgspec import Struct, field

from pbm.rules.bounds import Count, Positive


class TrainingRules(Struct, frozen=True):
    gym_gain: Fraction
    gym_limit: Fraction
    weeks_a_point: Positive
    instructors: Count
    instructor_margin: Fraction
    director_sl: Count
    director_rank: str
    director_expertise: Fraction
    director_influence: Count
    win_gain: Fraction
    win_margin: Fraction


class School(Struct, frozen=True, kw_only=True):
    bottom: Fraction = field(name="from")
    top: Fraction = field(name="to")
    gain: Fraction
    fee: Count
    sp: Count
    pay: Count
