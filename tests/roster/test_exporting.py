from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from pbm.common.errors import PbmError
from pbm.roster.columns import COLUMNS
from pbm.roster.exporting import export_rows
from pbm.roster.importing import Plan, plan_import
from pbm.roster.patches import apply_patches
from pbm.roster.sheets import read_sheet, sheet_of, write_sheet
from pbm.roster.versions import likenesses
from tests.paris import RULES, man, paris, season

NOTHING = Plan((), {}, {}, (), ())
JANUARY = paris(man("AM"), man("BV"))
FEBRUARY = paris(man("AM", endurance=60, crowns=80, rapier=10.25), man("BV"), month="1630-02")


def edited(world, **cells):
    """The world's export, with these cells of its first row changed."""
    headings, *rows = export_rows(world, RULES)
    first, *rest = [dict(zip(headings, row, strict=True)) for row in rows]
    return sheet_of([first | cells, *rest])


def from_january(who, origin):
    return [likenesses(JANUARY)[who]]


def due(world):
    return {(cause.holder, cause.against) for cause in world.causes}


@settings(max_examples=12)
@given(seed=st.integers(0, 999), months=st.integers(1, 5), kind=st.sampled_from(["csv", "xlsx"]))
def test_an_export_changes_nothing_and_holds_everything(tmp_path_factory, seed, months, kind):
    *_, (_, record) = season(seed, men=10, months=months)
    world, path = record.after, tmp_path_factory.mktemp("export") / f"roster.{kind}"
    write_sheet(path, export_rows(world, RULES))
    assert plan_import(read_sheet(path), world, RULES) == NOTHING
    empty = paris(month=world.month)
    copy = apply_patches(plan_import(read_sheet(path), empty, RULES).patches, empty)
    # No column says who killed a man.
    men = {who: replace(one, killed_by=None) for who, one in world.characters.items()}
    assert (copy.characters, due(copy)) == (men, due(world))


@given(st.text(max_size=12), st.sampled_from(list(COLUMNS)))
@settings(max_examples=400)
def test_any_cell_is_refused_or_keeps_the_rules(text, column):
    try:
        made = plan_import(edited(FEBRUARY, **{column: text}), FEBRUARY, RULES)
    except PbmError as error:
        assert "Row " in str(error)
    else:
        world = apply_patches(made.patches, FEBRUARY)
        assert all(0 <= one.endurance <= one.full_endurance for one in world.characters.values())
        assert plan_import(edited(world), world, RULES) == NOTHING


def test_an_export_is_in_order_of_id_and_has_no_secrets():
    headings, *rows = export_rows(paris(man("BV"), man("AM")), RULES)
    assert [row[0] for row in rows] == ["AM", "BV"]
    assert set(COLUMNS) - set(headings) == {
        "add_crowns",
        "draft",
        "password",
        "orders",
        "club",
        "debt",
        "debt_due",
        "mentions",
        "office",
        "office_until",
        "favours",
        "renown",
    }


def test_editing_only_strength_raises_endurance_too():
    sheet = edited(FEBRUARY, strength=11)
    made = plan_import(sheet, FEBRUARY, RULES)
    assert made.changes == (
        "AM: strength 10 → 11", "AM: endurance 60 → 70", "AM: full_endurance 100 → 110",
    )  # fmt: skip
    stronger = apply_patches(made.patches, FEBRUARY)
    again = plan_import(sheet, stronger, RULES, lambda who, origin: [likenesses(FEBRUARY)[who]])
    assert not again.patches


def test_editing_an_expertise_that_every_sword_overrules_is_warned_of():
    made = plan_import(edited(FEBRUARY, expertise=12), FEBRUARY, RULES)
    assert not made.patches
    assert "expertise changes nothing" in made.warnings[0]


def test_last_months_export_undoes_nothing():
    made = plan_import(edited(JANUARY, sl=6), FEBRUARY, RULES, from_january)
    he = apply_patches(made.patches, FEBRUARY).characters["AM"]
    assert he == replace(FEBRUARY.characters["AM"], sl=6)
    (warning,) = made.warnings
    assert "3 of its cells (endurance, rapier, crowns, for AM)" in warning


def test_a_cell_that_both_have_changed_is_refused():
    with pytest.raises(PbmError, match=r"Row 1 \(AM\), crowns: .* has 150, .* now has 80"):
        plan_import(edited(JANUARY, crowns=150), FEBRUARY, RULES, from_january)


def test_an_export_of_an_unknown_month_is_refused_where_it_differs():
    with pytest.raises(PbmError, match="no record of that export"):
        plan_import(edited(JANUARY), FEBRUARY, RULES)
    made = plan_import(edited(JANUARY, month="", row_version=""), FEBRUARY, RULES)
    assert apply_patches(made.patches, FEBRUARY).characters == JANUARY.characters


def test_every_column_is_documented():
    page = (Path(__file__).parents[2] / "docs/roster.md").read_text(encoding="utf-8")
    table = "".join(line.split("|")[1] for line in page.splitlines() if line.startswith("|"))
    assert [column for column in COLUMNS if f"`{column}`" not in table] == []
