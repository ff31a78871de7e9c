"""4.9: the limit on a week's duels on the spot."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from pbm.house_rules import house_rules
from pbm.rules import orders as o
from pbm.rules.honour.events import Duel, MeetingsLeftOver
from pbm.rules.rulings import VoidPair
from pbm.rules.society.events import Wooed
from pbm.rules.world import Grounds
from tests.paris import any_of, man, paris, play
from tests.render.private.telling import flat, report
from tests.rules.salon import SOCIETY, crowd
from tests.rules.scenes import cause, court, duels, held, visit

SHY = o.Decline(any_of("always"))  # So that nobody dies.


def gather(men, weeks, causes=(), **rest):
    return play(paris(*men, causes=causes), {one.id: [SHY, *weeks] for one in men}, **rest)


def pairs(record):
    return ["".join(sorted(duel.parties)) for duel in record.every(Duel)]


def left_over(record):
    return {one.who: one.his_fill for one in record.every(MeetingsLeftOver)}


def test_4_9_three_duels_each_and_the_rest_give_no_cause():
    record = gather([*map(man, "ABCDE")], court(1))
    assert pairs(record) == ["AB", "AC", "AD", "BC", "BD", "CD"]
    assert held(record) == []
    assert left_over(record) == dict.fromkeys("ABCD", True) | {"E": False}


def test_4_9_nothing_is_left_over_among_four():
    assert left_over(gather([*map(man, "ABCD")], court(1))) == {}


def test_4_9_the_report_says_why_a_meeting_came_to_nothing():
    record = gather([*map(man, "ABCDE")], court(1))
    first, last = (flat(report(record, who).text) for who in "AE")
    assert "a man fights at most 3 duels on the spot in a week" in first
    assert "he had had his 3 duels on the spot" in last


def test_4_9_each_week_has_its_own_three():
    record = gather([*map(man, "ABCDE")], court(1, 2))
    assert duels(record)[6:] == [("AE", 2), ("BE", 2), ("CE", 2)]


def test_4_9_arranged_duels_and_voided_meetings_do_not_count():
    record = gather([*map(man, "ABCDEF")], court(1), (cause(),), rulings=[VoidPair("A", "C")])
    assert [men for men in pairs(record) if "A" in men] == ["AB", "AD", "AE", "AF"]


def test_4_9_a_lover_keeps_his_cause_against_the_suitors_left_over():
    record = gather([man("A", mistress="Célimène"), *map(man, "BCDEF")], court(1))
    assert pairs(record) == ["AB", "AC", "AD", "BC", "BD", "CD", "EF"]
    assert held(record) == [("AE", Grounds.MISTRESS), ("AF", Grounds.MISTRESS)]


def test_4_9_the_number_is_a_house_rule():
    rules = house_rules({"cause": {"duels_on_the_spot": 1}})
    assert pairs(gather([*map(man, "ABCDE")], court(1), rules=rules)) == ["AB", "CD"]


def test_4_8_holds_where_a_house_rule_names_an_enmity_on_one_side():
    rules = house_rules({"regiments": {"RFG": {"enemy": "GAS"}}})
    men = [man("A", regiment="GAS"), man("B", regiment="RFG"), man("C", regiment="PLLD")]
    assert pairs(gather(men, visit(1), rules=rules)) == ["AB", "AC"]


@pytest.mark.parametrize("seed", range(30))
def test_4_9_a_mixed_company_fights_as_if_every_pair_were_tried_in_the_order_of_4_8(seed):
    pick = Random(seed).choice
    men = [
        man(who, sl=pick([2, 3, 7, 8]), title=pick([None, "Baron"]), regiment=pick(["KM", "CG"]))
        for who in "ABCDEFGHIJKLMNOP"
    ]
    where = {one.id: pick([visit(1), visit(1), court(1)]) for one in men}

    def at_odds(a, b):
        low, high = sorted((a, b), key=lambda one: one.sl)
        upstart = low.title and not high.title and high.sl - low.sl >= 4
        rivals = where[a.id] == court(1)
        return where[a.id] == where[b.id] and (upstart or rivals or a.regiment != b.regiment)

    expected, fought, disappointed = [], Counter(), set()
    for a, b in sorted(combinations(men, 2), key=lambda two: sorted(-one.sl for one in two)):
        if at_odds(a, b) and max(fought[a.id], fought[b.id]) < 3:
            expected.append(a.id + b.id)
            fought.update((a.id, b.id))
        elif at_odds(a, b):
            disappointed |= {a.id, b.id}
    record = play(paris(*men), {who: [SHY, *his] for who, his in where.items()})
    assert pairs(record) == expected
    assert left_over(record) == {who: fought[who] == 3 for who in disappointed}


def test_4_9_a_crowd_at_a_ladys_door_is_counted_and_not_named():
    record = gather(crowd(200), court(1), rules=SOCIETY)
    assert len(record.every(Duel)) == 200 * 3 / 2
    assert {(len(call.others), call.more) for call in record.every(Wooed)} == {(8, 191)}
    assert "199 other men were at her door" in flat(report(record, "M0", SOCIETY).text)
