from fractions import Fraction

import pytest

from pbm.common.codec import decode, encode
from pbm.common.errors import PbmError
from pbm.roster.fighters import character_from
from pbm.roster.importing import plan_import
from pbm.roster.patches import Patch, apply_patches
from pbm.roster.sheets import read_sheet, sheet_of
from pbm.rules.characters import Location
from pbm.rules.world import Cause, Grounds
from tests.paris import RULES, man, paris

NEW = {
    "id": "FV", "name": "Firmin Valsec", "email": "fv@example.org", "sl": 4,
    "strength": 9, "constitution": 12, "expertise": 11,
}  # fmt: skip
DEAD = {"location": Location.DEAD, "endurance": 0}
WORLD = paris(man("AM", endurance=70), man("BV", regiment="KM"), man("CR", **DEAD))


def plan(*rows, world=WORLD):
    return plan_import(sheet_of(rows), world, RULES)


def imported(*rows, world=WORLD, onto=None):
    stored = encode(plan(*rows, world=world).patches)
    return apply_patches(decode(stored, tuple[Patch, ...]), onto or world)


def changed(who, world=WORLD, onto=None, **cells):
    return imported({"id": who} | cells, world=world, onto=onto).characters[who]


def test_a_new_man():
    row = NEW | {"regiment": "the king’s musketeers", "Saber": "12,5", "password": "open sesame"}
    assert imported(row).characters["FV"] == man(
        "FV", 11, name="Firmin Valsec", sl=4, strength=9, constitution=12, sabre=12.5,
        regiment="KM", rank="Pte", crowns=0,
    )  # fmt: skip
    made = plan(row | {"orders": "Decline: UH\nDefault: L"})
    assert made.passwords == {"FV": "open sesame"}
    assert made.orders == {"FV": "Decline: UH\nDefault: L"}
    assert made.changes[0].startswith("new: FV, Firmin Valsec (")
    assert b"sesame" not in encode([made.patches, made.changes, made.warnings])


def test_changes_are_told_and_an_empty_cell_is_none():
    made = plan({"id": "am", "crowns": 120, "sl": "", "title": "none"}, {"id": "BV", "sl": 5})
    assert (made.changes, len(made.patches)) == (("AM: crowns 100 → 120",), 1)


@pytest.mark.parametrize(
    ("column", "text", "field", "value"),
    [
        *(("crowns", text, "crowns", 1250) for text in ("1,250", "1.250", "1 250", "1.250,00")),
        *(("add_crowns", text, "crowns", 85) for text in ("−15", "(15)", "15-", "-15.0")),
        ("rank", "Lt. Gen.", "rank", "LtG"),
        ("rank", "lieutenant general", "rank", "LtG"),
        ("regiment", "Cardinals Guards", "regiment", "CG"),
        ("location", "At the front", "location", Location.FRONT),
        ("post", "School 2", "school", 2),
        ("email", "None", "emails", ()),
        ("email", "mailto:a@example.org", "emails", ("a@example.org",)),
        ("email", "Roy, Ann <a@example.org>", "emails", ("a@example.org",)),
        (
            "email",
            "b@example.org; Ann <a@example.org>",
            "emails",
            ("b@example.org", "a@example.org"),
        ),
        ("name", " Jean\u00a0 d’E\u0301vry ", "name", "Jean d'Évry"),
    ],
)
def test_a_cell_however_typed(column, text, field, value):
    assert getattr(changed("AM", **{column: text}), field) == value


