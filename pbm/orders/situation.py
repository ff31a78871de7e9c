"""What is known of the game when a man's letter is read, and what may be made of one order."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any, TypeVar

from msgspec import Struct

from pbm.rules.characters import Character
from pbm.rules.duelling.arms import Weapon
from pbm.rules.honour.docket import Docket
from pbm.rules.honour.votes import has_vote
from pbm.rules.house import Rules
from pbm.rules.orders import Entry, Order
from pbm.rules.society.openings import Paris
from pbm.rules.society.rehearsal import Foresight
from pbm.rules.standing import Standing
from pbm.rules.world import Cause, OpenChallenge, Pair, World

T = TypeVar("T")


class Situation(Struct, frozen=True, kw_only=True):
    """The game as the writer of a letter may know it."""

    who: str
    world: World  # As last published, never the draft.
    rules: Rules
    paris: Callable[[], Paris]  # Of that world. It is costly, and the same for every letter.
    his_men: tuple[Character, ...]  # All of his player's, who share one vote.
    docket: Docket  # It holds secrets: challenges and terms that are not yet announced.
    announced: frozenset[int]  # The challenges that stand as printed.
    embargoed: frozenset[int] = frozenset()  # Of those, what only the coming gazette will tell.
    orders_of: Callable[[str], Standing]  # Before this letter.
    his_entries: Sequence[Entry]  # His own orders before this letter, and when each arrived.
    announcements_close: datetime
    in_review: bool = False  # The letter counts for the month after the world's.
    late: bool = False  # It came after the announcement deadline.
    # By challenger and challenged: the challenger's default weapon, as this month's ballot gave it.
    swords: Mapping[Pair, Weapon] = {}

    @property
    def man(self) -> Character:
        return self.world.characters[self.who]

    @property
    def printed(self) -> list[OpenChallenge]:
        """The announced challenges that he may know of."""
        return [
            one
            for one in self.docket.challenges
            if one.number in self.announced
            and (one.number not in self.embargoed or one.challenger == self.who)
        ]

    @property
    def causes(self) -> list[Cause]:
        """The causes that he knows himself to have or to face.

        Another man's terms and waivers are secret until the announcement deadline. During review
        there are none, since what the month has settled is still secret too.
        """
        known = self.docket.causes if self.late else self.world.causes
        return [] if self.in_review else [cause for cause in known if self.who in cause.pair]

    def rehearse(self, orders: Standing) -> Foresight:
        """His month with these orders, played by the real rules."""
        return self.paris().rehearse(self.man, orders)

    def name(self, who: str) -> str:
        return self.world.characters[who].name


def open_to_his_vote(situation: Situation) -> list[OpenChallenge]:
    """The announced challenges on which he has a vote, and which no death has made void (3.5)."""
    world = situation.world
    return [
        one
        for one in situation.printed
        if all(world.characters[who].alive for who in (one.challenger, one.challenged))
        and has_vote(situation.his_men, one, world, situation.rules)
    ]


class LetterSoFar:
    """What an order is vetted against: the game, and the lines above it."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.standing = situation.orders_of(situation.who).then(())
        self._made: dict[object, Any] = {}

    def once(self, make: Callable[[Situation], T]) -> T:
        """What a topic works out, or keeps, for the length of one letter."""
        if make not in self._made:
            self._made[make] = make(self.situation)
        made: T = self._made[make]
        return made


class Vetted(Struct, frozen=True):
    """An error if `refused`, or else a warning.

    `kind` is a macro in problems/vetting.txt.j2, or `FILE.MACRO` for one in another file there.
    """

    order: Order | None  # What is to be logged.
    kind: str = ""
    details: Mapping[str, object] = {}
    refused: bool = False


def warn(order: Order | None, kind: str, **details: object) -> Vetted:
    return Vetted(order, kind, details)


def refuse(kind: str, **details: object) -> Vetted:
    return Vetted(None, kind, details, refused=True)


def no_opponent(whom: str, situation: Situation) -> Vetted | None:
    """Refuses an order about a duel with a man whom he can never face."""
    other = situation.world.characters[whom]
    if whom == situation.who:
        return refuse("himself")
    return None if other.alive else refuse("gone", man=other)
