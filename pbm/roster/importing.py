"""Works out what a spreadsheet would change, and changes nothing itself."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from pbm.common.errors import PbmError
from pbm.common.text import did_you_mean, fold
from pbm.roster.causes import cause_fault, read_causes
from pbm.roster.cells import id_fault, is_none, tidy
from pbm.roster.checks import clashes, impossibilities, post_warnings
from pbm.roster.columns import COLUMNS, Values, column_named, heading_of, missing, shown
from pbm.roster.court.heirs import left_to_inherit
from pbm.roster.court.offices import with_office
from pbm.roster.court.warnings import court_warnings
from pbm.roster.edits import BadCell, newcomer, same, update, with_every_sword
from pbm.roster.exporting import differences, values_in, values_shown
from pbm.roster.patches import Patch, apply_patches, patched
from pbm.roster.sheets import Sheet, SheetRow, no_headings
from pbm.roster.society.births import NewcomerDefaults, Register
from pbm.roster.society.warnings import society_warnings
from pbm.roster.versions import Likeness, Origin, likenesses, month_of, version_of
from pbm.rules.duelling.arms import SWORDS
from pbm.rules.house import Rules
from pbm.rules.world import World

_ORIGIN = ("month", "draft", "row_version")
_ROLLED = ("sl", "strength", "constitution", "expertise", "crowns", "allowance")


class Plan(Struct, frozen=True):
    """What an import would do, and what to tell the GM of it."""

    patches: tuple[Patch, ...]
    passwords: dict[str, str]
    orders: dict[str, str]
    changes: tuple[str, ...]
    warnings: tuple[str, ...]
    stated: dict[str, list[str]] = {}  # The columns that it sets for each man, if only as they are.


class OldExport(PbmError):
    """The GM and the game have both changed a cell since the sheet was exported."""


Earlier = Callable[[str, Origin], list[Likeness]]  # Each way that an export may have shown a man.


def plan_import(
    sheet: Sheet,
    world: World,
    rules: Rules,
    earlier: Earlier = lambda who, origin: [],
    defaults: NewcomerDefaults | None = None,
) -> Plan:
    """What importing the sheet would do. Raises one error that names every bad row."""
    if sheet.without_ids and not rules.society.enabled:
        raise no_headings(sheet.without_ids)
    return _Import(sheet, world, rules, earlier, defaults or NewcomerDefaults()).plan()


class _Import:
    """Gathers the patches, warnings and faults of one sheet, row by row."""

    def __init__(
        self,
        sheet: Sheet,
        world: World,
        rules: Rules,
        earlier: Earlier,
        defaults: NewcomerDefaults,
    ) -> None:
        self.sheet, self.world, self.rules, self.defaults = sheet, world, rules, defaults
        self.register = (
            Register(sheet.rows, world, rules, defaults) if rules.society.enabled else None
        )
        self.now = values_in(world, sheet.own)
        self.earlier, self.likenesses = earlier, likenesses(world)
        self.ids = {fold(who): who for who in world.characters}
        for row in sheet.rows:
            if "id" in row.cells:
                self.ids.setdefault(fold(row.cells["id"]), tidy(row.cells["id"]))
        self.known = {fold(man.name): man.id for man in world.living} | self.ids
        if self.register:
            self.known = self.register.ids | self.known
        self.rows: dict[str, SheetRow] = {}
        self.patches: list[Patch] = []
        self.passwords: dict[str, str] = {}
        self.outdated: dict[str, list[str]] = {}
        self.overtaken = False
        self.stated: dict[str, list[str]] = {}
        self.warnings = list(sheet.warnings)
        self.lines_given: set[str] = set()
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
            done = "changed" if self.sheet.is_form else "imported"
            told = "\n".join([f"Nothing was {done}. Mend this and try again:", *lines])
            raise OldExport(told) if self.overtaken else PbmError(told)
        if self.outdated:
            stale = [column for columns in self.outdated.values() for column in columns]
            named = [heading_of(one) for one in dict.fromkeys([*COLUMNS, *stale]) if one in stale]
            self.warnings.append(
                f"Since this was exported, the game has changed {len(stale)} of its cells "
                f"({', '.join(named)}, for {', '.join(self.outdated)}), and those keep the game's "
                "values. To put one back, edit a new export."
            )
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
        warnings = tuple(dict.fromkeys(self.warnings))
        stated = {who: columns for who, columns in self.stated.items() if columns}
        return Plan(tuple(self.patches), self.passwords, orders, changes, warnings, stated)

    def _refuse(self, row: SheetRow, column: str, message: str) -> None:
        who = f" ({tidy(row.cells['id'])})" if "id" in row.cells and column != "id" else ""
        place = (
            f"Row {row.number}{who}, {heading_of(column)}" if column else f"Row {row.number}{who}"
        )
        if self.sheet.is_form:
            place = heading_of(column).replace("_", " ")
        if message in self.lines_given:  # For game.toml, which needs them only once.
            message = f'"{tidy(row.cells[column])}" is unknown, as above.'
        elif column in ("regiment", "rank") and "\n" in message:
            self.lines_given.add(message)
        self.faults.setdefault(row.number, []).append(f"{place}: {message}" if place else message)

    def _take(self, row: SheetRow) -> None:
        who = self._identify(row)
        if self.register and who not in self.now:
            row = self.rows[who] = replace(row, cells=self.defaults.cells | row.cells)
        origin = self._origin(row)
        exported = self._as_exported(who, origin) if origin and who in self.now else []
        values = self._read(row, who, exported)
        if who not in self.now and (absent := self._absent(row)):
            raise BadCell("", self._incomplete(row, who, absent))
        if row.number in self.faults:
            return
        if "password" in values:
            self.passwords[who] = values.pop("password")
        values = {column: value for column, value in values.items() if column not in _ORIGIN}
        if who in self.now:
            patch = self._update(row, who, values, origin, exported)
        else:
            patch = self._newcomer(who, values)
        if patch and self.rules.court.enabled:
            patch = with_office(patch, self.world.characters.get(who), self.world.month, self.rules)
        if patch:
            self.patches.append(patch)

    def _origin(self, row: SheetRow) -> Origin | None:
        """The export that the row came from, or None for a row that was not exported."""
        read: Values = {}
        for column in row.cells.keys() & _ORIGIN:
            with suppress(PbmError):  # A bad cell is reported when the row is read.
                read[column] = COLUMNS[column].read(row.cells[column], self.rules)
        if version := read.get("row_version"):
            return Origin(month_of(version), version=version)
        return Origin(read["month"], read.get("draft")) if "month" in read else None

    def _as_exported(self, who: str, origin: Origin) -> list[Values]:
        if origin.version == version_of(self.likenesses[who], origin.month):
            return [self.now[who]]
        return [values_shown(one, self.sheet.own) for one in self.earlier(who, origin)]

    def _incomplete(self, row: SheetRow, who: str, absent: list[str]) -> str:
        if absent == ["email"]:
            told = (
                f"{tidy(row.cells['name'])} is a new character, and needs email. Give his "
                'player\'s address, or "none" for a man of your own.'
            )
            alone = row.cells.keys() - self.defaults.cells.keys() == {"name"}
            return f'{told} If the row is a remark, begin it with "# ".' if alone else told
        hint = did_you_mean(who, self.now) if "name" in absent else ""
        return f"{who} is a new character, and needs {', '.join(absent)}.{hint}"

    def _absent(self, row: SheetRow) -> list[str]:
        if self.register:
            return [column for column in ("name", "email") if column not in row.cells]
        return missing(set(row.cells), "to join", "to fight")

    def _newcomer(self, who: str, values: Values) -> Patch:
        entitled = left_to_inherit(values, self.rules)
        values, father = self.register.birthright(values) if self.register else (values, None)
        patch = newcomer(who, with_every_sword(values), self.rules, father, self.defaults.joined)
        return replace(patch, entitled=entitled)

    def _identify(self, row: SheetRow) -> str:
        if row.fault:
            raise BadCell("", row.fault)
        if "id" in row.cells:
            column, who = "id", self.ids[fold(row.cells["id"])]
        elif self.register:
            column, who = "name", self.register.id_of(row)
            if (man := self.world.characters.get(who)) and not man.alive:
                self.warnings.append(
                    f"{man.name} ({who}) is {man.location}. A new man of that name needs an id."
                )
        else:
            raise BadCell("id", "It is empty. Give his initials, or delete the row.")
        if who in self.rows:
            raise BadCell(
                column, f"{who} is in row {self.rows[who].number} too. Keep one row a man."
            )
        self.rows[who] = row
        if who not in self.now and (fault := id_fault(who)):
            raise BadCell("id", fault)
        return who

    def _read(self, row: SheetRow, who: str, exported: list[Values]) -> Values:
        values, known = {}, [self.now.get(who, {}), *exported]
        for column, text in row.cells.items():
            had = [his[column] for his in known if column in his]
            try:
                if not column_named(column).is_on(self.rules):
                    self.warnings.append(f"This game does not use {column}. It was not read.")
                elif written := [value for value in had if shown(column, value) == text]:
                    values[column] = written[0]  # Good, even if the house rules have changed.
                elif column == "cause":
                    values[column] = read_causes(text, self.known)
                elif column not in ("id", "orders"):
                    values[column] = column_named(column).read(text, self.rules)
            except PbmError as error:
                self._refuse(row, column, str(error))
        values.pop("id", None)
        return values

    def _update(
        self, row: SheetRow, who: str, cells: Values, origin: Origin | None, exported: list[Values]
    ) -> Patch | None:
        man, now = self.world.characters[who], self.now[who]
        if any(cells.get("expertise") == then["expertise"] for then in exported):
            # Left alone, it says nothing of a sword whose cell he has emptied or deleted.
            cells = {column: value for column, value in cells.items() if column != "expertise"}
        values, source = with_every_sword(cells), exported[-1] if exported else now
        if origin:
            values = self._edited_since(origin, exported, row, who, values)
        self.stated[who] = [
            column
            for column, value in values.items()
            if column in now and not (origin and same(column, value, now[column]))
        ]
        overruled = all(cells.get(sword) == source[sword] for sword in SWORDS)
        if overruled and cells.get("expertise") not in (None, source["expertise"]):
            self.warnings.append(
                f"{who}: expertise changes nothing, since every sword has a cell of its own. "
                "Edit those cells, or empty them."
            )
        copied = origin is not None or cells.keys() >= {"endurance", "full_endurance"}
        patch = update(man, now, values, copied, self.rules)
        if patch and copied and patch.full_endurance and not man.extra_endurance:
            after = patched(man, patch)
            if after.extra_endurance:  # As when a copied row is imported twice.
                self.warnings.append(
                    f"{who}: full_endurance becomes {after.full_endurance}, though strength × "
                    f"constitution is {after.strength * after.constitution}."
                )
        return patch

    def _edited_since(
        self, origin: Origin, exported: list[Values], row: SheetRow, who: str, values: Values
    ) -> Values:
        """The values that the GM edited in an old export. Those that he left alone are dropped."""
        edits, now = {}, self.now[who]
        for column, value in values.items():
            if column == "add_crowns":  # No export has it, so it is always his.
                edits[column] = value
                continue
            if same(column, value, now[column]):
                continue
            were = [then[column] for then in exported]
            others = [was for was in were if not same(column, was, now[column])]
            if any(same(column, value, was) for was in were):
                self.outdated.setdefault(who, []).append(column)
            elif were and not others:
                edits[column] = value
            else:
                self.overtaken = True
                why = "with no record of that export, either may be newer"
                if others:
                    why = f"it was {shown(column, others[0])}, so both have changed it"
                marks = "month and row_version" if origin.version else "month"
                self._refuse(
                    row,
                    column if column in row.cells else f"expertise ({column})",
                    f"This row from {origin.month} has {shown(column, value)}, and the game now "
                    f"has {shown(column, now[column])}; {why}. Export the roster again and edit "
                    f"that, or empty this row's {marks} to apply all its cells.",
                )
        return edits

    def _check_together(self) -> None:
        before = self.world.characters
        men = before | {one.id: patched(one.new or before[one.id], one) for one in self.patches}
        for who, column, message in clashes(before, men, self.rules):
            self._refuse(self.rows[who], column, message)
        if self.rules.society.enabled:
            self.warnings += society_warnings(self.patches, before, men, self.rules)
        if self.rules.court.enabled:
            self.warnings += court_warnings(before, men, self.rules)
        for patch in self.patches:
            man, row = men[patch.id], self.rows[patch.id]
            for column, message in impossibilities(man, before.get(man.id), self.rules):
                added = column == "crowns" and "add_crowns" in row.cells
                self._refuse(row, "add_crowns" if added else column, message)
            self.warnings += post_warnings(man, before.get(man.id), self.rules)
            if not man.alive and (patch.fields.get("director") or patch.fields.get("school")):
                self.warnings.append(f"{man.id} is {man.location}, and can hold no post.")
            for whom, since in patch.causes_gained.items():
                if fault := cause_fault(man.id, whom, since, self.world.month, self.rules):
                    self._refuse(row, "cause", fault)
                if gone := next((one for one in (man, men.get(whom, man)) if not one.alive), None):
                    self.warnings.append(
                        f"{man.id}'s cause against {whom} is void, "
                        f"since {gone.id} is {gone.location}."
                    )

    def _changes(self) -> Iterator[str]:
        world = apply_patches(self.patches, self.world)
        for who, after in values_in(world, self.sheet.own).items():
            if who in self.now:
                yield from (f"{who}: {one}" for one in differences(self.now[who], after))
            else:
                told = {*self.rows[who].cells, *(_ROLLED if self.register else ())}
                heir = ""
                if dead := world.characters.get(world.characters[who].heir_of or ""):
                    heir = f", the heir of {dead.name}"
                    told.add("cause")
                details = [
                    f"{heading_of(column)} {shown(column, value)}"
                    for column, value in after.items()
                    if column in told and _worth_telling(column, after)
                ]
                yield f"new: {who}, {after['name']}{heir} ({'; '.join(details)})"


def _worth_telling(column: str, values: Values) -> bool:
    if column in SWORDS:
        return bool(values[column] != values["expertise"])
    return column not in ("id", "name") and shown(column, values[column]) not in ("0", "none")