@pytest.mark.parametrize(
    "text", ["11.25", "11,25", "11¼", "11 1/4", "１１．２５", "11.250", 11.2500000001]
)
def test_expertise_sets_the_swords_with_no_cell(text):
    skills = changed("AM", expertise=text, foil=9, dagger="").expertise
    assert (skills.pop("foil"), set(skills.values())) == (9, {Fraction(45, 4)})


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        *(({"id": id}, "id: ") for id in ("none", "VS", "12", "F.V", "F" * 13, "")),
        ({"name": "Firmin: fop"}, "break an order"),
        ({"name": "Firmin [fop]"}, "break an order"),
        ({"name": "Firmin\nValsec"}, "several lines"),
        ({"name": ",,"}, "a letter or a digit"),
        ({"name": "monsieur  AM"}, "AM has this name too"),
        ({"email": "fv at example.org"}, "not a mail address"),
        ({"email": ""}, "needs email"),
        ({"password": "a-b-c"}, "at least 4"),
        ({"sl": "high"}, "not a number"),
        ({"sl": "4.5"}, "not a whole number"),
        ({"sl": "none"}, "cannot be"),
        ({"title": "#REF!"}, "shows #REF!"),
        ({"agility": 11}, "from 1 to 10"),
        ({"crowns": "1.000"}, "could be 1 or 1000"),
        ({"expertise": 11.3}, "Try 11.25"),
        ({"regiment": "Royal Marnies"}, 'Did you mean "Royal Marines"'),
        ({"regiment": "Fusiliers"}, '"13th Fusiliers" or "53rd Fusiliers"'),
        ({"location": "frnot"}, 'Did you mean "front"'),
        ({"post": "school 7"}, "no school 7"),
        ({"endurance": 109}, "more than his full endurance of 108"),
        ({"endurance": 5, "location": "dead"}, "A dead man has none"),
        ({"endurance": 0, "location": "front"}, "At 0 he is dead"),
        ({"strength_weeks": 10}, "from 0 to 9"),
        ({"cause": "FV"}, "against himself"),
        ({"cause": "AN"}, 'Did you mean "AM"'),
        ({"cause": "AM since 1630-02"}, "still to come"),
        ({"cause": "AM since 1629-07"}, "lapsed"),
        ({"month": "Jan-30"}, "not a month"),
    ],
)
def test_a_bad_cell(cells, cause):
    with pytest.raises(PbmError, match="Row 1") as error:
        plan(NEW | cells)
    assert cause in str(error.value)


def test_every_bad_row_is_named_at_once(tmp_path):
    path = tmp_path / "roster.csv"
    path.write_text("Paris\nid,sl,foil\nAM,x,y\nam,3,\nBV,2,11,5\n", encoding="utf-8")
    with pytest.raises(PbmError) as error:
        plan_import(read_sheet(path), WORLD, RULES)
    places = [line.partition(":")[0] for line in str(error.value).splitlines()[1:]]
    assert places == ["Row 3 (AM), sl", "Row 3 (AM), foil", "Row 4, id", "Row 5 (BV)"]


@pytest.mark.parametrize(
    ("who", "cells", "health"),
    [
        ("AM", {"strength": 12}, (90, 120, "Paris")),
        ("AM", {"strength": 12, "endurance": 70}, (70, 120, "Paris")),
        ("AM", {"strength": 12, "full_endurance": 100}, (70, 100, "Paris")),
        ("AM", {"strength": 2}, (1, 20, "Paris")),
        ("BV", {"strength": 9, "endurance": 100}, (90, 90, "Paris")),
        ("AM", {"full_endurance": 105}, (75, 105, "Paris")),
        ("AM", {"endurance": 0}, (0, 100, "dead")),
        ("AM", {"location": "dead", "endurance": 70}, (0, 100, "dead")),
        ("AM", {"location": "retired"}, (70, 100, "retired")),
        ("CR", {"strength": 12}, (0, 120, "dead")),
        ("CR", {"location": "Paris"}, (100, 100, "Paris")),
        ("CR", {"location": "Paris", "endurance": 30}, (30, 100, "Paris")),
    ],
)
def test_endurance_and_life_keep_in_step(who, cells, health):
    after = changed(who, **cells)
    assert (after.endurance, after.full_endurance, after.location) == health


