"""Next month's roster while this month is unpublished: who comes, what changes, and its export."""

from collections.abc import Iterator

from pbm.common.errors import PbmError
from pbm.common.text import mailbox_of
from pbm.office.game import Game
from pbm.office.roster.history import remember_export
from pbm.roster.edits import patch_between
from pbm.roster.exporting import differences, export_rows, values_in
from pbm.roster.patches import Patch, apply_patches
from pbm.roster.settling import settled
from pbm.rules.characters import Character
from pbm.rules.events import Record
from pbm.rules.months import months_after
from pbm.rules.world import World


def month_of_effect(game: Game, this_month: bool = False) -> str:
    """The month in which a change to the roster takes effect.

    During review that is next month, unless `this_month` is asked for.
    """
    month = game.month.month
    return months_after(month) if game.draft and not this_month else month


def world_in(game: Game, month: str) -> World:
    """The current month's world, or the next's as far as it is known."""
    return game.world if month == game.world.month else with_imports(game, _month_end(game), month)


def _month_end(game: Game) -> World:
    """The world as the draft leaves it, or with no draft as it stands.

    A stale draft lacks what the GM has since changed in its month. That is applied on top, or he
    would be shown the old purse, and a second try would add to it again.
    """
    drafted = game.draft and game.store.documents.load(game.world.month, "record", Record)
    if not drafted:
        return game.world
    if drafted.before == game.world:
        return drafted.after
    patches = _patches_since(game, drafted.before)
    return settled(drafted.after, apply_patches(patches, drafted.after), game.rules)[0]


def _patches_since(game: Game, then: World) -> Iterator[Patch]:
    old, new = (values_in(world, game.settings.game.columns) for world in (then, game.world))
    for who, man in game.world.characters.items():
        if who not in old:
            yield Patch(id=who, new=man)
        elif patch := patch_between(then.characters[who], old[who], new[who], game.rules):
            yield patch


def with_imports(game: Game, world: World, month: str) -> World:
    return _with_imports_explained(game, world, month)[0]


def _with_imports_explained(
    game: Game, world: World, month: str
) -> tuple[World, dict[str, list[str]]]:
    """The world after the month's imports, and by man what could not be done just as asked."""
    notes: dict[str, list[str]] = {}
    for waiting in game.store.imports.of_month(month):
        asked = apply_patches(waiting.read(tuple[Patch, ...]), world)
        world, done = settled(world, asked, game.rules)
        for who, note in done:
            notes.setdefault(who, []).append(note)
    return world, notes


def men_to_be(game: Game) -> dict[str, Character]:
    """Today's men with the changes that wait for next month. It tells nothing of the draft."""
    return with_imports(game, game.world, months_after(game.world.month)).characters


def arriving(game: Game) -> list[Character]:
    """The men who are to come with next month."""
    return [man for who, man in men_to_be(game).items() if who not in game.world.characters]


def here_or_coming(game: Game) -> list[Character]:
    """The men whose names and ids a man who is added now must avoid."""
    return [*world_in(game, month_of_effect(game)).characters.values(), *arriving(game)]


def arriving_from(game: Game, address: str) -> Character | None:
    mailbox = mailbox_of(address)
    return next((man for man in arriving(game) if mailbox in map(mailbox_of, man.emails)), None)


def waiting_changes(game: Game) -> list[str]:
    """A line for each man that says what the waiting changes will do to him at publication."""
    month, own = months_after(game.world.month), game.settings.game.columns
    if not game.store.imports.of_month(month):
        return []
    before = _month_end(game)
    after, notes = _with_imports_explained(game, before, month)
    old, new = values_in(before, own), values_in(after, own)
    changes = {
        who: differences(old[who], his) if who in old else ["comes to Paris"]
        for who, his in new.items()
    }
    for who, his in notes.items():
        changes[who] += his
    return [f"{new[who]['name']} ({who}): {'; '.join(his)}" for who, his in changes.items() if his]


def export_roster(game: Game, next_month: bool = False) -> list[list[object]]:
    """The roster as rows, for this month or as the draft leaves it.

    What it shows is remembered, to tell the GM's edits in it from what changes later.
    """
    draft, world = game.draft, game.world
    if next_month:
        if not draft:
            raise PbmError(
                "There is no draft, so next month's roster is not known yet. Export this month's."
            )
        world = world_in(game, months_after(draft.month))
    remember_export(game, world)
    headings, *rows = export_rows(world, game.rules, game.settings.game.columns)
    if next_month and draft:
        return [[*headings, "draft"], *([*row, draft.number] for row in rows)]
    return [headings, *rows]
