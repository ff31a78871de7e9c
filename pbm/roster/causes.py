"""The `cause` column: against whom a man has cause, and since when."""

import re
from collections.abc import Mapping

from pbm.common.errors import PbmError
from pbm.common.text import did_you_mean, fold
from pbm.roster import numbers
from pbm.roster.cells import is_none, tidy
from pbm.rules.house import Rules
from pbm.rules.months import months_after
from pbm.rules.world import World

Causes = dict[str, str | None]  # For each opponent, the month it first fell due, or None for now.


def causes_by_holder(world: World) -> dict[str, Causes]:
    held: dict[str, Causes] = {}
    for cause in sorted(world.causes, key=lambda one: (one.against, one.due)):
        held.setdefault(cause.holder, {}).setdefault(cause.against, cause.due)
    return held


def causes_text(causes: Causes) -> str:
    return ", ".join(f"{whom} since {due}" if due else whom for whom, due in causes.items())


def read_causes(text: str, known: Mapping[str, str]) -> Causes:
    """The causes in a cell, by opponent. `known` gives the id for each folded id or name."""
    causes: Causes = {}
    if is_none(text):
        return causes
    for part in re.split(r"[,;\n]| and ", text):
        name, _, since = fold(part).partition(" since ")
        if name in known:
            causes[known[name]] = numbers.month(since) if since else None
        elif name:
            raise PbmError(
                f'"{tidy(part)}" is nobody in the roster. Write ids, as in: CD, EF since 1625-02.'
                + did_you_mean(name, known.values())
            )
    return causes


def cause_fault(holder: str, whom: str, since: str | None, month: str, rules: Rules) -> str | None:
    if whom == holder:
        return "A man cannot have cause against himself. Take his own id out."
    if since and since > month:
        return f"{since} is still to come. Give {month} or earlier, or no month."
    if since and months_after(since, rules.cause.lapse_months) <= month:
        return (
            f"A cause against {whom} due since {since} has lapsed. Take it out, or give no month."
        )
    return None