def test_a_patch_on_a_world_that_has_moved_on():
    wounded = changed("AM", strength=12, onto=paris(man("AM", endurance=10, crowns=7)))
    assert (wounded.endurance, wounded.crowns) == (30, 7)
    killed = changed("AM", location="front", endurance=50, onto=paris(man("AM", **DEAD)))
    assert (killed.location, killed.endurance) == (Location.DEAD, 0)
    assert changed("AM", endurance=95, onto=paris(man("AM", strength=9))).endurance == 90
    alone = paris(man("BV"))
    assert imported({"id": "AM", "sl": 9}, {"id": "BV", "cause": "AM"}, onto=alone) == alone


def test_rank_follows_regiment():
    world = paris(man("AM", regiment="KM", rank="Maj"), man("BV", regiment="KM", rank="Gen"))
    assert changed("AM", world, regiment="CG").rank == "Maj"
    assert changed("AM", world, rank="none").rank == "Pte"
    assert changed("AM", world, regiment="none").rank is None
    assert changed("BV", world, regiment="none").rank == "Gen"


def test_posts():
    world = paris(man("AM", director=True), man("BV", school=1), man("CR", school=1), man("DL"))
    with pytest.raises(PbmError, match="AM is Director too"):
        plan({"id": "DL", "post": "director"}, world=world)
    with pytest.raises(PbmError, match="room for 2"):
        plan({"id": "DL", "post": "school 1"}, world=world)
    rows = {"id": "DL", "post": "school 1"}, {"id": "BV", "location": "retired"}
    men = imported(*rows, world=world).characters
    assert (men["DL"].school, men["BV"].school) == (1, None)
    assert "DL lacks the expertise" in plan(*rows, world=world).warnings[0]


def test_a_running_game_moves_in():
    row = {"id": "AM", "cause": "bv, FV since August 1629", "won": 3, "streak": -2}
    world = imported(row | {"strength_weeks": 7}, NEW)
    assert [(one.against, one.grounds, one.due) for one in world.causes] == [
        ("BV", Grounds.GRANTED, "1630-01"),
        ("FV", Grounds.GRANTED, "1629-08"),
    ]
    he = world.characters["AM"]
    assert (he.record.won, he.record.streak, he.strength_weeks) == (3, -2, 7)


def test_standing_causes_are_kept_dropped_or_void():
    cause = Cause(holder="AM", against="BV", grounds=Grounds.VOTE, arose="1629-12", due="1629-12")
    world = paris(*WORLD.characters.values(), causes=(cause,))
    assert imported({"id": "AM", "cause": "BV, CR"}, world=world).causes == (cause,)
    assert "CR is dead" in plan({"id": "AM", "cause": "BV, CR"}, world=world).warnings[0]
    assert imported({"id": "AM", "cause": "none"}, world=world).causes == ()
    assert imported({"id": "BV", "location": "dead"}, world=world).causes == ()


FIGHTER = {"strength": 9, "constitution": 10, "expertise": 13.75}


def test_a_side_of_a_bout():
    he = character_from(FIGHTER | {"endurance": 40}, "a", RULES)
    assert (he.name, he.sl, he.endurance, he.full_endurance) == ("a", 1, 40, 90)
    assert he.expertise["foil"] == Fraction(55, 4)
    assert character_from(FIGHTER | {"endurance": 95}, "a", RULES).full_endurance == 95


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"agilty": 3}, 'Did you mean "agility"'),
        ({"strength": None}, "has no strength"),
        ({"strength": {"a": 1}}, "not a number"),
        ({"strength": float("inf")}, "not a number"),
        ({"endurance": 0}, "is dead"),
        ({"endurance": 99, "full_endurance": 95}, "more than his full"),
    ],
)
def test_a_bad_side_of_a_bout(cells, cause):
    with pytest.raises(PbmError, match=cause):
        character_from(FIGHTER | cells, "a", RULES)
