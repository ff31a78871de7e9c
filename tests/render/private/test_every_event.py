"""Every event can be told, with every member of the enums and unions in it."""

from datetime import UTC, datetime
from enum import Enum
from fractions import Fraction
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin

import pytest
from msgspec import Struct
from msgspec.structs import fields, replace

from pbm.rules.events import ACCOUNTS, MERITS, Event, Record
from pbm.rules.honour.events import Arming, Attendance, Duel, Excuse
from pbm.rules.orders import Activity
from pbm.rules.telling import BaseEvent, Part
from pbm.rules.weeks import HANDLERS
from tests.paris import man, paris
from tests.render.private.telling import PRINTER, duel, fights, report, why

WORLD = paris(man("A", regiment="KM", rank="Cap", mistress="Ninon"), man("B"))
SAMPLES = {str: "A", int: 1, Fraction: Fraction(1), datetime: datetime(2030, 1, 1, tzinfo=UTC)}
NAMED = {
    **dict.fromkeys(("against", "challenged", "whom"), "B"),
    **dict.fromkeys(("due", "arose", "month", "until"), "1630-01"),
    **dict.fromkeys(("rank", "promoted"), "Maj"),
    "regiment": "KM",
    "title": "Baron",
}


def samples(kind, name=""):
    """The first of everything, and then each other value of each field in turn."""
    if name in ("merit", "account"):
        return list(MERITS if name == "merit" else ACCOUNTS)
    origin, args = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return [one for arg in args for one in samples(arg, name)]
    if origin is Literal:
        return list(args)
    if origin is tuple:
        return [()]
    if kind is NoneType:
        return [None]
    if kind is bool:
        return [False, True]
    if issubclass(kind, Enum):
        return list(kind)
    if not issubclass(kind, Struct):
        return [NAMED.get(name, SAMPLES[kind])]
    values = {f.name: samples(f.type, f.name) for f in fields(kind)}
    first = kind(**{name: each[0] for name, each in values.items()})
    return [first, *(replace(first, **{n: v}) for n, each in values.items() for v in each[1:])]


def events_of(kind):
    if kind is not Duel:
        return samples(kind)
    (fought,) = duel(fights("L"), fights("X")).every(Duel)
    absent = Attendance(passed_over=tuple(("B", excuse) for excuse in Excuse))
    return [replace(fought, arming=arming, attendance=(absent, absent)) for arming in Arming]


def possible(event):
    """A fee is charged only at a school."""
    lesson = getattr(event, "meant", event)
    return not (hasattr(lesson, "fee") and getattr(lesson, "school", 1) is None)


@pytest.mark.parametrize("kind", get_args(Event))
def test_an_event_is_told_to_those_it_concerns_and_to_nobody_else(kind):
    empty = Record(WORLD, WORLD, ())
    untold = {who: (why(empty, who), report(empty, who)) for who in "AB"}
    for event in filter(possible, events_of(kind)):
        record = replace(empty, events=(event,))
        for who, (unexplained, unreported) in untold.items():
            told = who in event.concerns
            assert (why(record, who) != unexplained) == told
            assert (report(record, who) != unreported) == (
                told and kind.part is not Part.EXPLAIN_ONLY
            )
        if for_gm := event.for_gm():
            his = WORLD.characters[event.concerns[0]]
            assert " | " in PRINTER.line("gm/attention.txt.j2", for_gm[0], man=his, **for_gm[1])


def descendants(kind):
    return {one for child in kind.__subclasses__() for one in (child, *descendants(child))}


def test_every_declared_event_is_in_the_union():
    tagged = {kind for kind in descendants(BaseEvent) if kind.__struct_config__.tag}
    assert tagged == set(get_args(Event))


def test_every_activity_has_a_handler():
    assert set(HANDLERS) == set(get_args(Activity))
