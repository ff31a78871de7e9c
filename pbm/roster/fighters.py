"""A man made for one bout, from cells like the roster's."""

from collections.abc import Mapping

from pbm.common.errors import PbmError
from pbm.roster.columns import COLUMNS, Values, column_of, missing, unknown_column
from pbm.roster.edits import BadCell, newcomer, with_every_sword
from pbm.roster.sheets import sheet_of
from pbm.rules.characters import Character
from pbm.rules.house import Rules


def character_from(cells: Mapping[str, object], id: str, rules: Rules) -> Character:
    """The man whom one side of a bout file describes."""
    faults = [f"[{id}]: {unknown_column(key)}" for key in cells if not column_of(key)]
    texts = {column: text for row in sheet_of([cells]).rows for column, text in row.cells.items()}
    values: Values = {}
    for column, text in texts.items():
        try:
            if column not in ("id", "password", "cause", "orders", "month", "row_version"):
                values[column] = COLUMNS[column].read(text, rules)
        except PbmError as error:
            faults.append(f"[{id}] {column}: {error}")
    if absent := missing(set(texts), "to fight"):
        faults.append(f"[{id}] has no {' or '.join(absent)}. Add a line like: {absent[0]} = 10")
    if faults:
        raise PbmError("\n".join(faults))
    if values.get("endurance", 0) > values["strength"] * values["constitution"]:
        values.setdefault("full_endurance", values["endurance"])
    try:
        man = newcomer(id, with_every_sword(values), rules).new
    except BadCell as error:
        raise PbmError(f"[{id}] {error.column}: {error}") from None
    if man is None or not man.endurance:
        raise PbmError(f"[{id}] is dead, and cannot fight. Give him some endurance.")
    return man
