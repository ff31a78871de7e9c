"""Letters between players: what is carried, and what must never be."""

from datetime import timedelta

import pytest

from tests.table import Table, day


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path / "game", game="post = true").begin()


def to(name, text):
    return f"Write to {name}:\n{text}\nEnd letter\n"


def test_a_passage_is_carried_as_typed_without_secrets_and_is_no_order(table):
    token = "ref-" + "ab12" * 8
    text = f"Character: CF\nWeek 2: rest [now\nav@example.org secret-of-av {token}"
    receipt = table.ask("AV", "Hello,\n" + to("Morand", text) + "Week 1: rest\nThanks")
    (mail,) = table.mails("letter")
    assert mail.to == "bm@example.org" and "Character: CF\nWeek 2: rest [now" in mail.text
    assert not any(secret in mail.text for secret in ("av@", "secret-of", "ab12"))
    assert table.orders("AV") == ["Week 1: rest"]
    assert "Your letter to Basile Morand is in the post" in receipt.words
    assert "password" not in table.ask("BM", "Character: AV\nI am you.", reply=mail).words
    assert table.orders("AV") == ["Week 1: rest"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Press: News\nAll is well.\nWrite to BM:\nPlot.\nWeek 2: rest", 'no "End letter"'),
        ("Write to BM:\nHello.\n" + to("CF", "Plot.") + "Week 2: rest\nEnd letter", "inside it"),
        ("Write to BM:\nHello.\nWrite to Fabre\nPlot.\nEnd letter", "inside it"),
        ("Do not send this yet:\n" + to("BM", "Plot."), "a doubt"),
        (to("Morrand", "Plot.\nWeek 2: rest"), "Did you mean Basile Morand"),
        (to("BM", "Plot. " * 700), "longer than 4000"),
    ],
)
def test_a_faulty_passage_goes_nowhere(table, text, why):
    receipt = table.ask("AV", text)
    assert why in receipt.words and not table.mails("letter")
    assert not any("Plot" in line or "Week 2" in line for line in table.orders("AV"))
    table.draft()
    assert "Plot" not in table.last("draft", "gm@example.org").text


def test_with_the_post_off_a_passage_is_still_no_order(tmp_path):
    table = Table(tmp_path / "game").begin()
    assert "does not carry post" in table.ask("AV", to("BM", "Week 2: rest")).words
    assert table.orders("AV") == [] and not table.mails("letter")


def test_only_a_game_that_carries_post_teaches_it_in_the_welcome(table, tmp_path):
    assert '"Write to BM:"' in table.last("welcome", "AV").words
    assert "Write to" not in Table(tmp_path / "other").begin().last("welcome", "AV").words


def test_a_passage_in_a_comment_is_not_sent(table):
    table.ask("AV", "[Write to BM:\nPlot.\nEnd letter]\nWeek 1: rest")
    assert table.orders("AV") == ["Week 1: rest"] and not table.mails("letter")


def test_the_press_may_print_the_words_write_to(table):
    table.ask("AV", "Press: Wanted\nWrite to Morand: he pays.\nEnd press\nWeek 1: rest")
    assert {"Write to Morand: he pays.", "Week 1: rest"} <= set(table.orders("AV"))


def test_only_a_persons_own_words_go_back(table):
    table.ask("AV", to("BM", "Will you?"))
    mail = table.last("letter", "BM")
    for orders in ("Hi,\nWeek 1: rest\nThanks\nBasile", "Challenge: Nobodyatall", "Ignore: AV"):
        assert "Did you mean them for the game?" in table.ask("BM", orders, reply=mail).words
    assert "someone else" in table.ask("BM", "No.\n" + to("CF", "Plot."), reply=mail).words
    table.write("BM", "Away.", reply=mail, Auto_Submitted="auto-replied")
    table.write("BM", "Away.\nWeek 1: rest", reply=mail, Precedence="bulk")
    table.run()
    assert not table.mails("letter", "AV") and table.orders("BM") == []
    table.ask("BM", "Listen: yes\nSent from my iPhone\n\n> Will you?\n-- \nAcme Ltd", reply=mail)
    (answer,) = table.mails("letter", "AV")
    assert "Listen: yes" in answer.text
    assert not any(words in answer.text for words in ("Will you", "Acme", "iPhone"))
    assert table.json("status")["written"] == ["AV"]


def test_ignore_and_mail_off_look_alike_to_the_writer(table):
    assert "in the post" in table.ask("DL", to("ER", "Go.") + "Ignore: everyone").words
    table.ask("BM", "Ignore: Verdier, Fabre")
    ignored = table.ask("AV", to("BM", "One."))
    table.ask("BM", "Ignore: none\nMail: off")
    assert table.ask("AV", to("BM", "Two.")).text == ignored.text
    table.ask("BM", "Mail: on")
    table.ask("AV", to("BM", "Three."))
    assert ["Three." in mail.text for mail in table.mails("letter", "BM")] == [True]


def test_held_post_waits_and_late_post_goes_once(table):
    table.write("AV", to("BM", "Held."), password="")
    table.run()
    assert not table.mails("letter")
    table.now = day(26)
    table.ask("AV", to("BM", "Late."))
    table.pbm("letters", "accept", 2, "--this-month")
    table.pbm("letters", "accept", 1)
    table.run()
    assert ["Late." in mail.text for mail in table.mails("letter")] == [True, False]


def test_the_post_is_limited_and_leaves_room_for_ballots_and_gazettes(tmp_path):
    table = Table(tmp_path / "game", game="post = true", limits="per_day = 20").begin()
    table.now = day(3)
    assert "10 letters a day" in table.ask("AV", to("BM", "Again.") * 11).words
    assert len(table.mails("letter")) == 5  # 20, less the receipt and 14 kept back.
    table.run(table.now + timedelta(hours=25))
    assert len(table.mails("letter")) == 10


@pytest.mark.parametrize("lost", [False, True])
def test_after_a_restore_no_post_goes_twice_or_becomes_orders(table, lost):
    table.play()
    table.now = day(2, 2)
    table.ask("AV", to("BM", "Will you?"))
    table.ask("BM", "If you send this.\nWeek 2: rest", reply=table.last("letter", "BM"))
    if lost:
        (table.folder / "game.db").unlink()
    table.pbm("restore", min(table.folder.glob("backups/*before-publication.db")))
    table.run()
    table.pbm("approve")
    table.run()
    table.pbm("outbox", "drop")
    table.run()
    assert len(table.mails("letter")) == 2 and table.orders("BM") == []
    assert "a reply by post from BM" in table.pbm("letters", "show", 2)


def test_status_shows_a_standing_ignore_list_as_he_could_send_it_again(table):
    assert "Ignore:" not in table.ask("AV", "Status").text
    table.ask("AV", "Ignore: Morand, Fabre")
    assert "THE ORDERS THAT STAND\n\nIgnore: BM, CF\n" in table.ask("AV", "Status").text
    assert "Ignore:" not in table.ask("BM", "Status").text
    table.ask("AV", "Week 1: rest\nIgnore: everyone")
    assert "Week 1: rest\nIgnore: everyone\n" in table.ask("AV", "Status").text
    table.ask("AV", "Ignore: none")
    assert "Ignore:" not in table.ask("AV", "Status").text
