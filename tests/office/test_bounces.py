"""Mail that the server takes, and that bounces afterwards."""

import re
from datetime import timedelta

import pytest

from tests.table import FRIENDLY, GM, MEN, Table, address, day

BLOCKED = "Message rejected. See https://support.google.com/mail/answer/69585 for more."
NO_USER = "550 5.1.1 No such user"
DAEMON = "From: Mail Delivery Subsystem <mailer-daemon@example.org>\nSubject: Undelivered\n"


def report(mail, why=BLOCKED, *, returned=None, action="failed"):
    returned = f"Message-ID: {mail.id}" if returned is None else returned
    return (
        f'{DAEMON}Content-Type: multipart/report; boundary="b"\n\n--b\n\nSorry.\n'
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"
        f"Final-Recipient: rfc822; {mail.to}\nAction: {action}\nDiagnostic-Code: smtp; {why}\n\n"
        f"--b\nContent-Type: message/rfc822\n\n{returned}\n\n--b--\n"
    ).encode()


def over_limit(mail):
    words = "You have reached a limit for sending mail. Your message was not sent."
    return f"{DAEMON}In-Reply-To: {mail.id}\n\n{words}\n".encode()


def bounce(table, mails, how=report):
    for mail in mails:
        table.deliver(how(mail))
    return table.run()


def balloted(tmp_path, **settings):
    """AV has challenged BM. DL, ER and FP have votes."""
    table = Table(tmp_path / "game", **settings).begin()
    table.write("AV", FRIENDLY["AV"], at=day(10))
    table.run(day(21))
    return table


def verdict(table):
    (challenge,) = table.json("results")["challenges"]
    return challenge["result"]


def kept(table):
    with table.game() as game:
        return [(mail.kind, mail.recipient) for mail in game.store.outbox.refused()]


@pytest.mark.parametrize("why", [BLOCKED, "554 5.7.1 Not today"])
def test_a_challenge_is_held_over_if_the_account_sent_no_ballot(tmp_path, why):
    table = balloted(tmp_path)
    (notice,) = bounce(table, table.mails("ballot"), lambda mail: report(mail, why))
    assert notice.to == GM and notice.text.count("\n- ") + notice.text.startswith("- ") == 1
    assert "6 mails (ballot) bounced and never went" in notice.words
    assert "6 mails bounced" in " ".join(table.json("status")["to_do"])
    table.run(day(26))
    assert verdict(table) == "held over"
    assert table.last("draft", GM).words.count("6 mails (ballot) bounced") == 1


def test_a_copy_in_time_saves_the_vote_and_a_reply_to_it_is_heard(tmp_path):
    table = balloted(tmp_path)
    first = table.mails("ballot")
    bounce(table, first)
    table.pbm("outbox", "resend")
    table.run(day(22))
    assert len({mail.id for mail in table.mails("ballot")}) == 2 * len(first)
    table.write("DL", "Vote: 1 for", reply=table.last("ballot", "DL"))
    table.run(day(26))
    assert verdict(table) == "upheld"
    assert "bounced" not in table.last("draft", GM).words


@pytest.mark.parametrize("why", [NO_USER, "552 Mailbox quota exceeded"])
def test_readers_at_fault_are_not_waited_for(tmp_path, why):
    table = balloted(tmp_path)
    ballots = [table.last("ballot", who) for who in ("DL", "ER", "FP")]
    (notice,) = bounce(table, ballots, lambda mail: report(mail, why))
    assert "dl@example.org (Didier Lacombe) bounced" in notice.words
    table.run(day(26))
    assert verdict(table) == "voted down"
    assert table.last("draft", GM).words.count("He was not waited for") == 3


def test_which_notices_change_nothing(tmp_path):
    table = balloted(tmp_path)
    ballot, unknown = table.last("ballot", "DL"), f"<{'0' * 32}@example.org>"
    for raw in (
        report(ballot, returned=f"Message-ID: {unknown}"),
        report(ballot, returned=f"Message-ID: {unknown}\nReferences: {ballot.id} {unknown}"),
        report(ballot, action="delayed"),
        report(ballot).replace(b"mailer-daemon@", b"dl@"),
        over_limit(ballot).replace(b"Your message was not sent.", b"We will retry."),
    ):
        table.deliver(raw)
    (notice,) = table.run()
    assert notice.words.count("names no mail of the game's") == 1
    assert kept(table) == []


def test_a_bounce_is_placed_though_a_relay_replaced_the_message_id(tmp_path):
    table = balloted(tmp_path)
    one, other = table.last("ballot", "DL"), table.last("ballot", "ER")
    relayed = "Message-ID: <1@relay.example.org>\n"
    table.deliver(report(one, returned=f"{relayed}References: <a@example.org>\n {one.id}"))
    table.deliver(report(other, returned=f"{relayed}\n{re.search('ref-[0-9a-f]+', other.html)[0]}"))
    table.run()
    assert kept(table) == [("ballot", address("DL")), ("ballot", address("ER"))]


def test_a_late_bounce_makes_the_draft_stale_only_if_it_changes_who_had_notice(tmp_path):
    table = balloted(tmp_path)
    table.run(day(26))
    bounce(table, [table.last("ballot", "CF")])  # He is of AV's regiment, and has no vote.
    assert (len(table.mails("draft")), verdict(table)) == (1, "voted down")
    bounce(table, [table.last("ballot", "DL")])
    assert (len(table.mails("draft")), verdict(table)) == (2, "held over")


def test_mail_over_the_limit_goes_again_by_itself_but_not_for_ever(tmp_path):
    table = Table(tmp_path / "game").begin()
    table.play()
    table.run()
    sent = [table.last("gazette", "AV")]
    for _ in range(8):
        sent = bounce(table, sent, over_limit) + table.run(table.now + timedelta(days=2))
    assert len({mail.id for mail in table.mails("gazette", "AV")}) == 6
    notices = {mail.words for mail in table.mails("notice", GM) if "sending limit" in mail.words}
    assert sorted("again by itself" in words for words in notices) == [False, True]


@pytest.mark.parametrize("how", [report, over_limit])
def test_a_bounced_welcome_goes_again_with_a_password_that_works(tmp_path, how):
    table = Table(tmp_path / "game").begin()
    bounce(table, table.mails("welcome"), how)
    if how is report:
        table.pbm("outbox", "resend")
    table.run(day(2))
    assert len(table.mails("welcome")) == 2 * len(MEN) and kept(table) == []
    password = re.search(r"[a-z]{6}-[a-z]{6}-[a-z]{6}", table.last("welcome", "AV").text)[0]
    table.ask("AV", "Surrender: FB", password=password)
    assert table.orders("AV")


def test_a_gazette_that_was_taken_back_does_not_go_again(tmp_path):
    table = Table(tmp_path / "game").begin()
    table.play()
    table.run()
    table.pbm("reopen")
    bounce(table, [table.last("gazette", "AV")], over_limit)
    table.run(day(28))
    assert len(table.mails("gazette", "AV")) == 1


def test_the_time_for_review_runs_from_a_draft_that_arrived(tmp_path):
    table = Table(tmp_path / "game", review="2 days").begin()
    table.draft()
    bounce(table, table.mails("draft"))
    table.run(day(29))
    assert (len(table.mails("draft")), table.mails("gazette")) == (2, [])
    table.run(day(31, hour=13))
    assert table.mails("gazette")
