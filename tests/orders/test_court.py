"""The court's orders: how they are read, written back, vetted and offered on the order page."""

import pytest
from msgspec.structs import replace

from pbm.orders.fields import Choice, PublicFacts, Section
from pbm.orders.kinds import blanks
from pbm.orders.names.directory import Directory
from pbm.orders.parsing.own_keywords import with_keywords
from pbm.orders.reader import read_orders
from pbm.orders.writer import write_orders
from pbm.rules import orders as o
from pbm.rules.court.matters import Matters, OpenPetition
from pbm.rules.court.orders import Back, Bestow, Denounce, Oppose, Petition, ResignOffice
from pbm.rules.society.openings import Paris
from tests.orders.letters import COURT, SOCIETY, message, orders_in
from tests.orders.situations import situation, vetted

REVELS, WATCH, GOVERNOR = "Master of the Revels", "Captain of the Watch", "Governor of Paris"
PRINTED = Matters(petitions=(OpenPetition("CD", WATCH),))


def at_court(sheet=None, men=None, rules=COURT, **state):
    """AB is SL 5. Daubenoir's petition for the Watch is decided this month."""
    known = situation(men={"AB": sheet or {}} | (men or {}), rules=rules, **state)
    world = replace(known.world, matters=PRINTED)
    return replace(known, world=world, paris=lambda: Paris(world, rules))


def read(text, rules=COURT):
    return read_orders(text, rules, Directory(at_court(rules=rules).world, (), rules), writer="AB")


def receipt(text, sheet=None, **state):
    return vetted(read(text), at_court(sheet, **state))


OBEYED = {
    "Petition: revels": [Petition(REVELS)],
    "Petition: for the Salt Tax": [Petition("Farmer of the Salt Tax")],
    "Petition: Captain": [Petition(WATCH)],
    "Petition: school 2": [Petition(2)],
    "Petition: instructor at school 3": [Petition(3)],
    "Back: myself": [Back("AB")],
    "Back: me, 3": [Back("AB", 3)],
    "Back: Fortclair 2": [Back("EF", 2)],
    "Back: Fortclair (five favours)": [Back("EF", 5)],
    "Back: CD, 2; EF, all": [Back("CD", 2), Back("EF", 6)],
    "Back: CD, none": [o.Clear.of(Back, "CD")],
    "Back: CD, 0": [o.Clear.of(Back, "CD")],
    "Oppose: Hautval, 2": [Oppose("GH", 2)],
    "Appoint: Daubenoir as the Watch": [Bestow("CD", WATCH)],
    "Appoint: Daubenoir to school 2": [o.Appoint("CD", 2)],
    "Appoint: none": [o.Clear.of(o.Appoint), o.Clear.of(Bestow)],
    "Denounce: Hautval because he sleeps.": [Denounce("GH", "because he sleeps")],
    "Resign: club and office": [o.Resign("club"), ResignOffice()],
    "Resign: none": [o.Clear.of(o.Resign), o.Clear.of(ResignOffice)],
    "I apply to be Master of the Revels": [Petition(REVELS)],
    "I petition the King for the post of Captain of the Watch.": [Petition(WATCH)],
    "petition revels": [Petition(REVELS)],
    "Put my name forward for the chancellorship": [Petition("Chancellor")],
    "I'd like to be Master of the Revels": [Petition(REVELS)],
    "I apply to be an instructor at school 2": [Petition(2)],
    "put in a word for Fortclair": [Back("EF")],
    "two favours for myself": [Back("AB", 2)],
    "I back myself": [Back("AB")],
    "I back Daubenoir": [Back("CD")],
    "back Daubenoir 2": [Back("CD", 2)],
    "I back Fortclair with three favours": [Back("EF", 3)],
    "I support Fortclair's petition": [Back("EF")],
    "I support Fortclair for the Watch": [Back("EF")],
    "Spend all my favours on my petition": [Back("AB", 6)],
    "Spend my favour on Daubenoir": [Back("CD")],
    "Two favours for Daubenoir and one for me": [Back("CD", 2), Back("AB")],
    "Give Daubenoir two favours": [Back("CD", 2)],
    "give the Watch to Daubenoir": [Bestow("CD", WATCH)],
    "Make Daubenoir Captain of the Watch": [Bestow("CD", WATCH)],
    "I appoint Daubenoir as Captain of the Watch": [Bestow("CD", WATCH)],
    "I resign my office": [ResignOffice()],
    "I step down from my post": [ResignOffice()],
    "Back Fortclair with 2": [Back("EF", 2)],
    "All my favours go to Fortclair": [Back("EF", 6)],
    "Favours: 2 for myself": [Back("AB", 2)],
    "Support: Fortclair, 2": [Back("EF", 2)],
    "I want the Salt Tax job": [Petition("Farmer of the Salt Tax")],
    "Appoint: Daubenoir Captain of the Watch": [Bestow("CD", WATCH)],
    "Appoint: Daubenoir to the Watch": [Bestow("CD", WATCH)],
    "I withdraw my petition": [o.Clear.of(Petition)],
    "Withdraw: my denunciation": [o.Clear.of(Denounce)],
    "cancel my petition": [o.Clear.of(Petition)],
    "I want to be a captain": [o.Buy("Cap")],
}


