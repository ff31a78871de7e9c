"""The GM's last word, by command and by mail."""

import pytest

from tests.table import FATAL, FRIENDLY, GM, MEN, Table, day


def redraft(table, *ruling):
    table.pbm("rule", *ruling)
    table.pbm("resolve")
    return table.json("results")


def reply(table, text):
    """The game's answer when the GM replies to the latest draft."""
    return table.ask(GM, text, reply=table.last("draft", GM))


def test_the_draft_opens_with_what_needs_his_eye(table):
    table.write("stranger@example.org", "Hello")
    table.draft(FATAL | {"AV": "Week 3: buy a horse\nGM: is it a good horse?"})
    text = table.last("draft", GM).words
    for item in ("Firmin Petit (FP) is killed", "stranger@", "buy a horse", "a good horse?"):
        assert text.index(item) < text.lower().index("affairs of honour")


def test_a_ruling_makes_the_draft_stale_and_can_be_undone(table):
    first = table.draft(FATAL)
    table.pbm("rule", "spare", "Petit", "--why", "ill luck")
    assert "stale" in table.pbm("approve", status=1)
    table.pbm("resolve")
    assert table.json("results")["duels"][0]["endurance"]["FP"] == 1
    assert "ill luck" in table.pbm("rule", "list")
    assert redraft(table, "undo", "1") == first


def test_each_ruling_does_what_it_says(table):
    orders = {"AV": "Challenge: BM, week 2, rapier\nRoutine: foil\nInitial: X-X-X-X-X"}
    before = table.draft(orders | {"CF": "Press: A Libel\nUntrue.\nEnd press"})
    after = redraft(table, "sp", "CF", "-2")
    assert after["characters"]["CF"]["sp"] == before["characters"]["CF"]["sp"] - 2
    assert redraft(table, "block", "AV", "foil")["duels"][0]["actions"]["AV"][:5] == ["X"] * 5
    (duel,) = redraft(table, "terms", "AV", "BM", "week 4, pistols")["duels"]
    assert (duel["week"], duel["weapons"]["AV"]) == (4, "pistols")
    shots = redraft(table, "fool", "AV")["duels"][0]["shots"]
    assert next(shot for shot in shots if shot["by"] == "AV")["result"] == "jam"
    assert redraft(table, "void", "AV", "BM")["duels"] == []
    assert redraft(table, "vote 1 against")["challenges"][0]["result"] == "voted down"
    assert "a libel" in table.pbm("gazette").lower()
    redraft(table, "spike", "1")
    assert "a libel" not in table.pbm("gazette").lower()
    assert ["CF", "DL"] in redraft(table, "cause", "CF", "DL")["held_over"]


@pytest.mark.parametrize(
    ("ruling", "told"),
    [
        ("spar AV", "spare"),
        ("spare Verdeer", "Verdier"),
        ("void AV", "void WHO WHO"),
        ("cause AV AV", "two men"),
        ("vote 9 for", "no challenge 9"),
        ("sp AV many", "whole number"),
        ("spike 1", "no press item"),
        ("undo 3", "rule list"),
    ],
)
def test_a_bad_ruling_is_refused_and_not_logged(table, ruling, told):
    assert told in table.pbm("rule", *ruling.split(), status=1)
    assert "no rulings" in table.pbm("rule", "list")


def test_a_change_of_rules_makes_the_draft_stale_and_the_next_run_makes_another(table):
    table.draft(FRIENDLY)
    table.change_settings("hit_min = 1", "hit_min = 0.5")
    table.pbm("approve", status=1)
    assert [mail.kind for mail in table.run()] == ["draft"]
    table.pbm("approve")


def test_by_mail_he_publishes_the_draft_that_he_saw_and_no_other(table):
    table.draft(FATAL)
    old = table.last("draft", GM)
    assert "Ruling 1" in reply(table, "Spare Petit because he is young").text
    table.ask(GM, "Approve", reply=old)
    table.write(GM, "Approve")
    table.write("AV", "Approve", reply=table.last("draft", GM))
    table.run()
    assert table.json("status")["state"] == "draft"
    reply(table, "Approve\n\nSent from my phone")
    assert table.json("results", "1630-01")["characters"]["FP"]["alive"]
    assert table.json("status")["month"] == "1630-02"


