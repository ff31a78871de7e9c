"""The shape of the house rules. Their values, and what each means, are in rulebook.toml."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct, field

from pbm.rules.bounds import Count, Positive
from pbm.rules.duelling.arms import Action, Routine, Weapon
from pbm.rules.society.house import SocietyRules

WEEKS = (1, 2, 3, 4)


class CharacterRules(Struct, frozen=True):
    class_limits: tuple[Positive, ...]
    agility: Annotated[int, Meta(ge=1, le=10)]
    firearms: Annotated[int, Meta(ge=1, le=10)]


class Rank(Struct, frozen=True):
    name: str
    level: Positive
    bonus: Count = 0
    pay: Count | None = None


class Regiment(Struct, frozen=True):
    name: str
    weapon: Weapon
    pay: Count
    friend: str = ""
    enemy: str = ""
    bonus: dict[str, Count] = {}


class MonthRules(Struct, frozen=True):
    wound_recovery: Fraction
    rest_recovery: Fraction
    pay: bool
    public_weeks: bool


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


class SwordRules(Struct, frozen=True):
    skill_step: Fraction
    skill_min: Fraction
    skill_max: Fraction
    hit_base: Fraction
    hit_step: Fraction
    hit_min: Fraction
    hit_max: Fraction
    least_damage: Count
    unarmed_kick: Fraction
    random_attacks: tuple[Routine, ...]
    throw_kills: tuple[Weapon, ...]
    throw_chance: dict[Weapon, Fraction]
    routines: dict[Routine, tuple[Action, ...]]
    weapon_factor: dict[Weapon, dict[Action, Fraction]]
    action_factor: dict[Action, dict[Action, Fraction]]


class PistolRules(Struct, frozen=True):
    paces: Positive
    min_paces: Positive
    max_paces: Positive
    short_share: Fraction
    graze_factor: Count
    hit_factor: Count
    critical: Fraction
    wound_penalty: Count
    exchanges: Annotated[int, Meta(ge=1, le=39)]  # The deck holds 78 cards.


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


class Rules(Struct, frozen=True):
    characters: CharacterRules
    ranks: dict[str, Rank]
    regiments: dict[str, Regiment]
    month: MonthRules
    cause: CauseRules
    status: StatusRules
    swords: SwordRules
    pistols: PistolRules
    training: TrainingRules
    schools: dict[int, School]
    society: SocietyRules

    @property
    def lowest_rank(self) -> str:
        return min(self.ranks, key=lambda code: self.ranks[code].level)

    @property
    def classes(self) -> range:
        return range(1, len(self.characters.class_limits) + 2)
