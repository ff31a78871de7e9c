from pathlib import Path

from pbm.house_rules import house_rules
from pbm.rules.balance.careers import Levels, careers, rises
from tests.paris import RULES, man
from tests.rules.salon import month, society
from tests.rules.scenes import LUNGER, YIELDER, cause


def styles(rules):
    return careers(rules, lambda _: None, games=1).styles


def test_society_is_played_even_where_it_is_off_and_idle_men_sink():
    played = styles(RULES)
    assert list(played) == ["idle", "casual", "socialite", "soldier", "duellist", "gambler"]
    assert (played["idle"].rises_by_duels, played["idle"].poor) == (played["idle"].rises, 0)
    assert played["idle"].two_years.typical < played["socialite"].two_years.typical


def test_the_house_rules_are_used():
    ruinous = styles(house_rules({"society": {"support": 9999, "grand_support": 9999}}))["casual"]
    assert (ruinous.poor, ruinous.rises, ruinous.one_year) == (3, 0, Levels(1, 1))
    deadly = styles(society(conduct={"bold": {"death": 1}}))["soldier"]
    assert (deadly.deaths, deadly.two_years) == (3, Levels(None, None))


def test_a_duel_decides_a_rise_that_he_would_have_missed_without_it():
    def risen(sp):
        sent = {"A": LUNGER, "B": YIELDER}
        return list(rises(month(man("A"), man("B"), causes=[cause()], sp={"A": sp}, **sent)))

    assert [risen(sp) for sp in (12, 13, 15)] == [[], [("A", True)], [("A", False)]]


def test_a_game_whose_court_is_off_has_the_two_year_table_that_the_docs_show(table):
    table.change_settings("hit_min = 1\nhit_max = 1\n", "")
    printed = table.pbm("balance", "--society")
    assert printed.startswith("Two years")
    assert printed in (Path(__file__).parents[2] / "docs/bouts.md").read_text("utf-8")
