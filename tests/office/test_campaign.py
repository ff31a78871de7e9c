"""A month of the campaign, as the players read it."""

import pytest

from tests.table import Table

ROSTER = """\
id,name,email,password,sl,crowns,location
AV,Anatole Verdier,av@example.org,secret-of-av,6,300,front
BM,Basile Morand,bm@example.org,secret-of-bm,6,300,front
CF,Cyprien Fabre,cf@example.org,secret-of-cf,6,300,Paris
"""
RULES = """\
[rules.society]
enabled = true
[rules.society.conduct]
steady = { death = 0, mention = 0.2, promotion = 0, plunder = 0 }
reckless = { death = 1, mention = 0, promotion = 0, plunder = 0 }
[rules.court]
enabled = true
winter = []
rescue = 1
victory_min = 0.9
"""


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "game")
    table.change_settings("[rules.swords]", RULES + "[rules.swords]")
    table.begin(ROSTER)
    return table


def test_the_welcome_and_then_the_gazette_announce_what_is_fought(table):
    welcome = table.last("welcome", "CF").words
    table.play()
    assert f"The front has a {table.json('results')['engagement']['kind']} in store" in welcome
    gazette = table.last("gazette", "CF").words
    table.play()
    assert f"The front has a {table.json('results')['engagement']['kind']} in store" in gazette


def test_a_rescue_is_told_to_both_men_and_to_paris(table):
    table.play({"AV": "Conduct: reckless", "BM": "I stand by Verdier."})
    assert "You owe him your life" in table.last("gazette", "AV").words
    assert "You saw Anatole Verdier fall" in table.last("gazette", "BM").words
    paper = table.last("gazette", "CF").words
    assert "THE CAMPAIGN" in paper
    assert "Morand" in table.last("gazette", "CF").subject


def test_a_man_at_the_front_has_buttons_and_a_form_that_is_harmless_untouched(table):
    table.play({"BM": "Stand by: AV"})
    gazette = table.last("gazette", "BM")
    assert "Conduct:%20bold" in gazette.html
    assert "Conduct:%20bold" not in table.last("gazette", "CF").html
    assert "\nConduct:\n" in gazette.text
    before = table.orders("BM")
    receipt = table.ask("BM", "Conduct:\nStand by:\nVolunteer:\nRepay:\nGive:\nStatus")
    assert table.orders("BM") == before
    assert "This line takes" not in receipt.words


def test_the_notice_of_the_switch_announces_what_every_draft_then_fights(tmp_path):
    table, off = Table(tmp_path / "game"), "enabled = false\nwinter"
    rules = RULES.replace("enabled = true\nwinter", off)
    table.change_settings("[rules.swords]", rules + "[rules.swords]")
    table.begin(ROSTER)
    assert table.play()["engagement"] is None
    table.change_settings(off, "enabled = true\nwinter")
    table.run()
    notice = table.last("notice", "AV").words
    table.draft()
    first = table.json("results")["engagement"]
    table.pbm("resolve")
    assert table.json("results")["engagement"] == first
    assert f"For February 1630 it is the {first['kind']}." in notice
