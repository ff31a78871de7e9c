"""What a receipt offers, and what a Yes does. The letters are model-written."""

import json
from datetime import timedelta

import pytest

from tests.office.tapping import links, tap
from tests.table import GM, Table, day

LOOSE = "I challenge Morand with pistols"
MEANT = "Challenge: BM, pistols"


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "game", game="open = true").begin()
    table.now = day(10)
    return table


def challenges(table, who="DL"):
    return [line[: len(MEANT)] for line in table.orders(who) if line.startswith("Challenge")]


def test_an_offer_is_shown_changes_nothing_and_is_applied_once(table):
    receipt = table.ask("DL", f"Week 1: rest\n{LOOSE}")
    assert receipt.subject.endswith("1 awaits your Yes")
    assert receipt.text.count(LOOSE) == 1
    assert receipt.text.index("Basile Morand") < receipt.text.index("Week 1: rest")
    assert challenges(table) == []

    answer = tap(table, "DL", *links(receipt, "Yes"))
    assert challenges(table) == [MEANT]
    assert "Yes is taken" in answer.subject and "Basile Morand" in answer.text
    table.ask("DL", "Withdraw: BM")
    assert "Yes to that already" in table.ask("DL", "Yes", reply=receipt).text
    assert challenges(table) == []


def test_check_gives_what_would_be_offered(table):
    read = table.json("check", table.file(LOOSE), "--as", "DL")
    table.ask("DL", "Yes", reply=table.ask("DL", LOOSE))
    assert (read["orders"], read["offered"]) == ([], table.orders("DL"))


def test_what_a_yes_could_not_apply_is_not_offered(table):
    receipt = table.ask("BM", LOOSE)
    assert not links(receipt, "Yes") and "Yes" not in receipt.text
    assert LOOSE in receipt.text


def test_a_later_order_is_not_undone(table):
    receipt = table.ask("DL", LOOSE)
    table.ask("DL", "Challenge: BM, sabre")
    assert "takes its place" in table.ask("DL", "Yes", reply=receipt).words
    assert table.orders("DL") == ["Challenge: BM, sabre"]


def test_a_yes_after_challenges_close_makes_a_late_challenge(table):
    receipts = {who: table.ask(who, LOOSE) for who in ("DL", "ER")}
    table.ask("ER", "Yes", reply=receipts["ER"])
    table.run(day(21))
    table.ask("DL", "Yes", reply=receipts["DL"])
    assert "Didier Lacombe challenges" not in table.last("ballot", "CF").text
    table.run(day(26))
    held_over = {
        one["challenger"]: one["result"] == "held over"
        for one in table.json("results")["challenges"]
    }
    assert held_over == {"ER": False, "DL": True}


def late_yes(table, text, reopened=False):
    """Letter 1 is in time, and letter 2 is its Yes."""
    receipt = table.ask("DL", text)
    table.run(day(26))
    if reopened:
        table.pbm("approve")
        table.pbm("reopen")
    return table.ask("DL", "Yes", reply=receipt)


def logged(table, month):
    with table.game() as game:
        return len(game.store.entries.of_month(month))


@pytest.mark.parametrize("reopened", [False, True])
def test_a_late_yes_counts_for_next_month(table, reopened):
    assert "now ordered for February" in late_yes(table, LOOSE, reopened).words
    assert table.json("results")["challenges"] == []
    assert table.json("status")["late_letters"] == 1
    table.pbm("approve")
    assert challenges(table) == [MEANT]


def test_a_late_yes_that_is_let_in_counts_once(table):
    late_yes(table, LOOSE)
    table.pbm("letters", "accept", 2, "--this-month")
    assert (logged(table, "1630-01"), logged(table, "1630-02")) == (1, 0)


@pytest.mark.parametrize("text", [LOOSE, "I want to retire."])
def test_a_late_yes_that_is_rejected_leaves_nothing(table, text):
    late_yes(table, text)
    table.pbm("letters", "reject", 2)
    table.run()
    table.pbm("approve")
    assert challenges(table) == [] and "retired" not in table.pbm("roster", "export")


