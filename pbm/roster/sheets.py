"""Spreadsheets: found under their titles on the way in, and free of formulas on the way out."""

import csv
import io
import re
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pbm.common.errors import PbmError
from pbm.common.files import read_file, replacing
from pbm.common.text import fold
from pbm.roster.columns import column_of, heading_of, unknown_column
from pbm.roster.grids import Grid, grids_of, scalar, text_of

Rows = Sequence[Sequence[object]]

_BLANKS = ("", "-", "--", "n/a", "null")
_TITLE_ROWS = 50
# Apostrophes count, so that text which already begins with the guard comes back with it.
_FORMULA = re.compile(r"['\s]*[=+\-@]")
_NAME = re.compile(r"""["'“‘«]?\w[^:\[\]\n]{0,99}""")


class SheetRow(Struct, frozen=True):
    """One man's cells, as they were typed."""

    number: int  # As the spreadsheet shows it.
    cells: dict[str, str]  # By column, without the empty ones.
    fault: str | None = None  # Why its cells cannot be trusted.


class Sheet(Struct, frozen=True):
    """The rows under a spreadsheet's headings, and warnings about what was not read."""

    rows: tuple[SheetRow, ...]
    warnings: tuple[str, ...] = ()
    without_ids: str | None = None  # The file's name, if its men go by their names alone.
    own: tuple[str, ...] = ()  # The headings of the GM's own columns, as his settings spell them.
    is_form: bool = False  # One man, who was never in a spreadsheet, and so has no row to name.


def read_sheet(path: Path, own: tuple[str, ...] = ()) -> Sheet:
    return sheet_in(read_file(path), path.name, own)


def sheet_in(data: bytes, name: str, own: tuple[str, ...] = ()) -> Sheet:
    """The sheet in a CSV file or a workbook. `name` is what an error calls the file."""
    grids = grids_of(data, name)
    with_ids = _headed(grids, "id")
    if not (found := with_ids or _headed(grids, "name")):
        raise no_headings(name)
    grid, top = max(found, key=lambda one: _count_columns(one[0].rows[one[1]]))
    if grid.unclosed:
        raise PbmError(
            f'Row {len(grid.rows)} of {name} opens a quotation mark (") and never closes it. '
            "Close it or take it out."
        )
    sheet = _sheet_below(grid, top, own)
    unread = [
        f'Only the tab "{grid.tab}" was read, and not "{other.tab}".'
        for other, _ in found
        if other.tab != grid.tab
    ]
    return Sheet(sheet.rows, (*unread, *sheet.warnings), None if with_ids else name, own)


def no_headings(name: str) -> PbmError:
    return PbmError(
        f'{name} has no row of headings with "id" in it. Put one above the characters, such as: '
        "id, name, email, sl. In a society game, name and email are enough."
    )


def sheet_of(rows: Sequence[Mapping[str, object]], own: tuple[str, ...] = ()) -> Sheet:
    """A sheet from rows that name their own columns. They are numbered from 1."""
    made, unknown = [], dict[str, None]()
    for number, row in enumerate(rows, 1):
        cells = _filled(_columns(list(row), own), [text_of(value) for value in row.values()])
        unknown |= dict.fromkeys(heading for heading in row if not column_of(heading, own))
        if cells:
            made.append(SheetRow(number, cells))
    return Sheet(tuple(made), tuple(_not_read(one, own) for one in unknown), own=own)


def form_of(cells: Mapping[str, object], own: tuple[str, ...] = ()) -> Sheet:
    return replace(sheet_of([cells], own), is_form=True)


def _count_columns(cells: Sequence[str]) -> int:
    return len({column_of(cell) for cell in cells} - {None})


def _headed(grids: Sequence[Grid], column: str) -> list[tuple[Grid, int]]:
    """The grids that have this column, each with the place of its row of headings."""
    return [(grid, top) for grid in grids if (top := _heading_row(grid, column)) is not None]


def _heading_row(grid: Grid, column: str) -> int | None:
    rows = grid.rows[:_TITLE_ROWS]
    fitting = [n for n, row in enumerate(rows) if column in map(column_of, row)]
    return max(fitting, key=lambda n: _count_columns(rows[n]), default=None)


