"""The month's routine, from the welcome to the gazette."""

from datetime import timedelta

import pytest

from tests.table import FATAL, FRIENDLY, GM, MEN, Table, address, day


def test_a_month_over_real_servers(tmp_path, mailbox, smtp):
    table = Table(tmp_path / "game", inbox=mailbox, outbox=smtp).begin()
    assert [mail.to for mail in table.mails("welcome")] == [address(who) for who in MEN]
    receipt = table.ask("AV", "Challenge: Morand, week 2, sabre", reply=table.last("welcome", "AV"))
    assert "Basile Morand" in receipt.text
    table.run(day(21))
    table.ask("DL", "Vote 1: for", reply=table.last("ballot", "DL"))
    (draft,) = (mail for mail in table.run(day(26)) if mail.kind == "draft")
    assert draft.to == GM
    assert not table.mails("gazette")

    table.write(GM, "Approve", reply=draft)
    table.run()
    assert sorted(mail.to for mail in table.mails("gazette")) == [address(who) for who in MEN]
    results = table.json("results")
    assert results["state"] == "published"
    assert [(duel["parties"], duel["week"]) for duel in results["duels"]] == [(["AV", "BM"], 2)]
    assert "Verdier" in (table.folder / "gazettes/1630-01.txt").read_text(encoding="utf-8")
    assert table.json("status")["month"] == "1630-02"
    assert table.run() == []


def test_a_letter_counts_by_when_it_arrived_and_not_when_it_was_read(table):
    deadline = day(25, hour=18)
    table.write("AV", "Week 1: practise foil", at=deadline)
    table.write("BM", "Week 1: practise foil", at=deadline + timedelta(seconds=1))
    table.run(day(27))
    assert [one["month"] for one in table.json("letters", "list", "--all")["letters"]] == [
        "1630-01",
        "1630-02",
    ]
    men = table.json("results")["characters"]
    assert men["AV"]["expertise"]["foil"] > men["BM"]["expertise"]["foil"] == 12


def test_weeks_end_with_their_month_and_duelling_orders_stand(table):
    table.play({"AV": "Week 1: rest\nDecline: never"})
    assert table.orders("AV") == ["Decline: never"]


def test_with_no_review_a_month_publishes_itself_and_the_gm_gets_his_notes(tmp_path):
    table = Table(tmp_path / "game", review="none").begin()
    table.write("AV", "GM: may I keep a parrot?")
    table.run(day(26))
    assert len(table.mails("gazette")) == len(MEN)
    assert "parrot" in table.last("notice", GM).text
    assert not table.mails("draft")


def test_a_timed_review_runs_from_the_latest_draft(tmp_path):
    table = Table(tmp_path / "game", review="48 hours").begin()
    table.run(day(26))
    table.pbm("rule", "sp", "AV", "1")
    table.run(day(27))
    table.run(day(28, hour=13))
    assert table.json("status")["state"] == "draft"
    table.run(day(29))
    assert table.json("status")["month"] == "1630-02"


def test_an_unanswered_draft_reminds_the_gm_and_he_can_approve_the_reminder(table):
    table.run(day(26))
    assert table.run(day(27)) == []
    (reminder,) = table.run(day(28))
    assert (reminder.kind, reminder.to) == ("reminder", GM)
    assert table.run(day(29)) == []
    table.write(GM, "Approve", reply=reminder)
    table.run()
    assert table.json("results")["state"] == "published"


def test_one_run_never_resolves_two_months_and_the_gm_hears_of_skipped_deadlines(tmp_path):
    table = Table(tmp_path / "game", review="none").begin()
    sent = table.run(day(1, month=4))
    status = table.json("status")
    assert (status["month"], status["orders_deadline"]) == ("1630-02", "2021-04-25T18:00:00+00:00")
    assert any("25 February 2021" in mail.words for mail in sent if mail.to == GM)
    assert not {"ballot", "reminder"} & {mail.kind for mail in sent}


def test_a_cron_that_runs_once_a_month_takes_votes_a_month_behind(tmp_path):
    table = Table(tmp_path / "game", review="none").begin()
    table.write("AV", "Challenge: BM", at=day(5))
    table.run(day(26))
    assert table.json("results")["challenges"][0]["result"] == "held over"
    assert "Vote 1:" in table.last("gazette", "DL").text
    table.write("DL", "Vote 1: for", at=day(5, month=2))
    table.run(day(26, month=2))
    assert table.json("results")["duels"][0]["parties"] == ["AV", "BM"]


