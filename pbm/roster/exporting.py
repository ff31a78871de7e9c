"""Characters as the rows of a spreadsheet."""

from collections import Counter
from collections.abc import Sequence

from pbm.roster.causes import Causes, causes_by_holder
from pbm.roster.columns import COLUMNS, OWN, Values, column_named, heading_of, shown
from pbm.roster.edits import same
from pbm.rules.characters import Character
from pbm.rules.house import Rules
from pbm.rules.world import World


def export_rows(world: World, rules: Rules, own: Sequence[str] = ()) -> list[list[object]]:
    columns = [one for one in COLUMNS.values() if one.exported and one.is_on(rules)]
    columns += [column_named(OWN + heading) for heading in own]
    rows: list[list[object]] = [[heading_of(one.name) for one in columns]]
    for _, values in sorted(values_in(world, own).items()):
        values["month"] = world.month
        if values["rank"] in rules.ranks:
            values["rank"] = rules.ranks[values["rank"]].name
        rows.append([one.writer(values[one.name]) for one in columns])
    return rows


def values_in(world: World, own: Sequence[str] = ()) -> dict[str, Values]:
    causes = causes_by_holder(world)
    return {
        who: values_of(man, causes.get(who, {}))
        | {OWN + heading: man.own.get(heading.lower(), "") for heading in own}
        for who, man in world.characters.items()
    }


def values_of(man: Character, causes: Causes) -> Values:
    """His sheet by column, as reading his exported row would give it."""
    usual = Counter(sorted(man.expertise.values())).most_common(1)[0][0]
    derived = {"expertise": usual, "cause": causes}
    return {
        name: column.value_of(man) if column.paths else derived[name]
        for name, column in COLUMNS.items()
        if column.paths or name in derived
    }


def differences(before: Values, after: Values) -> list[str]:
    """Each like "crowns 100 → 120"."""
    return [
        f"{heading_of(column)} {shown(column, old)} → {shown(column, after[column])}"
        for column, old in before.items()
        if column != "expertise" and not same(column, old, after[column])
    ]
