"""Replies, through a provider that replaces each Message-ID."""

import pytest

from tests.table import FRIENDLY, GM, Table, day


@pytest.fixture
def relayed(tmp_path, smtp):
    smtp.rewrites_ids = True
    return Table(tmp_path / "game", outbox=smtp, review="48 hours").begin()


def own_id(mail):
    return mail.message["References"].split()[-1]


def test_a_whole_month_goes_by_reply(tmp_path, dovecot, smtp):
    smtp.rewrites_ids = True
    table = Table(tmp_path / "game", inbox=dovecot.fresh(), outbox=smtp).begin()
    receipt = table.ask("AV", FRIENDLY["AV"], reply=table.last("welcome", "AV"))
    assert receipt.id.endswith("@relay.example.org>")
    table.ask("AV", "Aim: head", reply=receipt)
    table.run(day(21))
    table.ask("DL", "Vote 1: for", reply=table.last("ballot", "DL"))
    table.write("ER", "Vote 1: for", reply=table.last("ballot", "ER"), In_Reply_To=None)
    table.run(day(26))
    table.ask(GM, "Approve", reply=table.last("draft", GM))
    results = table.json("results")
    assert (results["state"], results["challenges"][0]["yes"]) == ("published", 2)
    assert (len(results["duels"]), len(table.mails("gazette"))) == (1, 6)
    assert set(table.states()) == {"applied"}


def test_another_mans_mail_in_references_vouches_for_nobody_else(relayed):
    relayed.write("BM", "Aim: head", reply=relayed.last("welcome", "AV"))
    relayed.run()
    assert relayed.states() == ["held"]


@pytest.mark.parametrize("shape", ["old thread", "old draft, new one in References"])
def test_approve_publishes_only_the_draft_that_it_answers(relayed, shape):
    relayed.draft()
    first = relayed.last("draft", GM)
    relayed.ask(GM, "SP AV 1", reply=first)
    second = relayed.last("draft", GM)
    both = {"In_Reply_To": own_id(first), "References": f"{own_id(first)} {own_id(second)}"}
    relayed.ask(GM, "Approve", reply=first, **({} if shape == "old thread" else both))
    assert relayed.json("status")["state"] == "draft"
    relayed.ask(GM, "Approve", reply=second)
    assert relayed.json("results")["state"] == "published"


def test_the_latest_mail_of_a_thread_is_the_one_answered(relayed):
    relayed.draft()
    answer = relayed.ask(GM, "Status", reply=relayed.last("draft", GM))
    relayed.ask(GM, "Approve", reply=answer)
    assert relayed.json("results")["state"] == "published"


def test_a_held_letter_from_the_gm_stops_the_draft_and_its_successors(relayed):
    relayed.draft()
    relayed.write(GM, "Wait, that duel is wrong.")
    relayed.run()
    relayed.pbm("rule", "sp", "AV", "1")
    relayed.run(day(27))
    assert "If you say nothing" not in relayed.last("draft", GM).words
    relayed.run(day(31))
    assert relayed.json("status")["state"] == "draft"

    relayed.pbm("approve")
    relayed.run(day(26, month=2))
    relayed.run(day(1, month=3))
    assert relayed.json("results", "1630-02")["state"] == "published"