def test_one_reminder_goes_to_the_silent_and_the_unprepared(table):
    table.write("AV", "Challenge: BM, rapier\nRoutine: rapier\nDefault: L")
    table.write("BM", "Week 1: rest")
    table.write("CF", "Week 1: rest")
    table.run(day(21))
    assert table.run(day(23)) == []
    assert [mail.to for mail in table.run(day(24))] == [*map(address, ["BM", "DL", "ER", "FP"])]
    assert table.run(day(25)) == []


def test_a_man_at_the_front_is_asked_only_for_his_votes(table):
    table.pbm("roster", "import", table.file("id,location\nCF,front\nDL,front"))
    table.write("AV", "Challenge: BM")
    reminded = {mail.to for mail in table.run(day(24)) if mail.kind == "reminder"}
    assert address("CF") not in reminded  # He is of AV's regiment, and has no vote.
    form = table.last("reminder", "DL").text
    assert "Vote 1:" in form
    assert "Week 1:" not in form


def test_the_ballot_quotes_a_grievance_and_says_where_a_man_has_no_vote(table):
    table.write("AV", "Challenge: BM, for mocking my hat")
    table.write("DL", "Challenge: ER")
    table.run(day(21))
    assert 'challenges Basile Morand "for mocking my hat".' in table.last("ballot", "FP").words
    assert "no vote" not in table.last("ballot", "FP").words
    assert "You have no vote on No. 1," in table.last("ballot", "CF").words


@pytest.mark.parametrize("kind", ["ballot", "reminder", "gazette"])
def test_a_whole_mail_pasted_back_changes_nothing(table, kind):
    table.write("DL", "Decline: never\nRoutine: sabre\nDefault: S\nSeconds: CF", at=day(2))
    table.write("AV", "Challenge: DL, week 2", at=day(2))
    table.run(day(21))
    table.run(day(24))
    if kind == "gazette":
        table.play(late={})
    before, mail = table.orders("DL"), table.last(kind, "DL")
    receipt = table.ask("DL", mail.text, reply=mail)
    assert table.orders("DL") == before
    assert kind == "gazette" or "error" not in receipt.subject


def test_the_welcomes_sample_letter_is_understood_whole(table):
    welcome = table.last("welcome", "AV")
    sample = [line for line in welcome.text.splitlines() if ": " in line[:12]]
    sample = sample[: sample.index("Password: secret-of-av")]
    sample = [line for line in sample if not line.startswith("Vote")]  # No ballot has come yet.
    assert len(sample) > 8
    receipt = table.ask("AV", "\n".join(sample), reply=welcome)
    assert "error" not in receipt.subject
    assert {"Week 4: rest", "Decline: UH"} <= set(table.orders("AV"))


def test_a_letter_during_review_learns_nothing_of_the_draft(table):
    assert table.draft(FATAL)["duels"][0]["dead"] == ["FP"]
    assert "all understood" in table.ask("FP", "Week 1: rest").subject
    assert "error" not in table.ask("AV", "Challenge: FP").subject
    assert table.json("status")["stale"] is False


def test_a_dead_mans_player_gets_the_paper_and_his_orders_are_not_taken(table):
    table.play(FATAL)
    assert "Petit" in table.last("gazette", "FP").text
    assert table.ask("FP", "Week 1: rest").subject == "Firmin Petit is dead"
    assert table.ask("FP", "Join: Fabien Petit").subject == "The answer to your letter"
    table.play()
    assert len(table.mails("gazette", "FP")) == 2


def test_a_missing_issue_is_written_again(table):
    table.play(FRIENDLY)
    page = table.folder / "gazettes/1630-01.html"
    published = page.read_bytes()
    page.unlink()
    table.run()
    assert page.read_bytes() == published


def test_a_broken_template_names_its_line_and_loses_no_month(table):
    table.pbm("templates", "gm/draft.txt.j2")
    (copy := table.folder / "templates/gm/draft.txt.j2").write_text("A subject\n\n{{ nonsense }}\n")
    table.now = day(26)
    assert "draft.txt.j2 is broken at line 3" in table.pbm("run", status=1)
    assert table.json("status")["state"] == "closed"
    copy.unlink()
    assert [mail.kind for mail in table.run()] == ["draft", "notice"]


def test_explain_says_why_a_man_had_no_part_in_a_month(table):
    table.play({"CF": "Retire: yes"})
    rows = "id,name,email,sl,strength,constitution,expertise\nJV,Jean Valcourt,none,1,9,9,9"
    table.pbm("roster", "import", table.file(rows))
    assert "not in the game in January 1630" in table.pbm("explain", "Valcourt", status=1)
    assert "for you were retired" in table.pbm("explain", "CF")
