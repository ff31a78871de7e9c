"""The many ways to say what a man does, and in which weeks."""

import pytest

from pbm.orders.names.directory import Directory
from pbm.orders.writer import write_orders
from tests.orders.letters import SOCIETY, WORLD, orders_in, read

SABRE, FOIL, SCHOOL = "practise sabre", "practise foil", "go to the fencing school"
COURT, CLUB, THEATRE = "court Célimène", "my club", "visit the theatre"


def month_of(text):
    """What he is to do in each of the four weeks. None is a week with no order."""
    reading = read(text, Directory(WORLD, ["Célimène"], SOCIETY), SOCIETY, writer="AdV")
    written = dict(line.split(": ", 1) for line in write_orders(orders_in(reading)))
    return [written.get(f"Week {week}") for week in (1, 2, 3, 4)]


MONTHS = {
    "Loll at my club week 1. Week 2 rest. Foil the other weeks.": [None, "rest", FOIL, FOIL],
    "Week 1 my club. Week 2 carouse there.": [CLUB, CLUB, None, None],
    "Rest in week 1. Foil practice for what's left of the month.": ["rest", FOIL, FOIL, FOIL],
    "Rest in week 1, foil practice after": ["rest", FOIL, FOIL, FOIL],
    "Rest in weeks 1 and 2, and the next two he will pass at my club": ["rest", "rest", CLUB, CLUB],
    "Foil practice from start to finish": [FOIL, FOIL, FOIL, FOIL],
    "Weeks 3 and 4 are earmarked for foil practice": [None, None, FOIL, FOIL],
    "In week 4 I betake myself to the theatre": [None, None, None, THEATRE],
    "Week 1 rest. Week 2 same thing.": ["rest", "rest", None, None],
    "Week 1 foil practice, week 2 too, week 3 rest": [FOIL, FOIL, "rest", None],
    "Rest in week 1 and week 3 too": ["rest", None, "rest", None],
    "Rest in weeks 1 and 2, in weeks 3 and 4 I practise foil": ["rest", "rest", FOIL, FOIL],
    "Rest for weeks 1 and 2, then back to foil training for 3 and 4": ["rest", "rest", FOIL, FOIL],
    "Rest in week 1, and send me to the theatre at the end": ["rest", None, None, THEATRE],
    "2° week: rest": [None, "rest", None, None],
    "He proceeds in the second week to court Célimène": [None, COURT, None, None],
    "Court Célimène in week 1 and court her again in week 2": [COURT, COURT, None, None],
    "Every other week, starting with the second, I practise foil": [None, FOIL, None, FOIL],
    "Rest in weeks 1 and 3. I practise foil every other week.": ["rest", FOIL, "rest", FOIL],
    "Save for week 2, when I rest, I practise foil": [FOIL, "rest", FOIL, FOIL],
    "Apart from week 3, I practise foil all month": [FOIL, FOIL, None, FOIL],
    "Foil practice for weeks 1 and 2, for weeks 3 and 4 I'll rest": [FOIL, FOIL, "rest", "rest"],
    "In week 1 I go to my club, where I shall carouse": [CLUB, None, None, None],
    "From the second week to the last I practise foil": [None, FOIL, FOIL, FOIL],
    "From 1st week to 3rd week I rest": ["rest", "rest", "rest", None],
    "I rest in the penultimate week": [None, None, "rest", None],
    "Rest in week 1. I practise foil in the three that remain.": ["rest", FOIL, FOIL, FOIL],
    "Rest in week 1. Next three weeks: foil practice.": ["rest", FOIL, FOIL, FOIL],
    "The two first weeks I rest and the two last I practise foil": ["rest", "rest", FOIL, FOIL],
    "A whole month of foil practice": [FOIL, FOIL, FOIL, FOIL],
    "Week 2~3: foil practice": [None, FOIL, FOIL, None],
    "Semana 2: rest": [None, "rest", None, None],
    "The second and fourth I reserve for foil practice": [None, FOIL, None, FOIL],
    "I begin with a week of rest, continue with two weeks of foil and close by courting Célimène":
        ["rest", FOIL, FOIL, COURT],
    "Start me off with a week's rest, then give me three weeks of foil": ["rest", FOIL, FOIL, FOIL],
    "Rest first, then foil, then sabre, then my club": ["rest", FOIL, SABRE, CLUB],
    "In week 1 I go to school, weapon foil": [f"{SCHOOL}, foil", None, None, None],
    "In week 1 I take it easy and rest": ["rest", None, None, None],
    "Week 1: court (Célimène)": [COURT, None, None, None],
    "In week 1 I spend 30 crowns courting Célimène": [f"{COURT}, spending 30", None, None, None],
    "In week 1 I stay in my club": [CLUB, None, None, None],
    "Rest in week 1, then three weeks of sabre": ["rest", SABRE, SABRE, SABRE],
    "Two weeks of foil, then a week at the theatre and a week off": [FOIL, FOIL, THEATRE, "rest"],
    "Practise foil for three weeks and then rest": [FOIL, FOIL, FOIL, "rest"],
    "Two weeks at school and two at my club": [SCHOOL, SCHOOL, CLUB, CLUB],
    "Court Célimène, then three weeks of foil": [COURT, FOIL, FOIL, FOIL],
    "Carouse x3, then rest": ["carouse", "carouse", "carouse", "rest"],
    "I rest in week 1. Then I carouse. After that, two weeks of foil.":
        ["rest", "carouse", FOIL, FOIL],
    "Court Célimène in week 3 and spend the other three weeks at my club":
        [CLUB, CLUB, COURT, CLUB],
    "Rest in week 2, then sabre for the rest of the month": [None, "rest", SABRE, SABRE],
    "Rest in week 2 and carouse the rest": ["carouse", "rest", "carouse", "carouse"],
    "Practise sabre every week except 3": [SABRE, SABRE, None, SABRE],
    "Practise sabre every week except 3, when I rest": [SABRE, SABRE, "rest", SABRE],
    "Every week but the last I carouse": ["carouse", "carouse", "carouse", None],
    "Carouse all month except week 2, court Célimène in week 2":
        ["carouse", COURT, "carouse", "carouse"],
    "First fortnight foil, second fortnight rest": [FOIL, FOIL, "rest", "rest"],
    "I spend the middle two weeks at the theatre": [None, THEATRE, THEATRE, None],
    "From week 2 onwards I practise foil": [None, FOIL, FOIL, FOIL],
    "Odd weeks foil, even weeks rest": [FOIL, "rest", FOIL, "rest"],
    "Alternate between carousing and foil practice": ["carouse", FOIL, "carouse", FOIL],
    "Rest, rest, court Célimène, theatre": ["rest", "rest", COURT, THEATRE],
    "Weeks: foil / foil / rest / my club": [FOIL, FOIL, "rest", CLUB],
    "Rest in week 1, week 2 carouse": ["rest", "carouse", None, None],
    "Rest in the first week and the last": ["rest", None, None, "rest"],
    "Rest in the first week and the second I carouse": ["rest", "carouse", None, None],
    "Rest in weeks one three and four": ["rest", None, "rest", "rest"],
    "Rest in week 1 and two weeks of foil": ["rest", FOIL, FOIL, None],
    "W1 foil; W2 rest; W3 as W1": [FOIL, "rest", FOIL, None],
    "He opens the month at the theatre and ends it with two weeks of foil":
        [THEATRE, None, FOIL, FOIL],
    "The last two weeks find him at his club": [None, None, CLUB, CLUB],
    "Toady to QdO in week 1 and to HSJ in the third": ["toady to QdO", None, "toady to HSJ", None],
    "In the 2. week I rest": [None, "rest", None, None],
    "Theatre in week 1, and go there in week 4": [THEATRE, None, None, THEATRE],
    "Foil practice every week bar the third, when I rest": [FOIL, FOIL, "rest", FOIL],
    "Rest in week 2 and thereafter practise foil": [None, "rest", FOIL, FOIL],
    "Two weeks' foil, a week's rest and a week at my club to finish": [FOIL, FOIL, "rest", CLUB],
    "Weeks 1 to 3 inclusive go on the sabre": [SABRE, SABRE, SABRE, None],
    "I am at the gym all month working on my foil": [FOIL] * 4,
    "First I'll rest, then carouse, then rest, then foil practice":
        ["rest", "carouse", "rest", FOIL],
    "Start with two weeks of foil, then rest, and finish at my club": [FOIL, FOIL, "rest", CLUB],
    "Second week rest. After that foil practice.": [None, "rest", FOIL, FOIL],
    "Rest for two weeks and practise foil for two": ["rest", "rest", FOIL, FOIL],
    "Fortnight of foil, week at my club, week courting Célimène": [FOIL, FOIL, CLUB, COURT],
    "Rest in week 1. Foil practice the next two.": ["rest", FOIL, FOIL, None],
    "Foil 1st 2 wks, carouse 3rd, rest 4th": [FOIL, FOIL, "carouse", "rest"],
    "Put me on foil practice across all four weeks": [FOIL] * 4,
    "Bothwell's in week 1. I gamble there in week 2":
        ["visit Bothwell's", "visit Bothwell's and gamble", None, None],
    "1 & 3: practise foil": [FOIL, None, FOIL, None],
}  # fmt: skip