@pytest.mark.parametrize("text", OBEYED)
def test_an_order_is_read_and_reads_back(text):
    reading = read(text)
    assert (orders_in(reading), reading.errors, reading.offered) == (OBEYED[text], (), ())
    assert orders_in(read("\n".join(write_orders(OBEYED[text])))) == OBEYED[text]


def test_favours_for_and_against_are_written_in_the_order_in_which_they_are_paid():
    sent = [Back("GH"), Oppose("EF", 2), Back("CD")]
    assert write_orders(sent) == ["Back: GH, 1", "Oppose: EF, 2", "Back: CD, 1"]


@pytest.mark.parametrize(
    ("text", "offer"),
    [
        ("I speak against Hautval", "Oppose: GH, 1"),
        ("I oppose Daubenoir", "Oppose: CD, 1"),
        ("Spend two favours against Hautval", "Oppose: GH, 2"),
        ("I oppose Hautval's petition with 3 favours", "Oppose: GH, 3"),
        ("I denounce Hautval for taking bribes", "Denounce: GH for taking bribes"),
        ("Denounce Hautval", "Denounce: GH"),
    ],
)
def test_a_grave_step_in_plain_words_waits_for_a_yes(text, offer):
    reading = read(text)
    assert reading.orders == ()
    assert [orders_in(read(one.text)) for one in reading.offered] == [orders_in(read(offer))]


@pytest.mark.parametrize(
    "text",
    ["I back Fortclair", "I oppose Fortclair", "I back Daubenoir's challenge", "Oppose: 1",
     "I back Daubenoir against Hautval", "I oppose challenge 2", "Back: Daubenoir's challenge",
     "I back 1 and oppose 2"],
)  # fmt: skip
def test_backing_and_opposing_on_the_ballot_are_still_votes(text):
    votes = orders_in(read(text))
    assert {type(one) for one in votes} == {o.Vote}
    assert votes == orders_in(read(text.replace(":", ""), SOCIETY))


@pytest.mark.parametrize(
    "text",
    ["I leave the office at six", "I'm leaving the office", "I leave Paris", "Back on Tuesday",
     "Do me a favour", "I won't back Daubenoir", "Should I petition for the Watch?",
     "If Hautval asks, I back Daubenoir", "I backed Daubenoir last month", "I apply for the war"],
)  # fmt: skip
def test_talk_is_no_order(text):
    assert read(text).orders == ()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Petition: minister", "Minister of War, Aide to the Minister"),
        ("Petition: school", "Say which school"),
        ("I resign as Captain of the Watch", "You are not Captain of the Watch"),
    ],
)
def test_an_unclear_post_is_an_error(text, said):
    (error,) = read(text).errors
    assert said in message(error)


