"""What a man is told of the month to come, and that the month then bears it out."""

import cProfile
import pstats
import random
from fractions import Fraction

import pytest
from msgspec.structs import replace

from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.core_events import Points
from pbm.rules.honour.events import OF_HONOUR, Duel
from pbm.rules.society import events as e
from pbm.rules.society.events import Applied, Wooed
from pbm.rules.society.openings import Opening, Paris
from pbm.rules.society.prospects import Budget, prospects
from pbm.rules.standing import Standing, standings
from tests.paris import man, paris, play
from tests.rules.salon import FROG, PHILLIPS, QUIET, SOCIETY, YES, crowd, soldier, weeks
from tests.rules.test_society_properties import letter, months


def ahead(me, *orders, others=(), rules=SOCIETY, ladies=()):
    return prospects(Paris(paris(me, *others), rules, ladies), me, Standing(orders))


def names(openings):
    return [one.name for one in openings]


def test_11_2_what_he_needs_and_is_sure_of_with_no_orders():
    it = ahead(man("A", club=FROG, regiment="PM"))
    assert (it.to_stay, it.to_rise, it.sure, it.with_luck, it.sure_sl) == (5, 15, 5, 5, 5)
    assert (it.sure_from, it.free_weeks) == ({"club": 3, "soldier": 2}, 4)
    bills = {"support": 10, "dues": 10}
    assert it.budget == Budget(purse=100, income=4, spending=0, bills=bills, left=84)


def test_luck_is_not_counted_as_sure():
    his = weeks(o.MyClub(gamble=True), o.Court("Perrine"), o.Enlist("KM"), o.Toady("B"))
    it = ahead(man("A", club=FROG, crowns=200), *his, others=[man("B", sl=9, club=FROG)])
    assert (it.sure, it.sure_sl) == (3 + 1 - 1, 4)
    assert it.with_luck == 3 + (1 + 2) + 3 + 5 + (1 + 2)
    # At worst he loses his stake, is received and drinks, and has Perrine to keep.
    assert (it.budget.spending, it.budget.left) == (5 + 50 + 18 + 5, 200 - 78 - 10 - 10 - 12)


def test_14_2_no_suit_is_sure_since_another_may_be_at_her_door():
    it = ahead(man("A"), *weeks(o.Court("Margot")), rules=YES)
    assert (it.sure, it.with_luck) == (0, 1)


def test_11_3_a_man_who_may_not_have_his_support_is_not_safe_whatever_his_sp():
    it = ahead(man("A", club=FROG, regiment="GAS", mentions=6, crowns=70), *weeks(o.MyClub(True)))
    assert (it.sure, it.unsupported, it.sure_sl, it.budget.left) == (10, True, 4, -3)


def test_an_order_about_a_man_who_is_not_in_the_game_comes_to_nothing():
    it = ahead(man("A"), o.Give("Z", 50), o.Week(1, o.Toady("Z"), o.Carouse()))
    assert (it.sure, it.with_luck, it.budget.spending) == (1, 1, 5)


def test_what_he_stands_to_lose():
    it = ahead(man("A", crowns=9, club=FROG, mistress="Margot", debt=55, debt_due="1630-01"))
    assert (it.loses_club, it.loses_mistress.parting, it.sent_for_debt) == (True, "unpaid", True)
    assert it.budget.bills == {"support": 10, "dues": 10, "mistress": 10, "repayment": 55}
    assert it.budget.left == 9 - 85
    neglectful = man("A", mistress="Margot", neglect=2)
    assert ahead(neglectful).loses_mistress.parting == "neglected"
    assert ahead(neglectful, *weeks(o.VisitMistress())).loses_mistress is None


def test_at_the_front_he_cannot_fall_has_no_bills_and_nothing_is_open():
    it = ahead(soldier(regiment="PM", club=FROG, crowns=999))
    assert (it.sure, it.sure_sl, it.shelter, it.budget.bills) == (2, 5, "front", {})
    assert it.clubs + it.regiments + it.ranks + it.ladies == []


def test_the_clubs_and_regiments_that_are_open():
    it = ahead(man("A", sl=5))
    assert it.clubs == [Opening(FROG, 3, upkeep=10), Opening(PHILLIPS, 2, upkeep=5)]
    assert it.regiments[0] == Opening("CG", 5, chance=Fraction(1, 2))
    assert it.regiments[-1] == Opening("GAS", 1, chance=Fraction(9, 10))
    assert "RFG" not in names(it.regiments)
    assert names(ahead(man("A", crowns=9)).clubs) == [PHILLIPS]
    assert names(ahead(man("A", crowns=10, club=PHILLIPS)).clubs) == [FROG]
    assert ahead(man("A"), o.JoinClub(FROG)).clubs == []
    dragoon = man("A", regiment="DG", club=FROG)
    assert (names(ahead(dragoon).clubs), ahead(dragoon).regiments) == (["the Horse Guards"], [])
    assert ahead(dragoon, o.Resign("regiment")).regiments == it.regiments


def test_the_ranks_that_are_open():
    me, majors = man("A", regiment="GAS"), crowd(2, regiment="GAS", rank="Maj")
    ranks = [Opening("Maj", 3, 100), Opening("Cap", 2, 50), Opening("Sub", 1, 20)]
    assert ahead(me).ranks == ranks
    assert ahead(me, o.Buy("Cap")).ranks == ranks[:1]
    assert ahead(me, o.Buy("Maj"), others=majors).ranks == ranks[1:]
    assert ahead(me, o.Buy("Maj"), others=majors).sure == 1
    assert ahead(replace(me, crowns=0), o.Borrow(20)).ranks == ranks[2:]


