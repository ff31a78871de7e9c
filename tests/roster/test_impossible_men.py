"""No change to the roster makes a man whom the rules do not allow."""

import pytest
from msgspec.structs import replace

from pbm.common.errors import PbmError
from pbm.roster.patches import apply_patches
from pbm.roster.settling import settled
from pbm.rules.characters import Location
from tests.office.test_review import men, update
from tests.paris import RULES, man, paris
from tests.roster.test_importing import plan
from tests.roster.test_society import SOCIETY
from tests.roster.test_society import plan as plan_in_society


def met_later(text, planned_on, later, rules=RULES):
    patches = plan_in_society(text, planned_on, rules=rules).patches
    world, notes = settled(later, apply_patches(patches, later), rules)
    return world.characters, dict(notes)


@pytest.mark.parametrize(
    ("cells", "told"),
    [
        ({"crowns": -1}, "crowns: His purse would hold -1"),
        ({"add_crowns": -101}, "add_crowns: His purse would hold -1. He has 100"),
        ({"rank": "Major"}, "rank: A Major needs a regiment"),
    ],
)
def test_what_is_impossible_already_is_refused(cells, told):
    with pytest.raises(PbmError, match=told):
        plan({"id": "AM"} | cells)


def test_a_man_who_is_so_already_can_still_be_edited():
    world = paris(man("AM", crowns=-20, rank="Maj"))
    after, notes = met_later("id,add_crowns\nAM,5", world, world)
    assert (after["AM"].crowns, after["AM"].rank, notes) == (-15, "Maj", {})


def test_a_purse_that_a_later_draft_has_drained_stops_at_nothing(table):
    table.draft()
    update(table, "id,crowns\nDL,0")
    table.pbm("orders", "DL", "--set", "-", "--this-month", input="Week 1: school")
    table.run()  # The first school costs 20.
    assert "you took 200 crowns, but he has only 180" in table.last("draft", "gm").words
    table.pbm("approve")
    assert men(table)["DL"]["crowns"] == "0"


def test_a_promotion_for_one_who_has_since_resigned():
    soldier = paris(man("AM", regiment="KM", rank="Cap"))
    after, notes = met_later("id,rank\nAM,Major", soldier, paris(man("AM")))
    assert (after["AM"].regiment, after["AM"].rank) == (None, None)
    assert "cannot be a Major" in notes["AM"]


def test_a_post_that_the_draft_has_since_filled():
    staff = [man(f"T{n}", school=1) for n in range(RULES.training.instructors)]
    after, notes = met_later("id,post\nAM,school 1", paris(man("AM")), paris(man("AM"), *staff))
    assert after["AM"].school == 1
    assert [one.id for one in staff if after[one.id].school is None] == [*notes] == [staff[-1].id]


def test_a_name_that_has_since_been_taken():
    he = man("AM", name="Aubin Marsac")
    later = paris(he, man("BV", name="Guy Gaillard"))
    after, notes = met_later("id,name\nAM,Guy Gaillard", paris(he), later)
    assert (after["AM"].name, after["BV"].name) == ("Aubin Marsac", "Guy Gaillard")
    assert [*notes] == ["AM"]


def test_a_revived_man_whose_lady_has_since_been_won():
    dead = replace(man("AM", mistress="Agathe"), location=Location.DEAD, endurance=0)
    later = paris(dead, man("BV", mistress="Agathe"))
    after, notes = met_later("id,location\nAM,Paris", paris(dead), later, SOCIETY)
    assert (after["AM"].alive, after["AM"].mistress, after["BV"].mistress) == (True, None, "Agathe")
    assert [*notes] == ["AM"]


def test_a_purse_set_this_month_and_again_for_the_next_is_set_once(table):
    table.draft()
    update(table, "id,crowns\nDL,500", "--this-month")
    assert "changes nothing" in update(table, "id,crowns\nDL,500")
    table.pbm("resolve")
    table.pbm("approve")
    assert men(table)["DL"]["crowns"] == "500"


@pytest.mark.parametrize("heading", ["name,email", "name,email,id"])
def test_a_friend_with_no_address_is_asked_for_one(heading):
    with pytest.raises(PbmError, match=r"Row 3: Paul Roux is a new character, and needs email"):
        plan_in_society(f"{heading}\nJean Valcourt,jv@example.org\nPaul Roux,\n", paris())


def test_a_remark_among_friends_is_quoted():
    made = plan_in_society("name,email\n# From the club\nJean Valcourt,jv@example.org", paris())
    assert made.warnings[0].endswith('was not read: "# From the club".')
