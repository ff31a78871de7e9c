"""Nothing that is sent is thrown away, and the GM hears of what lasts."""

import re
from datetime import timedelta

import pytest

from pbm.mail.compose import compose
from pbm.mail.delivery import blames_the_reader, gist
from pbm.office import run as routine
from pbm.office.outbox import composing
from tests.table import GM, MEN, Table, day

HOUR = timedelta(hours=1)
BLOCK = "554 5.7.1 Transaction 8f3a1 declined by policy"


@pytest.fixture
def online(tmp_path, smtp):
    return Table(tmp_path / "game", outbox=smtp).begin()


@pytest.mark.parametrize("step", ["RCPT", "DATA"])
def test_a_blocked_account_keeps_every_gazette(online, step):
    online.draft()
    online.outbox.refuse(BLOCK, at=step)
    said = online.pbm("approve", status=1)
    assert "the fault is the account's" in said
    assert online.json("status")["unsent"] == len(MEN)
    for days in range(1, 4):
        online.run(day(26 + days), status=1)
    online.outbox.mend()
    online.run(day(30))
    assert sorted(mail.to[:2].upper() for mail in online.mails("gazette")) == list(MEN)
    told = " ".join(mail.words for mail in online.mails("notice", GM))
    assert "declined by policy" in told
    assert "Check his address" not in told


def test_a_block_shows_though_the_mails_are_refused_one_run_at_a_time(online):
    online.outbox.refuse(BLOCK, at="DATA")
    online.write("AV", "Aim: head")
    online.run(status=1)
    online.outbox.mend()
    online.pbm("outbox", "release")
    assert online.mails("receipt", "AV")


def test_several_unknown_readers_are_no_fault_of_the_account(online):
    online.draft()
    for who in ("av", "bm", "cf", "dl"):
        online.outbox.refuse("550 5.1.1 User unknown", to=f"{who}@example.org")
    online.pbm("approve")
    assert (len(online.mails("gazette")), online.json("status")["unsent"]) == (2, 0)


def test_a_mail_that_cannot_be_composed_never_makes_the_one_before_go_twice(online, monkeypatch):
    def compose_all_but_one(**mail):
        if mail["recipient"] == "bm@example.org":
            raise KeyError(mail["recipient"])
        return compose(**mail)

    online.write("AV", "Aim: head")
    online.write("BM", "Aim: leg")
    with monkeypatch.context() as patch, pytest.raises(KeyError):
        patch.setattr(composing, "compose", compose_all_but_one)
        online.run()
    online.run(online.now + HOUR)
    assert [len(online.mails("receipt", who)) for who in ("AV", "BM")] == [1, 1]


def test_refusals_for_one_cause_have_one_gist():
    assert gist("554 Blocked for a@example.org, id 8f3a") == gist("554 Blocked for b@x.org, id 77")
    assert gist("554 Blocked") != gist("554 Too many hops")
    assert blames_the_reader("552 5.3.4 Too large")


def test_three_readers_who_are_always_refused_hold_up_nobody(online):
    online.draft()
    for who in ("av", "bm", "cf"):
        online.outbox.refuse("550 5.7.1 On the suppression list", to=f"{who}@example.org")
    online.pbm("approve", status=1)
    online.run(day(27))
    assert len(online.mails("gazette")) == 3
    assert "3 mails were refused" in " ".join(online.json("status")["to_do"])


def test_a_block_that_blames_every_reader_is_known_when_it_blames_the_gm(online):
    online.draft()
    online.outbox.refuse("550 Mailbox unavailable")
    online.pbm("approve")
    online.run(status=1)
    assert "Mailbox unavailable" in online.pbm("doctor", status=1)
    online.outbox.mend()
    online.run(day(27))
    assert len(online.mails("gazette")) == len(MEN)


def test_an_address_mended_during_review_gets_what_is_sent_again(online):
    online.draft()
    online.outbox.refuse("550 No such user", to="av@example.org")
    online.write("AV", "Aim: head")
    (notice,) = online.run()
    online.ask(GM, "Roster\nid,email\nAV,anatole@example.org\nEnd\nResend", reply=notice)
    assert online.mails("receipt", "anatole@example.org")


@pytest.mark.parametrize("door", ["number", "all", "mail"])
def test_a_refused_gazette_is_sent_again_to_the_mended_address(online, door):
    online.draft()
    online.outbox.refuse("550 No such user", to="av@example.org")
    online.pbm("approve")
    (notice,) = online.run()
    assert "1 mail was refused" in " ".join(online.json("status")["to_do"])
    number = re.search(r"(\d+) +gazette +av@", online.pbm("outbox", "list"))[1]
    online.pbm("roster", "import", online.file("id,email\nAV,anatole@example.org"))
    if door == "mail":
        online.ask(GM, "Resend", reply=notice)
    else:
        online.pbm("outbox", "resend", *[number] * (door == "number"))
    (gazette,) = online.mails("gazette", "anatole@example.org")
    assert "Anatole Verdier" in gazette.words
    assert "sent again already" in online.pbm("outbox", "resend", number, status=1)
    assert "0 mails" in online.pbm("outbox", "resend")
    assert "understood" in online.ask(gazette.to, "Aim: head", reply=gazette).subject


