"""The ways to spend a week that only society has, and what it adds to the others."""

from typing import Any

from msgspec.structs import replace

from pbm.orders import society_names as named
from pbm.orders.context import Context
from pbm.orders.declaration import ActivityKind
from pbm.orders.faults import Fault
from pbm.orders.kinds.society import crowns, judged
from pbm.orders.parser import Tree, everywhere, parse
from pbm.orders.places import by_squashed_name, squashed
from pbm.orders.situation import LetterSoFar, Vetted, refuse
from pbm.rules import orders as o
from pbm.rules.society import terms
from pbm.rules.society.snags import Hitch, Snag, below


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
    if not named.regiments_fitting(name, rules) and (clubs := named.clubs_fitting(name, rules)):
        raise Fault("society.takes_no_week", club=clubs[0])
    return o.Enlist(named.regiment(name, rules))


def _vet_toadying(order: Any, letter: LetterSoFar) -> Vetted | None:
    host = letter.situation.world.characters[order.activity.whom]
    if host.id == letter.situation.who or not host.alive:
        return refuse("society.snag", snag=Snag(Hitch.NOBODY), unsure=False)
    return None


def _vet_enlisting(order: Any, letter: LetterSoFar) -> Vetted | None:
    """A fallback week may wait for him to rise, and `otherwise` says that he knows the risk."""
    man, rules = letter.situation.man, letter.situation.rules
    if order.otherwise or isinstance(order, o.FallbackWeek):
        return None
    return judged(order, below(man.sl, terms.standing(order.activity.regiment, rules)), letter)


# They are tried from the top.
SOCIAL: list[ActivityKind[Any]] = [
    ActivityKind(
        stores=o.MyClub,
        rule="own_club",
        example="my club",
        read=lambda context, tree: o.MyClub(),
        write=lambda activity, spell: "my club",
    ),
    ActivityKind(
        stores=o.VisitMistress,
        rule="own_mistress",
        example="visit my mistress",
        read=lambda context, tree: o.VisitMistress(),
        write=lambda activity, spell: "visit my mistress",
    ),
    ActivityKind(
        stores=o.Enlist,
        rule="enlisting",
        example="join the Gascon Regiment",
        read=_enlist,
        write=lambda activity, spell: f"join {spell.regiment(activity.regiment)}",
        vet=_vet_enlisting,
    ),
    ActivityKind(
        stores=o.Toady,
        rule="toadying",
        example="toady to PdV",
        read=_toady,
        write=lambda one, spell: (
            f"{f'{one.club} with' if one.club else 'toady to'} {spell.man(one.whom)}"
        ),
        vet=_vet_toadying,
    ),
    ActivityKind(
        stores=o.Carouse,
        rule="carousing",
        example="carouse",
        read=_carouse,
        write=lambda activity, spell: "carouse",
    ),
]


def social_activity(context: Context, text: str) -> o.Activity | None:
    trees = ((kind, parse(kind.rule, text, context.directory)) for kind in SOCIAL)
    return next(filter(None, (kind.read(context, tree) for kind, tree in trees if tree)), None)


def social_doing(context: Context, doing: Tree) -> o.Activity | None:
    """The same, in plain words, which the grammar has already taken apart."""
    trees = ((kind, doing.find(kind.rule)) for kind in SOCIAL)
    return next((kind.read(context, tree) for kind, tree in trees if tree), None)


def cut_at(rule: str, text: str) -> tuple[str, Tree | None]:
    """The text before the rule's first match, and that match."""
    found = next(everywhere(rule, text), None)
    return (text[: found.start], found) if found else (text, None)


def with_extras(activity: o.Activity, gambling: Tree | None, spending: Tree | None) -> o.Activity:
    if gambling:
        if not isinstance(activity, o.Visit | o.MyClub | o.Carouse | o.Toady):
            raise Fault("society.no_tables")
        activity = replace(activity, gamble=True)
    if spending:
        if not isinstance(activity, o.Court):
            raise Fault("society.only_courting")
        activity = replace(activity, spending=crowns(spending))
    return activity


def written_extras(activity: o.Activity) -> str:
    spending = getattr(activity, "spending", 0)
    return " and gamble" * getattr(activity, "gamble", False) + f", spending {spending}" * bool(
        spending
    )
