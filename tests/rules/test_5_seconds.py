import pytest

from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.honour.events import Died, Duel, Excuse
from tests.paris import man
from tests.rules.scenes import LUNGER, YIELDER, cause, only, quarrel

FRIENDS = [man(who) for who in "CDEF"]
OFFERS = {one.id: [o.Offer(("A", "B"))] for one in FRIENDS}
MUTUAL = [cause("A", "B"), cause("B", "A")]


def listing(men, against=""):
    return o.Seconds(tuple(men), against)


def seconds(record):
    duel = only(record)
    return {
        who: "".join(side.seconds) for who, side in zip(duel.parties, duel.attendance, strict=True)
    }


@pytest.mark.parametrize(
    ("lists", "expected"),
    [
        ([], ""),
        ([listing("EDC")], "ED"),
        ([listing("VFC")], "FC"),
        ([listing("CD"), listing("F", "B")], "FC"),
        ([listing("CD"), listing("C", "B")], "CD"),
        ([listing("CD"), listing("F", "V")], "CD"),
    ],
)
def test_5_1_the_first_two_who_will_come_and_the_list_for_this_opponent_first(lists, expected):
    assert seconds(quarrel(*FRIENDS, orders=OFFERS | {"A": lists})) == {"A": expected, "B": ""}


@pytest.mark.parametrize(
    ("second", "offers", "excuse"),
    [
        ({"regiment": "KM"}, "", None),
        ({"regiment": "RFG"}, "", None),
        ({"regiment": "DG"}, "A", None),
        ({"regiment": "CG"}, "A", Excuse.ENEMY),
        ({}, "B", Excuse.NO_OFFER),
        ({"regiment": "KM", "location": Location.FRONT}, "A", Excuse.AT_FRONT),
        ({"regiment": "KM", "location": Location.DEAD}, "A", Excuse.DEAD),
        ({"regiment": "KM", "location": Location.RETIRED}, "A", Excuse.DEAD),
    ],
)
def test_5_2_who_is_willing_and_available(second, offers, excuse):
    orders = {"A": [listing("C")], "C": [o.Offer(tuple(offers))]}
    side = only(quarrel(man("A", regiment="KM"), man("C", **second), orders=orders)).attendance[0]
    assert (side.seconds, side.passed_over) == (((), (("C", excuse),)) if excuse else (("C",), ()))


def test_5_2_a_principal_is_no_second():
    men = man("A", regiment="KM"), man("B", regiment="KM")
    side = only(quarrel(*men, orders={"A": [listing("AB")]})).attendance[0]
    assert side.passed_over == (("A", Excuse.PRINCIPAL), ("B", Excuse.PRINCIPAL))


def test_5_2_nor_is_a_man_killed_that_morning():
    orders = OFFERS | {"A": [listing("DE")], "V": LUNGER, "D": [*YIELDER, listing("F")]}
    orders |= {"F": [o.Offer(("D",))]}
    causes = [cause(week=2), cause("V", "D")]
    record = quarrel(*FRIENDS, man("D", endurance=9), causes=causes, orders=orders)
    assert only(record, Died).seconds == ("F",)
    assert record.every(Duel)[1].attendance[0].passed_over == (("D", Excuse.DEAD),)


def test_5_3_a_man_picked_by_both_goes_to_the_one_with_cause():
    orders = OFFERS | {"A": [listing("C")], "B": [listing("CDE")]}
    record = quarrel(*FRIENDS, man("B", sl=12), orders=orders)
    assert seconds(record) == {"A": "C", "B": "DE"}
    assert only(record).attendance[1].passed_over == (("C", Excuse.TAKEN_BY_CAUSE),)


def test_5_3_if_both_have_it_to_the_higher_level_until_nobody_is_shared():
    orders = OFFERS | {"A": [listing("CDEF")], "B": [listing("CE")]}
    record = quarrel(*FRIENDS, man("B", sl=6), causes=MUTUAL, orders=orders)
    assert seconds(record) == {"A": "DF", "B": "CE"}


def test_5_3_if_that_is_equal_by_lot():
    orders = OFFERS | {"A": [listing("C")], "B": [listing("C")]}
    lots = [
        seconds(quarrel(*FRIENDS, causes=MUTUAL, orders=orders, seed=seed))
        for seed in "abcdefghijkl"
    ]
    assert {(lot["A"], lot["B"]) for lot in lots} == {("C", ""), ("", "C")}
