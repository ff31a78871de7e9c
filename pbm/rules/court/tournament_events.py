"""What happens to a man at a tournament (21.3, 21.4)."""

from msgspec import Struct

from pbm.rules.core_events import Spent
from pbm.rules.duelling.arms import Action
from pbm.rules.duelling.blows import Fate
from pbm.rules.duelling.bout import End, Outcome
from pbm.rules.telling import BaseEvent, Fields, OwnEvent, Part


class Unopposed(Spent, frozen=True, tag="Unopposed"):
    """He alone entered, so there was no tournament."""

    macro, idle = "unopposed", True
    told = (*Spent.told, "occasion")
    occasion: str


class Stroke(Struct, frozen=True):
    """A blow as the gallery sees it, which is without what it cost."""

    number: int  # Of the action.
    by: str
    action: Action
    fate: Fate


class Fenced(BaseEvent, frozen=True, tag="Fenced"):
    """One bout of a tournament."""

    macro, part = "bout", Part.WEEKS
    told = ("week", "round", "rounds")  # The rest is cut down by render/court/bouts.py.
    public = ("week", "round", "rounds", "parties", "winner", "loser")
    week: int
    round: int  # From 1,
    rounds: int  # to this, which is the final.
    outcome: Outcome

    @property
    def parties(self) -> tuple[str, str]:
        return self.outcome.parties

    @property
    def concerns(self) -> tuple[str, ...]:
        return self.parties

    @property
    def winner(self) -> str:
        assert self.outcome.winner
        return self.outcome.winner

    @property
    def loser(self) -> str:
        return next(who for who in self.parties if who != self.winner)

    @property
    def level(self) -> bool:
        """Whether they had the same endurance left."""
        return self.outcome.sides[0].after == self.outcome.sides[1].after

    @property
    def tired(self) -> bool:
        """Whether fatigue ended it, with neither man under half."""
        sides = self.outcome.sides
        beaten = any(2 * side.after < side.full for side in sides)
        return not beaten and any(side.end is End.TIRED for side in sides)

    @property
    def strokes(self) -> list[Stroke]:
        strokes = [
            Stroke(number, side.who, move.action, move.blow.fate)
            for side in self.outcome.sides
            for number, move in enumerate(side.fencing.moves if side.fencing else (), 1)
            if move.blow
        ]
        return sorted(strokes, key=lambda stroke: stroke.number)

    def made_public(self) -> Fields:
        """Only the final is told in the paper."""
        is_final = self.round == self.rounds
        return (*self.public, "strokes", "level", "tired") if is_final else self.public


class HadBye(OwnEvent, frozen=True, tag="HadBye"):
    macro, part = "had_bye", Part.WEEKS
    told = ("week", "round", "rounds")
    public = ("who", *told)
    week: int
    round: int
    rounds: int


class Crowned(OwnEvent, frozen=True, tag="Crowned"):
    """He is the champion."""

    macro, part = "crowned", Part.WEEKS
    told = ("week", "occasion", "entrants", "prize")
    public = ("who", *told)
    week: int
    occasion: str
    entrants: int
    prize: int  # With the entry money.


TournamentEvent = Unopposed | Fenced | HadBye | Crowned
