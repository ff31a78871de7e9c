"""Advice on weapons and routine blocks (7.4-7.11)."""

from collections.abc import Iterable, Iterator, Set

from pbm.orders.outlook import Outlook, caution
from pbm.orders.reading import Problem, Read
from pbm.orders.vetting.advice.logic import implies, impossible, never_seen
from pbm.orders.written_forms import Spelling
from pbm.rules.duelling.arms import BLOWS, SWORDS, Action, Routine, Weapon
from pbm.rules.duelling.house import SwordRules
from pbm.rules.duelling.routines import (
    CATCH_ALL,
    DEFAULT_SURRENDER,
    AnyOf,
    Choice,
    Fact,
    Heading,
    Is,
)
from pbm.rules.orders import Amendment, Block, Clear, Weapons, tag_of
from pbm.rules.standing import Fit, Standing

PARTS = ("initial", "conditionals", "default")
_UNARMED = Is(Fact.UNARMED)
_MOST_COMPARED = 100  # Each conditional is compared with all above it, and a letter may be huge.


def on_blocks(outlook: Outlook) -> Iterator[Problem]:
    written: dict[Heading, dict[str, Read]] = {}  # The line that gave each part of each block.
    for read in outlook.live:
        if isinstance(read.order, Block):
            written[read.order.heading] = dict.fromkeys(PARTS, read)
        elif isinstance(read.order, Amendment) and read.order.part in PARTS:
            written.setdefault(CATCH_ALL, {})[read.order.part] = read
    weapon = outlook.default_weapon
    usual = _headings_used(outlook.after, weapon) if weapon else set()
    armed = next((read for read in outlook.live if read.order.slot[0] == tag_of(Weapons)), None)
    for block in outlook.after.every(Block):
        parts = written.get(block.heading, {})
        if block.heading.mine:
            yield from _on_blows(block, block.heading.mine, parts, outlook)
        elif weapon and block.heading in usual:
            rearmed = dict.fromkeys(PARTS, armed) if armed else {}
            yield from _on_blows(block, weapon, rearmed | parts, outlook)
        yield from _on_flow(block, parts, outlook)
    yield from _on_lone_lines(outlook, usual, written.keys())
    yield from _on_default_weapon(outlook, armed, usual)


def _headings_used(orders: Standing, mine: Weapon) -> set[Heading]:
    fitted = (orders.block(mine, his) for his in SWORDS)
    return {block.heading for block, fit in fitted if fit is Fit.OWN}


def routines_in(block: Block, parts: Iterable[str] = PARTS) -> list[Routine]:
    choices: dict[str, list[Choice]] = {
        "initial": [block.initial or ()],
        "conditionals": [one.choice for one in block.conditionals],
        "default": [block.default or ()],
    }
    options = (option for part in parts for choice in choices[part] for option in choice)
    return list(dict.fromkeys(step.routine for option in options for step in option.steps))


def wasted(routine: Routine, weapon: Weapon, rules: SwordRules) -> tuple[list[Action], bool]:
    """The routine's blows that do nothing with this weapon, and whether it has no others."""
    riposte = routine in (Routine.PARRY_AND_RIPOSTE, Routine.RIPOSTE)
    actions = (Action.RIPOSTE,) if riposte else rules.routines.get(routine, ())
    blows = list(dict.fromkeys(action for action in actions if action in BLOWS))
    deadly = Action.THROW if weapon in rules.throw_kills else None
    idle = [blow for blow in blows if not rules.weapon_factor[weapon][blow] and blow is not deadly]
    return idle, bool(idle) and idle == blows


def sound_attacks(weapon: Weapon, rules: SwordRules) -> list[str]:
    """The codes of the usual attacks that waste no blow with this weapon."""
    return [one.value for one in rules.random_attacks if not wasted(one, weapon, rules)[0]]


def _on_blows(
    block: Block, weapon: Weapon, parts: dict[str, Read], outlook: Outlook
) -> Iterator[Problem]:
    rules = outlook.rules.swords
    for read in {read.line: read for read in parts.values()}.values():
        routines = routines_in(block, [part for part in parts if parts[part].line == read.line])
        idle = {routine: wasted(routine, weapon, rules)[0] for routine in routines}
        if any(idle.values()):
            yield caution(
                read,
                "wasted_blows",
                weapon=weapon,
                by_default=block.heading.mine is None,
                blows=list(dict.fromkeys(blow.value for blows in idle.values() for blow in blows)),
                routines=[routine.value for routine in routines if idle[routine]],
                better=sound_attacks(weapon, rules),
            )


