"""Reads the tests and choices that duelling orders are made of."""

import math
import operator
from fractions import Fraction
from typing import Literal

from pbm.orders import limits
from pbm.orders.context import Context, number, weapon
from pbm.orders.faults import Fault, clipped
from pbm.orders.peg.parser import parse
from pbm.orders.peg.tree import Tree
from pbm.orders.suggesting import suggested
from pbm.rules.duelling import routines as r
from pbm.rules.duelling.arms import Action, Routine

Place = Literal["decline", "surrender", "condition", "choice"]  # Where a test stands.
Sign = Literal["<", "<=", "=", ">=", ">"]

_SIGNS: dict[str, Sign] = {
    "below": "<", "at_most": "<=", "or_less": "<=", "equal": "=",
    "at_least": ">=", "or_more": ">=", "above": ">",
}  # fmt: skip
_HOLDS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
_QUANTITIES: dict[str, Literal["endurance", "action", "strength"]] = {
    "endurance": "endurance", "action_number": "action", "strength": "strength",
}  # fmt: skip
_NOT_ACTIONS = {"furious_slash", "furious_lunge", "parry_and_riposte", "random_attack"}
_IN_THE_DUEL = {r.Is(r.Fact.FIRST_BLOOD), r.Is(r.Fact.UNARMED)}
_PARTS = {"half": 2, "thirds": 3, "quarters": 4, "fifths": 5, "tenths": 10}


def choice(context: Context, tree: Tree) -> r.Choice:
    _require_figures(context, tree, "choice")
    options: list[r.Option] = []
    for option in tree.every("option"):
        if options and not options[-1].when:
            raise _never_reached(tree)
        steps = tuple(_step(step) for step in option.every("step"))
        groups = [_group(context, group, "choice") for group in option.every("group")]
        back = option.find("then_default") is not None
        options += [r.Option(steps, back, when) for when in groups or [()]]
    return tuple(options)


def _never_reached(tree: Tree) -> Fault:
    if tree.find("proviso", "fallback_word"):
        return Fault("meaning.option_never_reached")
    steps = "-".join(one.text for one in tree.every("steps"))
    return Fault("meaning.commas_in_choice", nearest=clipped(steps))


def _name(tree: Tree) -> str:
    """The rule that matched a routine or an action, which is named as its member is."""
    return (tree.find("move") or tree).which


def _step(step: Tree) -> r.Step:
    name = _name(step["routine"]).upper()
    if name not in Routine.__members__:
        raise Fault("meaning.not_a_routine", action=Action[name].value)
    return r.Step(Routine[name], step.find("star") is not None)


def tests(context: Context, tree: Tree, place: Place) -> r.AnyOf:
    _require_figures(context, tree, place)
    return tuple(dict.fromkeys(_group(context, group, place) for group in tree.every("group")))


def _group(context: Context, group: Tree, place: Place) -> r.AllOf:
    found = []
    for tree in group.every("test"):
        test = _test(context, tree, place)
        counted = isinstance(test, r.Comparison) and test.quantity != "endurance"
        if place == "decline" and (counted or test in _IN_THE_DUEL):
            raise Fault("meaning.not_before_the_duel", test=clipped(tree.text))
        found.append(test)
    return tuple(dict.fromkeys(found))


def _test(context: Context, test: Tree, place: Place) -> r.Test:
    tree = test.every("fact", "of_class", "comparison", "pattern", "weapon", "name")[0]
    match tree.rule:
        case "fact":
            return r.Is(r.Fact[tree.which.upper()])
        case "of_class":
            return _of_class(context, tree)
        case "comparison":
            quantity = _QUANTITIES[said.which if (said := tree.find("quantity")) else "endurance"]
            return r.Comparison(quantity, _sign(tree), number(tree["number"], "", 0, limits.NUMBER))
        case "weapon":
            return r.Holding(weapon(tree))
        case "pattern":
            return _pattern(context, tree, place)
    return _facing(context, tree, place)