@pytest.mark.parametrize(
    "text", ["Petition: Master of the Revels", "Back: myself, 2", "Denounce: CD for taking bribes"]
)
def test_without_the_court_an_order_is_refused_unless_the_keyword_is_the_gms(text):
    (error,) = read(text, SOCIETY).errors
    assert "played without it" in message(error)
    keyword, _, value = text.partition(": ")
    with with_keywords([keyword]):
        assert orders_in(read(text, SOCIETY)) == [o.Note(value, keyword)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Petition: Chancellor", "it needs SL 16, and yours is 5"),
        ("Oppose: myself", "you cannot name yourself"),
        ("Back: ZZ", "a living man"),
        ("Denounce: GH for sloth", "he held no office"),
        ("Appoint: CD as Watch", "not in your gift"),
        ("Resign: office", "you hold no office"),
    ],
)
def test_what_cannot_be_done_is_refused(text, said):
    answer = receipt(text, {"favours": 2})
    assert answer.orders == []
    assert said in answer.errors["snag"]


def test_what_can_be_done_draws_no_warning():
    governor = {"favours": 2, "office": GOVERNOR, "office_until": "1630-06"}
    for text in ("Petition: Revels", "Back: CD, 2", "Appoint: CD as Watch", "Resign: office"):
        answer = receipt(text, governor)
        assert (len(answer.orders), answer.errors, answer.warnings) == (1, {}, {}), text


def test_no_receipt_tells_of_a_petition_that_is_not_printed():
    governor = {"favours": 2, "office": GOVERNOR, "office_until": "1630-06"}
    for text in ("Back: EF", "Oppose: EF", "Appoint: EF as Watch"):
        unaware = receipt(text, governor, men={"EF": {"sl": 9}})
        assert unaware.orders and unaware.warnings
        secret = {"EF": "Petition: Watch"}
        assert receipt(text, governor, men={"EF": {"sl": 9}}, sent=secret) == unaware


def test_one_who_backs_a_challenger_in_plain_words_is_told_that_it_is_no_vote():
    ballot = {"sent": {"CD": "Challenge: GH for his hat"}, "late": True}
    assert (
        '"Vote: 1 for"' in receipt("I back Daubenoir", {"favours": 1}, **ballot).warnings["no_vote"]
    )
    assert receipt("Back: Daubenoir", {"favours": 1}, **ballot).warnings == {}


def test_one_who_has_no_vote_on_the_challenge_is_not_told_how_to_vote():
    ballot = {"sent": {"CD": "Challenge: KK for his hat"}, "late": True}  # KK is his comrade.
    assert receipt("I back Daubenoir", {"favours": 1}, **ballot).warnings == {}


def test_the_order_page_offers_open_offices_and_puts_the_men_before_the_king_first():
    facts = PublicFacts(
        rules=COURT,
        men=tuple(Choice(who, who, hidden_from=who) for who in ("AB", "CD", "EF")),
        ladies=(),
        directors=(),
        challenges=(),
        grievances=(),
        accusations=("for sloth",),
        open_posts=(WATCH, 2),
        holders={"EF": GOVERNOR},
        matters=PRINTED,
    )
    offered = {
        blank.keyword: ([choice.text for choice in blank.fields[0].choices], blank.only_for)
        for blank in blanks(facts)
        if blank.section is Section.COURT
    }
    assert offered == {
        "Petition": ([WATCH, "school 2"], None),
        "Back": (["CD", "AB", "EF"], None),
        "Oppose": (["CD", "AB", "EF"], None),
        "Appoint": ([f"CD as {WATCH}"], ("EF",)),
        "Denounce": (["EF"], None),
        "Resign": (["office"], ("EF",)),
    }


def test_a_printed_petition_cannot_be_taken_back():
    petitioner = replace(at_court(), who="CD")
    assert list(vetted(read("Petition: none"), petitioner).warnings) == ["stands"]
    assert receipt("Petition: none").warnings == {}


def test_talk_of_favours_that_is_not_understood_is_shown_the_orders():
    (warning,) = read("My favours ought to be divided somehow between those two").warnings
    assert '"Back: NAME, 2"' in message(warning)
