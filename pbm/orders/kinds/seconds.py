"""Whom a man asks to second him, and whom he will second."""

from pbm.orders.context import Context
from pbm.orders.declaration import LineKind, Meant, OrderKind, Shape
from pbm.orders.faults import Fault, clipped
from pbm.orders.fields import Blank, Section
from pbm.orders.peg.parser import parse
from pbm.orders.peg.tree import Tree
from pbm.orders.situation import no_opponent
from pbm.rules import orders as o

_MEN = "men's ids or names, with commas between"


def _opponent(context: Context, key: Tree) -> str:
    name = key.find("name")
    return context.man(name) if name else ""


def _which_second(context: Context, key: Tree, value: Tree) -> Meant:
    """His own words go into the two examples only if they would be read there."""
    men = parse("men", value.text, context.directory)
    names = [name.text for name in men.every("name")] if men else []
    are_men = names and (not context.directory or all(map(context.knows, names)))
    raise Fault("meaning.which_second", men=clipped(value.text) if are_men else "NAME")


SECONDS = OrderKind(
    name="seconds",
    blanks=lambda facts: [Blank("Seconds", facts.several_men(), Section.QUARRELS)],
    stores=o.Seconds,
    takes=_MEN,
    example="Seconds: PdV, AdH",
    shape=Shape.MEN,
    read=lambda context, key, value: [o.Seconds(context.men(value), _opponent(context, key))],
    clear=lambda context, key: [o.Clear.of(o.Seconds, _opponent(context, key))],
    write=lambda order, spell: f"Seconds{spell.versus(order.against)}: {spell.men(order.men)}",
    write_clear=lambda whom, spell: f"Seconds{spell.versus(whom)}: none",
    vet=lambda one, letter: no_opponent(one.against, letter.situation) if one.against else None,
)
OFFER = OrderKind(
    name="offer",
    blanks=lambda facts: [Blank("Offer to second", facts.several_men(), Section.QUARRELS)],
    stores=o.Offer,
    takes=_MEN,
    example="Offer to second: PdV, AdH",
    shape=Shape.MEN,
    read=lambda context, key, value: [o.Offer(context.men(value))],
    write=lambda order, spell: f"Offer to second: {spell.men(sorted(order.men))}",
)
SECOND = LineKind(
    name="second",
    takes=_MEN,
    example=SECONDS.example,
    shape=Shape.LINE,
    everyday=True,
    read=_which_second,
)
