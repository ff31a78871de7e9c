"""A month's record, dealt out so that each man holds only what he may know."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pbm.render.private.quarrels import gauntlet, quarrel
from pbm.render.private.seen import seen
from pbm.render.private.spelling import Speller
from pbm.rules import events as e
from pbm.rules.characters import Character
from pbm.rules.duelling.bout import End
from pbm.rules.house import Rules
from pbm.rules.orders import Exercise


class Happening(Struct, frozen=True):
    """One thing that happened to him. `kind` names the macro that tells it."""

    kind: str
    rule: str
    it: Any


class Seconded(Struct, frozen=True):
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


class Week(Struct, frozen=True):
    kind: str  # The name of the activity's class; empty if he gave no order.
    spent: e.WeekSpent


# Events that concern one man and hold nothing of another's secrets.
_HIS_OWN = {
    e.ChallengeFailed: "challenge_failed", e.Died: "died", e.Points: "points", e.Crowns: "crowns",
    e.PostLost: "post_lost", e.Learnt: "learnt", e.Printed: "printed", e.Noted: "noted",
}  # fmt: skip


def concerned(record: e.Record) -> defaultdict[str, list[e.Event]]:
    """Each man's events, in order, from one pass over the record."""
    events: defaultdict[str, list[e.Event]] = defaultdict(list)
    for event in record.events:
        for who in dict.fromkeys(_men_in(event)):
            events[who].append(event)
    return events


def _men_in(event: e.Event) -> tuple[str, ...]:
    match event:
        case e.Counted(challenge=challenge) | e.ChallengeVoided(challenge=challenge):
            return challenge.challenger, challenge.challenged
        case e.CauseArose(cause=cause) | e.CauseHeld(cause=cause) | e.CauseEnded(cause=cause):
            return cause.holder, cause.against
        case e.Duel():
            return *event.parties, *event.attendance[0].seconds, *event.attendance[1].seconds
        case e.Appointed():
            return (event.director,) if event.bar else (event.director, event.order.whom)
        case _:
            return (event.who,)


def dossier(
    man: Character, events: list[e.Event], month: str, rules: Rules, speller: Speller
) -> Iterator[Happening]:
    """An item for each of his events. `man` is as the month found him."""
    for event in events:
        match event:
            case e.WeekSpent(activity=activity):
                if isinstance(activity, Exercise) and not event.idle:
                    man = replace(man, **{activity.quality: int(event.after)})
                kind = "" if activity is None else type(activity).__name__
                yield Happening("week", event.rule, Week(kind, event))
            case e.Recovered(week=week, lost=lost, regained=regained, endurance=endurance):
                healing = Healing(
                    week, lost, regained, endurance, man.constitution, man.full_endurance
                )
                yield Happening("recovered", event.rule, healing)
            case e.Duel() if man.id in event.parties:
                yield Happening("duel", event.rule, seen(event, man.id, month, rules, speller))
            case e.Duel():
                yield Happening("seconded", "5.1", _seconded(event, man.id))
            case e.Appointed():
                kind = "appointed" if event.director == man.id else "given_post"
                yield Happening(kind, event.rule, event)
            case _ if type(event) in _HIS_OWN:
                yield Happening(_HIS_OWN[type(event)], event.rule, event)
            case _:
                yield _quarrel_item(event, man.id, month, rules)


def _quarrel_item(event: e.Event, who: str, month: str, rules: Rules) -> Happening:
    if isinstance(event, e.ChallengeVoided):
        return Happening("challenge_voided", event.rule, gauntlet(event.challenge, who))
    if isinstance(event, e.Counted):
        count = {"verdict": event.verdict, "yes": event.yes, "no": event.no, "ruled": event.ruled}
        return Happening("vote", event.rule, replace(gauntlet(event.challenge, who), **count))
    assert isinstance(event, e.CauseArose | e.CauseHeld | e.CauseEnded)
    cause = quarrel(event.cause, who, month, rules)
    if isinstance(event, e.CauseHeld):
        return Happening("cause_held", event.rule, replace(cause, at_front=event.at_front))
    if isinstance(event, e.CauseEnded):
        return Happening("cause_ended", event.rule, replace(cause, ending=event.ending))
    return Happening("cause_arose", event.rule, cause)


def _seconded(duel: e.Duel, who: str) -> Seconded:
    index, outcome = int(who in duel.attendance[1].seconds), duel.outcome
    principal, other = outcome.sides[index], outcome.sides[1 - index]
    died = principal.end is End.DEAD
    return Seconded(duel.week, principal.who, other.who, outcome.fought, outcome.winner, died)
