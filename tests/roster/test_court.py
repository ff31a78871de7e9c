"""The roster's columns for the court."""

import pytest
from msgspec.structs import replace

from pbm.common.errors import PbmError
from pbm.roster.exporting import export_rows
from pbm.roster.importing import plan_import
from pbm.roster.patches import apply_patches
from pbm.roster.sheets import sheet_of
from tests.paris import RULES, man, paris

SOCIETY = replace(RULES, society=replace(RULES.society, enabled=True))
COURT = replace(SOCIETY, court=replace(RULES.court, enabled=True))
DIRECTOR = "Director of the Fencing Schools"
WORLD = replace(
    paris(
        man("AM", sl=16, office="Chancellor", office_until="1630-05"),
        man("BV", sl=12, director=True, office=DIRECTOR, office_until="1630-06"),
        man("CD", sl=3),
    ),
    month="1630-03",
)


def imported(*rows, rules=COURT, own=()):
    plan = plan_import(sheet_of(rows, own), WORLD, rules)
    return apply_patches(plan.patches, WORLD).characters, plan.warnings


@pytest.mark.parametrize(
    ("row", "office", "until", "post"),
    [
        ({"id": "CD", "office": "the watch"}, "Captain of the Watch", "1631-02", None),
        ({"id": "AM", "office": "Governor"}, "Governor of Paris", "1631-02", None),
        ({"id": "AM", "office_until": "1630-03"}, "Chancellor", "1630-03", None),
        ({"id": "AM", "office": "none"}, None, None, None),
        ({"id": "AM", "post": "school 1"}, "Chancellor", "1630-05", "school 1"),
        ({"id": "BV", "post": "none"}, None, None, None),
        ({"id": "BV", "office": "none"}, None, None, None),
        ({"id": "BV", "office": "Governor"}, "Governor of Paris", "1631-02", None),
        ({"id": "BV", "post": "director, school 1"}, DIRECTOR, "1630-06", "director, school 1"),
    ],
)
def test_office_term_and_post_follow_each_other(row, office, until, post):
    after = imported(row)[0][row["id"]]
    assert (after.office, after.office_until, after.post) == (office, until, post)


@pytest.mark.parametrize("cell", [{"post": "director"}, {"office": "director"}])
@pytest.mark.parametrize("who", [{"id": "AM"}, {"id": "EF", "name": "Eloi", "email": "none"}])
def test_the_directors_post_and_office_imply_each_other(who, cell):
    after = imported({"id": "BV", "office": "none"}, who | cell)[0][who["id"]]
    assert (after.office, after.office_until, after.post) == (DIRECTOR, "1631-02", "director")


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({"office": "Chancelor"}, 'Did you mean "Chancellor"'),
        ({"office": "Minister"}, "could be Minister of War or Aide to the Minister"),
        ({"office": "Watch", "office_until": "1630-02"}, "1630-02 is past"),
        ({"office_until": "1630-09"}, "would hold no office"),
        ({"office": "Watch", "post": "director"}, "one office at a time"),
        ({"office": "Director"}, "BV is Director too"),
    ],
)
def test_a_bad_cell_is_refused_with_its_remedy(cells, words):
    with pytest.raises(PbmError, match=words):
        imported({"id": "CD"} | cells)


def test_the_gm_may_overrule_the_rules_and_is_warned():
    men, warnings = imported({"id": "CD", "office": "Chancellor", "favours": 7, "renown": 2})
    assert (men["CD"].office, men["CD"].favours, men["CD"].renown) == ("Chancellor", 7, 2)
    assert [one.partition(" (rule")[0] for one in warnings] == [
        "CD is given 7 favours, though a man can hold only 6",
        "CD lacks SL 16 to be Chancellor",
        "The office of Chancellor has room for 1",
    ]


def test_an_export_imports_with_no_change():
    headings, *rows = export_rows(WORLD, COURT)
    assert {"office", "office_until", "favours", "renown"} <= set(headings)
    sheet = sheet_of([dict(zip(headings, row, strict=True)) for row in rows])
    plan = plan_import(sheet, WORLD, COURT)
    assert (plan.patches, plan.warnings) == ((), ())


def test_a_gms_own_column_keeps_its_name_while_the_court_is_off():
    men, warnings = imported({"id": "CD", "Office": "Taster"}, rules=SOCIETY, own=["Office"])
    assert (men["CD"].own, men["CD"].office, warnings) == ({"office": "Taster"}, None, ())
    assert "office" not in export_rows(WORLD, SOCIETY)[0]
