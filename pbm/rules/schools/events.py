"""What happens at the gym and the fencing schools: lessons, and instructors' posts."""

from enum import StrEnum
from fractions import Fraction
from typing import ClassVar

from pbm.rules.core_events import AnyAccount, AnyMerit, Spent
from pbm.rules.duelling.arms import Weapon
from pbm.rules.orders import Appoint, Exercise
from pbm.rules.reasons import Mend, Reason
from pbm.rules.telling import BaseEvent, Fields, OwnEvent, Part


class Merit(AnyMerit):
    TAUGHT = "taught"


class Account(AnyAccount):
    """The crowns of training and teaching."""

    TEACHING = "teaching"
    FEE = "fee"
    SUBSIDY = "subsidy"


class _Trained(Spent, frozen=True, kw_only=True):
    told: ClassVar[Fields] = (*Spent.told, "before", "after", "fee", "subsidy", "purse")
    before: Fraction  # The expertise, strength or constitution in hand.
    after: Fraction
    fee: int = 0  # In all, the regiment's `subsidy` included.
    subsidy: int = 0
    purse: int = 0  # Before the fee.


class Practised(_Trained, frozen=True, tag="Practised"):
    macro = "practised"
    told = (*_Trained.told, "weapon")
    weapon: Weapon


class Studied(_Trained, frozen=True, tag="Studied"):
    macro = "studied"
    told = (*_Trained.told, "weapon", "school")
    public = ("who", "week")
    weapon: Weapon
    school: int | None = None


class Exercised(_Trained, frozen=True, tag="Exercised"):
    macro = "exercised"
    told = (*_Trained.told, "weeks_done")
    activity: Exercise
    weeks_done: int = 0  # Towards the next point, after this week.


Trained = Practised | Studied | Exercised


class Taught(Spent, frozen=True, tag="Taught"):
    macro = "taught"
    told = (*Spent.told, "school")
    public = ("who", "week")
    school: int


class NoPost(Spent, frozen=True, tag="NoPost"):
    macro, idle = "no_post", True


class AtLimit(Spent, frozen=True, tag="AtLimit"):
    macro, idle = "at_limit", True
    told = (*Spent.told, "meant")
    meant: Practised | Studied


class CannotPay(Spent, frozen=True, tag="CannotPay"):
    macro, idle = "cannot_pay", True
    told = (*Spent.told, "meant")
    meant: Trained  # The week that he would have had.


class Bar(Reason):
    """Why an appointment cannot be made."""

    NOT_DIRECTOR = "not director", Mend.NEVER
    NO_SCHOOL = "no school", Mend.NEVER
    HIMSELF = "himself", Mend.NEVER
    DEAD = "dead", Mend.NEVER
    ALREADY = "already there", Mend.ANOTHER_MONTH
    LEVEL = "level", Mend.ANOTHER_MONTH
    EXPERTISE = "expertise", Mend.ANOTHER_MONTH  # The Director is not told the secret figure.
    FULL = "full", Mend.ANOTHER_MONTH
    NOT_THERE = "not there", Mend.ANOTHER_MONTH  # The man to be replaced does not teach there.


class Appointed(BaseEvent, frozen=True, tag="Appointed"):
    macro, part = "appointed", Part.AFFAIRS
    told = ("director", "order", "bar")
    public = ("order",)
    director: str
    order: Appoint
    bar: Bar | None = None  # None if it was made.

    @property
    def concerns(self) -> tuple[str, ...]:
        return (self.director,) if self.bar else (self.director, self.order.whom)

    def macro_for(self, reader: str) -> str:
        return self.macro if reader == self.director else "given_post"

    def made_public(self) -> Fields:
        return () if self.bar else self.public


class Leaving(StrEnum):
    REPLACED = "replaced"
    DID_NOT_TEACH = "did not teach"
    DEATH = "death"


class PostLost(OwnEvent, frozen=True, tag="PostLost"):
    macro, part = "post_lost", Part.AFFAIRS
    told = ("school", "leaving")
    public = ("who", "school", "leaving")
    school: int | None  # None for the Director's post.
    leaving: Leaving


class Learnt(OwnEvent, frozen=True, tag="Learnt"):
    macro, part = "learnt", Part.AFFAIRS
    told = ("weapon", "loser", "gain")
    weapon: Weapon
    loser: str
    gain: Fraction  # Nothing, if the loser had nothing to teach him.


SchoolWeek = Practised | Studied | Exercised | Taught | NoPost | AtLimit | CannotPay
SchoolEvent = SchoolWeek | Appointed | PostLost | Learnt
