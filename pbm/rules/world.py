"""Paris between two months: who is there, and what stands between them."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from pbm.rules.characters import Character
from pbm.rules.court.matters import Matters
from pbm.rules.duelling.arms import Weapon
from pbm.rules.house import Rules
from pbm.rules.months import MONTHS_END, months_after
from pbm.rules.orders import Terms

Pair = tuple[str, str]


def pair(one: str, other: str) -> Pair:
    """Two men, whichever is named first."""
    return (one, other) if one <= other else (other, one)


class Grounds(StrEnum):
    VOTE = "vote"
    REGIMENTS = "enemy regiments"
    UPSTART = "upstart"
    RIVALS = "rivals"
    MISTRESS = "mistress"
    GRANTED = "granted"
    DENOUNCED = "denounced"
    INTRIGUE = "intrigue"  # He found out an opposer. The paper gives no grounds for it (19.4).
    VENGEANCE = "vengeance"  # He is the heir of a man whom the other killed (23.1).


class Cause(Struct, frozen=True, kw_only=True, omit_defaults=True):
    holder: str
    against: str
    grounds: Grounds
    arose: str  # The month.
    week: int = 0  # Of that month; 0 is before the first, and 5 after the last.
    due: str  # The month in which it first falls due.
    lady: str | None = None
    number: int | None = None  # Of the challenge that was upheld.
    terms: Terms = Terms()
    grievance: str = ""
    named: datetime | None = None  # When the challenge with these terms arrived.
    sword: Weapon | None = None  # His default weapon, as of a day's notice of the terms (4.6).

    @property
    def pair(self) -> Pair:
        return pair(self.holder, self.against)

    def lapses(self, rules: Rules) -> str:
        """The month at whose end it runs out (4.7)."""
        return months_after(self.due, rules.cause.lapse_months - 1)


def cause_due(month: str, holder: str, against: str, grounds: Grounds) -> Cause:
    """A cause that falls due in `month`, having arisen at the end of the month before."""
    arose = months_after(month, -1)
    return Cause(
        holder=holder, against=against, grounds=grounds, arose=arose, week=MONTHS_END, due=month
    )


class OpenChallenge(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A challenge that waits for a vote."""

    number: int
    challenger: str
    challenged: str
    terms: Terms = Terms()
    grievance: str = ""
    arrived: datetime
    late: bool = False  # It missed this month's announcement deadline.
    sword: Weapon | None = None  # Once it is held over: his default weapon as announced.


class LastDuel(Struct, frozen=True):
    """How things stood after two men last met on the ground."""

    pair: Pair
    month: str
    winner: str | None
    count: int  # Their duels in all.
    months_running: int


class World(Struct, frozen=True, kw_only=True):
    month: str  # The one about to be played.
    characters: dict[str, Character]
    causes: tuple[Cause, ...] = ()
    challenges: tuple[OpenChallenge, ...] = ()  # Held over, and announced in the last gazette.
    feuds: tuple[LastDuel, ...] = ()
    matters: Matters = Matters()  # Printed in the last gazette, for the King to decide.
    engagement: str | None = None  # What the front has in store, with the court on (22.1).

    @property
    def living(self) -> list[Character]:
        return [man for _, man in sorted(self.characters.items()) if man.alive]