def _sign(tree: Tree) -> Sign:
    return _SIGNS[tree.every("sign", "bound")[0].which]


def _of_class(context: Context, tree: Tree) -> r.OfClass:
    known = context.rules.classes
    if spans := tree.every("class_span"):
        classes: set[int] = set()
        for span in spans:
            ends = [number(one, "class", known[0], known[-1]) for one in span.every("number")]
            classes.update(range(min(ends), max(ends) + 1))
    else:
        sign, edge = _sign(tree), number(tree["number"], "", 0, limits.NUMBER)
        classes = {n for n in known if _HOLDS[sign](n, edge)}
    if not classes:
        raise Fault("meaning.no_such_class", test=clipped(tree.text), high=known[-1])
    return r.OfClass(tuple(sorted(classes)))


def _pattern(context: Context, tree: Tree, place: Place) -> r.Test:
    actions = tree.every("action")
    if place != "condition":
        # Where no action can stand, JB is a man.
        initials = len(actions) == 1 and len(tree.text) == 2 and tree.text.isalpha()
        if context.knows(tree.text) or (initials and not context.directory):
            return r.Facing(context.man(tree))
        raise Fault("meaning.misplaced_actions", actions=clipped(tree.text), place=place)
    for action in actions:
        if (name := _name(action)) in _NOT_ACTIONS:
            routine = Routine[name.upper()]
            made = context.rules.swords.routines.get(routine, ())
            raise Fault("meaning.not_an_action", routine=routine.value, actions="-".join(made))
    return r.Pattern(tuple(Action[_name(action).upper()] for action in actions))


def _facing(context: Context, name: Tree, place: Place) -> r.Test:
    """Any word that is no test is taken for a name, so a slip in a test ends up here."""
    text = name.text
    if context.knows(text):
        return r.Facing(context.man(name))
    if place in ("decline", "surrender") and parse("no", text):
        return r.Is(r.Fact.NEVER)
    nearest = suggested(context, "tests", text, names=False)
    if directory := context.directory:
        near = directory.near(clipped(text)) if context.may_suggest() else []
        nearest += [directory.name_of(who) for who in near[: limits.CANDIDATES]]
    elif text.split()[-1].lstrip("dl'")[:1].isupper() or not (nearest or " " in text):
        if (nearest and len(text) > 2) or place == "condition":
            context.warn("meaning.taken_for_a_man", name=clipped(text), nearest=nearest)
        return r.Facing(context.man(name))
    raise Fault("meaning.not_a_test", found=clipped(text), nearest=nearest, place=place)


def _require_figures(context: Context, tree: Tree, place: str) -> None:
    """A share is not turned into a number for him, since his full endurance can change."""
    full = context.directory.full_endurance(context.writer) if context.directory else None
    lows = [
        (test, low) for test in tree.every("test") if (low := test.find("low_share", "low_number"))
    ]
    if not lows:
        return
    nearest = tree.text
    for test, low in reversed(lows):
        start, end = test.start - tree.start, test.end - tree.start
        nearest = nearest[:start] + _in_figures(low, full or 100) + nearest[end:]
    raise Fault(
        "meaning.endurance_in_figures",
        found=clipped(lows[0][0].text),
        nearest=clipped(nearest, limits.ECHO),
        share=tree.find("share") is not None,
        full=full,
        place=place,
    )


def _in_figures(low: Tree, full: int) -> str:
    share = low.find("share")
    edge = _fraction(share) * full if share else number(low["digits"], "", 0, limits.NUMBER)
    if low.find("down_to"):
        return f"endurance <= {math.floor(edge)}"
    return f"endurance < {math.ceil(edge)}"


def _fraction(share: Tree) -> Fraction:
    """From "two thirds", "2/3" or "60%". In "a quarter" there is no number."""
    numbers = [number(one, "", 0, 100) for one in share.every("number", "digits")] or [1]
    if part := share.find("part"):
        return Fraction(numbers[0], _PARTS[part.which])
    return Fraction(numbers[0], numbers[1] if len(numbers) > 1 else 100)