def _columns(headings: Sequence[str], own: Sequence[str]) -> list[str | None]:
    columns = [column_of(heading, own) for heading in headings]
    for place, column in enumerate(columns):
        if column and (first := columns.index(column)) != place:
            raise PbmError(
                f'The columns "{headings[first].strip()}" and "{headings[place].strip()}" '
                f"both give {heading_of(column)}. Remove or rename one."
            )
    return columns


def _filled(columns: Sequence[str | None], cells: Sequence[str]) -> dict[str, str]:
    return {
        column: cell.strip()
        for column, cell in zip(columns, cells, strict=False)
        if column and fold(cell) not in _BLANKS
    }


def _not_read(heading: str, own: Sequence[str]) -> str:
    keep = "To keep it, list it under columns in game.toml."
    return f"{unknown_column(heading.strip(), own)} It was not read. {keep}"


def _sheet_below(grid: Grid, top: int, own: Sequence[str]) -> Sheet:
    headings = grid.rows[top]
    columns = _columns(headings, own)
    warnings = [_not_read(one, own) for one in headings if one.strip() and not column_of(one, own)]
    rows = []
    for number, texts in enumerate(grid.rows[top + 1 :], top + 2):
        if not texts:
            continue
        cells = _filled(columns, [_unguarded(text.strip()) for text in texts])
        places = [place for place, text in enumerate(texts) if text.strip()]
        if not places or [column_of(text, own) for text in texts] == columns:  # The headings again.
            continue
        first, alone = texts[places[0]].strip(), places == [0]
        if columns[places[0]] == "name":
            has_more = "id" in cells or ("id" not in columns and "@" in cells.get("email", ""))
            # A name alone is a friend whose address is missing, and is not to be passed over.
            remark = not has_more and _is_remark(first, alone and not _NAME.fullmatch(first))
        else:
            remark = _is_remark(first, alone)
        if remark:
            words = textwrap.shorten(first, 60, placeholder="...")
            warnings.append(
                f'Row {number} looks like a remark or a total, and was not read: "{words}".'
            )
        elif places[-1] >= len(headings):
            fault = "It has more cells than there are headings. Put quotation marks around a cell"
            rows.append(SheetRow(number, cells, f"{fault} that holds a comma or a semicolon."))
        elif cells:
            rows.append(SheetRow(number, cells))
            warnings += [
                f"Column {place + 1} has no heading, and was not read."
                for place in places
                if not headings[place].strip()
            ]
    return Sheet(tuple(rows), tuple(dict.fromkeys(warnings)))


def _is_remark(first: str, alone: bool) -> bool:
    words = fold(first)
    if words.rstrip(":") in ("total", "totals"):
        return True
    return words.startswith("# ") or (alone and (" " in words or not words[:1].isalnum()))


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def write_csv(rows: Rows, separator: str = ",") -> str:
    """The rows as CSV.

    Text that a spreadsheet would run gets a leading apostrophe, which reading takes off.
    """
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(
        [_guarded(cell) if isinstance(cell, str) else cell for cell in map(scalar, row)]
        for row in rows
    )
    return out.getvalue()


def write_sheet(path: Path, rows: Rows) -> None:
    kind = path.suffix.lower()
    if kind in (".xls", ".xlsm", ".ods", ".numbers"):
        raise PbmError(f"Cannot write a {kind} file. End the name in .xlsx or .csv.")
    try:
        with replacing(path) as scratch:
            if kind == ".xlsx":
                scratch.write_bytes(_workbook(rows))
            else:  # Without the byte-order mark, Excel garbles accents.
                scratch.write_text(write_csv(rows, "\t" if kind == ".tsv" else ","), "utf-8-sig")
    except OSError as error:
        raise PbmError(
            f"Cannot write {path}: {error.strerror}. Close it if it is open, or name another file."
        ) from error


def _workbook(rows: Rows) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook()
    tab = book.worksheets[0]
    tab.freeze_panes = "B2"
    for down, row in enumerate(rows, 1):
        for across, value in enumerate(map(scalar, row), 1):
            if not isinstance(value, str):
                tab.cell(down, across, value)
            elif text := ILLEGAL_CHARACTERS_RE.sub("", value):
                cell = tab.cell(down, across, _guarded(text) if text[0] == "'" else text)
                cell.data_type = "s"
                cell.quotePrefix = bool(_FORMULA.match(text))  # Still text after he edits it.
                width = tab.column_dimensions[cell.column_letter]
                width.width = min(40, max(width.width, len(text) + 2))
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
