"""The desk's pages for a GM with a campaign of his own, on a phone."""

from tests.table import FRIENDLY


def test_he_sees_who_was_where_and_tells_a_man(table, desk):
    table.draft(FRIENDLY | {"CF": "Week 3: dine at Hunter's <b>alone</b>\nSell my mare."})
    with desk(table) as page:
        page.get_by_role("link", name="Weeks").click()
        assert "Duel with BM" in page.locator("tbody", has_text="Anatole").inner_text()
        his = page.locator("tbody", has_text="Cyprien")
        assert his.locator("[data-week='3']").inner_text() == "dine at Hunter's <b>alone</b>"
        assert "Sell my mare." in his.inner_text()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        his.get_by_role("link").click()
        page.get_by_label("Your words, for him alone").fill("She fetches sixty.")
        page.get_by_role("button", name="Put them in his report").click()
        assert "are in the report of Cyprien" in page.get_by_role("status").inner_text()
        page.get_by_role("button", name="Take that out").click()
        assert "no words of yours" in page.get_by_role("status").inner_text()


def test_he_ticks_several_letters(table, desk):
    for who in ("AV", "BM", "CF"):
        table.write(who, "Aim: leg", password="")
    table.run()
    with desk(table) as page:
        page.get_by_role("link", name="Letters").first.click()
        page.get_by_role("button", name="Accept the ticked").click()
        assert "No letter was ticked" in page.get_by_role("alert").inner_text()
        for number in (1, 3):
            page.get_by_label(f"Tick letter {number}").check()
        page.get_by_role("button", name="Accept the ticked").click()
        page.get_by_role("status").wait_for()
    assert table.states() == ["applied", "held", "applied"]