@pytest.mark.parametrize("text", MONTHS)
def test_weeks_are_found_however_he_counts_them(text):
    assert month_of(text) == MONTHS[text]


ACTIVITIES = {
    "try to court Célimène": COURT,
    "lay siege to Célimène with 60 crowns": f"{COURT}, spending 60",
    "court celimene 48": f"{COURT}, spending 48",
    "court Célimène (90 Cr)": f"{COURT}, spending 90",
    "court Célimène (3 Cr)": COURT,
    "lessons with the fencing master": SCHOOL,
    "take sabre lessons": f"{SCHOOL}, sabre",
    "weapon practice - foil": FOIL,
    "keep practising foil": FOIL,
    "a night at the tables": "my club and gamble",
    "club + gamble": "my club and gamble",
    "club & carouse & gamble": "my club and gamble",
    "drink and play cards at Bothwell's": "visit Bothwell's and gamble",
    "bawdyhouse + FC": "visit the bawdyhouse",
    "toady w/ QdO": "toady to QdO",
    "be QdO's guest": "toady to QdO",
    "go to QdO's club as his guest": "toady to QdO",
    "join QdO at his club": "toady to QdO",
    "toady to QdO, or failing that rest": "toady to QdO, otherwise rest",
    "toady to QdO (if he won't have me, carouse)": "toady to QdO, otherwise carouse",
    "an evening with my mistress": "visit my mistress",
    "toady to QdO, with the theatre as a backup": f"toady to QdO, otherwise {THEATRE}",
    "toady to QdO, and if that fails rest": "toady to QdO, otherwise rest",
    "lessons at the fencing school, foil": f"{SCHOOL}, foil",
    "foil @ fencing school": f"{SCHOOL}, foil",
    "go to gamble at Bothwell's": "visit Bothwell's and gamble",
    "lick my wounds": "rest",
}


