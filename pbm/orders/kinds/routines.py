"""A routine block and its lines. Each line reads as an amendment, which `Blocks` then gathers."""

from typing import Literal

from msgspec.structs import replace

from pbm.orders.context import Context, weapon
from pbm.orders.declaration import LineKind, Meant, OrderForm, OrderKind, Shape
from pbm.orders.faults import Fault, clipped
from pbm.orders.fields import Blank, Choice, Field, Section, simple_blank
from pbm.orders.kinds.conditions import choice, tests
from pbm.orders.kinds.duelling import TESTS
from pbm.orders.peg.tree import Tree
from pbm.orders.written_forms import Spelling
from pbm.rules import orders as o
from pbm.rules.duelling import routines as r
from pbm.rules.duelling.arms import Routine, Weapon

PARTS = ("surrender", "initial", "conditionals", "default")
_CHOICE = (
    "routines joined by hyphens, with any * before one of them: lunge, slash, furious lunge, "
    "furious slash, kick, throw, parry, parry and riposte, riposte, block, jump back, close, rest, "
    "random attack or surrender"
)
HEADING = OrderForm(
    "heading", "your weapon, then v and his, either of which may be anything", "sabre v anything"
)
CONDITION = OrderForm(
    "condition",
    f"his latest actions (X, L, S, C, K, JB, CL, T, P, B or R) or {TESTS}, before the colon",
    "X-S-X and UH: JB-S",
)


def heading(tree: Tree) -> r.Heading:
    sides = (side and side.find("weapon") for side in (tree.find("mine"), tree.find("his")))
    mine, his = (weapon(one) if one else None for one in sides)
    if Weapon.PISTOLS in (mine, his):
        raise Fault("meaning.routine_for_pistols")
    return r.Heading(mine, his)


def _no_routine(context: Context, key: Tree) -> Meant:
    named = key.find("heading")
    return [o.Clear.of(o.Block, str(heading(named)) if named else None)]


def _lines(block: o.Block, part: str, spell: Spelling) -> list[str]:
    if part == "conditionals":
        return [spell.conditional(one) for one in block.conditionals]
    written = spell.tests if part == "surrender" else spell.choice
    return [f"{part.title()}: {written(value)}"] if (value := getattr(block, part)) else []


def _write_block(block: o.Block, spell: Spelling) -> str:
    lines = (line for part in PARTS for line in _lines(block, part, spell))
    return "\n".join([f"Routine: {block.heading}", *lines])


def _write_amendment(order: o.Amendment, spell: Spelling) -> str:
    return "\n".join(_lines(order.block, order.part, spell)) or f"{order.part.title()}: none"


def _surrender_blanks() -> list[Blank]:
    return simple_blank("Surrender", ["first blood", "under half", "never"], Section.FIGHTING)


def _routine_blanks(keyword: str) -> list[Blank]:
    """Up to three routines. A bare riposte is left out, since it needs a parry before it."""
    choices = tuple(
        Choice(routine.value, routine.name.lower().replace("_", " "))
        for routine in Routine
        if routine is not Routine.RIPOSTE
    )
    following = Field("then", choices, before="-", optional=True)
    return [Blank(keyword, (Field("value", choices), following, following), Section.FIGHTING)]


def _part(
    name: Literal["surrender", "initial", "default"], takes: str, example: str
) -> OrderKind[o.Amendment]:
    tested = name == "surrender"

    def read(context: Context, key: Tree, value: Tree) -> Meant:
        said = tests(context, value, "surrender") if tested else choice(context, value)
        return [o.Amendment(name, replace(o.Block(), **{name: said}))]

    def clear(context: Context, key: Tree) -> Meant:
        if tested:
            context.warn("meaning.none_is_not_never", keyword="Surrender")
        return [o.Amendment(name, o.Block())]

    return OrderKind(
        name=name,
        blanks=lambda facts: _surrender_blanks() if tested else _routine_blanks(name.title()),
        stores=o.Amendment,
        takes=takes,
        example=example,
        shape=Shape.TESTS if tested else Shape.OTHER,
        in_block=True,
        read=read,
        clear=clear,
        write=_write_amendment,
    )


def _conditional(context: Context, key: Tree, value: Tree) -> Meant:
    when, *others = tests(context, key, "condition")
    if others:
        lines = [f"{group.text}: {value.text}" for group in key.every("group")]
        raise Fault("meaning.one_group", lines=[clipped(line) for line in lines[:3]])
    conditional = r.Conditional(when, choice(context, value))
    return [o.Amendment("conditionals", o.Block(conditionals=(conditional,)))]


ROUTINE = OrderKind(
    name="routine",
    stores=o.Block,
    takes=HEADING.takes,
    example="Routine: sabre v anything",
    unmistakable=True,
    in_block=True,
    read=lambda context, key, value: [o.Block(heading(value["heading"]))],
    clear=_no_routine,
    write=_write_block,
    write_clear=lambda named, spell: f"Routine {named}: none" if named else "Routine: none",
)
SURRENDER = _part("surrender", f"{TESTS}, with commas between", "Surrender: endurance < 40")
INITIAL = _part("initial", _CHOICE, "Initial: jump back-slash")
DEFAULT = _part("default", _CHOICE, "Default: lunge-parry and riposte")
CONDITIONAL = LineKind(
    name="conditional",  # It has a `condition` in place of a keyword.
    takes=f"after its colon {_CHOICE}",
    example="X-S-X: jump back-slash",
    in_block=True,
    read=_conditional,
)
CONDITIONALS = LineKind(
    name="conditionals",
    takes="only none, since each conditional has a line of its own",
    example="X-S-X: JB-S",
    in_block=True,
    read=lambda context, key, value: [o.Amendment("conditionals", o.Block())],
)
