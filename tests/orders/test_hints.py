"""A line that cannot be taken is answered with the one that can."""

import pytest

from tests.orders.letters import DIRECTORY, message, orders_in, read, spelt

FULL = DIRECTORY.full_endurance("AM")


@pytest.mark.parametrize(
    ("prose", "form"),
    [
        ("I want to fight Valclair", '"Challenge: AdV"'),
        ("I might call off the duel with BR", '"Withdraw: BR"'),
        ("I won't fight Valclair", '"Refuse: AdV"'),
        ("I accept his challenge", "needs no accepting"),
        ("My vote is sort of against", '"Vote: 1 against"'),
        ("I could be Valclair's second", '"Offer to second: AdV"'),
        ("Either Valclair or BR can second", '"Seconds: NAME"'),
        ("I give in when it hurts", '"Surrender: under half"'),
        ("He parries a lot", '"When he slashes: jump back"'),
        ("I like the cutlass best", '"Weapon: rapier, sabre"'),
        ("I shoot low", '"Aim: chest"'),
        ("I mean to appoint BR", '"Appoint: BR to school 2"'),
        ("Time to retire, I think", '"Retire: yes"'),
        ("Please print this", '"End press"'),
        ("Give me a test fight", '"Spar: sabre, slasher"'),
        ("Let me see my stats", '"Status"'),
        ("Send me the rules", '"Help"'),
        ("Same as last month", "Copy the lines"),
        ("Jean will join the Dragoons", '"Week 1: buy a horse"'),
        ("Off to Bothwell's with the lads", "Give each week a line"),
        ("Teach", '"Week 1: Teach"'),
        ("Sabre practice", '"Weeks 1-4: Sabre practice"'),
        ("When is it due?", '"GM:" in front'),
    ],
)
def test_prose_is_shown_the_order_that_it_seems_to_want(prose, form):
    reading = read(prose)
    assert (reading.orders, reading.requests, reading.errors) == ((), (), ())
    (warning,) = reading.warnings
    assert form in message(warning)


@pytest.mark.parametrize("talk", ["How are you?", "Loved the gazette", "Sorry, I am on the train"])
def test_mere_talk_draws_no_warning(talk):
    assert read(f"Vote: 1 against\n{talk}").warnings == ()


def test_to_cancel_a_challenge_is_not_to_make_one():
    assert "Challenge:" not in message(read("Do cancel my challenge to BR").warnings[0])


@pytest.mark.parametrize(
    ("line", "nearest"),
    [
        ("Surrender: at 25%", f"Surrender: endurance <= {FULL // 4}"),
        ("Surrender: below three quarters", f"Surrender: endurance < {-(-FULL * 3 // 4)}"),
        ("Surender: under a fifth", f"Surrender: endurance < {-(-FULL // 5)}"),
    ],
)
def test_a_suggested_line_is_itself_read(line, nearest):
    reading = read(line, writer="AM")
    (error,) = reading.errors
    assert reading.orders == () and f'"{nearest}"' in message(error)
    assert spelt(nearest)


def test_with_no_game_a_share_is_worked_out_of_a_hundred():
    said = message(read("Surrender: under a third", None).errors[0])
    assert "were 100" in said and '"Surrender: endurance < 34"' in said


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("Decline: below 1/2 of my health", "Decline: UH"),
        ("Surrender: under 30 endurance", "Surrender: endurance < 30"),
        ("Surrender: no", "Surrender: never"),
        ("W2: just rest please ;-)", "Week 2: rest"),
        ("Challenge: BR at dawn, w3", "Challenge: BR, week 3"),
        ("Seconds:\nAnselme\nMontfort\nBR", "Seconds: AM, BR"),
    ],
)
def test_what_is_clear_is_read(typed, canonical):
    assert spelt(typed) == canonical


LONG = "Challenge: AM, week 2, foil, for saying that my hat is wide"


def test_a_name_that_runs_on_into_a_grievance_is_pointed_out():
    (warning,) = read(f"{LONG}\nSam").warnings
    assert '"Sam", on the line below, was read as part' in message(warning)


def test_second_thoughts_are_no_part_of_a_grievance():
    reading = read(f"{LONG}\nSorry, I meant sabre")
    assert orders_in(reading) == orders_in(read(LONG.replace("foil", "sabre")))
