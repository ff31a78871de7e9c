"""The desk says what became of its mail, and asks before it drops any."""

from playwright.sync_api import expect

from tests.desk.test_browser import follow, press
from tests.table import MEN, Table, day


def move_the_deadline(page):
    page.get_by_text("Move the deadline").click()
    page.get_by_label("Orders close").fill("2021-01-28T20:00")
    press(page, "Move it")


def test_after_a_restore_mail_is_said_to_be_held_and_new_mail_is_not_dropped(table, desk):
    table.pbm("restore", table.pbm("backup").strip())
    table.now = day(5)
    with desk(table) as page:
        move_the_deadline(page)
        expect(page.get_by_role("status")).to_contain_text("Nothing has been sent")
        expect(page.get_by_role("status")).not_to_contain_text("are told")
        follow(page, "Outbox")
        press(page, "Drop it all")
        expect(page.get_by_role("alert")).to_contain_text("Nothing is dropped yet")
        assert table.run() == []
        press(page, "Do it anyway")
        expect(page.get_by_role("status")).to_contain_text("Dropped 0 mails")
    assert len(table.run()) == len(MEN)


def test_a_refusal_by_the_server_is_said_at_once(tmp_path, smtp, desk):
    table = Table(tmp_path / "game", outbox=smtp).begin()
    smtp.refuse("550 5.1.1 User unknown", to="av@example.org")
    with desk(table) as page:
        move_the_deadline(page)
        said = page.get_by_role("status")
        expect(said).to_contain_text("took 5 mails")
        expect(said).to_contain_text("refused the mail to av@example.org")
        expect(said).not_to_contain_text("are told")
