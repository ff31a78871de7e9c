"""What a month's record is made of. Each event cites its rule.

The tags, field names and enum values are part of the stored format.
"""

from enum import StrEnum
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct

from pbm.rules.duelling.arms import Weapon
from pbm.rules.duelling.bout import Outcome
from pbm.rules.orders import Activity, Appoint, Press, Terms
from pbm.rules.world import Cause, LastDuel, OpenChallenge, World


class _Event(Struct, frozen=True, kw_only=True, omit_defaults=True):
    rule: str


class Verdict(StrEnum):
    UPHELD = "upheld"
    VOTED_DOWN = "voted down"
    HELD_OVER = "held over"


class Counted(_Event, frozen=True, tag="Counted"):
    challenge: OpenChallenge
    verdict: Verdict
    yes: int = 0
    no: int = 0
    ruled: bool = False


class ChallengeVoided(_Event, frozen=True, tag="ChallengeVoided"):
    """A party died before the count."""

    challenge: OpenChallenge


class CauseArose(_Event, frozen=True, tag="CauseArose"):
    cause: Cause


class CauseHeld(_Event, frozen=True, tag="CauseHeld"):
    """Its duel fell due, and could not be fought."""

    cause: Cause
    at_front: tuple[str, ...]


class Ending(StrEnum):
    WAIVED = "waived"
    LAPSED = "lapsed"
    DEATH = "death"
    VOIDED = "voided"  # By the GM.


class CauseEnded(_Event, frozen=True, tag="CauseEnded"):
    """Otherwise than by a duel."""

    cause: Cause
    ending: Ending


class ChallengeFailed(_Event, frozen=True, tag="ChallengeFailed"):
    """It named terms too late, or for a cause that he no longer had."""

    who: str
    whom: str


class Excuse(StrEnum):
    """Why a man on the list did not second."""

    DEAD = "dead"
    AT_FRONT = "at the front"
    PRINCIPAL = "principal"
    ENEMY = "enemy regiment"
    NO_OFFER = "no offer"
    TAKEN_BY_CAUSE = "taken by cause"
    TAKEN_BY_LEVEL = "taken by level"
    TAKEN_BY_LOT = "taken by lot"


class Attendance(Struct, frozen=True):
    seconds: tuple[str, ...] = ()
    passed_over: tuple[tuple[str, Excuse], ...] = ()


class Arming(StrEnum):
    """How the weapons were settled."""

    TERMS = "terms"  # 4.3
    PICKED = "picked"  # 4.4: the challenged man had his pick of two.
    CARRIED = "carried"  # 4.2: on the spot.
    UNWARNED = "unwarned"  # 4.6
    NO_CONSENT = "no consent"  # 8.1
    RULED = "ruled"


class Duel(_Event, frozen=True, tag="Duel"):
    """Fought or declined. Each pair of values has the offended party's first."""

    week: int
    on_the_spot: bool
    causes: tuple[Cause, ...]  # All that it settled, the one whose terms stood first.
    terms: Terms
    arming: Arming
    attendance: tuple[Attendance, Attendance]
    outcome: Outcome
    streaks: tuple[int, int]  # Before this duel.
    place: str | None = None  # Where they met, for a duel on the spot,
    lady: str | None = None  # or at whose door.
    last: LastDuel | None = None

    @property
    def parties(self) -> tuple[str, str]:
        return self.outcome.sides[0].who, self.outcome.sides[1].who


class Died(_Event, frozen=True, tag="Died"):
    who: str
    week: int
    killer: str
    seconds: tuple[str, ...]


class Merit(StrEnum):
    VOTED_DOWN = "voted down"
    REFUSED = "refused"
    OPPONENT_REFUSED = "opponent refused"
    FOUGHT_WOUNDED = "fought wounded"
    WON = "won"
    BEAT_ENEMY = "beat enemy"
    BEAT_FRIEND = "beat friend"
    KILLED = "killed"
    LOST = "lost"
    LOST_TO_ENEMY = "lost to enemy"
    TAME_SURRENDER = "tame surrender"
    TAUGHT = "taught"
    RULING = "ruling"


class Points(_Event, frozen=True, tag="Points"):
    who: str
    amount: int
    merit: Merit
    other: str | None = None
    why: str = ""  # The GM's reason.


class Account(StrEnum):
    PAY = "pay"
    ALLOWANCE = "allowance"
    TEACHING = "teaching"
    FEE = "fee"
    SUBSIDY = "subsidy"


class Crowns(_Event, frozen=True, tag="Crowns"):
    who: str
    amount: int
    account: Account
    week: int | None = None


class Idle(StrEnum):
    AT_FRONT = "at the front"
    AT_LIMIT = "at the limit"
    CANNOT_PAY = "cannot pay"
    NO_POST = "no post"


class WeekSpent(_Event, frozen=True, tag="WeekSpent"):
    who: str
    week: int
    activity: Activity | None  # None if he gave no order for it.
    fallback: bool = False
    idle: Idle | None = None
    weapon: Weapon | None = None
    school: int | None = None
    fee: int = 0  # In all, whether or not it was paid.
    subsidy: int = 0
    purse: int = 0  # Before the fee.
    before: Fraction = Fraction(0)  # The expertise, strength or constitution in hand.
    after: Fraction = Fraction(0)
    weeks_done: int = 0  # 9.2: towards the next point, after this week.


class Recovered(_Event, frozen=True, tag="Recovered"):
    who: str
    week: int
    lost: int  # That week.
    regained: int
    endurance: int


class Bar(StrEnum):
    """Why an appointment cannot be made."""

    NOT_DIRECTOR = "not director"
    NO_SCHOOL = "no school"
    HIMSELF = "himself"
    DEAD = "dead"
    ALREADY = "already there"
    LEVEL = "level"
    EXPERTISE = "expertise"  # A secret, so the Director is told only that he is not qualified.
    FULL = "full"
    NOT_THERE = "not there"  # The man to be replaced does not teach at that school.


class Appointed(_Event, frozen=True, tag="Appointed"):
    director: str
    order: Appoint
    bar: Bar | None = None  # None if it was made.


class Leaving(StrEnum):
    REPLACED = "replaced"
    DID_NOT_TEACH = "did not teach"
    DEATH = "death"


class PostLost(_Event, frozen=True, tag="PostLost"):
    who: str
    school: int | None  # None for the Director's post.
    leaving: Leaving


class Learnt(_Event, frozen=True, tag="Learnt"):
    who: str
    weapon: Weapon
    loser: str
    gain: Fraction  # Nothing, if the loser had nothing to teach him.


class Printed(_Event, frozen=True, tag="Printed"):
    """A press item. They are numbered in an order that says nothing of who wrote them."""

    number: int
    who: str
    press: Press
    spiked: bool = False


class Noted(_Event, frozen=True, tag="Noted"):
    who: str
    text: str


Event = (
    Counted | ChallengeVoided | CauseArose | CauseHeld | CauseEnded | ChallengeFailed | Duel | Died
    | Points | Crowns | WeekSpent | Recovered | Appointed | PostLost | Learnt | Printed | Noted
)  # fmt: skip

E = TypeVar("E", bound=Event)


class Record(Struct, frozen=True):
    """A month, in the order in which it happened."""

    before: World
    after: World
    events: tuple[Event, ...]

    @property
    def month(self) -> str:
        return self.before.month

    def every(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def status_points(self) -> dict[str, int]:
        totals = dict.fromkeys(self.after.characters, 0)
        for points in self.every(Points):
            totals[points.who] += points.amount
        return totals
