"""Society's orders in the taught form, and what a receipt says of those that cannot work."""

import pytest

from pbm.orders.names.directory import Directory
from pbm.orders.reader import read_orders
from pbm.orders.writer import write_orders
from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.requests import Join
from pbm.rules.society.house import Bearing
from tests.orders.letters import SOCIETY, orders_in
from tests.orders.situations import macros, situation, vetted

FROG, PHILLIPS = "the Frog and Peach", "Red Phillips"
FRONT = {"location": Location.FRONT}
CIVILIAN = {"regiment": None, "rank": None}
WORLD = situation().world
DIRECTORY = Directory(WORLD, (), SOCIETY)


def read(text, writer="AB", directory=DIRECTORY):
    return read_orders(text, SOCIETY, directory, writer=writer)


def receipt(text, sheet=None, men=None, earlier=None, **state):
    """AB is SL 5, a Private of the King's Musketeers (standing 5), with 100 crowns and no club."""
    known = situation(earlier, men={"AB": sheet or {}} | (men or {}), rules=SOCIETY, **state)
    return vetted(read(text, directory=Directory(known.world, (), SOCIETY)), known)


def week(activity, otherwise=None):
    return o.Week(1, activity, otherwise)


TABLE = {
    "Week 1: my club": week(o.MyClub()),
    "Week 1: carouse": week(o.Carouse()),
    "Week 1: carouse at the theatre": week(o.Visit("the theatre")),
    "Week 1: toady to CD": week(o.Toady("CD")),
    "Week 1: the Frog and Peach with Daubenoir": week(o.Toady("CD", FROG)),
    "Week 1: my club and gamble": week(o.MyClub(gamble=True)),
    "Week 1: carouse and gamble": week(o.Carouse(gamble=True)),
    "Week 1: carouse at Hunter's and gamble": week(o.Visit("Hunter's", gamble=True)),
    "Week 1: toady to CD and gamble": week(o.Toady("CD", gamble=True)),
    "Week 1: Red Phillips with CD and gamble": week(o.Toady("CD", PHILLIPS, gamble=True)),
    "Week 1: court Margot": week(o.Court("Margot")),
    "Week 1: court Philomene, spending 90": week(o.Court("Philomène", 90)),
    "Week 1: visit my mistress": week(o.VisitMistress()),
    "Week 1: join the Royal Marines": week(o.Enlist("RM")),
    "Week 1: join 53F": week(o.Enlist("53F")),
    "Week 1: toady to CD, otherwise practise sabre": week(o.Toady("CD"), o.Practise("sabre")),
    "Week 1: court Margot, spending 45, otherwise my club and gamble": week(
        o.Court("Margot", 45), o.MyClub(gamble=True)
    ),
    "Week 1: join KM, otherwise court Margot, spending 30": week(
        o.Enlist("KM"), o.Court("Margot", 30)
    ),
    "Fallback week 2: my club, otherwise carouse": o.FallbackWeek(2, o.MyClub(), o.Carouse()),
    "Club: Frog and Peach": o.JoinClub(FROG),
    "Resign: club": o.Resign("club"),
    "Resign: regiment": o.Resign("regiment"),
    "Buy: Captain": o.Buy("Cap"),
    "Guests: CD, Fortclair": o.Guests(("CD", "EF")),
    "Guests: anyone": o.Guests(from_sl=1),
    "Guests: nobody": o.Guests(),
    "Guests: SL 5+": o.Guests(from_sl=5),
    "Guests: none": o.Clear.of(o.Guests),
    "Live: grandly": o.Live(grandly=True),
    "Live: plainly": o.Live(grandly=False),
    "Volunteer: 1 month": o.Volunteer(1),
    "Volunteer: 3 months": o.Volunteer(3),
    "Volunteer: yes": o.Volunteer(1),
    **{f"Conduct: {bearing}": o.Conduct(bearing) for bearing in Bearing},
    "Give: 50 to Daubenoir": o.Give("CD", 50),
    "Borrow: 100": o.Borrow(100),
    "Repay: 30": o.Repay(30),
    "Repay: all": o.Repay(None),
}
NAMED = [
    *(o.JoinClub(club) for club in SOCIETY.society.clubs),
    *(week(o.Toady("CD", club)) for club in SOCIETY.society.clubs),
    *(week(o.Visit(place)) for place in SOCIETY.cause.places),
    *(week(o.Court(lady)) for lady in SOCIETY.society.ladies),
    *(week(o.Enlist(code)) for code in SOCIETY.regiments),
    *(o.Buy(rank) for rank in SOCIETY.ranks),
]


