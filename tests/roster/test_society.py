"""Society's columns, and birth by rule 12."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from pbm.common.errors import PbmError
from pbm.house_rules import house_rules
from pbm.roster.exporting import export_rows
from pbm.roster.importing import plan_import
from pbm.roster.patches import apply_patches
from pbm.roster.sheets import sheet_in, write_csv
from pbm.roster.society.births import NewcomerDefaults
from pbm.rules.characters import Location
from tests.paris import RULES, man, paris

SOCIETY = house_rules({"society": {"enabled": True}})
NOBODY = paris()
FRIENDS = [
    "Jean Valcourt,jv@example.org",
    "Jules Vidal,vidal@example.org",
    "Odon Rey,o@example.org",
]
FATHERS = {
    "a peasant": (3, 150, 20), "a shopkeeper": (3, 250, 30), "a merchant": (3, 500, 50),
    "a poor gentleman": (4, 150, 30), "a gentleman": (4, 300, 40), "a nobleman": (4, 300, 50),
}  # fmt: skip


def plan(text, world=NOBODY, rules=SOCIETY, **defaults):
    return plan_import(
        sheet_in(text.encode(), "list.csv"), world, rules, defaults=NewcomerDefaults(**defaults)
    )


def after(text, world=NOBODY, **defaults):
    return apply_patches(plan(text, world, **defaults).patches, world)


def listed(rows):
    return "\n".join(["name,email", *rows])


def test_a_man_is_born_by_rule_12_1():
    men = after(listed(f"Man No{n},m{n}@example.org" for n in range(200))).living
    assert {one.father for one in men} == set(FATHERS)
    assert all((one.sl, one.crowns, one.allowance) == FATHERS[one.father] for one in men)
    assert {one.strength for one in men} == {one.constitution for one in men} == set(range(9, 16))
    assert {skill for one in men for skill in one.expertise.values()} == set(range(9, 16))
    assert all(one.endurance == one.strength * one.constitution and not one.title for one in men)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.permutations(FRIENDS), st.text("abc", max_size=3))
def test_neither_order_nor_repeating_changes_anything(rows, seed):
    world = after(listed(rows), seed=seed)
    assert world == after(listed(FRIENDS), seed=seed)
    assert plan(listed(rows), world, seed=seed).changes == ()


def test_another_game_has_other_men():
    assert after(listed(FRIENDS), seed="one") != after(listed(FRIENDS), seed="two")


def test_what_the_gm_gives_stands_in_place_of_the_dice():
    rolled = after(listed(FRIENDS[:1])).characters["JV"]
    text = f"name,email,str,crowns,sabre\n{FRIENDS[0]},18,0,20"
    he = after(text, cells={"strength": "5", "sl": "7"}).characters["JV"]
    assert (he.strength, he.crowns, he.sl, he.expertise["sabre"]) == (18, 0, 7, 20)
    assert (he.constitution, he.allowance) == (rolled.constitution, rolled.allowance)
    assert he.expertise["rapier"] == rolled.expertise["rapier"]


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("Jules Vidal", "JV2"),
        ("Émile Roussel", "ERO"),
        ("Denis Colin", "DCO"),
        ("Simon Leroy", "SLE"),
        ("Didier Gros", "DGR"),
        ("Odon R", "ORX"),
        ("Porthos", "MP"),
    ],
)
def test_his_id_is_his_initials_made_unique(name, id):
    (patch,) = plan(listed([f"{name},new@example.org"]), paris(man("jv"))).patches
    assert patch.id == id


def test_a_longer_list_adds_only_the_new_and_raises_no_dead():
    world = after("id,location\nJV,dead", after(listed(FRIENDS[:1])))
    made = plan(listed(FRIENDS), world)
    assert [patch.new.name for patch in made.patches] == ["Jules Vidal", "Odon Rey"]
    assert made.warnings == ("Jean Valcourt (JV) is dead. A new man of that name needs an id.",)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (listed(["jean valcourt,other@example.org"]), "JV is called .* has another address"),
        (listed([FRIENDS[1], FRIENDS[1]]), "Row 3, name: JV2 is in row 2 too"),
        (listed([",nobody@example.org"]), "Row 2, name: It is empty"),
        (listed(["Odon Rey,not an address"]), "Row 2, email"),
        ("name,sl\nOdon Rey,4", "needs email"),
        ("id,club\nJV,Bothwels", 'Did you mean "Bothwell\'s"'),
        ("id,club\nJV,the Ritz", "Use one of Red Phillips"),
        ("id,debt\nJV,-5", "out of range"),
    ],
)
def test_a_bad_row_is_refused(text, fault):
    with pytest.raises(PbmError, match=fault):
        plan(text, after(listed(FRIENDS[:1])))


def test_without_society_a_list_of_names_is_refused():
    with pytest.raises(PbmError, match='no row of headings with "id"'):
        plan(listed(FRIENDS), rules=RULES)


@pytest.mark.parametrize(
    ("typed", "club"),
    [
        ("frog & peach", "the Frog and Peach"),
        ("HUNTERS", "Hunter's"),
        ("Bothwell’s Club", "Bothwell's"),
        ("The Red Phillips", "Red Phillips"),
        ("none", None),
    ],
)
def test_a_club_by_any_fair_spelling(typed, club):
    world = paris(man("AM", club="the Blue Gables"))
    assert after(f"id,club\nAM,{typed}", world).characters["AM"].club == club


LOVERS = paris(man("AM", mistress="Margot", neglect=2), man("BV", mistress="Lisette"))


def test_a_lady_has_one_lover():
    with pytest.raises(PbmError, match="Margot is AM's mistress too"):
        plan("id,mistress\nBV,margot", LOVERS)
    swapped = after("id,mistress\nAM,lisette\nBV,margot", LOVERS).living
    assert [(one.mistress, one.neglect) for one in swapped] == [("Lisette", 0), ("Margot", 0)]
    assert after("id,sl\nAM,9", LOVERS).characters["AM"].neglect == 2


def test_a_change_that_waited_takes_her_from_whoever_won_her_meanwhile():
    patches = plan("id,mistress\nAM,philomene", LOVERS).patches
    redrafted = paris(man("AM"), man("BV", mistress="Philomène"))
    assert [one.mistress for one in apply_patches(patches, redrafted).living] == ["Philomène", None]


def test_an_overfilled_rank_is_a_warning_once():
    world, text = paris(man("AM", regiment="KM", rank="Col"), man("BV")), "id,regt,rank\nBV,KM,Col"
    (warning,) = plan(text, world).warnings
    assert "room for 1 at the rank of Colonel" in warning
    assert plan("id,sl\nBV,9", after(text, world)).warnings == ()


def test_a_man_whom_the_gm_moves_has_no_term():
    world = paris(man("AM", location=Location.FRONT, serves_until="1630-03"))
    assert after("id,location,sl\nAM,front,9", world).characters["AM"].serves_until == "1630-03"
    assert after("id,location\nAM,Paris", world).characters["AM"].serves_until is None


def test_an_export_read_back_changes_nothing():
    he = man("AM", club="Hunter's", debt=110, debt_due="1630-06", mentions=2, mistress="margot")
    world = paris(he, replace(he, id="BV", name="Another", neglect=1))
    made = plan(write_csv(export_rows(world, SOCIETY)), world)
    assert (made.patches, made.warnings) == ((), ())
    assert after("id,debt\nAM,none", world).characters["AM"].debt_due is None
