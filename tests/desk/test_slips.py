"""The desk does only what the GM meant. One game and one tab serve all but the last test."""

import pytest
from playwright.sync_api import expect

from tests.desk.test_browser import follow, press
from tests.table import FATAL, MEN, ROSTER, Table

LONG = "Cyprien de la Rochefoucauld-Montmorency"
WIDEST = """Math.max(...[...document.querySelectorAll("html, td")].map(
    one => one.getBoundingClientRect().left + one.scrollWidth))"""


@pytest.fixture(scope="module")
def sitting(tmp_path_factory, desk):
    table = Table(tmp_path_factory.mktemp("slips") / "game").begin(
        ROSTER.replace("Cyprien Fabre", LONG)
    )
    table.write("guy@example.org", "Join: Basile Morand")
    table.draft(FATAL)
    table.ask("BM", "Aim: leg")
    with desk(table) as page:
        yield table, page, page.url


@pytest.fixture
def table(sitting):
    return sitting[0]


@pytest.fixture
def visit(sitting):
    _, page, link = sitting

    def go(path):
        page.goto(link + path)
        assert page.evaluate(WIDEST) <= 320, "it is too wide"
        return page

    return go


def press_twice(page, name):
    """The first click reaches the desk whatever the browser does with the second."""
    button = page.get_by_role("button", name=name)
    action, fields = button.evaluate("b => [b.formAction, [...new FormData(b.form, b)]]")
    page.request.post(action, form=dict(fields), max_redirects=0)
    button.click()


def test_a_ruling_sent_twice_is_made_once(table, visit):
    page = visit("draft")
    page.get_by_label("Ruling", exact=True).fill("sp AV 5")
    press_twice(page, "Make the ruling")
    expect(page.get_by_role("status")).to_contain_text("sp AV 5, in January 1630")
    expect(page.get_by_label("Ruling", exact=True)).to_have_value("")
    assert table.pbm("rule", "list").count("sp AV 5") == 1


def test_a_move_is_described_first(table, visit):
    page = visit("")
    page.get_by_text("Move the deadline").click()
    page.get_by_label("Orders close").fill("2021-01-28T20:00")
    press(page, "Move it")
    expect(page.get_by_role("alert")).to_contain_text("is thrown away")
    expect(page.get_by_role("button", name="Do it anyway")).to_be_visible()
    assert table.json("status")["state"] == "draft"


def test_a_headline_and_a_story_are_edited_apart(visit):
    visit("draft/paper")
    page = visit("draft/duels/ER/FP")
    story = page.get_by_label("Story, ")
    own = story.input_value()
    story.fill("He slipped.")
    page.get_by_label("Headline").fill("Alas")
    press(page, "Save the headline")
    expect(page.get_by_role("status")).to_contain_text("story is the paper's")
    press(page, "Save the story")  # What he had typed was kept.
    expect(page.get_by_role("status")).to_contain_text("story is yours")
    press(page, "Use the paper's own story")
    expect(story).to_have_value(own)
    expect(page.get_by_label("Headline")).to_have_value("Alas")


def test_the_roster_comes_back_as_it_was_shown(table, visit):
    page = visit("roster")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the roster").click()
    sheet = (
        download.value.path().read_text("utf-8-sig").replace("er@example.org,5", "er@example.org,9")
    )
    page.get_by_label("A CSV or xlsx file").set_input_files(table.file(sheet, "men.csv"))
    press(page, "Show the changes")
    press(page, "Import men.csv")
    expect(page.get_by_role("status")).to_have_text(
        "ER: sl 5 → 9\nThis takes effect in February 1630."
    )
    expect(page.locator("section", has_text="Waiting for")).to_contain_text("(ER): sl 5 → 9")
    his = page.locator("details", has_text="Didier Lacombe")
    his.locator("summary").click()
    his.get_by_label("sl", exact=True).fill("")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("His SL cannot be empty: it was 5.")


def test_a_stranger_is_named_and_let_in_and_a_late_letter_is_rejected(table, visit):
    page = visit("letters/1")
    press(page, "Accept")
    expect(page.get_by_role("alert")).to_contain_text("which is taken")
    page.get_by_label("The new man's name").fill("Guy Gaillard")
    press_twice(page, "Accept")
    expect(page.get_by_role("status")).to_contain_text("new: GG")
    visit(f"letters/{len(table.states())}")
    press(page, "Reject")
    expect(page.get_by_role("status")).to_contain_text("a notice to its writer is queued")


def test_an_editorial_outlives_other_buttons_and_approve_acts_once(tmp_path, desk, monkeypatch):
    monkeypatch.setattr("pbm.desk.month._MAILS_A_PAGE", len(MEN))
    table = Table(tmp_path / "game").begin()  # Its own, since the others need a draft.
    table.draft(FATAL)
    with desk(table) as page:
        follow(page, "Draft")
        page.get_by_label("Your own column").fill("A sad month.")
        press(page, "Spare Firmin Petit")
        press(page, "Resolve again")
        press(page, "Approve")
        expect(page.get_by_role("alert")).to_contain_text("not saved your editorial")
        press(page, "Save the editorial")
        press(page, "Resolve again")
        press_twice(page, "Approve")
        expect(page.get_by_role("status")).to_contain_text("January 1630 is published.")
        assert "A sad month." in table.last("gazette", "AV").text
        follow(page, "Outbox")
        expect(page.get_by_text("No mail waits.")).to_be_visible()
        page.get_by_role("link", name="Older mail").click()
        expect(page.get_by_text("The draft to gm@example.org").first).to_be_visible()
