"""Formatting far from the roster adds nothing to what is read."""

import io

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from pbm.roster.grids import grids_of
from pbm.roster.sheets import sheet_in


def workbook(place, value=None):
    book, out = Workbook(), io.BytesIO()
    book.active.append(["id", "name"])
    book.active.append(["AM", "Anselme"])
    book.active[place] = value
    book.active[place].font = Font(bold=True)
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize("place", ["A65536", "C1048576", "XFD1", "XFD1048576"])
@pytest.mark.parametrize("value", [None, " "])
def test_a_formatted_cell_does_not_stretch_the_grid(place, value):
    (grid,) = grids_of(workbook(place, value), "roster.xlsx")
    assert grid.rows == [["id", "name"], ["AM", "Anselme"]]


def test_a_far_row_keeps_its_number():
    rows = sheet_in(workbook("A65536", "BV"), "roster.xlsx").rows
    assert [(row.number, row.cells["id"]) for row in rows] == [(2, "AM"), (65536, "BV")]
