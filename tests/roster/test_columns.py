"""The one table of a man's fields."""

from fractions import Fraction

import pytest
from msgspec import ValidationError
from msgspec.structs import replace

from pbm.common.codec import decode
from pbm.roster.cells import bare
from pbm.roster.columns import COLUMNS, column_of
from pbm.roster.exporting import export_rows
from pbm.roster.importing import plan_import
from pbm.roster.patches import Patch, apply_patches
from pbm.roster.sheets import sheet_of
from pbm.rules.characters import Character, DuellingRecord
from tests.paris import RULES, man, paris

WORLD = paris(man("AM"), man("BV"))
PRIVATE_FIELDS = (  # Those of a Character that no column holds.
    "extra_endurance", "father", "joined", "neglect", "serves_until", "year_sp", "first_in", "own",
    "heir_of", "killed_by", "succeeded",
)  # fmt: skip


def test_each_field_of_a_man_has_a_column_or_is_private():
    paths = [path for column in COLUMNS.values() for path in column.paths]
    held = {path.split(".")[0] for path in paths} - {"full_endurance"}
    assert sorted([*held, *PRIVATE_FIELDS]) == sorted(Character.__struct_fields__)
    assert {f"record.{name}" for name in DuellingRecord.__struct_fields__} <= set(paths)


def test_no_heading_serves_two_columns():
    for column in COLUMNS.values():
        for heading in filter(bare, [column.name, *column.headings.split(",")]):
            assert column_of(heading) == column.name


def test_a_column_that_is_switched_off_is_neither_written_nor_read(monkeypatch):
    monkeypatch.setitem(COLUMNS, "crowns", replace(COLUMNS["crowns"], is_on=lambda rules: False))
    assert "crowns" not in export_rows(WORLD, RULES)[0]
    plan = plan_import(sheet_of([{"id": who, "crowns": 7} for who in ("AM", "BV")]), WORLD, RULES)
    assert plan.patches == ()
    assert plan.warnings == ("This game does not use crowns. It was not read.",)


def test_a_stored_patch_is_read_with_the_types_of_its_fields():
    stored = """{"id": "AM", "fields": {"emails": ["am@example.org"], "title": null, "school": 2},
        "expertise": {"sabre": "49/4"}, "record": {"won": 3}, "location": "front"}"""
    after = apply_patches([decode(stored, Patch)], WORLD).characters["AM"]
    assert (after.emails, after.title, after.school) == (("am@example.org",), None, 2)
    assert (after.expertise["sabre"], after.record.won) == (Fraction(49, 4), 3)
    assert after.location == "front"
    with pytest.raises(ValidationError):
        decode('{"id": "AM", "fields": {"sl": "high"}}', Patch)
