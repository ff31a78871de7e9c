"""Changing the roster."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pbm.common.codec import encode
from pbm.common.errors import PbmError
from pbm.common.remedies import Remedy
from pbm.common.text import fold
from pbm.office.game import Game
from pbm.office.passwords import address_of, issue_password, matches
from pbm.office.roster.history import History
from pbm.office.roster.next_month import arriving, world_in
from pbm.orders.names.directory import Directory
from pbm.orders.reader import read_orders
from pbm.render.problems import word_problem
from pbm.roster.columns import column_named, column_of, heading_of, unknown_column
from pbm.roster.exporting import differences, values_in
from pbm.roster.importing import OldExport, Plan, plan_import
from pbm.roster.patches import Patch, apply_patches, without
from pbm.roster.sheets import Sheet, sheet_of
from pbm.roster.society.births import NewcomerDefaults
from pbm.rules.characters import Character
from pbm.rules.months import month_name, months_after
from pbm.rules.orders import Entry
from pbm.rules.standing import lasting
from pbm.rules.world import World
from pbm.store.asides import Aside, Sort


def import_roster(
    game: Game, sheet: Sheet, month: str, *, dry_run: bool = False, revise: bool = True
) -> Plan:
    """Applies a sheet to the roster of `month`, whole or not at all.

    Without `revise` it changes no result, and leaves a draft fresh.
    """
    with game.transaction():
        before = world_in(game, month)
        try:
            plan = plan_import(
                sheet, before, game.rules, History(game).shown, _newcomer_defaults(game, month)
            )
        except OldExport as error:
            if game.draft:
                later = month != game.world.month
                remedy = Remedy.EXPORT_NEXT_MONTH if later else Remedy.EXPORT_THIS_MONTH
                raise PbmError(str(error), remedy) from None
            raise
        if month == game.world.month:
            _check_arrivals(game, plan)
        world = apply_patches(plan.patches, before)
        _check_addresses(game, [world.characters[patch.id] for patch in plan.patches])
        entries = _routines(game, plan.orders, world)
        if month == game.world.month:
            plan = replace(plan, changes=(*plan.changes, *_overrule_waiting(game, plan, dry_run)))
        if dry_run:
            return plan
        _take_passwords(game, plan.passwords, world)
        game.store.entries.add(month, None, entries)
        patches = encode(plan.patches).decode()
        decisive = revise and bool(plan.patches)
        game.store.imports.add(month, patches, changes_results=decisive)
        if month == game.world.month:
            if game.draft and not (decisive or entries):  # Its picture of next month lacks this.
                game.store.imports.add(months_after(month), patches, changes_results=False)
            if game.draft:
                for who, lines in changes_between(game, before, world).items():
                    text = "; ".join(lines)
                    game.store.asides.add(Aside(month=month, who=who, sort=Sort.CHANGED, text=text))
            install(game, world)
        game.report(f"The roster for {month} was changed for {len(plan.patches)} men.")
    return plan


def _overrule_waiting(game: Game, plan: Plan, dry_run: bool) -> list[str]:
    """Drops from next month's waiting changes whatever would undo the GM's later word.

    Returns what to tell him of it.
    """
    month, told = months_after(game.world.month), []
    for waiting in game.store.imports.of_month(month):
        patches = list(waiting.read(tuple[Patch, ...]))
        for place, patch in enumerate(patches):
            for column in plan.stated.get(patch.id, ()):
                paths = column_named(column).paths
                if without(patch, paths) != patch:
                    patches[place] = without(patches[place], paths)
                    what = f"{patch.id}: the change to {heading_of(column)}"
                    told.append(f"{what} that waited for {month_name(month)} is dropped")
        if not dry_run:
            game.store.imports.change(waiting.id, patches=encode(patches).decode())
    return list(dict.fromkeys(told))


def _newcomer_defaults(game: Game, month: str) -> NewcomerDefaults:
    joined = month if game.month.number > 1 or month != game.world.month else None
    if not game.rules.society.enabled:
        return NewcomerDefaults(joined=joined)
    own = game.settings.game.columns
    given = sheet_of([by_column(game.settings.game.newcomer, own)], own).rows
    return NewcomerDefaults(
        seed=game.seed("birth"),
        cells=given[0].cells if given else {},
        joined=joined,
        reserved=tuple(man.id for man in arriving(game)),
    )


def by_column(cells: Mapping[str, object], own: Sequence[str]) -> dict[str, object]:
    """The cells under the roster's own headings, so that "Str" replaces the rolled strength."""
    if unknown := [heading for heading in cells if not column_of(heading, own)]:
        raise PbmError(unknown_column(unknown[0], own))
    return {heading_of(str(column_of(heading, own))): value for heading, value in cells.items()}


