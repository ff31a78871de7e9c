"""The ways to spend a week that only society has, and what it adds to the others."""

from typing import Any

from msgspec.structs import replace

from pbm.orders.context import Context
from pbm.orders.declaration import ActivityKind, Extra
from pbm.orders.faults import Fault
from pbm.orders.fields import Choice, PublicFacts, one_of
from pbm.orders.names.places import by_squashed_name
from pbm.orders.names.squashing import squashed
from pbm.orders.peg.tree import Tree
from pbm.orders.society import names as named
from pbm.orders.society.sums import crowns
from pbm.orders.written_forms import Spelling
from pbm.rules import orders as o
from pbm.rules.society.terms import courting_cost, lady_named


def _place(context: Context, venue: Tree) -> str | None:
    return by_squashed_name(context.rules.cause.places).get(squashed(venue.text))


def _carouse(context: Context, tree: Tree) -> o.Carouse | o.Visit | None:
    if venue := tree.find("venue"):
        return o.Visit(place) if (place := _place(context, venue)) else None
    return o.Carouse()


def _toady(context: Context, tree: Tree) -> o.Toady | None:
    """To be at the theatre with a man is not toadying."""
    venue = tree.find("venue")
    club = _place(context, venue) if venue else None
    if venue and club not in context.rules.society.clubs:
        return None
    return o.Toady(context.man(tree.every("name", "challenger")[0]), club)


def _enlist(context: Context, tree: Tree) -> o.Enlist:
    name, rules = tree.every("text", "regiment")[0].text, context.rules
    # In "join Hunter's and carouse there", the club's name is only the start.
    clubs = named.clubs_fitting(name.partition(" and ")[0].partition(",")[0], rules)
    if clubs and not named.regiments_fitting(name, rules):
        raise Fault("society.takes_no_week", club=clubs[0])
    return o.Enlist(named.regiment(name, rules))


def _write_toadying(activity: o.Toady, spell: Spelling) -> str:
    host = spell.man(activity.whom)
    return f"{activity.club} with {host}" if activity.club else f"toady to {host}"


def _enlisting_choices(facts: PublicFacts) -> list[Choice]:
    regiments = (regiment.name for regiment in facts.rules.regiments.values())
    return [Choice("join", then=(one_of("regiment", regiments, " "),))]


_GAMBLING = one_of("tables", ["and gamble"], " ", optional=True)

ACTIVITIES: list[ActivityKind[Any]] = [
    ActivityKind(
        stores=o.MyClub,
        rule="own_club",
        example="my club",
        choices=lambda facts: [Choice("my club", then=(_GAMBLING,))],
        read=lambda context, tree: o.MyClub(),
        write=lambda activity, spell: "my club",
    ),
    ActivityKind(
        stores=o.VisitMistress,
        rule="own_mistress",
        example="visit my mistress",
        choices=lambda facts: [Choice("visit my mistress")],
        read=lambda context, tree: o.VisitMistress(),
        write=lambda activity, spell: "visit my mistress",
    ),
    ActivityKind(
        stores=o.Enlist,
        rule="enlisting",
        example="join the Gascon Regiment",
        choices=_enlisting_choices,
        read=_enlist,
        write=lambda activity, spell: f"join {spell.regiment(activity.regiment)}",
    ),
    ActivityKind(
        stores=o.Toady,
        rule="toadying",
        example="toady to PdV",
        choices=lambda facts: [Choice("toady to", then=(facts.man(before=" "), _GAMBLING))],
        read=_toady,
        write=_write_toadying,
        if_second="society.toadying_second",
    ),
    ActivityKind(
        stores=o.Carouse,
        rule="carousing",
        example="carouse",
        choices=lambda facts: [Choice("carouse", then=(_GAMBLING,))],
        read=_carouse,
        write=lambda activity, spell: "carouse",
    ),
]


_AT_A_CLUB = (o.Visit, o.MyClub, o.Carouse, o.Toady)


def _gambling(context: Context, activity: o.Activity, tree: Tree) -> o.Activity:
    if not isinstance(activity, _AT_A_CLUB):
        raise Fault("society.no_tables")
    return replace(activity, gamble=True)


def _write_gambling(activity: o.Activity) -> str:
    return " and gamble" if isinstance(activity, _AT_A_CLUB) and activity.gamble else ""


def _spending(context: Context, activity: o.Activity, tree: Tree) -> o.Activity:
    """A bare sum in brackets may be only his note of what the week costs anyway."""
    noted = tree.find("noted_sum")
    if isinstance(activity, o.Attend):
        return replace(activity, spending=crowns(tree))
    if not isinstance(activity, o.Court):
        if noted:
            return activity
        raise Fault("society.only_courting")
    usual_cost = courting_cost(lady_named(activity.lady, context.rules), context.rules)
    if noted and crowns(tree) <= usual_cost:
        return activity
    return replace(activity, spending=crowns(tree))


def _write_spending(activity: o.Activity) -> str:
    if isinstance(activity, o.Court | o.Attend) and activity.spending:
        return f", spending {activity.spending}"
    return ""


EXTRAS = [
    Extra(rule="gambling", add=_gambling, write=_write_gambling, alone=o.MyClub(gamble=True)),
    Extra(rule="spending", add=_spending, write=_write_spending),
]
