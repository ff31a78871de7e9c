"""A restored game ends with the orders that it had, and sends nothing twice."""

import shutil

import pytest

from tests.table import FRIENDLY, MEN, day

NEWCOMER = (
    "id,name,email,sl,strength,constitution,expertise\nGS,Gaston Sorel,gs@example.org,5,9,9,9\n"
)


def everyones_orders(table):
    return {who: table.orders(who) for who in MEN}


def first_backup(table):
    return min(table.folder.glob("backups/*before-publication.db"))


def catch_up(table, months=1):
    for _ in range(months):
        table.run()
        table.pbm("approve")
    table.run()
    table.pbm("outbox", "drop")
    return table.run()


def test_orders_that_needed_the_gm_or_a_ballot_survive_and_nothing_goes_twice(table):
    table.play()
    table.now = day(2, 2)
    table.pbm("roster", "import", table.file(NEWCOMER))
    table.write("AV", "Challenge: GS")
    table.write("BM", "Aim: head", password="")
    table.write("CF", "Aim: head", password="")
    table.run()
    table.pbm("letters", "accept", 2)
    table.pbm("letters", "reject", 3)
    table.pbm("orders", "ER", "--set", table.file("Weapon: foil"))
    table.run(day(21, 2))
    table.ask("DL", "Vote 1: for")
    before, states = everyones_orders(table), table.states()
    assert all(before[who] for who in ("AV", "BM", "DL", "ER"))
    table.pbm("restore", first_backup(table))
    assert catch_up(table) == []
    assert (everyones_orders(table), table.states()) == (before, states)
    table.run(day(26, 2))
    (challenge,) = table.json("results")["challenges"]
    assert (challenge["result"], challenge["yes"]) == ("upheld", 1)


@pytest.mark.parametrize("lost", [False, True])
def test_a_backup_of_months_ago_is_played_up_to_today(table, lost):
    table.play()
    table.play(FRIENDLY)
    results = table.play({"CF": "Week 1: practise foil"})
    table.now = day(2, 4)
    table.ask("DL", "Week 2: practise sabre")
    before, status = everyones_orders(table), table.json("status")
    if lost:
        (table.folder / "game.db").unlink()
    table.pbm("restore", first_backup(table))
    sent = catch_up(table, months=3)
    assert {mail.kind for mail in sent} <= ({"receipt"} if lost else set())
    assert table.json("results") == results
    assert everyones_orders(table) == before
    assert table.json("status")["orders_deadline"] == status["orders_deadline"]


def test_a_new_letter_waits_for_its_month_in_plain_sight_and_is_answered(table):
    table.play()
    table.pbm("restore", first_backup(table))
    table.write("AV", "Aim: head")
    table.run()
    assert "1 later letter waits unread" in " ".join(table.json("status")["to_do"])
    (receipt,) = catch_up(table)
    assert (receipt.kind, table.orders("AV")) == ("receipt", ["Aim: head"])


@pytest.mark.parametrize("lost", [False, True])
def test_a_month_that_falls_otherwise_is_new_mail(table, lost):
    table.play()
    first = {mail.id for mail in table.mails("gazette")}
    if lost:
        (table.folder / "game.db").unlink()
    table.pbm("restore", first_backup(table))
    table.pbm("editorial", table.file("Second thoughts."))
    gazettes = [mail for mail in catch_up(table) if mail.kind == "gazette"]
    assert len(gazettes) == len(MEN) and "Second thoughts." in gazettes[0].words
    assert first.isdisjoint(mail.id for mail in gazettes), "a mail program would hide them"


def test_what_is_undone_is_named_and_an_address_is_kept(table):
    backup = table.pbm("backup").strip()
    table.pbm("roster", "import", table.file("id,crowns\nAV,999\n"))
    table.pbm("roster", "import", table.file(NEWCOMER))
    table.pbm("rule", "sp", "BM", "5")
    table.ask("CF", "Address: cyprien@example.org")
    said = " ".join(table.pbm("restore", backup).split())
    assert "sheet of Anatole Verdier" in said and "adding of Gaston Sorel" in said
    assert "the ruling" in said and "Cyprien" not in said
    with table.game() as game:
        men = game.world.characters
    assert (men["AV"].crowns, men["CF"].emails) == (200, ("cyprien@example.org",))
    assert "GS" not in men


def test_a_reopening_is_undone_and_can_be_done_again(table):
    table.play()
    table.ask("AV", "Aim: head")
    for _ in range(2):
        table.pbm("reopen")
        table.run()
        table.pbm("approve")
        table.pbm("restore", max(table.folder.glob("backups/*before-reopening.db")))
        table.pbm("outbox", "drop")
        assert table.orders("AV") == ["Aim: head"]
    assert len({mail.id for mail in table.mails("gazette")}) == 3 * len(MEN)


def test_a_gazette_that_may_never_have_gone_is_not_dropped(table):
    table.draft()
    backup = table.pbm("backup").strip()
    table.write("AV", "Aim: head")
    (table.folder / "game.db").unlink()
    shutil.rmtree(table.folder / "gazettes", ignore_errors=True)
    assert "must be done again" in " ".join(table.pbm("restore", backup).split())
    kinds = [mail.kind for mail in catch_up(table)]
    assert (kinds.count("gazette"), kinds.count("receipt")) == (len(MEN), 1)
