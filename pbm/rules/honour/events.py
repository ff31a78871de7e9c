"""What happens in affairs of honour: votes, causes, duels and deaths."""

from enum import StrEnum

from msgspec import Struct

from pbm.rules.core_events import AnyMerit
from pbm.rules.duelling.bout import Outcome
from pbm.rules.orders import Terms
from pbm.rules.telling import BaseEvent, OwnEvent, Part
from pbm.rules.world import Cause, LastDuel, OpenChallenge


class Merit(AnyMerit):
    """The SP of challenges and duels."""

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


OF_HONOUR = frozenset(Merit)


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
    told = ("challenge", "verdict", "yes", "no", "ruled")
    public = ("challenge", "verdict", "yes", "no", "ruled")
    verdict: Verdict
    yes: int = 0
    no: int = 0
    ruled: bool = False


class ChallengeVoided(_OfChallenge, frozen=True, tag="ChallengeVoided"):
    """A party died before the count."""

    macro = "challenge_voided"
    told = ("challenge",)
    public = ("challenge",)


class CauseArose(_OfCause, frozen=True, tag="CauseArose"):
    macro, part = "cause_arose", Part.EXPLAIN_ONLY
    told = ("cause",)


class CauseHeld(_OfCause, frozen=True, tag="CauseHeld"):
    """Its duel fell due, and could not be fought."""

    macro = "cause_held"
    told = ("cause", "at_front")
    public = ("cause", "at_front")
    at_front: tuple[str, ...]


class Ending(StrEnum):
    WAIVED = "waived"
    LAPSED = "lapsed"
    DEATH = "death"
    VOIDED = "voided"  # By the GM.


class CauseEnded(_OfCause, frozen=True, tag="CauseEnded"):
    """Otherwise than by a duel."""

    macro = "cause_ended"
    told = ("cause", "ending")
    public = ("cause", "ending")
    ending: Ending


class ChallengeFailed(OwnEvent, frozen=True, tag="ChallengeFailed"):
    """It named terms too late, or for a cause that he no longer had."""

    macro, part = "challenge_failed", Part.QUARRELS
    told = ("whom",)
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


class Station(Struct, frozen=True):
    """A man's regiment and rank at the time, by their codes."""

    regiment: str | None
    rank: str | None


class Duel(BaseEvent, frozen=True, tag="Duel"):
    """Fought or declined. Each pair of values has the offended party's first."""

    macro, part = "duel", Part.WEEKS
    # It holds both men's secrets, so each reader is given a view made for him in render/.
    told = ("week",)
    # Of the `outcome`, render/gazette/affairs.py passes on only what an onlooker saw.
    public = (
        "week", "on_the_spot", "causes", "arming", "attendance", "outcome", "streaks", "place",
        "lady", "last", "stations", "parties", "concerns",
    )  # fmt: skip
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
    stations: tuple[Station, Station] | None = None  # None means as the month began.

    @property
    def parties(self) -> tuple[str, str]:
        return self.outcome.parties

    @property
    def concerns(self) -> tuple[str, ...]:
        return *self.parties, *self.attendance[0].seconds, *self.attendance[1].seconds

    def macro_for(self, reader: str) -> str:
        return self.macro if reader in self.parties else "seconded"

    def rule_for(self, reader: str) -> str:
        return self.rule if reader in self.parties else "5.1"


class MeetingsLeftOver(OwnEvent, frozen=True, tag="MeetingsLeftOver"):
    """He met men whom he would have fought, but for the limit on a week's duels on the spot."""

    macro, part = "meetings_left_over", Part.WEEKS
    told = ("week", "his_fill")
    week: int
    his_fill: bool  # He had reached the limit himself. Otherwise each of the others had.


class Died(OwnEvent, frozen=True, tag="Died"):
    macro, part = "died", Part.DEATH
    told = ("week", "killer", "seconds")
    public = ("who", "week", "killer", "seconds")
    week: int
    killer: str
    seconds: tuple[str, ...]


HonourEvent = (
    Counted | ChallengeVoided | CauseArose | CauseHeld | CauseEnded | ChallengeFailed | Duel
    | MeetingsLeftOver | Died
)  # fmt: skip
