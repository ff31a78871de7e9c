"""Next month's roster while this month is unpublished: the changes that wait, and its export."""

from pbm.errors import PbmError
from pbm.office.game import Game
from pbm.office.roster import month_end, with_imports, world_in
from pbm.roster.exporting import differences, export_rows, values_in
from pbm.rules.months import months_after
from pbm.rules.world import World


def waiting_changes(game: Game) -> list[str]:
    """A line a man, of what publication will do to him as the latest draft leaves him."""
    month, own = months_after(game.world.month), game.settings.game.columns
    if not game.store.imports.of_month(month):
        return []
    before = month_end(game)
    old, new = values_in(before, own), values_in(with_imports(game, before, month), own)
    changes = {
        who: differences(old[who], his) if who in old else ["comes to Paris"]
        for who, his in new.items()
    }
    return [f"{new[who]['name']} ({who}): {'; '.join(his)}" for who, his in changes.items() if his]


def export(game: Game, next_month: bool = False) -> list[list[object]]:
    """Next month's is remembered, to tell his edits in it from what a later draft changes."""
    own, documents = game.settings.game.columns, game.store.documents
    if not next_month:
        return export_rows(game.world, game.rules, own)
    with game.transaction():
        if not (draft := game.draft):
            raise PbmError(
                "There is no draft, so next month's roster is not known yet. Export this month's."
            )
        world = world_in(game, months_after(draft.month))
        earlier = documents.find(draft.month, "exported", dict[int, World]) or {}
        documents.save(draft.month, "exported", earlier | {draft.number: world})
    headings, *rows = export_rows(world, game.rules, own)
    return [[*headings, "draft"], *([*row, draft.number] for row in rows)]
