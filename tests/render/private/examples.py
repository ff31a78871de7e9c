"""Examples of every event, made from its declared types, so that a new kind needs none written."""

from datetime import UTC, datetime
from enum import Enum
from fractions import Fraction
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields, replace

from pbm.rules import orders as o
from pbm.rules.core_events import Crowns, Points
from pbm.rules.court.tournament_events import Fenced
from pbm.rules.honour.events import Arming, Attendance, Duel, Excuse
from pbm.rules.schools.events import Studied
from pbm.rules.society.events import Thwarted
from pbm.rules.society.snags import Hitch, Snag
from tests.paris import man, paris
from tests.render.private.telling import duel, fights
from tests.rules.merits import ACCOUNTS, MERITS

NEVER_THWARTED = (o.Practise, o.Exercise, o.Study, o.Teach, o.Rest)
WORLD = paris(man("A", regiment="KM", rank="Cap", mistress="Ninon"), man("B"), man("C"))
BY_TYPE = {int: 1, Fraction: Fraction(1), datetime: datetime(2030, 1, 1, tzinfo=UTC)}
BY_NAME = {
    **dict.fromkeys(("against", "challenged", "whom", "other", "accused"), "B"),
    **dict.fromkeys(("due", "arose", "month", "until"), "1630-01"),
    **dict.fromkeys(("rank", "promoted"), "Maj"),
    "was": "Cap",
    "regiment": "KM",
    "title": "Baron",
}


def variants(kind, name=""):
    """Each way that the field `name` can be, as (choice, value). The first leaves nothing out.

    Where a member of an enum or a union was chosen, the choice is (path of the field, member).
    """
    origin, args = get_origin(kind), get_args(kind)
    if name in ("merit", "account"):
        return [((name, one), one) for one in (MERITS if name == "merit" else ACCOUNTS)]
    if origin in (Union, UnionType):
        members = [arg for arg in args if arg is not NoneType]
        found = [one for member in members for one in variants(member, name)]
        if len(members) > 1:
            found += [((name, one.__name__), variants(one, name)[0][1]) for one in members]
        return found + ([(None, None)] if NoneType in args else [])
    if origin is Literal or (origin is None and issubclass(kind, Enum)):
        return [((name, member), member) for member in args or kind]
    if origin is tuple:
        return [(None, ("C",) if args == (str, ...) else ())]
    if origin is dict:
        return [(None, {"C": 1}), (None, {})]
    if kind is bool:
        return [(None, False), (None, True)]
    if issubclass(kind, Struct):
        return _struct_variants(kind, f"{name}.{kind.__name__}")
    return [(None, BY_NAME.get(name, "A") if kind is str else BY_TYPE[kind])]


def _struct_variants(kind, path):
    each = {field.name: variants(field.type, field.name) for field in fields(kind)}
    first = kind(**{name: ways[0][1] for name, ways in each.items()})
    changed = [
        (choice and (f"{path}.{choice[0]}", choice[1]), replace(first, **{name: value}))
        for name, ways in each.items()
        for choice, value in ways
        if choice or value != ways[0][1]
    ]
    return [(None, first), *changed]


def examples(kind):
    if kind is Thwarted:  # Where there is a place, the words name it and not the activity.
        every = [one for one in variants(kind) if not isinstance(one[1].activity, NEVER_THWARTED)]
        visit = Thwarted("A", 1, o.Visit("A"), Snag(Hitch.LEVEL), "A", rule="1")
        unplaced = [(choice, replace(event, place=None)) for choice, event in every]
        return [
            (None, visit),
            *unplaced,
            *((one, replace(visit, snag=snag)) for one, snag in variants(Snag)),
        ]
    if kind not in (Duel, Fenced):  # These hold a whole fight, which only the rules can make.
        return [(choice, event) for choice, event in variants(kind) if _can_happen(event)]
    (fought,) = duel(fights("L"), fights("X")).every(Duel)
    if kind is Fenced:
        return [(None, Fenced(1, round, 2, fought.outcome, rule="21.3")) for round in (1, 2)]
    found = [(("Duel.arming", arming), replace(fought, arming=arming)) for arming in Arming]
    for excuse in Excuse:
        absent = Attendance(passed_over=(("C", excuse),))
        found.append((("Duel.excuse", excuse), replace(fought, attendance=(absent, absent))))
    return [*found, (None, replace(fought, attendance=(Attendance(("C",)), Attendance())))]


def _can_happen(event):
    """Leaves out what lacks a field that the rules always fill in. Played months check those."""
    if isinstance(event, Points | Crowns):
        return None not in (event.other, event.about, event.regiment, event.rank)
    if cause := getattr(event, "cause", None):
        return None not in (cause.number, cause.lady)
    lesson = getattr(event, "meant", event)
    return not (isinstance(lesson, Studied) and lesson.school is None and lesson.fee)
