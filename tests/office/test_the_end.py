"""A game with a last month is won, stops, and can be played on."""

import pytest

from pbm.office.month.publishing import preview
from tests.table import GM, Table, day

ROSTER = """id,name,email,password,strength,constitution,expertise,sl
AV,Arnaud Vasseur,av@example.org,secret-of-av,12,12,12,3
BM,Blaise Morel,bm@example.org,secret-of-bm,12,12,12,7
DL,Denis Loret,dl@example.org,secret-of-dl,12,12,12,5
"""
JANUARY = 'last_month = "1630-01"'
COURT = "[rules.society]\nenabled = true\n[rules.court]\nenabled = true\n"


@pytest.fixture
def court(tmp_path):
    """A game with the court, which has no last month yet."""
    table = Table(tmp_path / "game", limits=COURT).begin()
    table.pbm("roster", "import", table.file("id,office\nBM,Captain of the Watch"))
    return table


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


def test_a_draft_is_stale_whenever_the_end_is_moved(table):
    table.draft()
    table.change_settings(JANUARY, 'last_month = "1630-06"')
    assert table.json("status")["stale"]
    table.pbm("resolve")
    assert table.json("results")["winner"] is None
    assert not table.json("status")["stale"]
    table.change_settings("1630-06", "1630-07")
    assert table.json("status")["stale"]


def test_a_draft_stops_advising_a_petition_once_the_next_month_is_made_the_last(court):
    court.pbm("roster", "import", court.file("id,favours\nAV,6"))
    court.draft()
    with court.game() as game:
        assert "[Petition: " in preview(game, "AV").text
    court.change_settings("[game]", '[game]\nlast_month = "1630-02"')
    assert "stale" in court.pbm("approve", status=1)
    court.pbm("resolve")
    court.pbm("approve")
    assert "[Petition: " not in court.last("gazette", "AV").words


def test_a_roster_change_in_the_last_review_brings_no_forecast(court):
    court.change_settings("[game]", f"[game]\n{JANUARY}")
    court.draft()
    court.pbm("roster", "import", court.file("id,add_crowns\nAV,5"))
    court.pbm("approve")
    assert "brings the Shrovetide tournament" not in court.last("gazette", "AV").words


def test_playing_on_announces_what_the_last_issue_left_out(court):
    court.change_settings("[game]", f"[game]\n{JANUARY}")
    court.pbm("rule", "cause", "DL", "FP")
    court.play(
        {"CF": "Denounce: BM for sloth", "ER": "Petition: Revels", "AV": "Petition: Revels"},
        {"ER": "Challenge: DL, week 2, sabre, for his hat"},
    )
    assert "BEFORE THE KING IF YOU PLAY ON" in court.last("draft", GM).text
    court.change_settings(JANUARY, "")
    court.run(day(1, 2))
    notice = court.last("notice", "FP").words
    assert 'No. 1. Émile Roussel challenges Didier Lacombe "for his hat".' in notice
    assert "He asks for the sabre for both, in week 2." in notice
    assert "Didier Lacombe has cause against Firmin Petit." in notice
    assert "Anatole Verdier petitions to be Master of the Revels. Émile Roussel" in notice
    assert 'Cyprien Fabre denounces Basile Morand as Captain of the Watch "for sloth".' in notice
    assert "Week 2 brings the Shrovetide tournament" in notice
    assert "winter quarters" in notice


@pytest.mark.parametrize(("is_told", "result"), [(True, "voted down"), (False, "held over")])
def test_3_4_after_playing_on_a_challenge_needs_the_notice_or_a_ballot(table, is_told, result):
    table.play({}, {"AV": "Challenge: BM"})
    table.change_settings(JANUARY, "")
    if not is_told:  # One mail a day leaves, so the notice cannot reach everybody.
        table.change_settings("[outbox]", "[outbox]\nper_day = 1")
    table.run(day(1, 2))
    table.run(day(26, 2))  # It is too late for a ballot.
    assert [one["result"] for one in table.json("results")["challenges"]] == [result]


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


@pytest.mark.parametrize(("last", "is_listed"), [("1630-02", False), ("1630-03", True)])
def test_20_3_the_paper_lists_only_open_offices_that_can_be_won_in_time(court, last, is_listed):
    court.change_settings("[game]", f'[game]\nlast_month = "{last}"')
    court.pbm("roster", "import", court.file("id,sl\nER,9"))
    court.draft({"AV": "Petition: Aide to the Minister"})
    paper = " ".join(court.pbm("gazette").split())
    assert "Aide to the Minister (SL 4)" in paper
    assert ("Master of the Revels (SL 5)" in paper) == is_listed
