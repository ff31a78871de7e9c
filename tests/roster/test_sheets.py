import csv
import io
import zipfile
from datetime import date
from fractions import Fraction

import pytest
from openpyxl import Workbook, load_workbook

from pbm.common.errors import PbmError
from pbm.roster.cells import tidy
from pbm.roster.sheets import read_sheet, sheet_of, write_csv, write_sheet

CLEAN = "id,name,sl\nAM,Anselme d'Aubefort,8\nBV,Barnabé Valgris,5\n"
CELLS = [
    {"id": "AM", "name": "Anselme d'Aubefort", "sl": "8"},
    {"id": "BV", "name": "Barnabé Valgris", "sl": "5"},
]


@pytest.fixture
def read(tmp_path):
    def read(data):
        path = tmp_path / "roster"
        if isinstance(data, Workbook):
            data.save(path)
        else:
            path.write_bytes(data.encode() if isinstance(data, str) else data)
        return read_sheet(path)

    return read


def cells(sheet):
    return [row.cells for row in sheet.rows]


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("separator", "ending"), [(",", "\r\n"), (";", "\n"), ("\t", "\r")])
def test_however_it_was_saved(read, encoding, separator, ending):
    text = CLEAN.replace(",", separator).replace("\n", ending)
    assert cells(read(text.encode(encoding))) == CELLS


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Paris; spring, 1630\n\n" + CLEAN.replace("\nBV", "\n,,\nBV"),
        CLEAN.replace("id,name,sl", " Initials ,CHARACTER,Social Level"),
        CLEAN.replace("\nBV", "\nid,name,sl\nBV"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN + "Total,,13\nKept by the GM\n",
        CLEAN + "\x1a",
    ],
)
def test_however_it_was_laid_out(read, text):
    assert cells(read(text)) == CELLS


def test_rows_are_numbered_as_a_spreadsheet_shows_them(read):
    sheet = read('Paris\n\nid,orders\nAM,"Decline: UH\nDefault: L"\n\nBV,\n')
    assert [row.number for row in sheet.rows] == [4, 6]


def test_what_is_not_read_is_warned_of(read):
    sheet = read("id,strenght,,sl\nAM,3,x,-\nsee the notes\n")
    assert cells(sheet) == [{"id": "AM"}]
    assert 'Did you mean "strength"?' in sheet.warnings[0]
    assert [one[:8] for one in sheet.warnings[1:]] == ["Column 3", "Row 3 lo"]


def zipped(name, text):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr(name, text)
    return out.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no row of headings"),
        ("AM,Anselme,8\n", "no row of headings"),
        ("id,Str,strength\n", "both give strength"),
        ('id,notes\nAM,"tall\nBV,short\n', "Row 2 .* never closes"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "old .xls"),
        (zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), ".ods"),
        (zipped("letter.xml", "<a/>"), "not a workbook"),
        (bytes(range(256)), "neither text nor a workbook"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_read(read, data, cause):
    with pytest.raises(PbmError, match=cause):
        read(data)


def test_a_missing_file(tmp_path):
    with pytest.raises(PbmError, match="Cannot read"):
        read_sheet(tmp_path / "nowhere.csv")


def test_a_workbook_with_a_cover_merged_cells_dates_and_a_formula_never_worked_out(read):
    book = workbook(
        ["Paris"], ["id", "regiment", "sl", "month"], ["AM", "KM", 8.0, date(2030, 4, 1)],
        ["BV", None, "=2+3"],
    )  # fmt: skip
    book.active.merge_cells("B3:B4")
    book.create_sheet("Cover", 0).append(["My campaign"])
    book.create_sheet("Old").append(["id"])
    sheet = read(book)
    assert cells(sheet) == [
        {"id": "AM", "regiment": "KM", "sl": "8", "month": "2030-04-01"},
        {"id": "BV", "regiment": "KM", "sl": "=2+3"},
    ]
    assert sheet.warnings == ('Only the tab "Sheet" was read, and not "Old".',)


def test_a_sheet_from_forms():
    sheet = sheet_of([{"ID": "AM", "Str": 12.0, "title": None, "email": ["a", "b"], "hat": 1}])
    assert cells(sheet) == [{"id": "AM", "strength": "12", "email": "a, b"}]
    assert '"hat" is not a column' in sheet.warnings[0]


FORMULAS = ["=1+1", "+Jean", "-Jean", "@SUM(A1,2)", "'=1+1", "''-x", "'t Hooft", "Évrard"]


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.xlsx"])
def test_text_comes_back_as_it_went(tmp_path, name):
    write_sheet(tmp_path / name, [["id", "name"], *(["AM", text] for text in FORMULAS)])
    assert [row["name"] for row in cells(read_sheet(tmp_path / name))] == FORMULAS
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_formulas_stay_text_and_numbers_stay_numbers(tmp_path):
    row = ["=1+1", " @x", -5, Fraction(45, 4), None]
    assert next(csv.reader([write_csv([row])])) == ["'=1+1", "' @x", "-5", "11.25", ""]
    write_sheet(tmp_path / "out.xlsx", [row])
    written = load_workbook(tmp_path / "out.xlsx").active[1]
    assert [(one.value, one.data_type) for one in written] == [
        ("=1+1", "s"), (" @x", "s"), (-5, "n"), (11.25, "n"),
    ]  # fmt: skip


def test_excel_is_told_that_a_csv_is_utf8(tmp_path):
    write_sheet(tmp_path / "out.csv", [["é"]])
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf\xc3\xa9")


@pytest.mark.parametrize("name", ["nowhere/out.csv", "folder.csv", "out.ods"])
def test_a_file_that_cannot_be_written_leaves_nothing(tmp_path, name):
    (tmp_path / "folder.csv").mkdir()
    with pytest.raises(PbmError, match="Cannot write"):
        write_sheet(tmp_path / name, [["id"]])
    assert [path.name for path in tmp_path.iterdir()] == ["folder.csv"]


def test_a_joined_emoji_in_a_name_stays_joined():
    assert tidy("\u200dAnne 👩\u200d🚀 Ro\u200dux") == "Anne 👩\u200d🚀 Roux"
