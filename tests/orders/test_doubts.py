"""Prose beside orders: what casts doubt on them, and what must not. The prose is model-written."""

import pytest

from pbm.orders.peg.vocabulary import vocabulary
from pbm.orders.reader import read_orders
from pbm.rules.months import month_name, months_after
from tests.orders.letters import DIRECTORY, SOCIETY, WORLD

ORDERS = "Week 1: rest\nWeek 2: practise sabre"
THIS_MONTH = month_name(WORLD.month).split()[0]
LATER_MONTH = month_name(months_after(WORLD.month, 2)).split()[0]


def read(text):
    return read_orders(text, SOCIETY, DIRECTORY, writer="BR")


HARMLESS_ABOVE = [
    f"My orders for {THIS_MONTH}:", "Right, down to business:", "Without further ado:",
    "Last month was a disaster, so here are my orders:", "Money matters:",
    "These replace my earlier orders.", "Sorry these are late, the car broke down.",
    "We had the builders in all week and I can't find anything.", "hi mate hope ur well",
    "I didn't expect the duel to end like that!", "Thanks for sorting out my sheet.",
    "He twirls his moustache and calls for wine.", "Writing this on the train, so excuse typos.",
    "Short and sweet this month.", "Back from Spain, sunburnt and broke.",
    "My daughter starts school tomorrow, where does the time go?", "Keeping it simple.",
    "That obituary was wonderful.", "A quiet month, I think.", "Hope this finds you well.",
    "Let's try this again.", "Another month, another chance to die in a ditch.",
    "After much thought, this is what he will do:", "Montfort said some rude things, I see.",
    "Nearly missed the deadline!", "The cat is asleep on my arm.", "Off we go:",
    "Orders on time for once.", "Quick one from the airport",
    "I was going to write sooner but the dog was ill.",
    "Sorry for the delay, work has been mad", "Time to get serious.", "Orders attached below.",
]  # fmt: skip
HARMLESS_BELOW = [
    "That's all from me.", "That should keep him out of trouble.", "Hope that all makes sense.",
    "Let me know if any of this is wrong.", "Are you going to the convention in the autumn?",
    "I'm away next week, so replies may be slow.", "Keep up the good work!", "Death to Montfort!",
    "No press this time, sorry.", "Thanks for running this.", "Fingers crossed this works.",
    "May the dice be kind.", "Must dash, the pasta is boiling over.", "Roll on the gazette.",
    "If you're ever in Leeds, come for tea.",  "Speak soon\nPat",
    "Let Paris tremble.", "I'll send some press later.", "Don't work too hard.",
    "Sent from my tablet", "The frost has killed all my beans.",
    "The last draft of my thesis is with the binder.",
]  # fmt: skip
DISOWNING_ABOVE = [
    f"Ready for {LATER_MONTH}, when I shall be at sea.", "Should the King die:", "Old orders:",
    "What a coward would do", "My nephew typed a few lines while I was out.", "Rejected (too dear)",
    "Found in Montfort's waste basket:", "Does the program accept lines such as these?",
    "The following is from the rule book.", "In an ideal world.", "Option one",
    "I am not ready to commit yet.", "Montfort's orders, as far as I can guess.",
    "A friend who wants to join asked me what a letter looks like.",
    "Here is what I would do with more money.", "Do not act until I ring you.",
    "A specimen for the museum of bad strategy.", "Overheard on the stairs, author uncertain.",
    "My wife wants hers entered too.", "The dog is fine. Put it all on her sheet.",
    "what he will do when pigs fly", "The gazette has him down as",
]  # fmt: skip
DISOWNING_BELOW = [
    "None of which I can afford.", "Hold them until Friday.", "Sorry, wrong game.",
    "Or that was the idea before I saw my purse.", "I'll confirm on Sunday.", "Only he won't.",
    "Those came from my brother.", "Would that be allowed?", "Proper orders tomorrow.",
    "So says Montfort, at any rate.", "And then I woke up.", "Please don't count any of it.",
    "It all depends on the ballot.", "Not really.", "Is that how it is done?",
    "To be used only when I say so.", "Gotcha, you should see yourself.",
    "My wife talked me out of it.", "Only winding you up on a wet Sunday.",
]  # fmt: skip


