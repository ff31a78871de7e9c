"""Characters as the rows of a spreadsheet."""

from collections import Counter
from collections.abc import Sequence

from pbm.roster.causes import Causes
from pbm.roster.columns import COLUMNS, OWN, Values, column_named, heading_of, shown
from pbm.roster.edits import same
from pbm.roster.versions import Likeness, likenesses, version_of
from pbm.rules.characters import Character
from pbm.rules.house import Rules
from pbm.rules.world import World


def export_rows(world: World, rules: Rules, own: Sequence[str] = ()) -> list[list[object]]:
    columns = [one for one in COLUMNS.values() if one.exported and one.is_on(rules)]
    columns += [column_named(OWN + heading) for heading in own]
    rows: list[list[object]] = [[heading_of(one.name) for one in columns]]
    for _, likeness in sorted(likenesses(world).items()):
        values = values_shown(likeness, own)
        values |= {"month": world.month, "row_version": version_of(likeness, world.month)}
        if values["rank"] in rules.ranks:
            values["rank"] = rules.ranks[values["rank"]].name
        rows.append([one.writer(values[one.name]) for one in columns])
    return rows


def values_in(world: World, own: Sequence[str] = ()) -> dict[str, Values]:
    return {who: values_shown(one, own) for who, one in likenesses(world).items()}


def values_shown(likeness: Likeness, own: Sequence[str]) -> Values:
    """The man's values as an export shows them, with the GM's `own` columns."""
    his = {OWN + heading: likeness.man.own.get(heading.lower(), "") for heading in own}
    return values_of(likeness.man, likeness.causes) | his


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
    """A phrase for each column that differs, like "crowns 100 → 120"."""
    return [
        f"{heading_of(column)} {shown(column, old)} → {shown(column, after[column])}"
        for column, old in before.items()
        if column != "expertise" and not same(column, old, after[column])
    ]
