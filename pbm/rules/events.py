"""What a month's record is made of. The tags, field names and enum values are stored."""

from enum import StrEnum
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct

from pbm.rules.duelling.arms import Weapon
from pbm.rules.duelling.bout import Outcome
from pbm.rules.orders import Appoint, Press, Terms
from pbm.rules.society.events import SocietyEvent
from pbm.rules.telling import BaseEvent, ForGM, OwnEvent, Part
from pbm.rules.week_events import WeekEvent
from pbm.rules.world import Cause, LastDuel, OpenChallenge, World


class _OfChallenge(BaseEvent, frozen=True):
    part = Part.QUARRELS
    challenge: OpenChallenge

    @property
    def concerns(self) -> tuple[str, ...]:
        return self.challenge.challenger, self.challenge.challenged


class _OfCause(BaseEvent, frozen=True):
    part = Part.QUARRELS
    cause: Cause

    @property
    def concerns(self) -> tuple[str, ...]:
        return self.cause.holder, self.cause.against


class Verdict(StrEnum):
    UPHELD = "upheld"
    VOTED_DOWN = "voted down"
    HELD_OVER = "held over"


class Counted(_OfChallenge, frozen=True, tag="Counted"):
    macro = "vote"
    verdict: Verdict
    yes: int = 0
    no: int = 0
    ruled: bool = False


class ChallengeVoided(_OfChallenge, frozen=True, tag="ChallengeVoided"):
    """A party died before the count."""

    macro = "challenge_voided"


class CauseArose(_OfCause, frozen=True, tag="CauseArose"):
    macro, part = "cause_arose", Part.EXPLAIN_ONLY


class CauseHeld(_OfCause, frozen=True, tag="CauseHeld"):
    """Its duel fell due, and could not be fought."""

    macro = "cause_held"
    at_front: tuple[str, ...]


class Ending(StrEnum):
    WAIVED = "waived"
    LAPSED = "lapsed"
    DEATH = "death"
    VOIDED = "voided"  # By the GM.


class CauseEnded(_OfCause, frozen=True, tag="CauseEnded"):
    """Otherwise than by a duel."""

    macro = "cause_ended"
    ending: Ending


class ChallengeFailed(OwnEvent, frozen=True, tag="ChallengeFailed"):
    """It named terms too late, or for a cause that he no longer had."""

    macro, part = "challenge_failed", Part.QUARRELS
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


class Duel(BaseEvent, frozen=True, tag="Duel"):
    """Fought or declined. Each pair of values has the offended party's first."""

    macro, part = "duel", Part.WEEKS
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

    @property
    def concerns(self) -> tuple[str, ...]:
        return *self.parties, *self.attendance[0].seconds, *self.attendance[1].seconds

    def macro_for(self, reader: str) -> str:
        return self.macro if reader in self.parties else "seconded"


class MeetingsLeftOver(OwnEvent, frozen=True, tag="MeetingsLeftOver"):
    """He met men whom he would have fought, but for the limit on a week's duels on the spot."""

    macro, part = "meetings_left_over", Part.WEEKS
    week: int
    his_fill: bool  # He had reached the limit himself. Otherwise each of the others had.


class Died(OwnEvent, frozen=True, tag="Died"):
    macro, part = "died", Part.DEATH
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
    DUELLED_ENOUGH = "duelled enough"  # What challenges and duels gave past their limit.
    LIVED_GRANDLY = "lived grandly"
    TITLE = "title"
    DIRECTOR = "director"
    CLUB = "club"
    DRANK = "drank"
    TOADIED = "toadied"
    HOSTED = "hosted"
    LOW_COMPANY = "low company"
    GAMBLED = "gambled"
    MISTRESS = "mistress"
    SOLDIER = "soldier"
    MENTIONED = "mentioned"
    OLD_MENTIONS = "old mentions"


OF_HONOUR = frozenset(list(Merit)[: list(Merit).index(Merit.TAUGHT)])  # Challenges and duels.


class Points(OwnEvent, frozen=True, tag="Points"):
    macro, part = "points", Part.POINTS
    amount: int
    merit: Merit
    other: str | None = None
    why: str = ""  # The GM's reason.
    week: int | None = None


class Account(StrEnum):
    PAY = "pay"
    ALLOWANCE = "allowance"
    TEACHING = "teaching"
    FEE = "fee"
    SUBSIDY = "subsidy"
    SUPPORT = "support"
    GRAND_SUPPORT = "grand support"
    PENSION = "pension"
    DUES = "dues"
    DRINK = "drink"
    STAKE = "stake"
    COURTING = "courting"
    MISTRESS = "mistress"
    COMMISSION = "commission"
    PLUNDER = "plunder"
    GIFT = "gift"
    LOAN = "loan"
    REPAYMENT = "repayment"


class Crowns(OwnEvent, frozen=True, tag="Crowns"):
    macro, part = "crowns", Part.PURSE
    amount: int
    account: Account
    week: int | None = None
    other: str | None = None  # To or from whom, for a gift.


class Recovered(OwnEvent, frozen=True, tag="Recovered"):
    macro, part = "recovered", Part.WEEKS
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


class Appointed(BaseEvent, frozen=True, tag="Appointed"):
    macro, part = "appointed", Part.AFFAIRS
    director: str
    order: Appoint
    bar: Bar | None = None  # None if it was made.

    @property
    def concerns(self) -> tuple[str, ...]:
        return (self.director,) if self.bar else (self.director, self.order.whom)

    def macro_for(self, reader: str) -> str:
        return self.macro if reader == self.director else "given_post"


class Leaving(StrEnum):
    REPLACED = "replaced"
    DID_NOT_TEACH = "did not teach"
    DEATH = "death"


class PostLost(OwnEvent, frozen=True, tag="PostLost"):
    macro, part = "post_lost", Part.AFFAIRS
    school: int | None  # None for the Director's post.
    leaving: Leaving


class Learnt(OwnEvent, frozen=True, tag="Learnt"):
    macro, part = "learnt", Part.AFFAIRS
    weapon: Weapon
    loser: str
    gain: Fraction  # Nothing, if the loser had nothing to teach him.


class Printed(OwnEvent, frozen=True, tag="Printed"):
    """A press item. They are numbered in an order that says nothing of who wrote them."""

    macro, part = "printed", Part.AFFAIRS
    number: int
    press: Press
    spiked: bool = False

    def for_gm(self) -> ForGM:
        return "press", {"item": self}


class Noted(OwnEvent, frozen=True, tag="Noted"):
    macro, part = "noted", Part.AFFAIRS
    text: str
    keyword: str = ""


Event = (
    Counted | ChallengeVoided | CauseArose | CauseHeld | CauseEnded | ChallengeFailed | Duel | Died
    | Points | Crowns | WeekEvent | Recovered | Appointed | PostLost | Learnt | Noted | Printed
    | MeetingsLeftOver | SocietyEvent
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
