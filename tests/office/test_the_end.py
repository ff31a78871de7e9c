"""A game with a last month is won, stops, and can be played on."""

import pytest

from tests.table import Table, day

ROSTER = """id,name,email,password,strength,constitution,expertise,sl
AV,Arnaud Vasseur,av@example.org,secret-of-av,12,12,12,3
BM,Blaise Morel,bm@example.org,secret-of-bm,12,12,12,7
DL,Denis Loret,dl@example.org,secret-of-dl,12,12,12,5
"""
JANUARY = 'last_month = "1630-01"'


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path / "game", game=JANUARY).begin(ROSTER)


@pytest.fixture
def ended(table):
    table.play()
    table.run()
    return table


def test_the_last_gazette_names_the_winner_and_asks_for_nothing(ended):
    assert "ends with the gazette of January 1630" in ended.last("welcome", "AV").words
    gazette = ended.last("gazette", "AV")
    assert "Blaise Morel Wins the Game" in gazette.subject
    assert "Blaise Morel led in January 1630, at SL 7" in gazette.words
    assert "EVERY CAREER" in gazette.text
    assert "Orders by" not in gazette.text + gazette.html and "Send your" not in gazette.text
    assert ended.json("results")["winner"] == "BM"
    for page in ("index", "orders"):
        assert "game has ended" in (ended.folder / f"gazettes/{page}.html").read_text()


def test_no_deadline_comes_after_the_end(ended):
    for time in (day(21, 2), day(24, 2), day(26, 2)):
        assert not ended.run(time)
    assert ended.json("status")["state"] == "ended"
    assert "has ended" in ended.pbm("status")
    for words in (["resolve"], ["approve"], ["deadline", "pause"]):
        assert "has ended" in ended.pbm(*words, status=1)


def test_a_letter_after_the_end_counts_when_the_game_goes_on(ended):
    ended.now = day(1, 6)
    assert "game has ended" in ended.ask("AV", "Week 1: practise sabre").words
    ended.change_settings(JANUARY, "")
    assert ["goes on" in mail.subject for mail in ended.run(day(2, 9))] == [True] * 3
    status = ended.json("status")
    assert (status["state"], status["orders_deadline"][:10]) == ("open", "2021-09-25")
    assert ended.orders("AV") == ["Week 1: practise sabre"]
    assert not ended.run(day(3, 9))


def test_the_last_month_can_be_taken_back(ended):
    ended.pbm("reopen")
    ended.pbm("resolve")
    ended.pbm("approve")
    assert ended.json("status")["state"] == "ended"


def test_a_draft_is_stale_only_if_it_gains_or_loses_the_end(table):
    table.draft()
    table.change_settings(JANUARY, 'last_month = "1630-06"')
    assert table.json("status")["stale"]
    table.pbm("resolve")
    assert table.json("results")["winner"] is None
    table.change_settings("1630-06", "1630-07")
    assert not table.json("status")["stale"]


@pytest.mark.parametrize(("month", "fault"), [("1629-12", "is past"), ("June", "Write it like")])
def test_a_last_month_that_cannot_be_is_refused(table, month, fault):
    table.change_settings(JANUARY, f'last_month = "{month}"')
    assert fault in table.pbm("status", status=1)


@pytest.mark.parametrize("society", [False, True])
def test_a_tie_goes_by_the_years_sp(tmp_path, society):
    table = Table(tmp_path / "game", game=JANUARY)
    if society:
        table.change_settings("[schedule]", "[rules.society]\nenabled = true\n[schedule]")
    table.begin(ROSTER.replace("12,3", "12,7"))
    table.pbm("rule", "sp", "AV", "+3", "--why", "a good deed")
    table.play()
    assert table.json("results")["winner"] == "AV"
    table.run()
    assert "stood level with Blaise Morel" in table.last("gazette", "DL").words
