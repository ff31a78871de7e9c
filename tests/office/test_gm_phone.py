"""The GM's replies as a phone writes them, and the corners that he reaches."""

import pytest

from pbm.common.errors import PbmError
from pbm.office.gm import deadlines, rulings
from pbm.orders.gm_commands import commands_in, is_approval
from pbm.rules import rulings as r
from tests.table import FATAL, FRIENDLY, GM, Table, day

NEW_MAN = "id,name,email,sl,strength,constitution,expertise\n{},{},{},4,9,9,9"


def reply(table, text, to=None):
    text += "\n\nSent from my phone\n\n> Accept 7\n> Approve"
    return table.ask(GM, text, reply=to or table.last("draft", GM))


@pytest.fixture
def open_table(tmp_path):
    table = Table(tmp_path / "game", game="open = true").begin()
    table.write("new@example.org", "Join: Jean Valcourt")
    table.run()
    return table


def test_approval_allows_courtesy_but_no_condition():
    assert all(map(is_approval, ["Approved, thanks!", "*Approve* 👍", "OK, I approve."]))
    doubts = ["Approve?", "Approve, but spare FP", "Do not approve", "Approve tomorrow", ""]
    assert not any(map(is_approval, doubts))


@pytest.mark.parametrize(
    ("line", "verb"),
    [
        ("But please spare FP", "spare"),
        ("Sapre FP", "sapre"),
        ("Acept 7", "acept"),
        ("Status please", "status"),
        ("Reopen the tavern one day", ""),
        ("Orders were thin this month", ""),
        ("Share and enjoy", ""),
    ],
)
def test_commands_and_slips_are_told_from_prose(line, verb):
    assert [one.verb for one in commands_in([line], lambda name: name == "FP")] == [verb]


def test_a_slip_stops_the_approval_and_the_answer_can_be_approved(table):
    table.draft(FATAL)
    answer = reply(table, "Approve\nSapre FP")
    assert 'Did you mean "spare"' in answer.words
    answer = reply(table, "Hello,\nApprove", answer)
    assert "must be your first line" in answer.words
    assert "NOT READ AS COMMANDS Hello, WHAT" in answer.words
    assert not table.mails("gazette")
    reply(table, "Approved, thanks\nNOTICE: this mail is confidential", answer)
    assert table.json("status")["month"] == "1630-02"


def test_a_ruling_on_a_published_draft_does_not_fall_on_the_next_month(table):
    table.play(FATAL)
    assert "Reopen" in reply(table, "SP ER -5").text
    assert "no rulings" in table.pbm("rule", "list")
    answer = reply(table, "Reopen\nSpare Firmin Petit, please.")
    assert "taken back already" in table.pbm("reopen", status=1)
    assert "before-reopening" in table.pbm("backup", "--list")
    assert '"Draft 2 of January 1630"' in reply(table, "Approve", answer).words
    reply(table, "Approve")
    assert table.json("results")["characters"]["FP"]["alive"]
    assert "published already" in table.pbm("approve", status=1)


def test_he_can_look_things_up_and_give_orders_by_mail(table):
    table.write("stranger@example.org", "Aim: leg")
    table.draft(FATAL)
    answer = reply(table, "Status\nShow letter 1\nShow Roussel\nExplain FP\nResults\nHelp").words
    for told in (
        "Letter 1, from",
        "From: stranger@",
        "Default: S",
        "attached, as results-1630-01.csv",
        '"Reopen"',
    ):
        assert told in answer
    assert " ".join(table.pbm("explain", "FP").split()) in answer
    assert '"Accept 1 as WHO"' in reply(table, "Accept 1.").words
    assert "line of its own" in reply(table, "Show 1 and 2").words
    assert "NOT ALL DONE" in reply(table, "Orders AV\nShots: many\nEnd").words
    reply(table, "Orders for FP this month\nRefuse: ER\nEnd\nAccept 1 as AV for this month please")
    assert table.json("results")["duels"][0]["declined"] == ["FP"]
    assert table.orders("AV") == ["Aim: leg"]