@pytest.mark.parametrize("words", ACTIVITIES)
@pytest.mark.parametrize("shape", ["Week 2: {}", "wk2 {}"])
def test_an_activity_is_known_by_many_names(shape, words):
    assert month_of(shape.format(words)) == [None, ACTIVITIES[words], None, None]


@pytest.mark.parametrize(
    "text",
    [
        "Two weeks of sabre",
        "I practise foil every other week",
        "In week 1 I court her",
        "In week 1 I carouse there",
        "Then I carouse",
        "Rest for a week and practise foil for two",
        "Rest, carouse, practise foil",
        "Rapier, sabre, foil, dagger",
        "Three weeks of foil, then two weeks of rest",
        "Rest in week 3, then two weeks of foil",
        "Alternate between sabre and foil",
        "Practise foil the week after",
    ],
)
def test_no_week_is_guessed(text):
    assert month_of(text) == [None] * 4


@pytest.mark.parametrize("echo", ["again", "also"])
def test_a_repeated_week_is_not_given_the_activity_of_the_next(echo):
    assert month_of(f"Week 1 foil practice, week 2 {echo}, week 3 rest")[1] != "rest"


def test_a_week_that_went_unread_is_not_given_to_what_comes_after_it():
    unread = "Week 1 rest. In week 2 I juggle with QdO."
    assert month_of(f"{unread} The following week I carouse.") == ["rest", None, "carouse", None]
    assert month_of(f"{unread} Foil for the rest of the month.") == ["rest", None, FOIL, FOIL]
