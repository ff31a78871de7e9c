"""Works out what a spreadsheet would change, and changes nothing itself."""

from collections.abc import Callable, Iterator, Mapping

from msgspec import Struct

from pbm.errors import PbmError
from pbm.roster.causes import check_cause, read_causes
from pbm.roster.cells import Values, is_none, new_id, read_cell, tidy
from pbm.roster.checks import clashes, doubts
from pbm.roster.columns import column_of, unknown_column
from pbm.roster.edits import BadCell, missing, newcomer, same, update, with_every_sword
from pbm.roster.exporting import shown, values_in
from pbm.roster.old_exports import passed_over, sift
from pbm.roster.patches import Patch, apply_patches, patched
from pbm.roster.sheets import Row, Sheet, sheet_of
from pbm.rules.characters import Character
from pbm.rules.duelling.arms import SWORDS
from pbm.rules.house import Rules
from pbm.rules.world import World
from pbm.text import did_you_mean, fold

__all__ = ["Patch", "Plan", "apply_patches", "character_from", "plan_import"]

_TO_FIGHT = ("strength", "constitution", "expertise")
_TO_JOIN = ("name", "email", "sl", *_TO_FIGHT)


class Plan(Struct, frozen=True):
    patches: tuple[Patch, ...]
    passwords: dict[str, str]
    orders: dict[str, str]
    changes: tuple[str, ...]
    warnings: tuple[str, ...]


def plan_import(
    sheet: Sheet,
    world: World,
    rules: Rules,
    earlier: Callable[[str], World | None] = lambda month: None,
) -> Plan:
    """Raises one error that names every bad row. `earlier` gives the world of a past month."""
    return _Import(sheet, world, rules, earlier).plan()


def character_from(cells: Mapping[str, object], id: str, rules: Rules) -> Character:
    """One side of a bout file."""
    faults = [f"[{id}]: {unknown_column(key)}" for key in cells if not column_of(key)]
    texts = {column: text for row in sheet_of([cells]).rows for column, text in row.cells.items()}
    values: Values = {}
    for column, text in texts.items():
        try:
            if column not in ("id", "password", "cause", "orders", "month"):
                values[column] = read_cell(column, text, rules)
        except PbmError as error:
            faults.append(f"[{id}] {column}: {error}")
    if absent := missing(set(texts), _TO_FIGHT):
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