def test_a_late_letter_that_is_rejected_takes_its_yes_with_it(table):
    table.run(day(26))
    table.ask("DL", "Yes", reply=table.ask("DL", LOOSE))
    table.pbm("letters", "reject", 1)
    assert table.states() == ["rejected", "rejected"] and logged(table, "1630-02") == 0


HEDGED = [
    "Yes. On second thoughts, leave it.", "Yes\n\nKidding", "Yes, but make it week 3",
    "Yes. Only if he agrees.", "Yes\nThanks, but no", "Yes. No wait, week 2 rest",
    "Yes\nMy wife says I must not", "Yes. Scratch that.", "Yes\nCorrection: no", "Yes no",
    "Is it too late?\nYes", "Yes\n\nPS swords would be better",
]  # fmt: skip


def test_a_yes_with_other_words_beside_it_is_asked_again(table):
    receipt = table.ask("DL", LOOSE)
    for text in HEDGED:
        table.now += timedelta(hours=6)
        receipt = table.ask("DL", text, reply=receipt)
        assert "asked again" in receipt.words and LOOSE in receipt.text, text
    assert challenges(table) == []
    table.ask("DL", "Yes", reply=receipt)
    assert challenges(table) == [MEANT]


@pytest.mark.parametrize(
    "text",
    [
        "Hi,\n\nyes that's right, thanks\nDidier",
        "Yes please\n\nBest wishes,\nSam\n\nSent from my phone",
        "Yes\nWeek 2: rest\nI want to retire.",
        "Thanks! Yes. In week 2 I practise sabre.",
    ],
)
def test_courtesy_and_orders_do_not_spoil_a_yes(table, text):
    table.ask("DL", text, reply=table.ask("DL", LOOSE))
    assert challenges(table) == [MEANT]


def test_every_unanswered_offer_is_in_the_reminder_of_a_man_who_has_written(table):
    table.ask("DL", f"Week 1: rest\n{LOOSE}")
    table.ask("DL", "I want to retire.")
    table.ask("ER", "Week 1: rest")
    table.run(day(25, hour=6))
    reminder = table.last("reminder", "DL")
    assert MEANT in reminder.text and "Retire: yes" in reminder.text
    assert "awaits your Yes" in reminder.subject and not table.mails("reminder", "ER")


def test_a_no_is_an_answer(table):
    assert "is dropped" in table.ask("DL", "No thanks", reply=table.ask("DL", LOOSE)).words
    table.run(day(25, hour=6))
    table.run(day(26))
    assert not table.mails("reminder", "DL") and LOOSE not in table.last("draft", GM).words
    table.pbm("letters", "accept", 1, status=1)


def test_the_gm_applies_an_unanswered_offer_by_its_number_and_never_by_all(table):
    table.ask("DL", LOOSE)
    table.ask("ER", "I want to retire.")
    table.run(day(26))
    draft = table.last("draft", GM)
    assert "Accept letter 1 by" in draft.words and "Accept letter 2 by" in draft.words
    table.ask("CF", "Week 1: rest")
    table.pbm("letters", "accept", "all", "--this-month")
    table.run()
    assert table.json("results")["challenges"] == []
    assert "retired" not in table.pbm("roster", "export")

    table.ask(GM, "Accept 1\nAccept 2", reply=table.last("draft", GM))
    assert [one["challenger"] for one in table.json("results")["challenges"]] == ["DL"]
    assert "retired" in table.pbm("roster", "export")
    assert "the GM has said Yes for you" in table.last("notice", "DL").words
    assert "Accept letter" not in table.last("draft", GM).words
    assert "applied already" in table.pbm("letters", "accept", 1, status=1)


def test_a_yes_after_publication_changes_nothing(table):
    receipt = table.ask("DL", LOOSE)
    table.play()
    assert "after January 1630 was published" in table.ask("DL", "Yes", reply=receipt).words
    assert challenges(table) == []


