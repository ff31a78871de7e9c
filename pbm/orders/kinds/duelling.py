"""The duelling orders that stand outside a block."""

from pbm.orders.context import Context, number, weapon
from pbm.orders.declaration import Meant, OrderKind, Shape
from pbm.orders.fields import Section, simple_blank
from pbm.orders.kinds.conditions import tests
from pbm.orders.peg.tree import Tree
from pbm.rules import orders as o
from pbm.rules.duelling.arms import SWORDS, Target, Weapon

TESTS = "tests such as under half, endurance < 40, never, DC 5 or 6, a weapon or a man's name"
_DECLINING = ("never", "under half", "same regiment", "under half, same regiment", "always")


def _no_decline(context: Context, key: Tree) -> Meant:
    context.warn("meaning.none_is_not_never", keyword="Decline")
    return [o.Clear.of(o.Decline)]


def _weapons(context: Context, key: Tree, value: Tree) -> Meant:
    named = value.every("weapon", "regimental")
    preferred = (weapon(one) if one.rule == "weapon" else None for one in named)
    return [o.Weapons(tuple(dict.fromkeys(preferred)))]


def _shots(context: Context, key: Tree, value: Tree) -> Meant:
    return [o.Shots(number(value["number"], "shots", 1, context.rules.pistols.exchanges))]


DECLINE = OrderKind(
    name="decline",
    blanks=lambda facts: simple_blank("Decline", _DECLINING, Section.FIGHTING),
    stores=o.Decline,
    takes=f"{TESTS}, with commas between",
    example="Decline: under half, same regiment",
    shape=Shape.TESTS,
    read=lambda context, key, value: [o.Decline(tests(context, value, "decline"))],
    clear=_no_decline,
    write=lambda order, spell: f"Decline: {spell.tests(order.tests)}",
)
WEAPON = OrderKind(
    name="weapon",
    blanks=lambda facts: simple_blank("Weapon", [*SWORDS, "regimental"], Section.FIGHTING),
    stores=o.Weapons,
    takes="rapier, sabre, foil, dagger, cutlass, zweihander, regimental or pistols, "
    "your favourite first",
    example="Weapon: sabre, regimental",
    shape=Shape.WEAPONS,
    read=_weapons,
    grave=lambda order: Weapon.PISTOLS in order.preferred,
    write=lambda order, _: "Weapon: " + ", ".join(one or "regimental" for one in order.preferred),
)
AIM = OrderKind(
    name="aim",
    blanks=lambda facts: simple_blank("Aim", Target, Section.FIGHTING),
    stores=o.Aim,
    takes="head, arm, chest, thigh or leg",
    example="Aim: chest",
    read=lambda context, key, value: [o.Aim(Target(value["target"].which))],
    write=lambda order, spell: f"Aim: {order.target}",
)
SHOTS = OrderKind(
    name="shots",
    blanks=lambda facts: simple_blank(
        "Shots", range(1, facts.rules.pistols.exchanges + 1), Section.FIGHTING
    ),
    stores=o.Shots,
    takes="the most shots that you will exchange",
    example="Shots: 2",
    read=_shots,
    write=lambda order, spell: f"Shots: {order.count}",
)