def test_a_refused_welcome_keeps_its_password_only_until_it_has_gone(tmp_path, smtp):
    smtp.refuse("550 No such user", to="av@example.org", times=1)
    table = Table(tmp_path / "game", outbox=smtp).begin()
    table.pbm("outbox", "resend")
    assert "Password: secret-of-av" in table.last("welcome", "AV").text
    assert b"secret-of-" not in (table.folder / "game.db").read_bytes()


def test_a_ballot_is_not_sent_again_once_it_is_too_late(online):
    online.outbox.refuse("550 No such user", to="dl@example.org")
    online.ask("AV", "Challenge: BM")
    online.run(day(21))
    number = re.search(r"(\d+) +ballot", online.pbm("outbox", "list"))[1]
    online.now = day(25)
    assert "out of date" in online.pbm("outbox", "resend", number, status=1)


def test_a_draft_refused_for_the_gm_follows_him_to_his_mended_address(online):
    online.outbox.refuse("550 No such user", to=GM)
    online.now = day(26)
    assert "game.gm" in online.pbm("run", status=1)
    online.change_settings(GM, "master@example.org")
    online.run(day(27))
    assert online.mails("draft", "master@example.org")


def test_a_lasting_fault_is_mailed_daily_and_so_is_its_end(table):
    inbox = table.folder / "mail/inbox"
    inbox.rename(inbox.with_name("moved"))
    told = [table.run(day(2) + hours * HOUR, status=1) for hours in (0, 5, 25)]
    assert [len(mails) for mails in told] == [1, 0, 1]
    assert told[0][0].to == GM
    assert "no Maildir" in told[0][0].words
    inbox.with_name("moved").rename(inbox)
    (mended,) = table.run(day(4))
    assert "running again" in mended.subject
    assert table.run(day(5)) == []


def test_settings_that_cannot_be_read_are_mailed_by_the_last_that_could(table):
    table.change_settings("[schedule]", "[schedule")
    assert table.run(day(2), status=1) == []
    (notice,) = table.run(day(3), status=1)
    assert "game.toml" in notice.words


def test_a_crash_is_mailed_without_its_own_words(table, monkeypatch):
    def crash(game):
        raise KeyError("secret-of-av")

    monkeypatch.setattr(routine, "_write_archive", crash)
    with pytest.raises(KeyError):
        table.run(day(2))
    assert "KeyError" in table.last("notice", GM).words
    assert "secret-of-av" not in table.last("notice", GM).words


def test_a_broken_copy_of_the_notice_is_mailed_all_the_same(table):
    table.pbm("templates", "gm/notice.txt.j2")
    (table.folder / "templates/gm/notice.txt.j2").write_text("{{ nothing }}")
    table.write("AV", "Aim: head", password="")
    table.run(status=1)
    assert "notice.txt.j2 is broken" in table.last("notice", GM).words


def test_a_regiment_taken_out_of_the_settings_stops_the_run_and_blames_no_letter(table):
    line = '[rules.regiments]\nLL = { name = "Light Lancers", weapon = "sabre", pay = 3 }\n'
    table.change_settings("[rules.swords]", f"{line}[rules.swords]")
    table.pbm("roster", "import", table.file("id,regiment\nDL,LL"))
    table.change_settings(line, "")
    table.write("AV", "Aim: head")
    (notice,) = table.run(status=1)
    assert "rules.regiments.LL" in notice.words
    table.change_settings("[rules.swords]", f"{line}[rules.swords]")
    table.run()
    assert table.states() == ["applied"]


@pytest.mark.parametrize("days", [3, 4000])
def test_mail_and_notices_flow_after_the_clock_has_been_ahead(tmp_path, smtp, days):
    table = Table(tmp_path / "game", outbox=smtp, limits="per_minute = 6\nper_day = 12").begin()
    smtp.refuse("451 Later", to="bm@example.org", times=1)
    table.now += timedelta(days=days)
    table.pbm("notice", "-", input="From the future.")
    table.write("stranger@example.org", "Aim: head", at=day(1, hour=13))
    table.run(table.now + HOUR)
    table.now = day(2, hour=14)
    table.write("AV", "Aim: leg")
    table.write("CF", "Aim: leg", password="")
    sent = [*table.run(), *table.run(table.now + HOUR / 10)]
    assert ("receipt", "av@example.org") in [(mail.kind, mail.to) for mail in sent]
    assert any("From the future" in mail.text for mail in table.mails("notice", "BM"))
    assert any("cf@example.org" in mail.text for mail in sent if mail.to == GM)