def test_approval_with_a_change_waits_for_the_new_draft(table):
    table.draft(FATAL)
    reply(table, "Approve\nSpare FP")
    assert table.json("status")["state"] == "draft"
    assert len(table.mails("draft")) == 2


def test_his_own_words_by_mail(table):
    table.draft(FRIENDLY)
    reply(
        table,
        "Editorial\nA fine month.\nEnd\nStory AV v BM: Tame\nNothing much happened.\nEnd\n"
        "Notice: Holidays\nNo paper in August.\nEnd\nRoster\nid,sl\nAV,9\nEnd",
    )
    reply(table, "Approve")
    paper = table.last("gazette", "CF").words
    assert "A fine month." in paper
    assert "Nothing much happened." in paper
    assert "No paper in August." in table.last("notice", "CF").text
    with table.game() as game:
        assert game.world.characters["AV"].sl == 9


def test_an_old_letter_accepted_today_cannot_undo_a_newer_one(table):
    table.write("AV", "Aim: head\nShots: 1", password="wrong")
    table.write("AV", "Aim: leg")
    table.run()
    table.pbm("letters", "accept", 1)
    assert table.orders("AV") == ["Aim: leg", "Shots: 1"]
    assert "already" in table.pbm("letters", "accept", 1, status=1)


def test_a_strangers_letter_needs_a_name_and_a_rejected_one_changes_nothing(table):
    table.write("work@example.org", "Aim: head")
    table.run()
    assert "--as WHO" in table.pbm("letters", "accept", 1, status=1)
    table.pbm("letters", "reject", 1)
    assert (table.json("status")["held_letters"], table.orders("AV")) == (0, [])
    table.pbm("letters", "accept", 1, "--as", "AV")
    assert table.orders("AV") == ["Aim: head"]
    table.run()
    assert not table.mails(to="work@example.org")


def test_a_late_letter_can_be_let_into_the_month_under_review(table):
    table.draft(FATAL)
    table.ask("FP", "Refuse: ER")
    number = len(table.states())
    table.pbm("letters", "accept", number, "--this-month")
    table.pbm("resolve")
    assert table.json("results")["duels"][0]["declined"] == ["FP"]


def test_moving_the_deadline_opens_the_month_again_and_takes_in_late_letters(table):
    table.draft()
    table.ask("AV", "Week 1: rest")
    table.pbm("deadline", "set", "2021-01-29")
    assert "29 January 2021, 18:00" in table.last("notice", "BM").words
    assert (table.json("status")["state"], table.orders("AV")) == ("open", ["Week 1: rest"])
    assert "is past" in table.pbm("deadline", "set", "2021-01-02", status=1)


def test_a_stopped_clock_puts_the_deadlines_off_by_the_days_lost(table):
    table.now = day(15)
    table.pbm("deadline", "pause")
    assert table.run(day(30)) == []
    table.pbm("deadline", "resume")
    assert table.json("status")["orders_deadline"] == "2021-02-09T18:00:00+00:00"


def test_reopening_keeps_every_letter_and_sends_a_corrected_issue(table):
    table.play(FATAL)
    table.ask("AV", "Week 1: practise foil")
    table.pbm("reopen")
    redraft(table, "spare", "FP")
    table.pbm("approve")
    first, second = table.mails("gazette", "CF")
    assert first.id != second.id
    assert "corrected" in second.subject.lower()
    assert table.orders("AV") == ["Week 1: practise foil"]
    assert table.json("results")["characters"]["FP"]["alive"]
    assert table.json("status")["orders_deadline"] == "2021-02-25T18:00:00+00:00"


def test_an_import_during_review_waits_for_publication_unless_he_says_otherwise(table):
    table.draft()
    table.pbm("roster", "import", table.file("id,crowns\nDL,777"))
    assert table.json("status")["stale"] is False
    table.pbm("roster", "import", table.file("id,strength\nDL,15"), "--this-month")
    table.pbm("resolve")
    assert table.json("results")["characters"]["DL"]["strength"] == 15
    table.pbm("approve")
    assert ",777," in table.pbm("roster", "export")


