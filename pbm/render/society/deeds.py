"""Which of society's events may open a man's gazette. Their words are in mail/briefing.txt.j2."""

from collections.abc import Iterator, Mapping

from pbm.rules.events import Event
from pbm.rules.house import Rules
from pbm.rules.society import events as e

_SUITS = {
    e.Suit.WON: "won",
    e.Suit.HIS_OWN: "visited",
    e.Suit.REFUSED: "spurned",
    e.Suit.CROWDED: "spurned",
}


Deeds = Iterator[tuple[str, str, str]]  # Who did it, its kind, and to whom or what.


def deeds(event: Event, names: Mapping[str, str], rules: Rules) -> Deeds:
    yield from _in_the_army(event, rules)
    yield from _in_town(event, names)


def _in_the_army(event: Event, rules: Rules) -> Deeds:
    match event:
        case e.Campaigned():
            yield event.who, "served", ""
            if event.mentioned:
                yield event.who, "mentioned", ""
            if event.promoted:
                yield event.who, "promoted", rules.ranks[event.promoted].name
        case e.Applied():
            regiment = rules.regiments[event.activity.regiment].name
            yield event.who, "enlisted" if event.taken else "rejected", regiment
        case e.RankBought():
            yield event.who, "bought", rules.ranks[event.rank].name
        case e.Marched(stays=False):
            yield event.who, "marched", ""
        case e.Returned():
            yield event.who, "returned", ""
        case e.Fell():
            yield event.who, "fell", ""


def _in_town(event: Event, names: Mapping[str, str]) -> Deeds:
    match event:
        case e.WentOut(host=str(host)):
            yield event.who, "toadied", names[host]
            yield host, "hosted", event.place
        case e.WentOut():
            yield event.who, "went", event.place
        case e.Wooed():
            yield event.who, _SUITS[event.suit], event.lady
        case e.ClubJoined():
            yield event.who, "joined", event.club
        case e.MistressLost():
            yield event.who, "lost", event.lady
        case e.Titled():
            yield event.who, "titled", event.title
        case e.MadeDirector():
            yield event.who, "director", ""
        case e.FirstGentleman():
            yield event.who, "first", ""
