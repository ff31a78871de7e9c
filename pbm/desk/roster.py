"""The roster, edited in place or by spreadsheet."""

import json

from flask import Blueprint, request
from werkzeug import Response

from pbm.desk.pages import deed, field, game, page, spreadsheet
from pbm.errors import PbmError
from pbm.office.gm import deeds
from pbm.office.roster import month_of_effect, world_in
from pbm.roster.exporting import export_rows
from pbm.roster.ids import id_for
from pbm.roster.sheets import Sheet, sheet_in, sheet_of, write_csv
from pbm.text import fold

pages = Blueprint("roster", __name__, url_prefix="/roster")
_CELL = "cell "  # How the name of a form's field starts if it is a column.


@pages.get("")
def roster() -> str:
    month = month_of_effect(game())
    header, *rows = export_rows(world_in(game(), month), game().rules, _own())
    men = [dict(zip(header, map(str, row), strict=True)) for row in rows]
    return page("roster", men=men, month=month)


@pages.get("/export")
def export() -> Response:
    world = game().world
    return spreadsheet(f"roster-{world.month}", write_csv(export_rows(world, game().rules, _own())))


@pages.post("/men/<who>")
@deed
def edit(who: str) -> deeds.Deed:
    """Only the cells that he changed, so that an old page undoes nothing."""
    was = json.loads(field("was"))
    changed = {name: text or "none" for name, text in _cells().items() if text != was.get(name, "")}
    return _import(sheet_of([{**changed, "id": who}], _own()))


@pages.post("/men")
@deed
def add() -> deeds.Deed:
    cells, men = _cells(), world_in(game(), month_of_effect(game())).characters
    if cells.get("id", "").casefold() in map(str.casefold, men):
        raise PbmError(f"The id {cells['id']} is taken. Choose another.")
    name = fold(cells.get("name", ""))
    if game().rules.society.enabled and not cells.get("id"):  # His name alone could mean another.
        cells["id"] = id_for(name, {*map(fold, men)}, game().rules)
    return _import(sheet_of([cells], _own()))


@pages.post("/import")
@deed
def upload() -> deeds.Deed:
    file = request.files["sheet"]
    return _import(sheet_in(file.read(), file.filename or "The file", _own()), field("do") == "try")


def _own() -> tuple[str, ...]:
    return game().settings.game.columns


def _cells() -> dict[str, str]:
    named = request.form.items()
    return {key.removeprefix(_CELL): text.strip() for key, text in named if key.startswith(_CELL)}


def _import(sheet: Sheet, dry_run: bool = False) -> deeds.Deed:
    return deeds.ImportRoster(sheet, bool(field("this_month")), dry_run)