def test_last_months_export_does_not_undo_this_months_training(table):
    old = table.file(table.pbm("roster", "export"), "old.csv")
    table.play({"AV": "Weeks 1-4: practise foil"})
    now = table.pbm("roster", "export")
    table.pbm("roster", "import", old)
    assert table.pbm("roster", "export") == now != old.read_text(encoding="utf-8")


def test_a_stranger_joins_an_open_game_by_the_gms_word(tmp_path):
    table = Table(tmp_path / "game", game="open = true").begin()
    table.write("new@example.org", "Join: Gaston Leroux")
    assert [mail.to for mail in table.run()] == [GM]
    assert "asks to join as Gaston Leroux" in table.last("notice", GM).words
    table.pbm("letters", "accept", 1, "--set", "sl=3")
    table.run()
    table.ask("new@example.org", "Aim: arm", reply=table.last("welcome", "new@example.org"))
    assert table.orders("Leroux") == ["Aim: arm"]
    with table.game() as game:
        man = game.world.characters["GL"]
    assert man.sl == 3
    assert all(3 <= roll <= 18 for roll in (man.strength, man.constitution))


def test_a_dead_mans_player_joins_again(table):
    table.play(FATAL)
    table.ask("FP", "join gaston petit", reply=table.last("gazette", "FP"))
    table.ask(GM, f"Accept {len(table.states())}", reply=table.last("notice", GM))
    assert "Gaston Petit" in table.last("welcome", "FP").subject


def test_a_player_moves_retires_or_stops_the_mail(table):
    old = table.last("welcome", "AV")
    table.ask("AV", "Address: anatole@example.org")
    table.ask("BM", "Retire: yes")
    table.ask("CF", "Mail: off")
    assert "Password" in table.last("welcome", "anatole@example.org").text
    table.write("anatole@example.org", "Aim: head", reply=old)
    table.play()
    assert table.states()[-1] == "held"
    read = {mail.to for mail in table.mails("gazette")}
    assert "anatole@example.org" in read
    assert not read & {"av@example.org", "cf@example.org"}
    assert "retired" in table.pbm("roster", "export")


def test_sparring_is_answered_changes_nothing_and_is_limited_by_the_day(table):
    answers = [table.ask("AV", "Spar: sabre, slasher").words for _ in range(6)]
    assert all("%" in answer for answer in answers[:5])
    assert "%" not in answers[5]
    assert table.orders("AV") == []
    assert "error" in table.ask("AV", "Spar: a banana").subject


def test_help_and_status_are_answered(table):
    assert "Routine:" in table.ask("AV", "Aim: leg", Subject="Help").text
    assert "Aim: leg" in table.ask("AV", "status").text


def test_a_notice_goes_to_every_player(table):
    table.pbm("notice", "-", "--subject", "Holidays", input="No paper in August.")
    assert sum("No paper in August." in mail.text for mail in table.mails("notice")) == len(MEN)


def test_a_newcomer_who_writes_while_a_month_is_taken_back_is_read_once_it_is_out(table):
    table.play()
    sheet = "id,name,email,sl,strength,constitution,expertise\nGL,Gil Leroux,gl@example.org,3,9,9,9"
    table.pbm("roster", "import", table.file(sheet))
    table.run()
    table.pbm("reopen")
    table.write("GL", "Aim: arm", reply=table.last("welcome", "GL"))
    table.write("GL", "Aim: head", password="a guess")
    table.run()
    assert "will be read once this month is published" in table.last("notice", GM).words
    table.pbm("approve")
    table.run()
    assert (table.orders("GL"), table.states()) == (["Aim: arm"], ["applied", "held"])
    assert [one["number"] for one in table.json("letters", "list")["letters"]] == [2]


def test_no_man_may_have_the_games_own_address(table):
    sheet = table.file("id,email\nAV,Orders@example.org")
    assert "its own mail" in table.pbm("roster", "import", sheet, status=1)