def comes_to(text):
    reading = read(text)
    assert (reading.errors, reading.warnings, reading.ignored) == ((), (), ()), text
    return orders_in(reading)


@pytest.mark.parametrize("line", TABLE)
def test_each_order_is_read(line):
    assert comes_to(line) == [TABLE[line]]


@pytest.mark.parametrize("full_names", [False, True])
def test_each_is_written_so_that_it_reads_back(full_names):
    for order in (*TABLE.values(), *NAMED):
        assert comes_to(*write_orders([order], DIRECTORY, full_names=full_names)) == [order]


def test_17_1_gifts_are_written_back_in_the_order_sent():
    gifts = comes_to("Give: 5 to EF\nGive: 7 to CD")
    assert write_orders(gifts, DIRECTORY) == ["Give: 5 to EF", "Give: 7 to CD"]


MAJORS = {who: {"regiment": "KM", "rank": "Maj"} for who in ("CD", "EF")}
REFUSED = [
    ("Club: Hunter's", {}, "it needs SL 9, and yours is 5"),
    ("Club: the Horse Guards", {}, "only for men of certain regiments"),
    ("I resign from Hunter's", {}, "You do not belong to Hunter's"),
    ("Club: Red Phillips", FRONT, "at the front does no business"),
    ("Club: Blu Gabels", {}, "Did you mean the Blue Gables?"),
    ("Club: the Ritz", {}, "Choose from: Red Phillips, "),
    ("Resign: club", {}, "you have no club"),
    ("Resign: regiment", CIVILIAN, "you have no regiment"),
    ("Buy: Captain", CIVILIAN, "you have no regiment"),
    ("Buy: Captain", {}, "it needs SL 7, and yours is 5"),
    ("Buy: Private", {}, "no higher than your own"),
    ("Buy: General", {"sl": 20}, "not for sale"),
    ("Buy: a horse", {}, "does not name one rank"),
    ("Give: 5 to AB", {}, "another living man"),
    ("Give: 5 to ZZ", {}, "another living man"),
    ("Give: 5 to CD", {"debt": 1}, "owes the moneylender"),
    ("Give: 5 to CD", {"joined": "1629-08"}, "a newcomer gives nothing"),
    ("Give: 5 to CD", FRONT, "at the front"),
    ("Give: 0 to CD", {}, "1"),
    ("Borrow: 5", {"debt": 1}, "owes the moneylender"),
    ("Borrow: 5", FRONT, "at the front"),
    ("Repay: all", {}, "you owe nothing"),
    ("Volunteer: 4 months", {}, "3"),
    ("Conduct: mad", {}, "cautious, steady, bold or reckless"),
    ("Week 1: toady to AB", {}, "another living man"),
    ("Week 1: toady to ZZ", {}, "another living man"),
    ("Week 1: join the Royal Foot Guards", CIVILIAN, "it needs SL 6, and yours is 5"),
    ("Week 1: join the Musketeers", CIVILIAN, "King's Musketeers, Picardy Musketeers, 27th"),
    ("Week 1: join Red Phillips", {}, 'Write "Club: Red Phillips"'),
    ("Week 1: practise sabre and gamble", {}, "gambles only at a club"),
    ("Week 1: carouse, spending 20", {}, "Only courting takes a sum"),
    ("Week 1: my club, otherwise toady to CD", {}, "cannot be your second choice"),
    ("Week 1: my club, otherwise write a sonnet", {}, '"write a sonnet" is not'),
    ("Join: the Royal Marines", {}, '"Week 1: join the Royal Marines"'),
]


