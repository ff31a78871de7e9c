"""The GM's "all", his passages and his words to one man do what he meant, and no more."""

import pytest

from pbm.orders.gm_commands import commands_in
from tests.table import GM, MEN, day


def with_an_old_letter(table):
    """Letter 1 is held from January, and letter 2 from February. Returns the notice of letter 2."""
    table.write("AV", "Aim: leg", password="")
    table.draft()
    table.pbm("approve")
    table.run(day(3, month=2))
    table.write("BM", "Aim: head", password="")
    (notice,) = (one for one in table.run() if one.to == GM)
    return notice


@pytest.mark.parametrize(("verb", "state"), [("accept", "applied"), ("reject", "rejected")])
@pytest.mark.parametrize("door", ["mail", "command"])
def test_all_leaves_an_old_letter_and_gives_its_date(table, door, verb, state):
    notice = with_an_old_letter(table)
    if door == "mail":
        told = table.ask(GM, f"{verb} all", reply=notice).words
    else:
        told = " ".join(table.pbm("letters", verb, "all").split())
    assert table.states()[:2] == ["held", state]
    assert "Letter 1, from av@example.org" in told
    assert "still waits. It came on Friday 1 January 2021" in told


def test_all_covers_an_old_letter_once_he_is_shown_it_with_its_date(table):
    status = table.ask(GM, "Status", reply=with_an_old_letter(table))
    assert "no password. It came on Friday 1 January 2021" in status.words
    table.ask(GM, "Accept all", reply=status)
    assert table.states()[:2] == ["applied", "applied"]


def test_all_is_refused_in_reply_to_a_mail_that_lists_no_letter(table):
    helped = table.ask(GM, "Help", reply=with_an_old_letter(table))
    assert "NOT DONE" in table.ask(GM, "Accept all", reply=helped).words
    assert table.states()[:2] == ["held", "held"]


def swallowed(opening, line):
    lines = [opening, "Some words.", line, "More words.", "End"]
    (command,) = commands_in(lines, {"AV", "BM", "Fabre", "de Valmont"}.__contains__)
    return command.swallowed


@pytest.mark.parametrize(
    "opening", ["Notice: Rain", "Tell AV", "Editorial", "Story AV v BM", "Roster", "Orders AV"]
)
def test_a_passage_does_not_run_on_into_another(opening):
    for line in (
        *("Tell BM", "tell BM: it is on", "Please tell Fabre that it is on", "*Tell BM*"),
        *("Tell Fabbre", "Tel BM", "Tell de Valmont", "Tell him in his report", "Notice: Sun"),
        *("Editorial", "Story AV v BM: Hats", "Roster this month", "Orders for BM this month"),
    ):
        assert swallowed(opening, line) == line


def test_a_ruling_lost_in_a_notice_with_no_end_stops_the_approval(table):
    table.draft()
    text = "Approve\nNotice: Rain\nIt rains.\nSP AV 2"
    assert table.ask(GM, text, reply=table.last("draft", GM)).subject == "Nothing was published"
    assert not table.mails("gazette")


def test_text_may_begin_with_a_commands_word():
    for line in (
        *("Tell your friends.", "Tell Paris that I am back.", "Notice is hereby given."),
        *("Orders for March close soon.", "Orders:", "Spare Fabre your pity.", "Story of my life"),
        *("Roster changes follow.", "Well, Fabre?", "Vote early.", "Editorial policy stands."),
    ):
        assert not swallowed("Notice", line)


def test_a_missing_end_sends_nothing_and_publishes_nothing(table):
    table.draft()
    text = "Approve\nNotice: Rain\nIt rains.\nTell BM\nThe poison is bought.\nEnd"
    answer = table.ask(GM, text, reply=table.last("draft", GM))
    assert 'runs on into "Tell BM"' in answer.words
    assert not [one for one in table.mails() if "poison" in one.text]
    assert not table.mails("gazette")


def test_an_answer_to_one_player_does_not_carry_a_tell_for_another(table):
    table.write("AV", "GM: May I keep a goat?")
    (question,) = (one for one in table.run() if one.to == GM)
    refusal = table.ask(GM, "You may.\nTell BM\nThe poison is bought.\nEnd", reply=question)
    assert refusal.to == GM
    assert not [one for one in table.mails() if "poison" in one.text]
    table.write(GM, "You may.\nTell BM that I said so.", reply=refusal)
    assert [one.to for one in table.run() if "You may." in one.text] == ["av@example.org"]


def test_words_for_a_report_arrive_once_though_mail_is_off(table):
    table.ask("AV", "Mail: off")
    said = {
        who: table.pbm("tell", who, table.file(f"A goat for {who}."), "--in-report")
        for who in ("AV", "BM", "CF")
    }
    assert [who for who in said if "Mail: off" in said[who]] == ["AV"]
    table.ask("BM", "Mail: off")
    table.draft()
    assert not [one for one in table.mails() if one.to != GM and "goat" in one.text]
    table.pbm("approve")
    table.run()
    for who in MEN:
        got = [one for one in table.mails(to=who) if "A goat for" in one.words]
        assert [f"A goat for {who}." in one.words for one in got] == ([True] if who in said else [])


def test_the_gm_hears_whom_a_notice_misses(table):
    table.ask("AV", "Mail: off")
    told = table.pbm("notice", table.file("It rains."))
    assert "Anatole Verdier" in told
    assert "5 players" in told