class _Import:
    def __init__(
        self, sheet: Sheet, world: World, rules: Rules, earlier: Callable[[str], World | None]
    ) -> None:
        self.sheet, self.world, self.rules, self.earlier = sheet, world, rules, earlier
        self.now = values_in(world)
        self.past: dict[str, dict[str, Values]] = {}
        self.ids = {fold(who): who for who in world.characters}
        for row in sheet.rows:
            if "id" in row.cells:
                self.ids.setdefault(fold(row.cells["id"]), tidy(row.cells["id"]))
        self.known = {fold(man.name): man.id for man in world.living} | self.ids
        self.rows: dict[str, Row] = {}
        self.patches: list[Patch] = []
        self.passwords: dict[str, str] = {}
        self.outdated: dict[str, list[str]] = {}
        self.warnings = list(sheet.warnings)
        self.faults: dict[int, list[str]] = {}

    def plan(self) -> Plan:
        for row in self.sheet.rows:
            try:
                self._take(row)
            except BadCell as error:
                self._refuse(row, error.column, str(error))
        self._check_together()
        if self.faults:
            lines = [line for _, lines in sorted(self.faults.items()) for line in lines]
            # A misspelt heading is often why a column is missing.
            lines += self.sheet.warnings
            raise PbmError("\n".join(["Nothing was imported. Mend this and try again:", *lines]))
        if self.outdated:
            self.warnings.append(passed_over(self.outdated))
        if not self.sheet.rows:
            self.warnings.append("The sheet has no characters in it.")
        orders = {
            who: row.cells["orders"]
            for who, row in self.rows.items()
            if not is_none(row.cells.get("orders", "none"))
        }
        changes = (
            *self._changes(),
            *(f"{who}: password set" for who in self.passwords if who in self.now),
            *(f"{who}: orders given" for who in orders),
        )
        return Plan(tuple(self.patches), self.passwords, orders, changes, tuple(self.warnings))

    def _refuse(self, row: Row, column: str, message: str) -> None:
        who = f" ({tidy(row.cells['id'])})" if "id" in row.cells and column != "id" else ""
        place = f"Row {row.number}{who}, {column}" if column else f"Row {row.number}{who}"
        self.faults.setdefault(row.number, []).append(f"{place}: {message}")

    def _take(self, row: Row) -> None:
        who = self._identify(row)
        values = self._read(row, who)
        if who not in self.now and (absent := missing(set(row.cells), _TO_JOIN)):
            hint = did_you_mean(who, self.now) if "name" in absent else ""
            raise BadCell("", f"{who} is a new character, and needs {', '.join(absent)}.{hint}")
        if row.number in self.faults:
            return
        if "password" in values:
            self.passwords[who] = values.pop("password")
        month = values.pop("month", None)
        if who in self.now:
            patch = self._update(row, who, values, month)
        else:
            patch = newcomer(who, with_every_sword(values), self.rules)
        if patch:
            self.patches.append(patch)

    def _identify(self, row: Row) -> str:
        if row.fault:
            raise BadCell("", row.fault)
        if "id" not in row.cells:
            raise BadCell("id", "It is empty. Give his initials, or delete the row.")
        who = self.ids[fold(row.cells["id"])]
        if who in self.rows:
            raise BadCell("id", f"{who} is in row {self.rows[who].number} too. Keep one row a man.")
        self.rows[who] = row
        try:
            return who if who in self.now else new_id(who)
        except PbmError as error:
            raise BadCell("id", str(error)) from None

    def _read(self, row: Row, who: str) -> Values:
        values, now = {}, self.now.get(who, {})
        for column, text in row.cells.items():
            try:
                if column in now and text == shown(column, now[column]):
                    values[column] = now[column]  # Good, even if the house rules have changed.
                elif column == "cause":
                    values[column] = read_causes(text, self.known)
                elif column not in ("id", "orders"):
                    values[column] = read_cell(column, text, self.rules)
            except PbmError as error:
                self._refuse(row, column, str(error))
        values.pop("id", None)
        return values

    def _update(self, row: Row, who: str, cells: Values, month: str | None) -> Patch | None:
        man, now = self.world.characters[who], self.now[who]
        values, source = with_every_sword(cells), now
        if month and month < self.world.month:
            then = self._as_he_was(who, month)
            sifted = sift(values, then, now, month)
            for column, message in sifted.ambiguous.items():
                self._refuse(row, column if column in cells else f"expertise ({column})", message)
            if sifted.outdated:
                self.outdated[who] = sifted.outdated
            values, source = sifted.edits, then or now
        overruled = all(cells.get(sword) == source[sword] for sword in SWORDS)
        if overruled and cells.get("expertise") not in (None, source["expertise"]):
            self.warnings.append(
                f"{who}: expertise changes nothing, since every sword has a cell of its own. "
                "Edit those cells, or empty them."
            )
        copied = month is not None or cells.keys() >= {"endurance", "full_endurance"}
        patch = update(man, now, values, copied, self.rules)
        if patch and copied and patch.full_endurance and not man.extra_endurance:
            after = patched(man, patch)
            if after.extra_endurance:  # As when one edited export is imported twice.
                self.warnings.append(
                    f"{who}: full_endurance becomes {after.full_endurance}, though strength × "
                    f"constitution is {after.strength * after.constitution}."
                )
        return patch

    def _as_he_was(self, who: str, month: str) -> Values | None:
        if month not in self.past:
            world = self.earlier(month)
            self.past[month] = values_in(world) if world else {}
        return self.past[month].get(who)

    def _check_together(self) -> None:
        before = self.world.characters
        men = before | {one.id: patched(one.new or before[one.id], one) for one in self.patches}
        for who, column, message in clashes(before, men, self.rules):
            self._refuse(self.rows[who], column, message)
        for patch in self.patches:
            man, row = men[patch.id], self.rows[patch.id]
            self.warnings += doubts(man, before.get(man.id), self.rules)
            if not man.alive and (patch.fields.director or patch.fields.school):
                self.warnings.append(f"{man.id} is {man.location}, and can hold no post.")
            for whom, since in patch.causes_gained.items():
                try:
                    check_cause(man.id, whom, since, self.world.month, self.rules)
                except PbmError as error:
                    self._refuse(row, "cause", str(error))
                self.warnings += [
                    f"{man.id}'s cause against {whom} is void, since {one.id} is {one.location}."
                    for one in (man, men.get(whom, man))
                    if not one.alive
                ][:1]

    def _changes(self) -> Iterator[str]:
        for who, after in values_in(apply_patches(self.patches, self.world)).items():
            if who in self.now:
                yield from (
                    f"{who}: {column} {shown(column, old)} → {shown(column, after[column])}"
                    for column, old in self.now[who].items()
                    if column != "expertise" and not same(column, old, after[column])
                )
            else:
                details = [
                    f"{column} {shown(column, value)}"
                    for column, value in after.items()
                    if column in self.rows[who].cells and _worth_telling(column, after)
                ]
                yield f"new: {who}, {after['name']} ({'; '.join(details)})"


def _worth_telling(column: str, values: Values) -> bool:
    if column in SWORDS:
        return bool(values[column] != values["expertise"])
    return column not in ("id", "name") and shown(column, values[column]) not in ("0", "none")