@pytest.mark.parametrize(("line", "sheet", "words"), REFUSED)
def test_what_cannot_work_is_refused_in_plain_words(line, sheet, words):
    said = receipt(line, sheet)
    assert (said.orders, said.warnings) == ([], {})
    assert words in " ".join(said.errors.values())


RICH = {"sl": 9, "crowns": 600}
DOUBTED = [
    ("Club: Red Phillips", {"crowns": 4}, "costs 5 crowns, and by then you will have 4"),
    ("Buy: Subaltern", {"sl": 6, "crowns": 99}, "costs 100 crowns"),
    ("Buy: Subaltern\nClub: Red Phillips", {"sl": 6}, "by then you will have 95"),
    ("Buy: Major", RICH, "no free place"),
    ("Buy: Captain\nResign: regiment", RICH, "you have no regiment"),
    ("Club: Horse Guards\nResign: regiment", {"regiment": "DG"}, "certain regiments"),
    ("Give: 60 to GH\nGive: 60 to KK", {}, "by then you will have 40"),
    ("Give: 5 to GH\nBorrow: 50", {}, "owes the moneylender"),
    ("Borrow: 251", {}, "no higher than 250 crowns"),
    ("Weeks 1-2: my club", {}, "weeks 1 and 2 will be wasted: you have no club. To join"),
    ("Week 1: visit Hunter's", {}, "only its members"),
    ("Week 1: visit the court", {}, "it needs SL 10"),
    ("Week 1: visit my mistress\nWeek 2: court Margot", {}, "you have no mistress"),
    ("Week 1: court Victoire, spending 114", {}, "it costs 114 crowns"),
    ("Week 1: join the Royal Marines", {}, '"Resign: regiment"'),
    ("Week 1: my club, otherwise visit my mistress", {}, "second choice fails too"),
    ("Week 1: carouse and gamble", {}, "not gamble in week 1: only a club has tables"),
    ("Week 1: my club and gamble", {"club": FROG, "crowns": 64}, "it costs 50 crowns"),
    ("Week 1: toady to GH", {}, "Gontran Hautval has no club"),
    ("Week 1: Hunter's with RF", {}, "Rémi Finvent does not belong to Hunter's"),
    ("Week 1: toady to NM", {}, "he will not be at a club in Paris"),
]
OTHERS = MAJORS | {"RF": {"club": FROG}, "NM": FRONT | {"club": FROG}}


@pytest.mark.parametrize(("letter", "sheet", "words"), DOUBTED)
def test_what_will_fail_unless_things_change_is_taken_with_one_warning(letter, sheet, words):
    said = receipt(letter, sheet, OTHERS)
    assert said.orders == comes_to(letter)
    assert (said.errors, len(said.lines)) == ({}, 1)
    assert words in " ".join(said.warnings.values())


@pytest.mark.parametrize(
    ("letter", "sheet"),
    [
        ("Week 1: my club and gamble\nClub: Red Phillips", {}),
        ("Buy: Subaltern\nBorrow: 50", {"sl": 6, "crowns": 50}),
        ("Week 1: court Margot\nWeek 2: visit my mistress", {}),
        ("Week 1: join the Royal Marines\nResign: regiment", {}),
        ("Weeks 1-4: join the Royal Marines", CIVILIAN),
        ("Week 1: toady to RF", {}),
        ("Week 1: toady to GH, otherwise carouse", {}),
        ("Week 1: my club, otherwise carouse", {}),
        ("Fallback week 1: my club", {}),
        ("Repay: all\nConduct: bold\nVolunteer: 2 months", FRONT | {"debt": 9}),
        ("Give: 5 to CD", {"joined": "1629-07"}),
    ],
)
def test_what_can_work_draws_no_remark(letter, sheet):
    said = receipt(letter, sheet, OTHERS)
    assert (said.errors, said.warnings) == ({}, {})


