"""Next month's roster while this month is unpublished: the changes that wait, and its export."""

from pbm.common.errors import PbmError
from pbm.office.game import Game
from pbm.office.roster.changing import month_end, with_imports_explained, world_in
from pbm.office.roster.history import remember_export
from pbm.roster.exporting import differences, export_rows, values_in
from pbm.rules.months import months_after


def waiting_changes(game: Game) -> list[str]:
    """A line for each man that says what the waiting changes will do to him at publication."""
    month, own = months_after(game.world.month), game.settings.game.columns
    if not game.store.imports.of_month(month):
        return []
    before = month_end(game)
    after, notes = with_imports_explained(game, before, month)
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