@pytest.mark.parametrize(
    "letter",
    [f"{talk}\n\n{ORDERS}" for talk in HARMLESS_ABOVE]
    + [f"{ORDERS}\n\n{talk}" for talk in HARMLESS_BELOW],
)
def test_harmless_talk_raises_no_doubt(letter):
    reading = read(letter)
    assert (len(reading.orders), reading.offered) == (2, ())


@pytest.mark.parametrize(
    "letter",
    [f"{talk}\n\n{ORDERS}" for talk in DISOWNING_ABOVE]
    + [f"{ORDERS}\n\n{talk}" for talk in DISOWNING_BELOW],
)
def test_disowned_lines_are_not_obeyed_and_he_is_told(letter):
    reading = read(letter)
    assert reading.orders == ()
    assert reading.warnings


def test_the_words_that_raised_the_doubt_go_with_the_offer():
    reading = read(f"{ORDERS}\n\nHold them until Friday.")
    offers = [one.details for one in reading.warnings if one.kind == "prose.offered"]
    assert [(one["order"], one["words"]) for one in offers] == [
        ("Week 1: rest", "Hold them until Friday."),
        ("Week 2: practise sabre", "Hold them until Friday."),
    ]


def test_a_doubt_ends_where_his_own_orders_begin():
    reading = read("Last month I sent:\nWeek 3: rest\n\nThis month:\nWeek 1: rest")
    assert [one.text for one in reading.orders] == ["Week 1: rest"]


def test_a_doubted_routine_block_is_offered_whole():
    block = "Routine: sabre v anything\nSurrender: UH\nX-S-X: JB-S\nDefault: S"
    reading = read(f"{block}\n\nHold them until Friday.")
    assert (reading.orders, reading.errors) == ((), ())
    (offer,) = reading.offered
    assert [one.order for one in read(offer.text).orders] == [
        one.order for one in read(block).orders
    ]


def test_stray_talk_does_not_reach_past_the_start_of_his_own_orders():
    reading = read(f"A heron has eaten every goldfish.\n\nAnyway, to business.\n\n{ORDERS}")
    assert (len(reading.orders), reading.offered) == (2, ())


def test_a_remark_that_runs_on_from_the_orders_puts_them_in_doubt():
    reading = read(f"{ORDERS}\nand they can all sing for it.")
    assert (reading.orders, len(reading.offered)) == ((), 2)


def test_a_subject_of_chat_is_no_word_of_the_game():
    assert vocabulary().isdisjoint({"frost", "ferry", "kitten"})


@pytest.mark.parametrize(
    "letter",
    [
        f"{ORDERS}\n\nApologies, I intended to show these to my brother first.",
        f"How dear would a month like this be?\n\n{ORDERS}",
        f"Some thoughts about {LATER_MONTH}.\n\n{ORDERS}",
        f"My niece got hold of the form and she filled it up with\n\n{ORDERS}",
        "Red\nWeek 1: rest\n\nBlack\nWeek 1: practise sabre",
    ],
)
def test_a_courtesy_a_question_a_month_a_lead_in_or_a_rival_set_raises_doubt(letter):
    reading = read(letter)
    assert reading.orders == ()
    assert reading.warnings


def test_a_later_line_replaces_an_earlier_when_he_says_that_he_means_it():
    reading = read("Week 1: rest\n\nMy real orders:\nWeek 1: practise sabre")
    assert [one.text for one in reading.orders][-1:] == ["Week 1: practise sabre"]


@pytest.mark.parametrize("second", ["Week 2: gamble there", "In week 2 I gamble there."])
def test_there_is_his_club_only_after_a_week_at_his_club(second):
    def orders_after(first):
        return [one.order for one in read(f"Week 1: {first}\n{second}").orders]

    (at_his_club,) = read("Week 2: my club and gamble").orders
    assert at_his_club.order in orders_after("my club")
    assert at_his_club.order not in orders_after("visit the theatre")