def test_he_is_told_once_when_a_letter_spoils_an_earlier_order():
    earlier, member = {"AB": "Week 2: my club"}, {"club": FROG}
    assert receipt("Resign: club", member, earlier=earlier).warnings == {
        "undone": 'This letter spoils your earlier order "Week 2: my club": you have no club.'
    }
    assert receipt("Live: grandly", earlier=earlier).warnings == {}


def test_during_review_nothing_is_refused_that_the_month_may_change():
    said = receipt("Club: the Blue Gables\nWeek 1: visit my mistress", in_review=True)
    assert (len(said.orders), said.errors, said.lines) == (2, {}, [1])


def test_a_dead_mans_letter_is_answered_though_he_has_no_month_to_rehearse():
    said = receipt("Week 1: my club\nBorrow: 5\nClub: Hunter's", {"location": Location.DEAD})
    assert said.errors == {}


def test_a_level_too_low_is_refused_though_his_regiment_also_stands_in_the_way():
    said = receipt("Week 1: join the Royal Foot Guards")
    assert said.errors == {"snag": "This cannot be done: it needs SL 6, and yours is 5."}


def test_what_only_another_of_his_orders_spoils_is_kept_in_whichever_order_they_come():
    for letter in ("Borrow: 50\nGive: 5 to GH", "Give: 5 to GH\nBorrow: 50"):
        said = receipt(letter)
        assert (len(said.orders), said.errors, list(said.warnings)) == (2, {}, ["snag"])


def test_what_another_of_his_orders_makes_possible_is_not_refused():
    said = receipt("Borrow: 50\nRepay: 10")
    assert (len(said.orders), said.errors, said.warnings) == (2, {}, {})


def test_a_week_with_the_dead_is_refused_even_in_review_or_with_a_second_choice():
    for letter in ("Fallback week 1: toady to ZZ", "Week 1: toady to ZZ, otherwise carouse"):
        assert receipt(letter, in_review=True).orders == []


def test_every_wording_is_tried():
    answers = [receipt(text, sheet, OTHERS) for text, sheet, _ in (*REFUSED, *DOUBTED)]
    tried = {macro for one in answers for macro in (*one.errors, *one.warnings)}
    assert (macros("society") | macros("failing")) - tried == {"because", "way_out", "undone"}


def test_11_6_no_receipt_tells_of_another_mans_orders_or_purse():
    secrets = {
        "CD": "Resign: regiment\nGive: 90 to AB",
        "GH": "Club: Red Phillips\nWeeks 1-4: my club\nGuests: AB",
        "RF": "Resign: club\nGuests: nobody\nWeek 1: court Margot\nVolunteer: 3 months",
        "KK": "Buy: Subaltern\nWeek 1: toady to AB",
    }
    poor = {who: OTHERS.get(who, {}) | {"crowns": 0, "debt": 99} for who in (*OTHERS, *secrets)}
    letters = [(line, {}) for line in TABLE] + [one[:2] for one in (*REFUSED, *DOUBTED)]
    for text, sheet in letters:
        assert receipt(text, sheet, poor, secrets) == receipt(text, sheet, OTHERS), text


def test_join_with_a_clubs_name_joins_it_for_a_living_man_only():
    assert comes_to("Join: Red Phillips") == [o.JoinClub(PHILLIPS)]
    assert comes_to("Join: the Horse Guards") == [o.JoinClub("the Horse Guards")]
    for writer, name in [("ZZ", "Red Phillips"), ("", "Royal Marines"), ("AB", "Jean Phillips")]:
        reading = read(f"Join: {name}", writer)
        assert (reading.orders, reading.errors) == ((), ())
        assert [one.request for one in reading.requests] == [Join(name)]


def test_advice_on_training_counts_what_his_earlier_weeks_cost():
    """School costs 20 and a drink 5, so 22 crowns pay for either but not for both."""
    purse = {"crowns": 22}
    assert "cannot_pay" not in receipt("Week 1: rest\nWeek 2: school, sabre", purse).warnings
    said = receipt("Week 1: carouse\nWeek 2: school, sabre", purse).warnings["cannot_pay"]
    assert "by then you would have 17" in said
