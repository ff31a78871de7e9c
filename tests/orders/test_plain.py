"""Plain letters: what is clear is obeyed, what is likely is offered, and the rest is left alone."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbm.orders import limits
from pbm.orders.names.directory import Directory
from pbm.orders.reader import Credentials, credentials
from pbm.orders.writer import write_orders
from pbm.rules import orders as o
from pbm.rules.requests import Join
from tests.orders.letters import RULES, SOCIETY, WORLD, kinds, message, orders_in
from tests.orders.letters import read as read_as


def read(text, rules=RULES, **rest):
    return read_as(text, Directory(WORLD, ["Célimène"], rules), rules, writer="AdV", **rest)


def gist(text, rules=RULES, **rest):
    reading = read(text, rules, **rest)
    assert reading.errors == ()
    return write_orders(orders_in(reading)), [one.text for one in reading.offered]


CLEAR = {
    "wk1 prac sabre, wk2 bothwells": "Week 1: practise sabre\nWeek 2: visit Bothwell's",
    "Week 1: rest Week 2: teach": "Week 1: rest\nWeek 2: teach",
    "Week 1\nPractise foil\n\nWeek 2\nRest": "Week 1: practise foil\nWeek 2: rest",
    "1) school, sabre\n2) court Celimine": "Week 1: school, sabre\nWeek 2: court Célimène",
    "I'll rest every week except the last, when I'll teach.": "Weeks 1-3: rest\nWeek 4: teach",
    "Teach in week 2 and rest the week after": "Week 2: teach\nWeek 3: rest",
    "Week 2 teach, other weeks rest": "Weeks 1-4: rest\nWeek 2: teach",
    "week to rest comma week for gym strength": "Week 2: rest\nWeek 4: practise strength",
    "Could you have Valclair rest in week 4 please?": "Week 4: rest",
    "Week 1: rest - I need it": "Week 1: rest",
    "Chalenge Montfor. Foils. Week 3.": "Challenge: AM, week 3, foil",
    "Could you challenge Montfort for me? Week 2, foils.": "Challenge: AM, week 2, foil",
    "challenge Montfort\nweek 2 sabre": "Challenge: AM, week 2, sabre",
    "challenge BR because he is rude": "Challenge: BR, because he is rude",
    "Challenge: BR (he is rude)": "Challenge: BR, because he is rude",
    "Montfort, you are a cad. I demand satisfaction!": "Challenge: AM",
    "Challenge: AM, for lying. Surrender: UH": "Challenge: AM, for lying\nSurrender: UH",
    "pls cancel my challenge to Montfort": "Withdraw: AM",
    "I turn down Montfort's challenge": "Refuse: AM",
    "Against Montfort I choose the foil": "Choose: foil v AM",
    "3 for 4 against": "Vote: 3 for, 4 against",
    "vote for 3, vote against 4": "Vote: 3 for, 4 against",
    "For 3 I vote against": "Vote: 3 against",
    "V3 y; V4 abst": "Vote: 3 for, 4 abstain",
    "In the matter of Montfort and BR, I find no cause.": "Vote: AM v BR against",
    "I'd like Montfort and BR as my seconds": "Seconds: AM, BR",
    "Happy to second Montfort if he needs one": "Offer to second: AM",
    "Valclair declines all duels from now on.": "Decline: always",
    "surrender after action 40": "Surrender: action > 40",
    "I'd like to court Célimène in week 1": "Week 1: court Célimène",
    "I'm going to court Célimène in week 2": "Week 2: court Célimène",
    "clear my seconds": "Seconds: none",
    "Weapons in order\n1. foil\n2. sabre": "Weapon: foil, sabre",
    "Wepon foil, decline never, surrender under 30": "Weapon: foil\nDecline: never\n"
    "Surrender: endurance < 30",
    "Open with a lunge. If he kicks, block. Otherwise slash.": "Initial: L\nK: B\nDefault: S",
    "Default - slash\nX-S-X - jump back-slash": "Default: S\nX-S-X: JB-S",
    "Sabre v foil\nInit K\nDef L, B": "Routine: sabre v foil\nInitial: K\nDefault: L-B",
    "For the paper: Hats are wide.\n\nwk1 rest": "Press: Hats are wide.\nEnd press\nWeek 1: rest",
    "GM: sorry I am late\nvote 3 for": "GM: sorry I am late\nVote: 3 for",
    "Press: Hats\nToo wide.\n\nI'll rest in week 2": "Press: Hats\nToo wide.\nEnd press\n"
    "Week 2: rest",
    # Corrections.
    "Vote for 3. Sorry, no, against 3.": "Vote: 3 against",
    "week 3 hunters\nsorry meant bothwells": "Week 3: visit Bothwell's",
    "Challenge: AM, week 3, foil\nActually make that week 4": "Challenge: AM, week 4, foil",
    "seconds AM and BR. oops not BR, JB": "Seconds: AM, JB",
    "challenge Montfort, no wait, challenge BR": "Challenge: BR",
    "Aim: leg\nChallenge: AM\nScratch that": "Aim: leg",
}
IN_SOCIETY = {
    "I'll toady to Montfort in week 2": "Week 2: toady to AM",
    "wk3 drinks at my club": "Week 3: my club",
    "buy a captaincy": "Buy: Captain",
    "buy a captaincy please": "Buy: Captain",
    "week 2 join the Dragoon Guards please": "Week 2: join the Dragoon Guards",
    "join Red Phillips please": "Club: Red Phillips",
    "I am going to visit Bothwell's in week 2": "Week 2: visit Bothwell's",
    "week 1 gamble at Red Phillips": "Week 1: visit Red Phillips and gamble",
    "I'll court Célimène in week 1 and spend 30 on her, otherwise carouse": "Week 1: "
    "court Célimène, spending 30, otherwise carouse",
    "join the Gascon Regiment in week 1": "Week 1: join the Gascon Regiment",
    "I'd like to join the Frog and Peach": "Club: the Frog and Peach",
    "anyone can toady to me": "Guests: anyone",
    "leave the regiment and pay off my debt": "Resign: regiment\nRepay: all",
    "wk1 booze, wk2 try for the marines": "Week 1: carouse\nWeek 2: join the Royal Marines",
    "Week 3 - join the 53rd": "Week 3: join the 53rd Fusiliers",
    "Week 4: down the pub": "Week 4: carouse",
    "Week 3 he chats up celimene with 20 crowns": "Week 3: court Célimène, spending 20",
    "Week 2 - tag along with Montfort": "Week 2: toady to AM",
    "He should join Red Phillips as well. He lives in style.": "Club: Red Phillips\nLive: grandly",
    "In week 2 he toadies to BR.\nIn week 3 he toadies to BR.": "Weeks 2-3: toady to BR",
    "w1 court celimene 40cr wk 2 3 4 as Montfort's guest": "Week 1: court Célimène, spending 40\n"
    "Weeks 2-4: toady to AM",
    "Guests: all welcome": "Guests: anyone",
    "I'll be bold at the front": "Conduct: bold",
}


@pytest.mark.parametrize(
    ("typed", "rules"),
    [*((one, RULES) for one in CLEAR), *((one, SOCIETY) for one in IN_SOCIETY)],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_what_is_clear_means_what_the_taught_form_does(typed, rules):
    taught, _ = gist((CLEAR | IN_SOCIETY)[typed], rules)
    assert taught and gist(typed, rules) == (taught, [])


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("I want to retire.", "Retire: yes"),
        ("my new email is a@example.org", "Address: a@example.org"),
        ("use pistols", "Weapon: pistols"),
        ("borrow 100 crowns", "Borrow: 100"),
        ("give Montfort 50", "Give: 50 to AM"),
        ("volunteer for the front", "Volunteer: 1 month"),
        ("challenge Montfort with knobs on", "Challenge: AM"),
        ("Weapon: sabbbre", "Weapon: sabre"),
        ("Challenge: AM\nHang on", "Challenge: AM"),
        ("Seconds: AM\n\nI have thought better of the seconds.", "Seconds: AM"),
    ],
)
def test_what_is_likely_or_grave_is_only_offered(typed, offered):
    assert gist(typed, SOCIETY) == ([], [offered])
    assert f'"{offered}"' in message(read(typed, SOCIETY).warnings[0])


@pytest.mark.parametrize(
    "typed",
    [
        "Challenge Montfort? Not on your life.",
        "I won't challenge Montfort",
        "I might rest in week 2",
        "Last month I challenged Montfort",
        "Challenge Montfort if he insults me",
        "Challenge Montfort. But only if he is wounded.",
        "Montfort will rest in week 1 and practise foil in week 2",
        "BR told me to vote for 3",
        "Week 3 I'm on holiday",
        "challenge Montfort. just kidding",
        "I have been turning it over all week and I do not think that I will\nchallenge Montfort",
        'Montfort writes as follows.\n\n"I challenge BR."',
        "For example:\nChallenge: AM, week 2",
        "DRAFT, do not process\n\nWeek 1: rest\n\nAim: leg",
        "Vote: 3 for\n\nThose are Montfort's votes, not mine.",
        "Should I buy a captaincy?",
        "My master counselled me thus: open with a lunge.",
        "Lend: 3 to Célimène",
    ],
)
def test_what_is_no_order_gives_none_and_offers_none(typed):
    assert gist(typed, SOCIETY) == ([], [])


@pytest.mark.parametrize(
    "talk",
    [
        "Sorry I was away last month.", "Here are my orders for next month:", "Not much this time:",
        "Please ignore my last letter.", "I took Montfort's advice, and it served me well.",
        "Is that right?", "Same as last month:", "See example.org", "It should be fun.",
        "I had to cancel my holiday.", "Montfort meant no harm by it.", "Thanks for the reminder",
        "What a gazette that was!", "I can't wait.", "No news from me.", "That was a close one.",
        "Sorry these are late", "Not sure I have this right, but here goes:", "Or so I hope.",
        "Never mind the weather.", "Actually the duel was fun", "Montfort is a cad",
        "I may be away next week.", "If I die, tell my mother.", "Oops, nearly forgot",
        "Maybe see you Friday", "Hope this is ok", "Ignore everything I sent before.",
    ],
)  # fmt: skip
def test_ordinary_talk_above_or_below_leaves_the_taught_form_alone(talk):
    for letter in (f"{talk}\nAim: leg\nShots: 1", f"Aim: leg\nShots: 1\n\n{talk}"):
        assert gist(letter) == (["Aim: leg", "Shots: 1"], [])


def test_what_stands_a_paragraph_below_an_example_is_offered():
    assert gist("The guide says:\n\nAim: head\n\nShots: 1") == ([], ["Shots: 1"])


def test_each_order_keeps_his_own_words_and_the_taught_form_needs_none():
    reading = read("wk1 rest, vote 3 for\nAim: leg")
    assert [one.said for one in reading.orders] == ["wk1 rest", "vote 3 for", ""]


def test_the_part_of_a_line_that_was_not_read_is_listed():
    reading = read("Lovely weather. Rest in week 1.")
    assert [one.text for one in reading.ignored] == ["Lovely weather."]


def test_a_bad_line_does_not_swallow_the_next():
    reading = read("Weapon: spoon,\nvote 3 for")
    assert (orders_in(reading), len(reading.errors)) == ([o.Vote("for", 3)], 1)


def test_a_numbered_list_of_other_things_is_no_list_of_weeks():
    reading = read("1. vote 3 for\n2. practise foil")
    assert (orders_in(reading), kinds(reading.warnings)) == ([o.Vote("for", 3)], [(2, "no_week")])


def test_after_a_week_otherwise_is_not_about_fencing():
    assert gist("Week 1: visit Hunter's\nOtherwise rest") == (["Week 1: visit Hunter's"], [])


def test_a_line_in_doubt_brings_its_block_down():
    reading = read("Routine: foil\nInitial: K\ndefault lunge with knobs on")
    assert (reading.orders, reading.offered) == ((), ())
    assert '"Default: L"' in message(reading.errors[0])


@pytest.mark.parametrize(
    ("quote", "answer", "meant"),
    [
        ("> No. 3. Montfort challenges BR.\n> For lying.", "against", "Vote: 3 against"),
        ("> Montfort v Rochegris\n", "Yes", "Vote: AM v BR for"),
        ("> Week 2:", "rest", "Week 2: rest"),
    ],
)
def test_an_answer_below_a_quoted_question_answers_it(quote, answer, meant):
    assert gist("\n" * (quote.count("\n") + 1) + answer, quoted=quote) == ([meant], [])


@pytest.mark.parametrize(
    ("typed", "assent"),
    [
        ("Yes", True), ("Hi,\n\nyes that's right, thanks\nSam", True), ("Yes\nAim: leg", True),
        ("Yes, but make it week 3", False), ("Yes. Only if he agrees.", False), ("No", False),
        ("Did I lose?\nYes", False), ("Thanks! Yes please", True),
        ("Yes, that's right, thank you! And I vote for 3.", True),
    ],
)  # fmt: skip
def test_yes_must_be_plain_and_come_first(typed, assent):
    assert read(typed).assent is assent


@pytest.mark.parametrize(
    ("said", "place", "lady"),
    [
        ("carouse at Hunter's with Montfort", "Hunter's", None),
        ("Hunter's, but no gambling", "Hunter's", None),
        ("court Célimène, spending 20 crowns", None, "Célimène"),
        ("anywhere but Hunter's", None, None),
        ("if BR is at Hunter's I stay at home", None, None),
        ("burn down Hunter's", None, None),
        ("write a poem about Célimène", None, None),
    ],
)
def test_a_week_for_the_gm_puts_him_where_he_goes_and_not_where_he_mentions(said, place, lady):
    assert orders_in(read(f"Week 1: {said}")) == [o.Week(1, o.Pastime(said, place, lady))]


def test_with_no_game_a_test_is_not_taken_for_a_mans_initials():
    reading = read_as("Decline: FB", None)
    assert (reading.orders, kinds(reading.errors)) == ((), [(1, "not_before_the_duel")])


def test_who_is_writing_needs_no_colon_and_talk_of_it_is_not_taken_for_it():
    text = (
        "Character - Anselme de Valclair\nmy password is tos-ka\nCharacter is fate\nPassword lost"
    )
    assert credentials(text) == Credentials(("Anselme de Valclair",), ("tos-ka",))
    assert gist("Character AdV\npassword tos-ka\nwk1 rest") == (["Week 1: rest"], [])


def test_same_does_not_reach_past_a_week_that_was_not_read():
    reading = read("1 rest\n2 ponder\n3 same")
    assert (len(reading.orders), kinds(reading.errors)) == (1, [(3, "nothing_to_repeat")])


def test_a_warning_quotes_its_sentence_and_teaches_each_thing_once():
    first, second = read("Week 1 was fun. So was week 2.").warnings
    assert (first.text, second.text) == ("Week 1 was fun.", "So was week 2.")
    assert "Week 1: practise" in message(first) and "Week 1" not in message(second)


def test_of_weeks_run_together_one_that_is_not_understood_spoils_no_other():
    orders, offered = gist("wk1 rest wk2 juggle wk3 teach")
    assert (orders, offered) == (["Week 1: rest", "Week 3: teach"], ["Week 2: juggle"])


def test_the_remaining_weeks_must_be_as_many_as_he_says():
    assert kinds(read("wk1 rest. Teach the remaining two weeks.").errors) == [(1, "which_week")]
    assert kinds(read("Teach the rest of the month").errors) == [(1, "which_week")]


@pytest.mark.parametrize("manners", ["", " please", ", please"])
@pytest.mark.parametrize("name", ["Jean Valcourt", "Jean Nice"])
def test_a_newcomer_needs_no_colon(name, manners):
    assert [one.request for one in read(f"join {name}{manners}").requests] == [Join(name)]


@pytest.mark.parametrize("prose", [("Paris " * 100 + "\n\n") * 20, "Paris.\n" * 200], ids=len)
def test_past_the_limit_only_the_taught_form_is_read_and_he_is_told(prose):
    reading = read(prose + "wk1 rest\nAim: leg")
    assert write_orders(orders_in(reading)) == ["Aim: leg"]
    assert f"{limits.PLAIN_WORDS} characters" in message(reading.warnings[0])


ORDERS = ["rest in week 1", "vote for 3", "second Montfort", "use the foil", "challenge BR"]


@given(
    st.sampled_from(["I won't {}", "Should I {}?", "BR will {}", "I may {}", "I'll {} if he does"]),
    st.sampled_from(ORDERS),
    st.sampled_from([str, str.lower, str.upper]),
)
def test_no_order_survives_a_denial_a_question_or_a_doubt(frame, order, case):
    assert gist(case(f"I will {order}"))[0]
    assert gist(case(frame.format(order))) == ([], [])


@settings(max_examples=15)
@given(st.permutations(ORDERS), st.sampled_from([". ", "\n", "; ", "\n\n"]))
def test_orders_mean_together_what_they_mean_apart(orders, between):
    said = [f"I will {one}" for one in orders]
    apart = [line for one in said for line in gist(one)[0]]
    assert sorted(gist(between.join(said))[0]) == sorted(apart)
