"""People and machines. The samples are model-written, after what mail programs send."""

import pytest

from tests.mail.parts import html, multi, part, plain
from tests.table import GM, day

ORDER, AWAY = "Decline: never", "I am back on the ninth."
IN_TRANSIT = [
    {"Precedence": "list", "List_Id": "<paris.example.org>"},
    {"List_Unsubscribe": "<mailto:off@example.org>"},
    {"Auto_Submitted": "auto-forwarded"},
]
LIKE_HOLIDAY = [
    {"Auto_Submitted": "auto-generated"},
    {"Precedence": "bulk"},
    {"Subject": "Out of the office: so these come early"},
]


def welcome(table):
    return table.last("welcome", "AV")


def test_a_stamped_letter_with_orders_is_obeyed(table):
    for number, stamp in enumerate(IN_TRANSIT + LIKE_HOLIDAY, 1):
        order, reply = f"Surrender: endurance < {number}", welcome(table) if number % 2 else None
        assert table.ask("AV", order, reply=reply, **stamp).kind == "receipt"
        assert order in table.orders("AV")
    assert table.ask("AV", "Status", **IN_TRANSIT[1]).kind == "receipt"


def test_a_stamped_letter_still_needs_vouching(table):
    table.write("AV", ORDER, password="wrong", **IN_TRANSIT[0])
    assert sorted(mail.to for mail in table.run()) == ["av@example.org", GM]
    assert table.orders("AV") == []


@pytest.mark.parametrize("stamp", [IN_TRANSIT[0], LIKE_HOLIDAY[0], LIKE_HOLIDAY[2]])
def test_the_gms_stamped_approval_publishes(table, stamp):
    table.draft()
    table.write(GM, "Approve", reply=table.last("draft", GM), **stamp)
    assert "gazette" in {mail.kind for mail in table.run()}


@pytest.mark.parametrize("stamp", [IN_TRANSIT[1], LIKE_HOLIDAY[2]])
def test_in_doubt_the_gm_is_told_and_can_let_it_in(table, stamp):
    table.write("AV", "Please carry on as before.", **stamp)
    (notice,) = table.run()
    assert (notice.to, "may be automatic" in notice.words) == (GM, True)
    assert "counts for Anatole" in table.pbm("letters", "accept", "1")


def test_a_likely_holiday_reply_is_only_listed_in_the_draft(table):
    for stamp in LIKE_HOLIDAY:
        table.write("AV", AWAY, reply=welcome(table), **stamp)
    assert (table.run(), table.states()) == ([], ["held"] * 3)
    table.draft()
    assert table.last("draft", GM).words.count("may be automatic") == 3


def test_what_says_outright_that_it_is_automatic_is_not_obeyed(table):
    signs = [
        {"Auto_Submitted": "auto-replied", "List_Id": "<paris.example.org>"},
        {"X_AutoReply_From": "av@example.org"},
        {"X_Mail_Autoreply": "yes"},
        {"Subject": "Automatic reply: Welcome"},
    ]
    for sign in signs:
        table.write("AV", ORDER, reply=welcome(table), **sign)
    table.write("AV", AWAY, reply=welcome(table), Subject="Out of office", Precedence="bulk")
    assert (table.run(), table.states()) == ([], ["ignored"] * 5)


def test_strangers_bulk_is_ignored(table):
    for stamp in IN_TRANSIT + LIKE_HOLIDAY:
        table.write("news@example.org", f"Press: The Test Gazette\n{ORDER}", **stamp)
    assert (table.run(), table.states()) == ([], ["ignored"] * 6)


def test_the_gms_responder_starts_no_loop(table):
    table.write("AV", ORDER, password="")
    notice = next(mail for mail in table.run() if mail.to == GM)
    table.write(GM, f"{AWAY}\nNotice: this mail is private", reply=notice, Precedence="bulk")
    assert table.run(day(3)) == []


def test_a_responder_whose_words_pass_for_an_order_starts_no_loop(table):
    receipt = table.ask("AV", ORDER, reply=welcome(table), Precedence="bulk")
    table.write("AV", ORDER, reply=receipt, Precedence="bulk")
    assert (table.run(), table.states()) == ([], ["applied", "held"])


@pytest.mark.parametrize("how", ["password", "reply", "list"])
def test_a_player_at_an_unknown_address_is_told_at_his_own_once_a_day(table, how):
    proof = {"reply": welcome(table)} if how == "reply" else {"password": "secret-of-av"}
    for _ in range(2):
        table.write("a.v@example.org", ORDER, **proof, **IN_TRANSIT[0] if how == "list" else {})
    (told,) = (mail for mail in table.run() if mail.to != GM)
    assert (told.to, "came from a.v@example.org" in told.words) == ("av@example.org", True)
    assert (table.states(), table.orders("AV")) == (["held"] * 2, [])
    assert "counts for Anatole" in table.pbm("letters", "accept", "1")


def test_a_wrong_password_from_an_unknown_address_troubles_no_player(table):
    table.write("a.v@example.org", f"Character: AV\n{ORDER}", password="wrong")
    assert [mail.to for mail in table.run()] == [GM]


def reacting(table, content):
    head = f"From: av@example.org\nSubject: Re: Welcome\nIn-Reply-To: {welcome(table).id}\n"
    table.deliver(head.encode() + content)


def test_a_reaction_is_not_a_letter(table):
    emoji = part("text/plain; charset=utf-8", "👍", "Content-Disposition: reaction")
    picture = '<img src="https://outlook-1.cdn.office.net/assets/reaction/heart.png">'
    for content in (
        multi("alternative", plain("👍"), part("text/vnd.google.email-reaction+json", "{}")),
        emoji,
        plain("[like]  Anatole Verdier reacted to your message:\n" + "_" * 32),
        html(f"{picture} Anatole a réagi à votre message :"),
    ):
        reacting(table, content)
    assert (table.run(), table.states()) == ([], ["ignored"] * 4)
    reacting(table, multi("mixed", emoji, plain(ORDER)))
    table.run()
    assert table.orders("AV") == [ORDER]


@pytest.mark.parametrize("stamp", LIKE_HOLIDAY)
def test_what_may_be_a_holiday_reply_moves_nobody(table, stamp):
    table.write("AV", f"{AWAY}\nAddress: desk@example.org", reply=welcome(table), **stamp)
    table.run()
    assert (table.states(), table.mails(to="desk@example.org")) == (["held"], [])
