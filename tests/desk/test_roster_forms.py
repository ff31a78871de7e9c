"""The roster's forms, in a real browser."""

from playwright.sync_api import expect

from tests.desk.test_browser import follow, press
from tests.office.test_review import men, update


def form_of(page, name):
    his = page.locator("details", has_text=name)
    his.locator("summary").click()
    return his


def test_a_purse_set_for_the_month_under_review_is_shown_and_set_once(table, desk):
    table.draft()
    with desk(table) as page:
        follow(page, "Roster")
        his = form_of(page, "Didier Lacombe")
        his.get_by_label("crowns", exact=True).fill("500")
        his.get_by_label("He had the changed values").check()
        press(page, "Save Didier Lacombe")
        expect(page.get_by_role("status")).to_contain_text("crowns 200 → 500")
        his = form_of(page, "Didier Lacombe")
        expect(his.get_by_label("crowns", exact=True)).to_have_value("500")
        his.get_by_label("crowns", exact=True).fill("500")
        press(page, "Save Didier Lacombe")
        expect(page.get_by_role("status")).to_contain_text("changes nothing")
    table.pbm("resolve")
    table.pbm("approve")
    assert men(table)["DL"]["crowns"] == "500"


def test_an_old_form_undoes_nothing_even_after_a_refusal(table, desk):
    with desk(table) as page:
        follow(page, "Roster")
        his = form_of(page, "Didier Lacombe")
        update(table, "id,email,crowns\nDL,didier@example.org,777")
        his.get_by_label("strength", exact=True).fill("great")
        press(page, "Save Didier Lacombe")
        expect(page.get_by_role("alert")).to_contain_text("strength")
        his.get_by_label("strength", exact=True).fill("11")
        press(page, "Save Didier Lacombe")
        expect(page.get_by_role("status")).to_contain_text("strength 10 → 11")
    now = men(table)["DL"]
    assert (now["email"], now["crowns"]) == ("didier@example.org", "777")
