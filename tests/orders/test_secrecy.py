"""A password is found where it is given, and repeated nowhere."""

import pytest

from pbm.orders.reader import Credentials, credentials, hide_passwords
from tests.orders.letters import message, read, spelt

SECRET = "bamiro-tuleka"


def mask(text):
    return text.replace(SECRET, "********")


def everything_said(reading):
    return repr(reading) + "".join(map(message, reading.errors + reading.warnings))


@pytest.mark.parametrize(
    "text",
    [
        "Password: {}", "• PASSWORD : {}", "Password:\n{}", "*Password:* {}", "My password is: {}",
        "password {}", "My password is {}.", "Password - {}",
        "Password: bamiro-\ntuleka\nSam", "Password: {} [the new one]",
    ],
)  # fmt: skip
def test_a_password_is_found_and_is_no_error(text):
    letter = f"Hello\n{text.format(SECRET)}\nAim: leg"
    assert credentials(letter).passwords[0] == SECRET
    assert spelt(letter) == "Aim: leg"
    assert "tuleka" not in everything_said(read(letter))


def test_credentials_are_not_taken_from_comments_the_press_or_below_the_end():
    text = (
        "Character: Montfort.\n[Password: a]\nPress: Hats\nCharacter: BR\nPassword: b\nEnd press\n"
        "Password:\nAim: leg\nEnd\nPassword: c"
    )
    assert credentials(text) == Credentials(("Montfort",), ())


def test_a_password_may_hold_brackets():
    assert "a[b]c" in credentials("Password: a[b]c").passwords


@pytest.mark.parametrize(
    "text",
    [
        "Pasword: {}", "Passwrod {}", "Password {}", "Password; {}", "Password - {}", "pw: {}",
        "Password{}", "Oh, and my password is {}", "Weapon: foil password: {}", "End\nPassword: {}",
        "Pasword: bamiro-\ntuleka", "Aim: leg [password: {}]", "Password: {} [",
        "Press: Hats\nPassword: {}\nEnd press", "GM: is my password: {} right?",
        "Challenge: AM, for guessing my password: {}", "Week 1: rest\u2028Password: {}",
    ],
)  # fmt: skip
def test_what_is_offered_as_a_password_is_never_repeated(text):
    said = everything_said(read(text.format(SECRET)))
    assert "bamiro" not in said and "tuleka" not in said


@pytest.mark.parametrize(
    "text",
    [
        "{}", "Weapon: {}", "Seconds: AM, {}", "{}: L", "Week 1: say {}", "GM: {}", "Join: {}",
        "Challenge: AM, for {}", "Press: {}\n{}\nSigned: {}\nEnd press", "Aim: leg [{}]",
        "x" * 292 + " {}",
    ],
    ids=lambda text: text[-30:],
)  # fmt: skip
def test_the_mask_covers_all_that_is_repeated(text):
    said = everything_said(read(text.replace("{}", SECRET), mask=mask))
    assert "bamir" not in said and "tuleka" not in said


def test_hiding_keeps_lines_and_comments_and_spares_other_words():
    text = "[my password is x]\nPassword:\nAim: leg\nPassports, swordplay: leopards pass by"
    assert hide_passwords(text) == text.replace(" x", " ********")