def test_a_yes_to_anything_else_is_asked_again(table):
    assert "Nothing was waiting" in table.ask("DL", "Yes").text
    first = table.ask("DL", LOOSE)
    assert (
        "Nothing was waiting" in table.ask("CF", "Yes", reply=first, password="secret-of-cf").text
    )
    other = table.ask("DL", "Week 1: rest", reply=first)
    table.pbm("orders", "DL", "--set", table.file("Yes"))
    for again in (table.ask("DL", "Yes", reply=other), table.ask("DL", "Yes")):
        assert LOOSE in again.text
    assert challenges(table) == challenges(table, "CF") == []
    table.ask("DL", "Yes", reply=again)
    assert challenges(table) == [MEANT]
    assert "already" in table.ask("DL", "Yes", reply=first).text


def test_what_the_gm_enters_or_lets_in_is_offered_to_the_player(table):
    printed = json.loads(table.pbm("orders", "DL", "--set", table.file(LOOSE), "--json"))
    table.write("ER", LOOSE, password="")
    table.run()
    table.pbm("letters", "accept", 2)
    table.run()
    for who in ("DL", "ER"):
        table.ask(who, "Yes", reply=table.last("receipt", who))
        assert table.orders(who) == printed["offered"] != []


def test_a_late_letter_that_is_let_in_brings_what_he_said_yes_to(table):
    table.run(day(26))
    table.ask("DL", "Yes", reply=table.ask("DL", LOOSE))
    assert table.json("results")["challenges"] == []
    table.pbm("letters", "accept", 1, "--this-month")
    table.run()
    assert [one["challenger"] for one in table.json("results")["challenges"]] == ["DL"]
    assert not links(table.last("receipt", "DL"), "Yes")


def test_a_yes_to_a_receipt_that_was_sent_again(table):
    receipt = table.ask("DL", LOOSE)
    with table.game() as game:
        number = game.store.outbox.with_id(receipt.id).id
    table.pbm("outbox", "resend", number)
    copy = table.last("receipt", "DL")
    assert copy.id != receipt.id
    tap(table, "DL", *links(copy, "Yes"))
    assert challenges(table) == [MEANT]


def test_a_yes_is_read_again_after_a_restore(table):
    backup = table.pbm("backup").strip()
    tap(table, "DL", *links(table.ask("DL", LOOSE), "Yes"))
    table.pbm("restore", backup)
    table.run()
    assert challenges(table) == [MEANT]


def test_a_yes_moves_him_and_the_receipt_then_vouches_no_more(table):
    receipt = table.ask("DL", "My new address is didier@example.org")
    assert "didier@" not in table.pbm("roster", "export")
    table.ask("DL", "Yes", reply=receipt)
    assert "didier@example.org" in table.pbm("roster", "export")
    tap(table, "didier@example.org", *links(receipt, "Write"))
    assert table.states()[-1] == "held"


def test_a_copy_of_the_receipt_cannot_hide_the_offer(table):
    table.pbm("templates", "mail/receipt.txt.j2")
    (table.folder / "templates/mail/receipt.txt.j2").write_text("Received\n\nWith thanks.")
    receipt = table.ask("DL", LOOSE)
    assert "Basile Morand" in receipt.text and links(receipt, "Yes")


def test_his_own_words_stand_beside_each_order_that_was_not_in_the_taught_form(table):
    lines = table.ask("DL", "Week 1: rest\nwk 2 practice sabre").text.splitlines()
    assert "Week 1: rest" in lines
    assert "Week 2: practise sabre  [you wrote: wk 2 practice sabre]" in lines


@pytest.mark.parametrize("door", ["command", "mail"])
def test_a_strangers_plain_wish_to_join_can_be_accepted(table, door):
    table.write("jean@example.org", "join Jean Valcourt")
    table.run()
    if door == "command":
        table.pbm("letters", "accept", 1)
    else:
        table.ask(GM, "Accept 1", reply=table.last("notice", GM))
    assert "Jean Valcourt,jean@example.org" in table.pbm("roster", "export")
