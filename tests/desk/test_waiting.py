"""What waits for the GM is said, and said alike, at the desk, by command and by mail."""

from playwright.sync_api import expect

from tests.desk.test_browser import follow, press
from tests.table import GM, ROSTER, Table


def words(text):
    return " ".join(text.split())


def test_a_question_is_shown_until_it_is_answered_by_any_door(table, desk):
    for who in ("AV", "BM", "CF", "DL"):
        table.write(who, f"GM: May <b>{who}</b> buy a horse?")
    asked = next(mail for mail in table.run() if "question from Basile" in mail.subject)
    assert "Anatole Verdier (AV): May <b>AV</b> buy a horse?" in table.pbm("status")
    with desk(table) as page:
        rows = page.locator("section", has=page.get_by_role("heading", name="Questions"))
        answered = rows.locator("li", has_text="Answered").locator("b")
        expect(rows).to_contain_text("May <b>AV</b> buy a horse?")
        expect(answered).to_have_count(0)
        follow(page, "Answer Anatole")
        expect(page.locator("#tell")).to_contain_text("buy a horse?")
        page.get_by_label("Your words, for him alone").fill("He may.")
        press(page, "Mail them now")
        table.write(GM, "He may not.", reply=asked)
        table.run()
        table.pbm("tell", "CF", table.file("A small one."), "--in-report")
        follow(page, "Month")
        expect(answered).to_have_text(["Anatole Verdier", "Basile Morand", "Cyprien Fabre"])
    assert table.json("status")["to_do"] == [
        "You have not answered the question of Didier Lacombe."
    ]
    table.pbm("tell", "CF", "--clear")
    table.pbm("tell", "DL", table.file("A large one."))
    table.ask("AV", "GM: And a saddle?")
    assert table.json("status")["to_do"] == [
        "You have not answered the questions of Cyprien Fabre and Anatole Verdier."
    ]
    table.pbm("tell", "CF", table.file("A small one."), "--in-report")
    table.draft()
    draft = table.last("draft", GM)
    assert "May <b>BM</b> buy a horse? [you have answered]" in draft.words
    assert "May <b>DL</b> buy a horse? [you have answered]" in draft.words
    assert draft.words.count("[you have answered]") == 4  # Only the saddle is left.
    table.write("ER", "Aim: leg")  # Its receipt leaves with the answer, and is no chore.
    status = table.ask(GM, "Status", reply=draft).words
    assert "(AV): And a saddle?" in status
    assert "outbox" not in status


def test_mail_that_has_not_left_is_a_chore_and_shows_its_subject(tmp_path, desk):
    table = Table(tmp_path / "game", limits=f"per_day = {len(ROSTER.splitlines()) - 1}").begin()
    table.write("AV", "Aim: head")
    table.run()  # The welcomes were all the mail that today allows.
    with table.game() as game:
        (receipt,) = game.store.outbox.waiting()
        subject = game.store.outbox.texts.get(receipt.id).subject
    with desk(table) as page:
        expect(page.get_by_text("Nothing waits")).to_have_count(0)
        follow(page, "Open the outbox")
        expect(page.locator("li", has_text="The receipt to av@")).to_contain_text(subject)
        welcome = page.locator("li", has_text="The welcome to bm@")
        expect(welcome).to_contain_text(table.last("welcome", "BM").subject)
    assert "1 mail has not left the outbox" in table.pbm("status")
    assert subject in table.pbm("outbox", "list")


def test_a_held_join_says_that_it_is_one_though_the_game_is_not_open(table, desk):
    table.write("guy@example.org", "Join: Guy Gaillard")
    table.write("hal@example.org", "Week 1: rest")
    table.draft()
    with desk(table) as page:
        expect(page.get_by_text("2 letters wait")).to_contain_text("1 of them asks to join")
        follow(page, "Letters")
        rows = page.locator("section.urgent li")
        expect(rows).to_contain_text(["he asks to join", "the address is not in the roster"])
    assert "he asks to join as Guy Gaillard" in table.mails("notice", GM)[0].words
    assert "he asks to join" in table.pbm("letters", "list")
    assert "he asks to join as Guy Gaillard" in table.last("draft", GM).words


def test_silence_is_counted_from_his_last_letter_or_his_coming(table, desk):
    writers = dict.fromkeys(["CF", "DL", "ER", "FP"], "Aim: leg")
    table.play(writers | {"BM": "Aim: leg"})
    table.play(writers)
    newcomer = (
        "id,name,email,sl,strength,constitution,expertise\nGG,Guy Gaillard,gg@example.org,3,9,9,9"
    )
    table.pbm("roster", "import", table.file(newcomer))
    table.play(writers)
    table.draft({"CF": "Aim: leg", "DL": "Aim: leg", "ER": "Aim: leg"})
    lines = [
        "For 4 months: Anatole Verdier (AV).",
        "For 3 months: Basile Morand (BM).",
        "For 2 months: Guy Gaillard (GG).",
    ]
    with desk(table) as page:
        follow(page, "Draft")
        expect(page.locator("h3:text('Silent players') + ul > li")).to_have_text(lines)
    assert " - ".join(lines) in table.last("draft", GM).words
    assert " - ".join(lines) in words(table.pbm("status"))
