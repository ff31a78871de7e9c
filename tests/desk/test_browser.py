"""The desk's main paths, in a real browser."""

from playwright.sync_api import expect

from tests.table import FATAL, FRIENDLY, MEN, Table, day

MARKUP = "<script>alert(1)</script><b>bold</b>"


def press(page, name):
    page.get_by_role("button", name=name).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320, "it is too wide"


def test_a_month_with_a_ruling_a_story_and_an_editorial(table, desk):
    table.draft(FATAL)
    with desk(table) as page:
        follow(page, "Read the draft")
        expect(page.get_by_text("Firmin Petit (FP) is killed")).to_be_visible()
        press(page, "Spare Firmin Petit")
        expect(page.get_by_role("button", name="Approve")).to_have_count(0)
        page.get_by_label("Your own column").fill(MARKUP)
        press(page, "Save the editorial")
        press(page, "Resolve again")

        follow(page, "Émile Roussel v Firmin Petit")
        expect(page.get_by_role("region", name="Blow by blow")).to_contain_text("Firmin Petit")
        page.get_by_label("Story, ").fill("He lived, to general surprise.")
        press(page, "Save the story")
        press(page, "Resolve again")

        follow(page, "Read the paper")
        page.get_by_label("Whose copy").select_option("FP")
        press(page, "Show")
        copy = page.frame_locator("iframe").locator("body")
        expect(copy).to_contain_text("He lived, to general surprise.")
        expect(copy).to_contain_text(MARKUP)
        assert table.json("status")["state"] == "draft"

        follow(page, "Back to the draft")
        press(page, "Approve and mail it")
        expect(page.get_by_role("status")).to_contain_text("January 1630 is published.")
    assert table.json("results")["characters"]["FP"]["endurance"] > 0
    assert len(table.mails("gazette")) == len(MEN)


def test_an_old_page_cannot_approve_a_newer_draft(table, desk):
    table.draft()
    with desk(table) as page:
        follow(page, "Draft")
        table.pbm("rule", "sp", "AV", "5")
        table.pbm("resolve")
        press(page, "Approve")
        expect(page.get_by_role("alert")).to_contain_text("newer draft")
    assert not table.mails("gazette")


def test_held_and_late_letters(table, desk):
    table.write("AV", f"Aim: head\n{MARKUP}", password="wrong")
    table.write("stranger@example.org", "Buy my wine")
    table.draft()
    table.ask("BM", "Week 1: rest")
    with desk(table) as page:
        follow(page, "Letters")
        follow(page, "Letter 1")
        expect(page.locator("pre")).to_contain_text(MARKUP)
        press(page, "Accept")
        follow(page, "Letter 2")
        press(page, "Reject")
        follow(page, "Letter 3")
        press(page, "Let it into January 1630")
        expect(page.get_by_role("status")).to_contain_text("Basile Morand in January 1630")
    assert table.states() == ["applied", "rejected", "applied"]
    assert table.orders("AV") == ["Aim: head"]


def test_the_roster_by_keyboard_keeps_what_was_typed_when_it_is_refused(table, desk):
    with desk(table) as page:
        follow(page, "Roster")
        his = page.locator("details", has_text="Didier Lacombe")
        his.locator("summary").press("Enter")
        his.get_by_label("crowns", exact=True).fill("999")
        his.get_by_label("regiment").fill("Kings Musketers")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("King's Musketeers")
        expect(his.get_by_label("crowns", exact=True)).to_have_value("999")
        table.pbm("roster", "import", table.file("id,sl\nDL,8"))
        his.get_by_label("regiment").fill("KM")
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_contain_text("crowns 200 → 999")

        page.get_by_label("A CSV or xlsx file").set_input_files(table.file("id;sl\nAV;7", "a.csv"))
        press(page, "Show the changes")
        expect(page.get_by_role("status")).to_contain_text("AV: sl 5 → 7")
    with table.game() as game:
        men = game.world.characters
    assert (men["DL"].crowns, men["DL"].regiment, men["DL"].sl, men["AV"].sl) == (999, "KM", 8, 5)


def test_orders_the_deadline_and_the_outbox(table, desk):
    table.pbm("restore", table.pbm("backup").strip())
    table.now = day(5)
    with desk(table) as page:
        follow(page, "Anatole Verdier")
        page.get_by_label("Give orders").fill("Aim: head\nShots: many")
        press(page, "Apply the orders")
        expect(page.get_by_role("alert")).to_contain_text("Line 2")
        assert table.orders("AV") == ["Aim: head"]
        page.get_by_label("Give orders").fill("Aim: head")
        press(page, "Apply the orders")

        follow(page, "Month")
        page.get_by_text("Move the deadline").click()
        page.get_by_label("Orders close").fill("2021-01-28T20:00")
        press(page, "Move it")
        follow(page, "Outbox")
        press(page, "Send it all now")
        expect(page.get_by_text("No mail waits.")).to_be_visible()
    assert table.orders("AV") == ["Aim: head"]
    assert "28 January 2021, 20:00" in table.last("notice", "BM").words


def test_last_months_page_cannot_rule_on_this_month(table, desk):
    table.draft(FRIENDLY)
    with desk(table) as page:
        follow(page, "Draft")
        page.get_by_label("Why: Dismiss no. 1").fill("a silly quarrel")
        press(page, "Dismiss no. 1")
        assert "a silly quarrel" in table.pbm("rule", "list")
        table.pbm("resolve")
        table.pbm("approve")
        page.get_by_label("Ruling", exact=True).fill("sp AV 5")
        press(page, "Make the ruling")
        expect(page.get_by_role("alert")).to_contain_text("January 1630, which is published")
    assert "no rulings" in table.pbm("rule", "list")


def test_a_published_month_can_be_looked_up_and_a_new_man_is_welcomed_at_once(table, desk):
    table.play(FATAL)
    table.ask("FP", "Join: Gaston Petit")
    with desk(table) as page:
        follow(page, "Letters")
        follow(page, f"Letter {len(table.states())}")
        press(page, "Accept")
        assert "Gaston Petit" in table.last("welcome", "FP").subject
        follow(page, "Month")
        follow(page, "Émile Roussel")
        expect(page.locator("details", has_text="Why each thing")).to_contain_text("Petit")
        follow(page, "Month")
        page.get_by_text("Past issues").click()
        with page.expect_download() as download:
            page.get_by_label("Results of January 1630").click()
        assert download.value.path().read_text("utf-8-sig") == table.pbm("results", "--csv")
        follow(page, "The gazette of January 1630")
        expect(page.locator("body")).to_contain_text("Roussel killed Petit")
        follow(page, "Issues and careers")
        follow(page, "Émile Roussel")
        expect(page.get_by_role("heading", level=1)).to_contain_text("Émile Roussel")


def test_a_refused_mail_is_sent_again(tmp_path, smtp, desk):
    table = Table(tmp_path / "game", outbox=smtp).begin()
    smtp.refuse("550 No such user", to="av@example.org", times=1)
    table.write("AV", "Aim: head")
    table.run()
    with desk(table) as page:
        follow(page, "Open the outbox")
        press(page, "Resend no.")
        expect(page.get_by_role("status")).to_contain_text("The mail server took 1 mail.")
    assert len(table.mails("receipt", "AV")) == 1
