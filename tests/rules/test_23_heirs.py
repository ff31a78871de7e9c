"""Section 23: what a player's next man inherits."""

import pytest

from pbm.house_rules import house_rules
from pbm.roster.importing import plan_import
from pbm.roster.patches import apply_patches
from pbm.roster.sheets import sheet_of
from pbm.rules.characters import Location
from pbm.rules.world import Grounds
from tests.paris import man, paris

COURT = house_rules({"society": {"enabled": True}, "court": {"enabled": True}})
SOCIETY = house_rules({"society": {"enabled": True}})
HIS = "player@example.org"
SON = {"id": "NN", "name": "Noël Neuville", "email": HIS}


def bereaved(killer=Location.PARIS, **changes):
    fields = {"sl": 21, "crowns": 1001, "debt": 200, "location": Location.DEAD, "killed_by": "K"}
    return paris(man("D", emails=(HIS,), **fields | changes), man("K", location=killer))


def imported(world, *rows, rules=COURT):
    return apply_patches(plan_import(sheet_of(rows), world, rules).patches, world)


BORN = imported(paris(man("K")), SON).characters["NN"]


def test_23_1_he_has_half_the_purse_after_the_debt_and_half_the_level():
    world = imported(bereaved(), SON)
    heir = world.characters["NN"]
    assert (heir.heir_of, heir.sl, heir.crowns - BORN.crowns) == ("D", 11, 400)
    assert heir.joined == world.month


def test_23_1_he_inherits_no_debt_and_is_never_lower_than_he_was_born():
    heir = imported(bereaved(sl=1, debt=5000), SON).characters["NN"]
    assert (heir.heir_of, heir.sl, heir.crowns, heir.debt) == ("D", BORN.sl, BORN.crowns, 0)


def test_23_1_he_has_cause_against_a_living_killer_in_his_first_month():
    world = imported(bereaved(), SON)
    (cause,) = world.causes
    assert (cause.holder, cause.against, cause.grounds) == ("NN", "K", Grounds.VENGEANCE)
    assert cause.due == world.month
    assert not imported(bereaved(killer=Location.DEAD), SON).causes
    assert not imported(bereaved(killed_by=None), SON).causes


def test_23_1_each_death_has_one_heir_whatever_the_order_of_the_rows():
    other = {"id": "ZZ", "name": "Zacharie Zède", "email": HIS}
    together = imported(bereaved(), other, SON)
    in_turn = imported(imported(bereaved(), SON), other)
    for world in (together, in_turn):
        assert [world.characters[who].heir_of for who in ("NN", "ZZ")] == ["D", None]


def test_23_1_a_retired_man_or_another_players_has_no_heir():
    assert imported(bereaved(location=Location.RETIRED), SON).characters["NN"] == BORN
    stranger = SON | {"email": "other@example.org"}
    assert imported(bereaved(), stranger).characters["NN"].heir_of is None


@pytest.mark.parametrize(
    ("cells", "sl", "crowns", "causes"),
    [({"sl": 2}, 2, BORN.crowns + 400, 1), ({"crowns": 7}, 11, 7, 1)],
)
def test_23_1_what_the_gm_sets_stands(cells, sl, crowns, causes):
    world = imported(bereaved(), SON | cells)
    heir = world.characters["NN"]
    assert (heir.sl, heir.crowns, len(world.causes)) == (sl, crowns, causes)
    assert not imported(bereaved(), SON | cells | {"cause": "none"}).causes


def test_23_1_a_next_man_who_came_without_the_court_leaves_no_place_for_an_heir():
    world = imported(bereaved(), SON, rules=SOCIETY)
    assert world.characters["NN"] == BORN and not world.causes
    third = {"id": "ZZ", "name": "Zacharie Zède", "email": HIS}
    assert imported(world, third).characters["ZZ"].heir_of is None


def test_23_1_an_import_that_waits_goes_by_the_month_as_it_is_published():
    patches = plan_import(sheet_of([SON]), bereaved(), COURT).patches
    spared = apply_patches(patches, bereaved(location=Location.PARIS, killed_by=None))
    assert spared.characters["NN"] == BORN
    richer = apply_patches(patches, bereaved(crowns=2200))
    assert richer.characters["NN"].crowns == BORN.crowns + 1000


def test_23_1_a_game_that_is_moved_in_has_settled_its_deaths_already():
    dead = {"id": "DD", "name": "Denis Défunt", "email": HIS, "sl": 20, "location": "dead"}
    world = imported(paris(man("K")), dead, SON)
    assert world.characters["NN"] == BORN and world.characters["DD"].succeeded
