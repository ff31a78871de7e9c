"""The cells of a CSV file or a workbook, before anything is known of their meaning."""

import csv
import io
import re
import warnings
from datetime import date
from fractions import Fraction
from typing import TYPE_CHECKING

from msgspec import Struct

from pbm.common.errors import PbmError
from pbm.common.text import decode

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

_SAVE_AS = "Save it as .xlsx or CSV, and import that."
_LAST_LINE = "\x03"


class Grid(Struct, frozen=True):
    """The text of every cell, in one way of reading a file."""

    rows: list[list[str]]
    tab: str | None = None  # Its name in a workbook.
    unclosed: bool = False  # The last row opens a quotation mark and never closes it.


def grids_of(data: bytes, name: str) -> list[Grid]:
    """Each way to read a file: a workbook's tabs, or a text split at each usual separator."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise PbmError(f"{name} is an old .xls workbook, or is locked by a password. {_SAVE_AS}")
    if data.startswith(b"PK\x03\x04"):
        if b"opendocument" in data[:200]:
            raise PbmError(f"{name} is an OpenDocument (.ods) file. {_SAVE_AS}")
        return _tabs(data, name)
    text = decode(data).rstrip("\x00\x1a")
    if re.search(r"[\x00-\x08]", text):
        raise PbmError(f"{name} is neither text nor a workbook. {_SAVE_AS}")
    text = re.sub(r'\A"?sep=.*\n', "", text)  # Excel's hint, which it does not count as a row.
    try:
        return [_split(text, separator) for separator in ",;\t|"]
    except csv.Error:
        raise PbmError(
            f"{name} has a cell too long to read. Look for a quotation mark that is not closed."
        ) from None


def text_of(value: object) -> str:
    """A cell's value, as it would be typed."""
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, list | tuple):
        return ", ".join(map(text_of, value))
    return str(value)


def scalar(value: object) -> str | int | float:
    """A value as a spreadsheet holds it: a number or text."""
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    return value if isinstance(value, int | float) else text_of(value)


def _split(text: str, separator: str) -> Grid:
    # An open quotation mark swallows every later row, and so swallows this mark too.
    lines = io.StringIO(f"{text}\n{_LAST_LINE}")
    rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    return Grid(rows[:-1]) if rows[-1] == [_LAST_LINE] else Grid(rows, unclosed=True)


def _tabs(data: bytes, name: str) -> list[Grid]:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions.
            values = load_workbook(io.BytesIO(data), data_only=True)
            formulas = load_workbook(io.BytesIO(data))
    except Exception as error:  # openpyxl passes on whatever zipfile and the XML parser raise.
        raise PbmError(f"{name} is damaged, or is not a workbook. {_SAVE_AS}") from error
    return [
        Grid(_cells(tab, formulas[tab.title]), tab.title)
        for tab in values.worksheets
        if tab.sheet_state == "visible"
    ]


def _cells(tab: "Worksheet", formulas: "Worksheet") -> list[list[str]]:
    """The texts of a tab's cells, as far as the last text, however far the formatting goes."""
    texts = {}
    # openpyxl's public ways through a tab make a cell for every place up to the last in use.
    for place, cell in tab._cells.items():
        # A formula that was never worked out is shown as typed, lest it pass for an empty cell.
        unworked = cell.value is None and cell.data_type == "n"
        if (text := text_of(formulas.cell(*place).value if unworked else cell.value)).strip():
            texts[place] = text
    height = max((down for down, _ in texts), default=0)
    width = max((across for _, across in texts), default=0)
    for merged in tab.merged_cells.ranges:
        first = texts.get((merged.min_row, merged.min_col))
        if first and merged.min_col == merged.max_col:  # One regiment, say, for several men.
            for down in range(merged.min_row, min(merged.max_row, height) + 1):
                texts[down, merged.min_col] = first
    rows: list[list[str]] = [[]] * height
    for (down, across), text in texts.items():
        rows[down - 1] = rows[down - 1] or [""] * width
        rows[down - 1][across - 1] = text
    return rows
