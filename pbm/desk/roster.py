"""The roster, edited in place or by spreadsheet."""

import json

from flask import Blueprint, request
from msgspec import UNSET
from werkzeug import Response

from pbm.common.errors import PbmError
from pbm.common.remedies import Door
from pbm.common.text import fold
from pbm.desk.answers import Answer
from pbm.desk.pages import answers, deed, field, game, page, spreadsheet, typed
from pbm.office.gm import deeds
from pbm.office.roster.next_month import (
    export_roster,
    here_or_coming,
    month_of_effect,
    waiting_changes,
    world_in,
)
from pbm.render.wording import listed
from pbm.roster.cells import is_none
from pbm.roster.columns import COLUMNS, missing
from pbm.roster.exporting import export_rows
from pbm.roster.ids import id_for
from pbm.roster.sheets import Sheet, form_of, sheet_in, write_csv

pages = Blueprint("roster", __name__, url_prefix="/roster")
_CELL = "cell "  # How the name of a form's field starts if it is a column.


@pages.get("")
def roster() -> str:
    month = month_of_effect(game())
    header, *rows = export_rows(world_in(game(), month), game().rules, _own())
    men = [dict(zip(header, map(str, row), strict=True)) for row in rows]
    for man in men:
        del man["row_version"]  # His form carries the old values themselves.
    return page("roster", men=men, month=month, waiting=waiting_changes(game()))


@pages.get("/export")
def export() -> Response:
    """Downloads the roster of the month that the page shows, or of the one under review."""
    month = month_of_effect(game(), "this_month" in request.args)
    rows = export_roster(game(), next_month=month != game().world.month)
    return spreadsheet(f"roster-{month}", write_csv(rows))


@pages.post("/men/<who>")
@deed
def edit(who: str) -> deeds.Deed:
    """Changes only the cells that the GM edited, so that an old page undoes nothing."""
    was = json.loads(field("was"))
    changed = {name: text for name, text in _cells().items() if text != was.get(name, "")}
    for name, text in changed.items():
        column = COLUMNS.get(name)
        if column and column.reader and column.cleared is UNSET and is_none(text or "none"):
            raise PbmError(
                f"Nothing was changed. His {_label(name)} cannot be empty: it was {was.get(name)}."
            )
    cells = {name: text or "none" for name, text in changed.items()}
    return _import(form_of({**cells, "id": who}, _own()))


@pages.post("/men")
@deed
def add() -> deeds.Deed:
    cells = {name: text for name, text in _cells().items() if text}
    men = here_or_coming(game())
    needed = (
        ["name", "email"] if game().rules.society.enabled else missing(set(), "to join", "to fight")
    )
    if empty := [_label(name) for name in needed if name not in cells]:
        raise PbmError(f"Nobody was added. Fill in his {listed(empty)}.")
    for man in men:
        if man.alive and fold(man.name) == fold(cells["name"]):
            raise PbmError(f"Nobody was added. There is a {man.name} already. Choose another name.")
        if fold(man.id) == fold(cells.get("id", "")):
            raise PbmError(f"The id {man.id} is taken. Choose another, or leave it empty.")
    cells.setdefault("id", id_for(cells["name"], {fold(man.id) for man in men}, game().rules))
    return _import(form_of(cells, _own()))


@pages.post("/import")
@deed
def upload() -> deeds.Deed | Answer:
    """Imports a spreadsheet, or shows what it would change.

    The answer to "Show the changes" holds the file, since no page can fill in a file's box.
    """
    if file := request.files.get("sheet"):
        data, name = file.read(), file.filename or "The file"
    elif shown := answers().get(field("shown")).file:
        name, data = shown
    else:
        raise PbmError("Nothing was imported. Choose the file again.")
    asked = _import(sheet_in(data, name, _own()), field("do") == "try")
    if field("do") != "try":
        return asked
    told = asked.do(game()).at(Door.DESK)
    return Answer(text=told, typed=typed(), go_on=f"Import {name}", file=(name, data))


def _label(column: str) -> str:
    return "SL" if column == "sl" else column.replace("_", " ")


def _own() -> tuple[str, ...]:
    return game().settings.game.columns


def _cells() -> dict[str, str]:
    named = request.form.items()
    return {key.removeprefix(_CELL): text.strip() for key, text in named if key.startswith(_CELL)}


def _import(sheet: Sheet, dry_run: bool = False) -> deeds.Deed:
    return deeds.ImportRoster(sheet, bool(field("this_month")), dry_run)