def _on_flow(block: Block, parts: dict[str, Read], outlook: Outlook) -> Iterator[Problem]:
    rules = outlook.rules.swords
    catch_all = outlook.after.one(Block, str(CATCH_ALL)) or Block()
    # With no game, earlier orders may supply whatever a lone line leaves out.
    whole = outlook.situation is not None or any(
        order.heading == block.heading for _, order in outlook.given(Block)
    )
    surrender = (
        block.surrender or catch_all.surrender or (DEFAULT_SURRENDER if outlook.situation else ())
    )
    actions = {one for routine in routines_in(block) for one in rules.routines.get(routine, ())}
    if read := parts.get("conditionals"):
        at_random = {one for attack in rules.random_attacks for one in rules.routines[attack]}
        armed = whole and Action.THROW not in actions | at_random
        yield from _on_conditionals(block, read, surrender, armed, rules)
    endless = block.default and all(option.then_default for option in block.default)
    starred = any(step.starred for option in block.default or () for step in option.steps[1:])
    if endless and not starred and block.conditionals and "default" in parts:
        yield caution(parts["default"], "endless_default")
    ready = (
        Action.KICK in actions
        or not block.default
        or {Routine.RANDOM_ATTACK, Routine.SURRENDER} & set(routines_in(block))
        or any(_UNARMED in group for group in surrender)
    )
    if whole and parts and Action.THROW in actions and not ready:
        yield caution(min(parts.values(), key=lambda read: read.line), "throw_without_kick")


def _on_conditionals(
    block: Block, read: Read, surrender: AnyOf, always_armed: bool, rules: SwordRules
) -> Iterator[Problem]:
    conditionals = block.conditionals[:_MOST_COMPARED]
    for place, conditional in enumerate(conditionals):
        when, tests = conditional.when, Spelling().group(conditional.when)
        above = [
            one.when
            for one in conditionals[:place]
            if implies(when, one.when) and any(implies(when, option.when) for option in one.choice)
        ]
        if actions := never_seen(when, rules):
            yield caution(read, "never_seen", tests=tests, actions=[one.value for one in actions])
        elif impossible(when, block.heading.his):
            yield caution(read, "never_holds", tests=tests, his=block.heading.his)
        elif always_armed and _UNARMED in when:
            yield caution(read, "never_unarmed", tests=tests)
        elif yields := next((group for group in surrender if implies(when, group)), None):
            yield caution(read, "surrenders_first", tests=tests, group=Spelling().group(yields))
        elif above:
            yield caution(read, "shadowed", tests=tests, above=Spelling().group(above[0]))


def _on_lone_lines(
    outlook: Outlook, usual: set[Heading], written: Set[Heading]
) -> Iterator[Problem]:
    others = [block for block in outlook.after.every(Block) if block.heading != CATCH_ALL]
    for read, amendment in outlook.given(Amendment):
        value = getattr(amendment.block, amendment.part)
        if not value:
            continue
        if amendment.part == "surrender":
            own = [str(one.heading) for one in others if one.surrender not in (None, value)]
            if own:
                yield caution(read, "lone_surrender", headings=own)
        # Beside the very blocks that he fights by, a lone line is meant for other weapons.
        elif CATCH_ALL not in usual and not usual <= written:
            yield caution(read, "lone_line", weapon=outlook.default_weapon)


def _on_default_weapon(
    outlook: Outlook, armed: Read | None, usual: set[Heading]
) -> Iterator[Problem]:
    weapon, routines = outlook.default_weapon, outlook.after.routines
    if armed and isinstance(armed.order, Weapons):
        listed: list[Weapon | None] = list(armed.order.preferred)
        if outlook.situation:
            listed = list(outlook.after.weapons(outlook.situation.man, outlook.rules))
        if set(listed) <= {Weapon.PISTOLS}:
            yield caution(
                armed, "no_sword", weapon=weapon, regimental=None in armed.order.preferred
            )
    if weapon is None or usual:
        return
    changed = [
        read
        for read in outlook.live
        if read.order.slot[0] == tag_of(Block) and read.order != Clear.of(Block)
    ]
    if routines and (read := armed or next(iter(changed), None)):
        yield caution(read, "no_routine", weapon=weapon)
    elif armed and outlook.situation:
        yield caution(armed, "no_routines", weapon=weapon)
