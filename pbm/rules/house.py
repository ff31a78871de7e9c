"""The shape of the house rules: the common ones, and each chapter's gathered.

Their values, and what each means, are in rulebook.toml.
"""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from pbm.rules.bounds import Count, Positive
from pbm.rules.court.house import CourtRules
from pbm.rules.duelling.arms import Weapon
from pbm.rules.duelling.house import PistolRules, SwordRules
from pbm.rules.honour.house import CauseRules, StatusRules
from pbm.rules.schools.house import School, TrainingRules
from pbm.rules.society.house import SocietyRules


class CharacterRules(Struct, frozen=True):
    class_limits: tuple[Positive, ...]
    agility: Annotated[int, Meta(ge=1, le=10)]
    firearms: Annotated[int, Meta(ge=1, le=10)]


class Rank(Struct, frozen=True):
    name: str
    level: Positive
    bonus: Count = 0
    pay: Count | None = None

    @property
    def needs_regiment(self) -> bool:
        """Only a general, who has pay of his own, can hold a rank outside a regiment."""
        return self.pay is None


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
    court: CourtRules

    @property
    def lowest_rank(self) -> str:
        return min(self.ranks, key=lambda code: self.ranks[code].level)

    @property
    def classes(self) -> range:
        return range(1, len(self.characters.class_limits) + 2)
