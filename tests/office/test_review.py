"""What the GM changes during review: stories, the roster and late letters."""

import csv
import io

from pbm.office.gm import deeds
from pbm.office.run import resolve_month
from tests.office.test_doors import at_desk, by_mail
from tests.table import FATAL, day


def men(table, *flags):
    rows = csv.DictReader(table.pbm("roster", "export", *flags).lstrip("\ufeff").splitlines())
    return {row["id"]: row for row in rows}


def update(table, text, *flags, status=0):
    return table.pbm("roster", "import", table.file(text), *flags, status=status)


def as_csv(rows):
    out = io.StringIO()
    writer = csv.DictWriter(out, rows["AV"])
    writer.writeheader()
    writer.writerows(rows.values())
    return out.getvalue()


def story(table):
    headline, _, text = table.pbm("story", "ER", "FP").partition("\n\n")
    return headline, text


def test_a_headline_leaves_the_story_to_the_paper(table):
    table.draft(FATAL)
    headline, fatal = story(table)
    table.pbm("story", "ER", "FP", "--headline", "Woe")
    by_mail(table, "Story ER v FP: Alas\nEnd\nSpare FP")
    assert story(table)[0] == "Alas"
    assert story(table)[1] != fatal
    table.pbm("rule", "undo", 1)
    table.pbm("story", "ER", "FP", "-", input="He slipped.")
    table.pbm("resolve")
    assert "He slipped." in table.pbm("gazette")
    table.pbm("story", "ER", "FP", "--headline", "")
    assert story(table) == (headline, "He slipped.\n")
    # Saved unchanged, it is still the paper's.
    assert "The story is the paper's" in table.pbm("story", "ER", "FP", "-", input=fatal)
    assert story(table) == (headline, fatal)


def test_a_waiting_change_is_shown_and_the_later_word_wins(table):
    table.draft()
    update(table, "id,sl,title,crowns\nAV,9,Knight,300\nBM,9,,")
    assert "Basile Morand (BM): sl 5 → 9" in table.pbm("status")
    table.pbm("deadline", "set", "2021-01-29")
    assert "(BM): sl 5 → 9" in " ".join(table.json("status")["to_do"])
    later = "id,sl,crowns\nAV,10,250\nBM,5,"  # BM's is what he has, and still the later word.
    assert "BM: the change to sl that waited" in update(table, later, "--dry-run")
    assert "(BM): sl 5 → 9" in " ".join(table.json("status")["to_do"])
    update(table, later)
    table.run(day(30))
    crowns = table.json("results")["characters"]["AV"]["crowns"]
    table.pbm("approve")
    now = men(table)
    assert [now["AV"][one] for one in ("sl", "title", "crowns")] == ["10", "Knight", str(crowns)]
    assert now["BM"]["sl"] == "5"


def test_a_purse_edited_in_review_keeps_a_later_drafts_fee(table):
    table.draft()
    update(table, "id,crowns\nDL,500")
    table.pbm("orders", "DL", "--set", "-", "--this-month", input="Week 1: school")
    table.run()
    assert "crowns 180 → 480" in table.last("draft", "gm").words  # The first school costs 20.
    table.pbm("approve")
    assert men(table)["DL"]["crowns"] == "480"


def test_next_months_export_brings_back_his_edits_and_nothing_else(table):
    assert "no draft" in table.pbm("roster", "export", "--next-month", status=1)
    table.draft(FATAL)
    began, ahead = men(table), men(table, "--next-month")
    assert (began["FP"]["location"], ahead["FP"]["location"]) == ("Paris", "dead")
    began["ER"]["won"] = ahead["ER"]["won"] = "7"
    assert "--next-month" in update(table, as_csv(began), status=1)
    table.pbm("rule", "spare", "FP")
    table.pbm("resolve")
    update(table, as_csv(ahead))
    table.pbm("approve")
    now = men(table)
    assert (now["ER"]["won"], now["FP"]["location"]) == ("7", "Paris")


def test_a_late_letter_can_be_turned_down_and_its_writer_is_told(table):
    table.draft()
    table.ask("BM", "Aim: leg")
    assert "orders are taken back" in by_mail(table, "Reject 1")
    assert table.orders("BM") == []
    assert "no longer count for February 1630" in table.last("notice", "BM").words
    table.pbm("letters", "accept", 1)
    table.run()
    assert (table.orders("BM"), len(table.mails("receipt", "BM"))) == (["Aim: leg"], 2)


def test_a_superseded_draft_does_not_wait_in_the_outbox(table):
    table.draft()
    with table.game() as game:
        for _ in range(2):
            resolve_month(game)
        assert [mail.batch for mail in game.store.outbox.waiting()] == ["draft 1630-01 3"]
        deeds.Approve().do(game)
        assert {mail.kind for mail in game.store.outbox.waiting()} == {"gazette"}


def test_a_form_is_refused_in_a_forms_words(table):
    def add(**cells):
        return at_desk(table, "/roster/men", **{f"cell {k}": v for k, v in cells.items()})

    guy = {"name": "Guy Gaillard", "email": "gg@example.org", "sl": 2}
    guy |= {"strength": 9, "constitution": 9, "expertise": 9}
    assert "Fill in his email and SL." in add(**guy | {"sl": "", "email": ""})
    assert "Basile Morand already" in add(**guy | {"name": "basile morand"})
    refusal = add(**guy | {"strength": "great"})
    assert "\nstrength: " in refusal
    assert "Row " not in refusal
    assert "new: GG, Guy Gaillard" in add(**guy, id="")


def test_the_gm_can_let_a_stranger_into_a_closed_game(table):
    table.write("guy@example.org", "Join: Basile Morand")
    table.run()
    assert "--set name=" in table.pbm("letters", "accept", 1, status=1)
    assert "Row " not in table.pbm(
        "letters", "accept", 1, "--set", "name=Guy", "--set", "sl=x", status=1
    )
    table.pbm("letters", "accept", 1, "--set", "name=Guy Gaillard")
    assert men(table)["GG"]["email"] == "guy@example.org"
