"""What the GM is shown of a month in society, and how he overrules it."""

import pytest
from werkzeug.test import Client

from pbm.desk.app import desk_app
from tests.table import GM, Table

# Nobody writes. AV earns 1 + 5 SP as a Colonel, CF cannot pay, and ER is sure to be killed.
ROSTER = """\
id,name,email,sl,crowns,allowance,regiment,rank,location,debt,debt_due
AV,Anatole Verdier,av@example.org,2,200,0,GAS,Colonel,,,
BM,Basile Morand,bm@example.org,9,200,0,,,,55,1630-04
CF,Cyprien Fabre,cf@example.org,5,9,0,,,,,
DL,Didier Lacombe,dl@example.org,5,30,0,,,,50,1630-01
ER,Émile Roussel,er@example.org,5,200,0,,,front,,
"""
RULES = """\
[rules.society]
enabled = true
conduct.steady = { death = 1, mention = 0, promotion = 0, plunder = 0 }
"""


@pytest.fixture
def drafted(tmp_path):
    table = Table(tmp_path / "game")
    table.change_settings("[rules.swords]", f"{RULES}[rules.swords]")
    table.begin(ROSTER).draft()
    return table


def overrule(table, words):
    table.write(GM, words, reply=table.last("draft", GM))
    table.run()
    return table.last("draft", GM).words, table.json("results")["characters"]


def test_the_draft_lists_rises_falls_deaths_and_debtors(drafted):
    draft = drafted.last("draft", GM)
    for line in (
        "Émile Roussel (ER) is killed at the front, where his conduct is steady.",
        "To SL 3: Anatole Verdier (AV).",
        "To SL 8, for want of SP: Basile Morand (BM).",
        "To SL 4, for want of SP: Didier Lacombe (DL).",
        "To SL 4, for unpaid support: Cyprien Fabre (CF).",
        "Basile Morand (BM) owes 55 crowns, due in April 1630.",
        "Didier Lacombe (DL) owes 30 crowns, overdue, and serves at the front",  # 50 - (30 - 10)
    ):
        assert line in draft.words
        assert line in draft.html


def test_11_1_the_gms_sp_count_on_the_ladder_and_may_bring_a_title(drafted):
    draft, men = overrule(drafted, "SP BM 27 because he saved the King\nSP AV -1")
    assert (men["BM"]["sl"], men["BM"]["title"], men["AV"]["sl"]) == (10, "Chevalier", 2)
    assert "RISES - To SL 10: Basile Morand (BM). FALLS" in draft
    assert "TITLES - Basile Morand (BM) is made a Chevalier." in draft


def test_16_2_the_gm_spares_a_man_at_the_front(drafted):
    desk = Client(desk_app(drafted.folder, drafted.now, "key"))
    assert 'value="spare ER"' in desk.get("/key/draft").text
    draft, men = overrule(drafted, "Spare ER\nSpare AV")
    assert (men["ER"]["alive"], men["ER"]["endurance"]) == (True, 1)
    assert "Émile Roussel (ER) would have died, and is spared by your ruling." in draft
    assert "1. spare er - 2. spare av: this has no effect" in draft.lower()
    drafted.pbm("approve")
    drafted.run()
    assert "You were left for dead, and live by the GM's ruling." in drafted.last(None, "ER").words


def test_a_week_in_his_own_words_reaches_the_gm_though_it_names_a_place_or_a_lady(tmp_path):
    table = Table(tmp_path / "game")
    table.change_settings("[rules.swords]", f"{RULES}[rules.swords]")
    weeks = [
        "Week 1: go to the theatre and hiss the tenor",
        "Week 2: take Agathe boating on the Seine",
        "Week 3: go to Hunter's and bribe the porter",
    ]
    men = table.begin().draft({"AV": "\n".join(weeks)})["characters"]
    assert men["AV"]["for_gm"] == weeks
    assert [week["place"] for week in men["AV"]["weeks"]] == ["the theatre", None, None, None]
    draft = table.last("draft", GM).words
    assert "boating on the Seine" in draft
    assert "bribe the porter [he did not get in]" in draft
