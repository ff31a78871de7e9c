"""A month's record, dealt out so that each man holds only what he may know."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pbm.render.private.order_wording import Speller
from pbm.render.private.quarrels import gauntlet, quarrel
from pbm.render.private.seen import seen
from pbm.render.private.society_view import SocietyView, after, is_of_society
from pbm.render.private.week_view import WeekView
from pbm.rules.characters import Character
from pbm.rules.core_events import Recovered
from pbm.rules.duelling.bout import End
from pbm.rules.events import Event, Record, WeekEvent
from pbm.rules.honour.events import (
    CauseArose,
    CauseEnded,
    CauseHeld,
    ChallengeVoided,
    Counted,
    Duel,
)
from pbm.rules.house import Rules
from pbm.rules.schools.events import Exercised
from pbm.rules.telling import Part
from pbm.rules.world import World


class Happening(Struct, frozen=True):
    """One thing that happened to him. `kind` names the macro that tells it."""

    kind: str
    rule: str
    it: Any  # What that macro is handed.
    part: Part


class Seconded(Struct, frozen=True):
    """A duel, as a second saw it."""

    week: int
    principal: str
    against: str
    fought: bool
    winner: str | None
    died: bool


class Healing(Struct, frozen=True):
    week: int
    lost: int
    regained: int
    endurance: int
    constitution: int
    full: int


def concerned(record: Record) -> defaultdict[str, list[Event]]:
    """Each man's events, in order, from one pass over the record."""
    events: defaultdict[str, list[Event]] = defaultdict(list)
    for event in record.events:
        for who in dict.fromkeys(event.concerns):
            events[who].append(event)
    return events


def dossier(
    man: Character, events: list[Event], world: World, rules: Rules, speller: Speller
) -> Iterator[Happening]:
    """One for each of his events. `man` and `world` are as the month found them."""
    for event in events:
        if is_of_society(event, rules):
            other = world.characters.get(getattr(event, "other", None) or "")
            view = SocietyView(event, man, world.month, rules, other.sl if other else None)
            yield Happening("society", event.rule, view, event.part)
            man = after(man, event, rules)
            continue
        if isinstance(event, Exercised):
            man = replace(man, **{event.activity.quality: int(event.after)})
        it = _view(event, man, world.month, rules, speller)
        kind = it.macro if isinstance(it, WeekView) else event.macro_for(man.id)
        yield Happening(kind, "5.1" if isinstance(it, Seconded) else event.rule, it, event.part)


def _view(event: Event, man: Character, month: str, rules: Rules, speller: Speller) -> object:
    """The event itself, unless it holds another's secrets or reads differently from his side."""
    who = man.id
    match event:
        case Duel() if who in event.parties:
            return seen(event, who, month, rules, speller)
        case Duel():
            return _seconded(event, who)
        case Recovered(_, week, lost, regained, endurance):
            return Healing(week, lost, regained, endurance, man.constitution, man.full_endurance)
        case Counted(challenge, verdict, yes, no, ruled):
            return replace(gauntlet(challenge, who), verdict=verdict, yes=yes, no=no, ruled=ruled)
        case ChallengeVoided(challenge):
            return gauntlet(challenge, who)
        case CauseArose(cause):
            return quarrel(cause, who, month, rules)
        case CauseHeld(cause, at_front):
            return replace(quarrel(cause, who, month, rules), at_front=at_front)
        case CauseEnded(cause, ending):
            return replace(quarrel(cause, who, month, rules), ending=ending)
    return WeekView(event) if isinstance(event, WeekEvent) else event


def _seconded(duel: Duel, who: str) -> Seconded:
    index, outcome = int(who in duel.attendance[1].seconds), duel.outcome
    principal, other = outcome.sides[index], outcome.sides[1 - index]
    died = principal.end is End.DEAD
    return Seconded(duel.week, principal.who, other.who, outcome.fought, outcome.winner, died)
