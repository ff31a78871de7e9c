"""A month's record, dealt out so that each man holds only what he may know."""

from collections import defaultdict
from typing import Any

from msgspec import Struct

from pbm.render.private.chapters import TELLINGS
from pbm.render.private.telling import Reader, Telling
from pbm.rules.events import Event, Record
from pbm.rules.telling import Part


class Happening(Struct, frozen=True):
    """One thing that happened to him."""

    template: str
    kind: str  # The macro of that template which tells it.
    it: Any  # What that macro is handed. It is never the event itself.
    rule: str
    part: Part


def concerned(record: Record) -> defaultdict[str, list[Event]]:
    """Each man's events, in order, from one pass over the record."""
    events: defaultdict[str, list[Event]] = defaultdict(list)
    for event in record.events:
        for who in dict.fromkeys(event.concerns):
            events[who].append(event)
    return events


def happening(event: Event, reader: Reader) -> Happening:
    """One of the reader's events, as he may know it."""
    who = reader.man.id
    chapter = telling_of(event)
    it = chapter.view(event, reader)
    return Happening(chapter.template, event.macro_for(who), it, event.rule_for(who), event.part)


def telling_of(event: Event) -> Telling:
    for chapter in TELLINGS:
        if chapter.tells(event):
            return chapter
    raise LookupError(f"No chapter in pbm/render/private/chapters.py tells {event!r}.")