def _check_arrivals(game: Game, plan: Plan) -> None:
    """Raises if a new man has the id, or in society the name, of one who comes next month."""
    new = {fold(patch.id) for patch in plan.patches if patch.new}
    names = {fold(patch.new.name) for patch in plan.patches if patch.new}
    if not new:
        return
    for man in arriving(game):
        if fold(man.id) in new:
            raise PbmError(
                f"Nothing was imported. The id {man.id} is kept for {man.name}, who comes to Paris "
                "next month. Choose another id, or wait until then."
            )
        if game.rules.society.enabled and fold(man.name) in names:
            raise PbmError(
                f"Nothing was imported. {man.name} comes to Paris next month already, "
                "so leave him out."
            )


def _check_addresses(game: Game, men: Sequence[Character]) -> None:
    own = game.settings.game.address
    if faulty := [man.id for man in men if own.lower() in map(str.lower, man.emails)]:
        raise PbmError(
            f"Nothing was imported. The email of {', '.join(faulty)} is {own}, and the game never "
            'reads its own mail. Give the address of the player, or "none" for a man of your own.'
        )


def changes_between(game: Game, before: World, after: World) -> dict[str, list[str]]:
    """The changes that a player should hear of, for each man who is in both worlds.

    A new address is left out, since he is told of that separately.
    """
    if before == after:
        return {}
    old, new = (values_in(world, game.settings.game.columns) for world in (before, after))
    for values in (*old.values(), *new.values()):
        del values["email"]
        for column, table in (("rank", game.rules.ranks), ("regiment", game.rules.regiments)):
            if values[column] in table:
                values[column] = table[values[column]].name
    changes = {who: differences(old[who], new[who]) for who in old if who in new}
    return {who: lines for who, lines in changes.items() if lines}


def outcome(plan: Plan, month: str, dry_run: bool = False) -> str:
    """What the GM is told of an import: each change, and the month in which it takes effect."""
    if not plan.changes:
        return "That changes nothing."
    effect = "Nothing was changed. This would take" if dry_run else "This takes"
    return "\n".join([*plan.changes, f"{effect} effect in {month_name(month)}."])


def amend(
    game: Game, rows: Sequence[Mapping[str, object]], month: str, *, revise: bool = True
) -> Plan:
    return import_roster(game, sheet_of(rows, game.settings.game.columns), month, revise=revise)


def install(game: Game, world: World) -> None:
    """Saves this as the current month's world. A new man, or a new address, gets a new password."""
    game.store.documents.save(world.month, "world", world)
    accounts = game.store.accounts.all()
    for man in world.characters.values():
        account = accounts.get(man.id)
        if man.emails and (account is None or account.address != address_of(man)):
            issue_password(game, man, account.unsent if account else None)


def _take_passwords(game: Game, passwords: Mapping[str, str], world: World) -> None:
    for who, password in passwords.items():
        account, man = game.store.accounts.get(who), world.characters[who]
        if account is None or not matches(account, password) or account.address != address_of(man):
            issue_password(game, man, password)


def _routines(game: Game, texts: Mapping[str, str], world: World) -> list[Entry]:
    """The standing orders in the sheet's `orders` cells, for a game that is moving to pbm."""
    if not texts:
        return []
    directory, entries, faults = Directory(world, game.settings.game.ladies, game.rules), [], []
    for who, text in texts.items():
        reading = read_orders(text, game.rules, directory)
        for error in reading.errors:
            message = word_problem(game.printer, error.kind, error.details)
            faults.append(f"The orders of {who}, line {error.line}: {message}")
        for line in reading.ignored:
            faults.append(
                f'The orders of {who}, line {line.line}: "{line.text}" is no order. Remove it.'
            )
        for read in reading.orders:
            entries.append(Entry(who, game.now, read.order))
            if not lasting(entries[-1:]):
                faults.append(
                    f"The orders of {who}, line {read.line}: the roster takes only orders that "
                    "stand from month to month."
                )
    if faults:
        remedy = Remedy.GIVE_ORDERS if any(not lasting([one]) for one in entries) else None
        raise PbmError("\n".join(["Nothing was imported.", *faults]), remedy)
    return entries
