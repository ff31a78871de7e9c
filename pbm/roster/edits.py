"""From the values in a row to the patch that they ask for."""

from typing import Any

from pbm.common.errors import PbmError
from pbm.roster.causes import Causes
from pbm.roster.columns import Values, column_named
from pbm.roster.patches import Patch, patched
from pbm.rules.characters import Character, Location
from pbm.rules.duelling.arms import SWORDS, Weapon
from pbm.rules.house import Rules


class BadCell(PbmError):
    """A fault that belongs to one column of a row, or with no column to the whole row."""

    def __init__(self, column: str, message: str) -> None:
        super().__init__(message)
        self.column = column


def same(column: str, one: Any, other: Any) -> bool:
    """Whether two values of a column are the same.

    A cause that stands keeps its month, so only the opponents are compared.
    """
    return bool(set(one) == set(other) if column == "cause" else one == other)


def with_every_sword(values: Values) -> Values:
    """The values with `expertise` spread over the swords that have none of their own."""
    rest = dict(values)
    usual = rest.pop("expertise", None)
    return rest if usual is None else {sword.value: usual for sword in SWORDS} | rest


def newcomer(
    who: str, values: Values, rules: Rules, father: str | None = None, joined: str | None = None
) -> Patch:
    blank = Character(
        id=who,
        name=who,
        sl=1,
        strength=values["strength"],
        constitution=values["constitution"],
        endurance=values["strength"] * values["constitution"],
        expertise={sword: values[sword] for sword in SWORDS},
        agility=rules.characters.agility,
        firearms=rules.characters.firearms,
        father=father,
        joined=joined,
    )
    patch = _patch(blank, {}, values, rules)
    return Patch(
        id=who,
        new=patched(blank, patch),
        causes_gained=patch.causes_gained,
        sole_lover=patch.sole_lover,
    )


def update(man: Character, now: Values, values: Values, copied: bool, rules: Rules) -> Patch | None:
    """The patch that gives the man these values, or None if he has them.

    In a row `copied` from his sheet, a cell that was left alone asks for nothing.
    """
    now = now | {"add_crowns": 0}
    edits = {column: new for column, new in values.items() if not same(column, new, now[column])}
    if not edits:
        return None
    if not copied and edits.keys() & {"strength", "constitution", "full_endurance"}:
        # A change of strength must not move the figures that he wrote out unchanged.
        held: Values = {
            one: values[one] for one in ("endurance", "full_endurance") if one in values
        }
        dead = Location.DEAD in (man.location, edits.get("location"))
        if dead or held.get("endurance", 0) > _full(man, edits | held):
            held.pop("endurance", None)
        edits |= held
    if "crowns" in edits:  # As a difference, so that a later draft's fees and winnings still count.
        edits["add_crowns"] = edits.get("add_crowns", 0) + edits.pop("crowns") - man.crowns
    leaves = "regiment" in edits and edits["regiment"] is None
    is_general = man.rank in rules.ranks and not rules.ranks[man.rank].needs_regiment
    if leaves and not is_general and "rank" not in (edits if copied else values):
        edits["rank"] = None
    return _patch(man, now["cause"], edits, rules)


def patch_between(man: Character, was: Values, now: Values, rules: Rules) -> Patch | None:
    """What turned `man`, whose values `was` holds, into one with the values `now`."""
    values = with_every_sword(now)
    if was["full_endurance"] - was["endurance"] == now["full_endurance"] - now["endurance"]:
        del values["endurance"]  # It only followed his full endurance.
    return update(man, was, values, True, rules)


def _full(man: Character, edits: Values) -> int:
    product = edits.get("strength", man.strength) * edits.get("constitution", man.constitution)
    return int(edits.get("full_endurance", product + man.extra_endurance))


def _patch(man: Character, held: Causes, edits: Values, rules: Rules) -> Patch:
    _check_health(man, edits)
    parts: dict[str, Any] = {"": {}, "expertise": {}, "record": {}, "own": {}}
    for column, value in edits.items():
        for path, setting in column_named(column).settings(value):
            part, name = path.split(".", 1) if "." in path else ("", path)
            parts[part][name] = setting
    fields, causes = parts[""], edits.get("cause", held)
    return Patch(
        id=man.id,
        endurance=fields.pop("endurance", None),
        full_endurance=fields.pop("full_endurance", None),
        location=fields.pop("location", None),
        fields=fields,
        expertise={Weapon(sword): skill for sword, skill in parts["expertise"].items()},
        record=parts["record"],
        own=parts["own"],
        crowns_added=edits.get("add_crowns", 0),
        revives=man.location is Location.DEAD and "location" in edits,
        lowest_rank=rules.lowest_rank if fields.keys() & {"regiment", "rank"} else None,
        sole_lover=rules.society.enabled and bool(fields.get("mistress")),
        causes_gained={whom: since for whom, since in causes.items() if whom not in held},
        causes_lost=tuple(whom for whom in held if whom not in causes),
    )


def _check_health(man: Character, edits: Values) -> None:
    full = _full(man, edits)
    if full < 1:
        raise BadCell("full_endurance", f"It would fall to {full}. Give it a value of its own.")
    if (endurance := edits.get("endurance")) is None:
        return
    location = edits.get("location", man.location)
    if endurance > full:
        raise BadCell(
            "endurance",
            f"{endurance} is more than his full endurance of {full}. "
            "Lower it, or raise full_endurance.",
        )
    if endurance and location is Location.DEAD:
        raise BadCell(
            "endurance", "A dead man has none. Make it 0, or set location to Paris if he lives."
        )
    if not endurance and "location" in edits and location is not Location.DEAD:
        raise BadCell(
            "endurance", f'At 0 he is dead, but his location is "{location}". Change one of them.'
        )