def test_rulings_take_names_and_punctuation_as_people_write_them(table):
    table.draft(FRIENDLY)
    with table.game() as game:
        for text, meant in {
            "void Anatole Verdier v Basile Morand": r.VoidPair("AV", "BM"),
            "cause AV, BM": r.GrantCause("AV", "BM"),
            "cause Captain Verdier against Emile Roussel": r.GrantCause("AV", "ER"),
            "vote against 1": r.SettleVote(1, False),
        }.items():
            assert rulings.rule(game, [text]).ruling == meant
        terms = rulings.rule(game, ["terms AV and Basile Morand, week 3, sabre"]).ruling
        assert (terms.one, terms.other, terms.terms.week) == ("AV", "BM", 3)
        assert rulings.rule(game, ["spare FP"]) == rulings.rule(game, ["spare Petit"])
        with pytest.raises(PbmError, match="void WHO WHO"):
            rulings.rule(game, ["void AV BM CF"])
    assert "not a month" in table.pbm("rule", "list", "April", status=1)


def test_a_deadline_can_be_written_in_words(table):
    with table.game() as game:
        for text, meant in {
            "27 January 6pm": "2021-01-27 18:00",
            "to Friday, Feb 5th at 9:30": "2021-02-05 09:30",
            "3 march 2022": "2022-03-03 18:00",
            "30 December 12am": "2020-12-30 00:00",
        }.items():
            assert f"{deadlines.read_time(game, text):%Y-%m-%d %H:%M}" == meant
        for text in ("30 February", "3 Thermidor", "1/2/2021", "27 January 6"):
            with pytest.raises(PbmError, match="not a time"):
                deadlines.read_time(game, text)


def test_the_draft_tells_of_a_story_overtaken_and_a_ruling_in_vain(table):
    table.draft(FATAL)
    reply(table, "Story Emile Roussel v Petit: Alas\nHe died.\nEnd\nSpare AV")
    assert "Roussel wins, and Firmin Petit dies" in table.last("draft", GM).words
    assert "spare AV: this has no effect" in table.last("draft", GM).words
    table.pbm("story", "ER", "FP", "-", input="He died bravely.")
    assert table.pbm("story", "ER", "FP").split() == ["Alas", "He", "died", "bravely."]
    reply(table, "Undo ruling 1\nSpare FP")
    assert "Roussel wins, and both live" in table.last("draft", GM).words
    assert "no effect" not in table.last("draft", GM).words
    reply(table, "Void ER FP")
    assert "yours is not printed" in table.last("draft", GM).words


def test_review_goes_on_while_the_clock_is_stopped(table):
    table.draft(FATAL)
    reply(table, "Deadline pause\nSpare FP")
    reply(table, "Approve")
    assert table.json("results", "1630-01")["state"] == "published"


def test_a_gm_who_plays_does_not_overrule_a_vote_by_casting_it(table):
    table.pbm("roster", "import", table.file(NEW_MAN.format("GG", "Guy Gaillard", GM)))
    table.draft(FRIENDLY)
    assert "your own man's vote" in reply(table, "Vote: 1 against").words
    assert "no rulings" in table.pbm("rule", "list")


def test_a_newcomer_is_edited_under_any_of_the_rosters_headings(open_table):
    table, notice = open_table, open_table.last("notice", GM)
    assert "not a column" in reply(table, "Accept 1 crwns=9", notice).words
    assert "is taken" in reply(table, "Accept 1 name=Basile Morand", notice).words
    reply(table, "Accept 1 SL=3, Str = 17, Name=Jean de Valcourt", notice)
    with table.game() as game:
        man = game.world.characters["JDV"]
    assert (man.sl, man.strength, man.name) == (3, 17, "Jean de Valcourt")


def test_a_newcomer_who_waits_for_next_month_keeps_his_id(open_table):
    table = open_table
    table.write("other@example.org", "Join: Jules Vernet")
    table.draft()
    table.pbm("letters", "accept", 1)
    table.pbm("deadline", "set", "30 January")
    clash = table.file(NEW_MAN.format("JV", "Jo Vert", "jo@example.org"))
    assert "kept for Jean Valcourt" in table.pbm("roster", "import", clash, status=1)
    table.pbm("letters", "accept", 2)
    table.run(day(31))
    table.pbm("approve")
    assert all(name in table.pbm("roster", "export") for name in ("Valcourt", "Vernet"))


def test_a_month_taken_back_does_not_call_a_newcomers_letters_late(open_table):
    table = open_table
    table.play()
    table.pbm("letters", "accept", 1)
    table.run()
    table.ask("new@example.org", "Aim: arm", reply=table.last("welcome", "new@example.org"))
    table.pbm("reopen")
    assert table.json("status")["late_letters"] == 0
    table.run()
    table.pbm("approve")
    assert table.orders("Valcourt") == ["Aim: arm"]
