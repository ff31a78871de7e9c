"""Quarrels and duels, turned to the side of the man who is told of them."""

from msgspec import Struct
from msgspec.structs import replace

from pbm.render.private.quarrels import gauntlet, quarrel
from pbm.render.private.seen import seen
from pbm.render.private.telling import SENTENCES, Reader, Telling
from pbm.rules.duelling.bout import End
from pbm.rules.events import Event
from pbm.rules.honour import events as e


class Seconded(Struct, frozen=True):
    """A duel, as a second saw it."""

    week: int
    principal: str
    against: str
    fought: bool
    winner: str | None
    died: bool


def _view(event: Event, reader: Reader) -> object:
    who, month, rules = reader.man.id, reader.world.month, reader.rules
    it = event.seen_by(who)
    match event:
        case e.Duel() if who in event.parties:
            return seen(event, who, month, rules, reader.speller)
        case e.Duel():
            return _seconded(event, who)
        case e.Counted():
            challenge = gauntlet(it.challenge, who)
            return replace(challenge, verdict=it.verdict, yes=it.yes, no=it.no, ruled=it.ruled)
        case e.ChallengeVoided():
            return gauntlet(it.challenge, who)
        case e.CauseArose():
            return quarrel(it.cause, who, month, rules)
        case e.CauseHeld():
            return replace(quarrel(it.cause, who, month, rules), at_front=it.at_front)
        case e.CauseEnded():
            return replace(quarrel(it.cause, who, month, rules), ending=it.ending)
    return it


def _seconded(duel: e.Duel, who: str) -> Seconded:
    outcome = duel.outcome
    principal, other = outcome.sides
    if who in duel.attendance[1].seconds:
        principal, other = other, principal
    died = principal.end is End.DEAD
    return Seconded(duel.week, principal.who, other.who, outcome.fought, outcome.winner, died)


HONOUR = Telling(template=SENTENCES, events=e.HonourEvent, merits=tuple(e.Merit), view=_view)
