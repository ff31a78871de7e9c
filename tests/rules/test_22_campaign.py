"""The campaign (section 22)."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from pbm.house_rules import house_rules
from pbm.rules import orders as o
from pbm.rules.court.campaign import victory_chance
from pbm.rules.court.engagements import chances_in, draw_engagement
from pbm.rules.court.events import Engaged, Rescue
from pbm.rules.court.orders import StandBy
from pbm.rules.rulings import Spare
from pbm.rules.society.events import Campaigned
from pbm.rules.society.house import Bearing, Chances
from tests.paris import man, paris, play
from tests.rules.levee import COURT
from tests.rules.salon import SOCIETY, soldier

RECKLESS = o.Conduct(Bearing.RECKLESS)
NOTHING = {"death": 0, "mention": 0, "promotion": 0, "plunder": 0}


def campaign_rules(steady=(), society=(), won=1, **court):
    """A reckless man is sure to fall, and nothing befalls a steady one unless `steady` says so."""
    conduct = {"steady": NOTHING | dict(steady), "reckless": NOTHING | {"death": 1}}
    return house_rules({
        "society": {"enabled": True, "conduct": conduct, **dict(society)},
        "court": {"enabled": True, "victory_min": won, "victory_max": won, "rescue": 1, **court},
    })  # fmt: skip


def fight(*men, rules, kind="skirmish", seed="seed", rulings=(), **sent):
    world = replace(paris(*men, month="1630-04"), engagement=kind)
    return play(world, sent, rules=rules, seed=seed, rulings=rulings)


def living(record):
    return [one.id for one in record.after.living]


def test_22_1_winter_is_spent_in_quarters_and_other_months_are_drawn():
    def drawn(month):
        return {draw_engagement(month, COURT, str(seed)) for seed in range(30)}

    assert drawn("1630-12") == drawn("1631-01") == drawn("1631-02") == {"quarters"}
    assert drawn("1630-03") == drawn("1630-11") == {"skirmish", "siege", "battle"}


def test_22_1_the_engagement_that_was_announced_is_fought_whatever_the_dice():
    rules = campaign_rules()
    april = fight(soldier(), rules=rules)
    for seed in "abcde":
        (day,) = play(april.after, {}, rules=rules, seed=seed).every(Engaged)
        assert day.kind == april.after.engagement


def test_22_1_an_engagement_multiplies_the_chances_to_at_most_a_certainty():
    percent = [Fraction(n, 100) for n in (16, 90, 60, 70)]
    assert chances_in("battle", Bearing.RECKLESS, COURT) == Chances(*percent)
    assert chances_in("battle", Bearing.RECKLESS, campaign_rules()).death == 1


@pytest.mark.parametrize(("kind", "crowns"), [("quarters", 23), ("siege", 180)])
def test_22_1_plunder_is_multiplied_and_rounded(kind, crowns):
    three_ones = {"plunder_dice": 3, "plunder_sides": 1}  # 90 crowns.
    record = fight(soldier(), rules=campaign_rules({"plunder": 1}, three_ones), kind=kind)
    assert record.every(Campaigned)[0].plunder == crowns


@pytest.mark.parametrize(
    ("bearings", "percent"),
    [("steady", 40), ("bold reckless cautious", 60), ("reckless " * 3, 90), ("cautious " * 4, 10)],
)
def test_22_2_the_chance_of_the_day(bearings, percent):
    assert victory_chance(map(Bearing, bearings.split()), COURT.court) == Fraction(percent, 100)


@pytest.mark.parametrize(
    ("kind", "won", "sp", "plunders"),
    [("siege", 1, 3, True), ("siege", 0, 0, False), ("quarters", 0, 0, True)],
)
def test_22_2_a_day_won_brings_sp_and_a_day_lost_no_plunder(kind, won, sp, plunders):
    record = fight(soldier(), rules=campaign_rules({"plunder": 1}, won=won), kind=kind)
    assert record.status_points()["A"] == sp
    assert bool(record.every(Campaigned)[0].plunder) == plunders


def test_22_3_the_highest_tries_first_and_a_rescue_is_a_mention_beside_his_own():
    men = soldier(), soldier("B", sl=3), soldier("C", sl=9)
    rules = campaign_rules({"mention": 1})
    record = fight(*men, rules=rules, A=[RECKLESS], B=[StandBy("A")], C=[StandBy("A")])
    assert [one.rescuer for one in record.every(Rescue)] == ["C"]
    assert [one.mentions for one in record.after.living] == [0, 1, 2]


def test_22_3_each_tries_in_turn_while_none_succeeds():
    men = soldier(), soldier("B", sl=3), soldier("C", sl=9), man("D")
    helpers = {who: [StandBy("A")] for who in "BCD"}
    record = fight(*men, rules=campaign_rules(rescue=0), A=[RECKLESS], **helpers)
    assert [one.rescuer for one in record.every(Rescue)] == ["C", "B"]
    assert living(record) == ["B", "C", "D"]


def test_22_3_a_saved_man_saves_nobody():
    men = soldier(sl=1), soldier("B", sl=9), soldier("C")
    sent = {"A": [RECKLESS, StandBy("C")], "B": [StandBy("A")], "C": [RECKLESS]}
    assert living(fight(*men, rules=campaign_rules(), **sent)) == ["A", "B"]


def sacrifice(rulings=()):
    """B saves A and is hit, though C stands by him."""
    sent = {"A": [RECKLESS], "B": [StandBy("A")], "C": [StandBy("B")]}
    rules = campaign_rules({"death": 0.4})
    men = soldier(), soldier("B", sl=9), soldier("C")
    months = (fight(*men, rules=rules, seed=str(n), rulings=rulings, **sent) for n in range(99))
    return next(
        record
        for record in months
        if any(one.rescuer == "B" and one.hit for one in record.every(Rescue))
        and "C" in living(record)
    )


def test_22_3_only_the_gm_can_spare_a_rescuer_and_the_saved_man_stays_saved():
    assert living(sacrifice()) == ["A", "C"]
    assert living(sacrifice((Spare("B"),))) == ["A", "B", "C"]


@pytest.mark.parametrize(("rules", "received"), [(COURT, 50), (SOCIETY, 0)])
def test_22_4_only_with_the_court_may_a_man_give_from_the_front(rules, received):
    men = soldier(crowns=100), man("B", crowns=100)
    kept, given = (fight(*men, rules=rules, A=sent) for sent in ([], [o.Give("B", 50)]))
    assert given.after.characters["B"].crowns - kept.after.characters["B"].crowns == received
