"""Nothing that the GM has typed or ticked is lost, to a refusal or to a restart."""

import pytest
from playwright.sync_api import expect

from tests.desk.conftest import serving
from tests.desk.test_browser import press
from tests.table import FATAL, Table


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """In review, with letters 4 and 5 held, both late and neither saying whose it is."""
    table = Table(tmp_path_factory.mktemp("typed") / "game").begin()
    table.draft(FATAL)
    table.write("one@example.org", "Week 1: rest")
    table.write("two@example.org", "Week 2: rest")
    table.run()
    return table


@pytest.fixture
def page(chromium):
    with chromium.new_context() as browser:
        yield browser.new_page()


def test_mended_orders_still_go_to_this_month(table, page):
    with serving(table) as link:
        page.goto(link + "men/AV")
        page.get_by_label("Give orders").fill("Shots: many")
        page.get_by_label("They are for January").check()
        press(page, "Apply the orders")
        expect(page.get_by_role("alert")).to_contain_text("Line 1")
        expect(page.get_by_label("They are for January")).to_be_checked()
        page.get_by_label("Give orders").fill("Aim: leg")
        page.reload()
        press(page, "Apply the orders")
        expect(page.get_by_role("status")).to_be_visible()
        expect(page.get_by_label("Give orders")).to_have_value("")
        expect(page.get_by_label("They are for January")).not_to_be_checked()
        expect(page.get_by_role("heading", name="For next month")).to_have_count(0)
        page.get_by_label("Give orders").fill("Aim: head")
        press(page, "Apply the orders")
        expect(page.locator("h3:text('For next month') + pre")).to_have_text("Aim: head")
    assert table.json("orders", "AV", "--this-month")["orders"] == ["Aim: leg"]


def test_every_field_of_every_form_survives_a_refusal_with_no_script(table, chromium):
    """Each form is filled in, and refused as being last month's."""
    read = """form => [...form.querySelectorAll(
        "textarea, select, input:not([type=hidden], [type=file])"
    )].map(box => box.type == "checkbox" ? box.checked : box.value)"""
    fill_and_send = """form => {
        for (const box of form.querySelectorAll("textarea, select, input:not([type=hidden])")) {
            if (box.type == "checkbox") box.checked = true;
            else if (box.type == "select-one") box.selectedIndex = 2;
            else if (box.type == "datetime-local") box.value = "2021-02-03T04:05";
            else if (box.type != "file") box.value = `my <"${box.name}">`;
        }
        form.elements.month.value = "1629-12";
        return (READ)(form);
    }""".replace("READ", read)
    tried = 0
    with serving(table) as link, chromium.new_page(java_script_enabled=False) as page:
        for path in ("", "draft", "draft/duels/ER/FP", "letters", "letters/4", "men/BM", "roster"):
            page.goto(link + path)
            forms = page.locator("form:has(textarea, select, input:not([type=hidden]))")
            for form in forms.all()[-3:]:  # The roster's other men are like its last.
                typed = form.evaluate(fill_and_send)
                with page.expect_navigation():
                    form.evaluate("form => form.submit()")
                assert "Nothing was done" in page.get_by_role("alert").inner_text()
                assert form.evaluate(read) == typed, path
                tried += 1
    assert tried == 15


def test_long_texts_outlive_the_desk_and_the_tab(table, page):
    boxes = {
        "": "Notice",
        "men/BM": "Your words, for him alone",
        "draft/duels/ER/FP": "Story, ",
        "draft": "Your own column",
    }
    with serving(table) as link:
        for path, label in boxes.items():
            page.goto(link + path)
            if not path:
                page.get_by_text("Mail a notice").click()
            page.get_by_role("textbox", name=label).fill(f"Half of\n{label}")
    page = page.context.new_page()
    with serving(table, like=link) as link:
        for path, label in boxes.items():
            page.goto(link + path)
            expect(page.get_by_role("textbox", name=label)).to_have_value(f"Half of\n{label}")
        page.get_by_label("Your own column").fill("A new one.")
        press(page, "Save the editorial")
        press(page, "Resolve again")
        press(page, "Approve")
        expect(page.get_by_role("alert")).to_contain_text("not saved your story of ER v FP. Save")


def test_an_editorial_saved_by_command_outranks_an_unsaved_one(table, page):
    with serving(table) as link:
        page.goto(link + "draft")
        page.get_by_label("Your own column").fill("First thoughts.")
        table.pbm("editorial", table.file("Second thoughts."))
        table.pbm("resolve")
        page.reload()
        expect(page.get_by_label("Your own column")).to_have_value("Second thoughts.")
        assert page.evaluate("unsavedWords()") == []
        press(page, "Bring them back")
        expect(page.get_by_label("Your own column")).to_have_value("First thoughts.")
        assert page.evaluate("unsavedWords()") == ["editorial"]
