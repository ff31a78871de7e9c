"""One month over Dovecot, with a letter in Junk, a bounced ballot and a restore."""

import pytest

from tests.office.test_bounces import NO_USER, report
from tests.office.test_junk import ImapFolders
from tests.table import MEN, Table, day


@pytest.mark.parametrize("lost", [False, True])
def test_a_troubled_month_loses_no_order_and_no_vote(tmp_path, dovecot, smtp, lost):
    inbox = ImapFolders(dovecot.fresh())
    table = Table(tmp_path / "game", inbox=inbox, outbox=smtp).begin()
    table.play()

    table.now, inbox.into = day(10, 2), "junk"
    table.write("AV", "Challenge: BM, week 2, rapier\nSurrender: FB")
    inbox.into = "inbox"
    table.write("BM", "Surrender: FB")
    table.write("CF", "Week 1: practise foil")
    table.run(day(21, 2))
    table.deliver(report(table.last("ballot", "DL"), NO_USER))
    table.run()
    table.pbm("outbox", "resend")
    assert len(table.mails("ballot", "DL")) == 2
    table.ask("DL", "Vote 1: for", reply=table.mails("ballot", "DL")[0 if lost else 1])
    orders = {who: table.orders(who) for who in MEN}

    if lost:
        (table.folder / "game.db").unlink()
    table.pbm("restore", max(table.folder.glob("backups/*before-publication.db")))
    for words in ("run", "approve", "run", "outbox drop", "run"):
        table.pbm(*words.split())
    assert {who: table.orders(who) for who in MEN} == orders

    table.run(day(26, 2))
    table.pbm("approve")
    results = table.json("results")
    assert [(one["result"], one["yes"]) for one in results["challenges"]] == [("upheld", 1)]
    assert results["characters"]["CF"]["expertise"]["foil"] == 10.25
    assert len(table.mails("gazette")) == 2 * len(MEN)
