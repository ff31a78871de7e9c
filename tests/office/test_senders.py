"""Whose word a letter carries, and who hears of it."""

from datetime import timedelta

import pytest

from pbm.office.letters import intake
from tests.table import GM, ROSTER, Table, day

ORDER = "Decline: never"


@pytest.mark.parametrize("sender", ["AV@Example.ORG", "av+duels@example.org", "A <av@example.org>"])
def test_any_spelling_of_his_address_will_do_and_the_answer_goes_to_the_registered_one(
    table, sender
):
    receipt = table.ask(sender, ORDER, password="secret-of-av", Reply_To="other@example.org")
    assert (receipt.to, table.orders("AV")) == ("av@example.org", [ORDER])


def test_a_true_password_from_an_unknown_address_is_held_and_its_owner_is_told(table):
    table.write("thief@example.org", f"Character: AV\n{ORDER}", password="secret-of-av")
    assert sorted(mail.to for mail in table.run()) == ["av@example.org", GM]
    assert (table.states(), table.orders("AV")) == (["held"], [])


def test_a_reply_vouches_only_for_the_man_it_was_sent_to(table):
    table.write("AV", ORDER, reply=table.last("welcome", "BM"))
    table.write("BM", f"Character: AV\n{ORDER}")
    table.run()
    assert table.states() == ["held", "held"]


def test_a_reply_vouches_this_month_and_next_only(table):
    welcome = table.last("welcome", "AV")
    table.play()
    table.write("AV", ORDER, reply=welcome)
    table.play()
    table.write("AV", ORDER, reply=welcome)
    table.run()
    assert table.states() == ["applied", "held"]


def test_a_wrong_password_is_told_once_a_day(table):
    for hours in (1, 2, 26):
        table.write("AV", ORDER, password="wrong", at=day(1) + timedelta(hours=hours))
        table.run(day(1) + timedelta(hours=hours))
    assert len(table.mails("notice", "AV")) == 2
    assert table.orders("AV") == []


def test_after_ten_guesses_even_the_right_password_waits_but_a_reply_does_not(table):
    for guess in range(10):
        table.write("AV", ORDER, password=f"guess-{guess}")
    table.write("AV", ORDER)
    table.write("AV", ORDER, reply=table.last("welcome", "AV"))
    table.run()
    assert table.states() == ["held"] * 11 + ["applied"]


def test_a_new_password_ends_the_old_one_and_the_old_mail(table):
    old = table.last("welcome", "AV")
    table.pbm("password", "AV")
    new = table.last("welcome", "AV")
    password = next(line for line in new.text.splitlines() if line.startswith("Password: "))
    table.write("AV", ORDER)
    table.write("AV", ORDER, reply=old)
    table.write("AV", f"{password}\n{ORDER}", password="")
    table.run()
    assert table.states() == ["held", "held", "applied"]


def test_a_password_appears_in_the_welcome_and_nowhere_else(table):
    table.write("AV", "my password is secret-of-av\nPasword: secret-of-av", Subject="secret-of-av")
    table.write("thief@example.org", ORDER, password="secret-of-av")
    table.play()
    shown = [table.pbm("letters", "show", n) for n in (1, 2)]
    shown += [table.pbm("letters", "list", "--all", "--json"), table.pbm("roster", "export")]
    shown += [(table.folder / "pbm.log").read_text(encoding="utf-8")]
    shown += [mail.subject + mail.text for mail in table.mails() if mail.kind != "welcome"]
    assert not [text for text in shown if "secret-of-av" in text]
    assert b"secret-of-bm" not in (table.folder / "game.db").read_bytes()


def test_two_men_at_one_address_are_told_apart_by_password_or_by_name(tmp_path):
    table = Table(tmp_path / "game").begin(ROSTER.replace("bm@", "av@"))
    table.write("AV", ORDER, password="secret-of-bm")
    table.play()
    assert (table.orders("AV"), table.orders("BM")) == ([], [ORDER])
    (gazette,) = table.mails("gazette", "AV")
    table.write("AV", "Aim: head", reply=gazette)
    table.write("AV", "Character: Verdier\nAim: leg", reply=gazette)
    table.run()
    assert (table.states()[1:], table.orders("AV")) == (["held", "applied"], ["Aim: leg"])


def test_a_letter_that_the_provider_marks_as_forged_is_held_unanswered(table):
    table.change_settings("[inbox]", '[inbox]\nprovider = "mx.example.org"')
    table.write("AV", ORDER, Authentication_Results="mx.example.org; dmarc=fail")
    assert [mail.to for mail in table.run()] == [GM]
    assert table.states() == ["held"]


def test_automatic_mail_and_the_games_own_are_neither_obeyed_nor_answered(table):
    table.write("AV", ORDER, Auto_Submitted="auto-replied")
    table.deliver(table.last("welcome", "AV").message.as_bytes())
    assert table.run() == []
    assert table.states() == ["ignored", "ignored"]


def test_mail_from_before_the_game_is_never_read(table):
    table.write("AV", ORDER, at=day(1) - timedelta(minutes=1))
    assert (table.run(), table.states()) == ([], [])


def test_twenty_answers_a_day_and_the_rest_are_still_applied(table):
    for number in range(1, 23):
        table.write("AV", f"Surrender: endurance < {number}")
    assert len(table.run()) == 20
    assert "Surrender: endurance < 22" in table.orders("AV")


def test_a_letter_that_crashes_the_reader_is_set_aside_and_the_rest_go_on(table, monkeypatch):
    def identify(game, stored, letter, real=intake.identify):
        return 1 / 0 if letter.subject == "Poison" else real(game, stored, letter)

    monkeypatch.setattr(intake, "identify", identify)
    table.write("AV", ORDER, Subject="Poison")
    table.write("BM", ORDER)
    table.run()
    assert table.states() == ["held", "applied"]
    assert "could not be read" in table.last("notice", GM).words


def test_a_letter_that_kills_the_process_is_set_aside_after_an_hour(table, monkeypatch):
    class Killed(BaseException):
        pass

    def identify(game, stored, letter, real=intake.identify):
        if letter.subject == "Poison":
            raise Killed
        return real(game, stored, letter)

    monkeypatch.setattr(intake, "identify", identify)
    table.write("AV", ORDER, Subject="Poison")
    table.write("BM", ORDER)
    for minutes in range(0, 60, 10):
        with pytest.raises(Killed):
            table.run(day(2) + timedelta(minutes=minutes))
    table.run(day(2, hour=13))
    assert table.states() == ["held", "applied"]


@pytest.mark.parametrize("password", ["secret-of-av", "another-secret"])
@pytest.mark.parametrize("in_review", [False, True])
def test_a_password_given_with_a_new_address_is_kept_and_goes_there(table, password, in_review):
    if in_review:
        table.draft()
    table.pbm("roster", "import", table.file(f"id,email,password\nAV,new@example.org,{password}"))
    table.run()
    if in_review:
        table.pbm("approve")
    (welcome,) = table.mails("welcome", "new@example.org")
    assert password in welcome.text
    assert len(table.mails("welcome", "AV")) == 1
