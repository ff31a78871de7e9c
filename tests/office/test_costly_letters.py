"""One letter, or one man, can cost the game only so much."""

import re

import pytest
from msgspec.structs import replace

from pbm.office.letters import sparring_budget
from pbm.orders.kinds import BY_TAG
from tests.costly import mixed, numbered, plain, stalling
from tests.table import Table, command, day


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path / "game").begin()


def with_files(body, *texts):
    files = (plain(text, name=f"{n}.txt") for n, text in enumerate(texts))
    return "From: av@example.org\nSubject: Orders\n" + mixed(
        plain(f"Password: secret-of-av\n{body}"), *files
    )


def answer(table, mail):
    table.deliver(mail.encode())
    (receipt,) = (one for one in table.run() if one.kind == "receipt")
    return receipt


def standing(table):
    return table.json("orders", "AV")["orders"]


def item(headline, size):
    """Of that many characters, with its headline."""
    return f"Press: {headline}\n{'x' * (size - len(headline))}\nEnd press\n"


def bouts(receipt):
    return [int(count) for count in re.findall(r"You fought (\d+)", receipt.words)]


# With the password, the body is 1,001 lines. So line 1,000 of the first file is the 2,001st.
LONG = with_files(
    "Aim: leg\n" * 1000, "Weapon: foil\nRoutine: sabre\n" + "UH: L\n" * 1500, "Shots: 2"
)


def test_reading_stops_within_an_attachment_and_its_block_falls(table):
    words = answer(table, LONG).words
    assert "Line 1000 of 0.txt: UH: L Your letter is too long" in words
    assert "reading stopped before 1.txt" in words
    assert sorted(standing(table)) == ["Aim: leg", "Weapon: foil"]


def test_the_gm_setting_orders_meets_the_same_limit(table):
    table.pbm("orders", "AV", "--set", table.file(LONG, "long.eml"), status=1)
    assert sorted(standing(table)) == ["Aim: leg", "Weapon: foil"]


def test_half_a_press_item_is_not_printed(table):
    mail = with_files("Aim: leg\n" * 1990, "Press: Hats\n" + "Felt.\n" * 20 + "End press")
    assert "stopped within this item" in answer(table, mail).words
    assert standing(table) == ["Aim: leg"]


def test_press_is_limited_across_letters_and_room_can_be_freed(table):
    table.ask("AV", item("One", 9000) + item("Two", 9000))
    assert "has 7,001, and there is room for 7,000" in table.ask("AV", item("Three", 7001)).words
    assert "error" not in table.ask("AV", item("One", 8999) + item("Three", 7001)).subject
    assert "error" not in table.ask("AV", "Press: none\n\n" + item("Four", 9000)).subject
    assert [line for line in standing(table) if line.startswith("Press")] == ["Press: Four"]


def test_what_stands_above_the_limit_stays_and_may_be_sent_again(table, monkeypatch):
    table.ask("AV", item("One", 900) + item("Two", 900))
    smaller = replace(BY_TAG["Press"].quota, orders=1, characters=100)
    monkeypatch.setitem(BY_TAG, "Press", replace(BY_TAG["Press"], quota=smaller))
    assert "error" not in table.ask("AV", item("Two", 900)).subject
    assert "error" in table.ask("AV", item("Two", 901)).subject
    assert {"Press: One", "Press: Two"} <= set(standing(table))


def test_notes_are_limited(table):
    assert "may have 20 notes" in table.ask("AV", numbered("GM: Horse {n}?\n", 21)).words
    assert sum(line.startswith("GM:") for line in standing(table)) == 20
    assert "error" not in table.ask("AV", "GM: none\n\nGM: A mule?").subject


def test_a_challenge_may_be_changed_only_so_often_in_a_letter(table):
    receipt = table.ask("AV", numbered("Challenge: BM, for insult {n}", 101))
    assert receipt.subject.startswith("1 error") and "100 Challenge lines" in receipt.words
    assert standing(table)[0].endswith("for insult 99")


def test_a_receipt_counts_the_errors_that_it_leaves_out(table):
    errors = numbered("Shots: {far}0", 80)
    receipt = table.ask("AV", errors)
    assert receipt.subject.startswith("80 errors")
    assert receipt.text.count("Line ") == 50 and "30 more errors" in receipt.words
    assert len(re.findall('"line"', command_output(table, errors))) == 80

    table.pbm("templates", "mail/receipt.txt.j2")
    own = "Mine\n\n{% for one in receipt.errors %}Oh! {{ one.message }}\n{% endfor %}"
    (table.folder / "templates/mail/receipt.txt.j2").write_text(own)
    words = table.ask("AV", errors).words
    assert words.count("Oh!") == 50 and "30 more errors" in words


def command_output(table, text):
    return command(*table.arguments("check", table.file(text), "--json")).stdout


def test_requests_of_one_kind_are_limited(table):
    words = table.ask("AV", numbered("Join: Jean {far}", 30)).words
    assert words.count("same kind of thing 10 times") == 1


def test_five_ordinary_trials_are_whole(table):
    styles = ("lunger", "slasher", "parrier", "brawler", "mirror")
    spars = "".join(f"Spar: rapier, {style}\n" for style in styles)
    assert bouts(table.ask("AV", spars)) == [1000] * 5


def test_the_trials_of_a_letter_share_one_budget(table, monkeypatch):
    monkeypatch.setattr(sparring_budget, "WORK_A_LETTER", 1_000_000)
    routine = stalling(numbered("B and action > {far}: L", 3))
    five = table.ask("AV", routine)
    assert len(bouts(five)) == 5 and max(bouts(five)) < 1.5 * min(bouts(five))
    assert f"had time for {bouts(five)[0]} and not the usual 1000" in five.words
    table.now = day(5)
    (alone,) = bouts(table.ask("AV", "Spar: rapier, mirror"))
    assert alone == pytest.approx(sum(bouts(five)), rel=0.1)