def test_the_ladies_that_are_open():
    others = [man("B", mistress="Perrine"), man("C", mistress="Lisette", location=Location.DEAD)]
    found = ahead(man("A", crowns=24), others=others, ladies=["Agathe"]).ladies
    by_name = {one.name: one for one in found}
    assert by_name["Perrine"] == Opening("Perrine", 3, 18, 12, Fraction(2, 10), "Monsieur B")
    assert by_name["Lisette"] == Opening("Lisette", 3, 21, 14, Fraction(3, 10))
    assert by_name["Sidonie"] == Opening("Sidonie", 4, 24, 0, Fraction(2, 10))
    assert by_name["Agathe"] == Opening("Agathe", 1, 15, 10, Fraction(5, 10))
    assert found[0].name == "Fanchon" and "Rosalinde" not in by_name
    assert {one.sp for one in ahead(man("A", mistress="Perrine")).ladies} == {4, 5}


def some_months():
    return [one for seed in range(5) for one in months(seed)]


def meddled_with(record, who):
    """Whether another man, the war or the GM did anything to him that he could not foresee."""
    for one in record.events:
        if who in (one.parties if isinstance(one, Duel) else [getattr(one, "who", None)]):
            if isinstance(one, Duel | e.Campaigned | e.Fell) or getattr(one, "guests", ()):
                return True
            if isinstance(one, Points) and one.merit in OF_HONOUR:
                return True
            if getattr(one, "account", "") == "gift" and one.amount > 0:
                return True
            if getattr(one, "parting", "") == "won away":
                return True
            if isinstance(one, e.BusinessFailed) and one.snag.hitch in ("no place", "nobody"):
                return True
    return False


def test_the_month_bears_it_out_in_a_crowd():
    tried = exact = 0
    for made, _ in some_months():
        sent = {who: his.orders for who, his in standings(made.entries).items()}
        world = made.world
        record, view = play(world, sent, rules=SOCIETY, seed=made.seed), Paris(world, SOCIETY)
        for weighed in record.every(e.Weighed):
            if meddled_with(record, who := weighed.who):
                continue
            it = prospects(view, world.characters[who], Standing(sent[who]))
            assert (it.to_stay, it.to_rise) == (weighed.to_stay, weighed.to_rise)
            assert it.sure <= weighed.sp <= it.with_luck and it.sure_sl <= weighed.after
            assert it.budget.left <= record.after.characters[who].crowns
            assert it.unsupported or not weighed.unsupported
            tried, exact = tried + 1, exact + (it.sure == it.with_luck)
    assert tried > 150 and 30 < exact < tried - 30


@pytest.mark.parametrize("seed", range(6))
def test_with_bad_enough_luck_he_gets_just_what_he_was_sure_of(seed):
    me = man("A", crowns=300, club=FROG, mistress="Margot")
    his = [one for one in letter(random.Random(seed)) if not isinstance(one, o.Give)]
    away = [soldier(who) for who in "BCDEFGHIJKL"]
    it = ahead(me, *his, others=away)
    records = [play(paris(me, *away), {"A": his}, rules=QUIET, seed=str(n)) for n in range(25)]
    assert min(record.every(e.Weighed)[0].sp for record in records) == it.sure


def test_each_opening_is_on_the_terms_that_the_month_then_gives():
    for made, _ in some_months()[::8]:
        world, view = made.world, Paris(made.world, SOCIETY)
        for me in world.living[:4]:

            def month(order, world=world, me=me):
                return play(world, {me.id: [order]}, rules=QUIET)

            it = prospects(view, me, Standing())
            for club in it.clubs:
                assert month(o.JoinClub(club.name)).after.characters[me.id].club == club.name
            for rank in it.ranks:
                assert month(o.Buy(rank.name)).every(e.RankBought)[0].price == rank.cost
            for one in it.regiments[::5]:
                assert month(o.Week(1, o.Enlist(one.name))).every(Applied)[0].chance == one.chance
            for lady in it.ladies[::4]:
                (suit,) = month(o.Week(1, o.Court(lady.name))).every(Wooed)
                assert (suit.chance, suit.spent) == (lady.chance, lady.cost)


def test_11_6_it_does_not_depend_on_another_mans_secrets():
    for made, _ in some_months()[::10]:
        men, sent = made.world.characters, standings(made.entries)
        for me in made.world.living:
            others = {
                who: replace(one, crowns=7777, debt=55, debt_due="1630-01", allowance=9, neglect=2)
                for who, one in men.items()
            }
            changed = Paris(replace(made.world, characters=others | {me.id: me}), SOCIETY)
            same = prospects(Paris(made.world, SOCIETY), me, sent[me.id])
            assert prospects(changed, me, sent[me.id]) == same


def test_its_work_does_not_grow_with_paris_and_is_bounded_for_a_gambler():
    def calls(size, his):
        men = crowd(size, club=FROG, crowns=999, regiment="GAS")
        view = Paris(paris(*men), SOCIETY)
        with cProfile.Profile() as profile:
            prospects(view, men[0], Standing(his))
        return pstats.Stats(profile).total_calls

    plain = [o.Buy("Maj"), *weeks(o.MyClub(), o.Toady("M1"), o.Court("Margot"))]
    wild = [o.Week(week, o.Toady("M1", None, True), o.MyClub(True)) for week in (1, 2, 3, 4)]
    assert calls(500, plain) < 1.1 * calls(5, plain)
    assert calls(5, wild) < 6 * calls(5, plain)
