"""Every form of every order, and what it means."""

from fractions import Fraction

import pytest

from pbm.house_rules import house_rules
from pbm.orders.reader import Unreadable, holds_orders, read_heading, read_terms
from pbm.rules import orders as o
from pbm.rules import requests as q
from pbm.rules.duelling import routines as r
from pbm.rules.duelling.arms import Action, Firing, Routine, Target, Until, Weapon
from tests.orders.letters import kinds, message, orders_in, read, spelt
from tests.paris import RULES, any_of, choice

SABRE, FOIL = Weapon.SABRE, Weapon.FOIL


def pistols(firing=Firing.SIMULTANEOUS, paces=10, until=Until.FIRST_BLOOD):
    return o.Terms(pistols=o.PistolTerms(firing, paces, until))


def lone(**part):
    return o.Amendment(*part, o.Block(**part))


MEANINGS = {
    "Challenge: Montfort": o.Challenge("AM"),
    "Challenge: AM, week 3, foil or sabre, because he Yawned.": o.Challenge(
        "AM", o.Terms(3, (FOIL, SABRE)), "because he Yawned"
    ),
    "Challenge: AM, foil and foil": o.Challenge("AM", o.Terms(swords=(FOIL,))),
    "Challenge: AM, pistols": o.Challenge("AM", pistols()),
    "Challenge: AM to wounding at 4 paces with pistols, turns": o.Challenge(
        "AM", pistols(Firing.TURNS, 4, Until.WOUNDING)
    ),
    "Challenge: Pacôme Foil, sabre": o.Challenge("PF", o.Terms(swords=(SABRE,))),
    "Challenge: none": o.Clear("Challenge"),
    "Week 2: teach at school 3": o.Week(2, o.Teach()),
    "Week 2: teach foil in the fencing school": o.Week(2, o.Teach()),
    "Week 2: foil at gym": o.Week(2, o.Practise(FOIL)),
    "Week 2: practise foil, in gym": o.Week(2, o.Practise(FOIL)),
    "Withdraw: AM": o.Withdraw("AM"),
    "Refuse: AM": o.Refuse("AM"),
    "Choose: pistols v AM": o.Choose("AM", Weapon.PISTOLS),
    "Choose: none v AM": o.Clear("Choose", "AM"),
    "Vote: 12 cause": o.Vote("for", 12),
    "Vote: AM v BR no cause": o.Vote("against", parties=("AM", "BR")),
    "Vote: abstain": o.Vote("abstain"),
    "Vote 12: none": o.Clear("Vote", "12"),
    "Seconds: JB, AM, JB": o.Seconds(("JB", "AM")),
    "Seconds v BR: FB": o.Seconds(("FB",), "BR"),
    "Seconds: none": o.Clear("Seconds", ""),
    "Seconds v BR: none": o.Clear("Seconds", "BR"),
    "Will second: AM": o.Offer(("AM",)),
    "Appoint: AM to school 6 in place of BR": o.Appoint("AM", 6, "BR"),
    "Week 1: train foil": o.Week(1, o.Practise(FOIL)),
    "Week 2: gym constitution": o.Week(2, o.Exercise("constitution")),
    "Week 3: school": o.Week(3, o.Study()),
    "Week 3: school, foil": o.Week(3, o.Study(FOIL)),
    "Week 4: teach": o.Week(4, o.Teach()),
    "Week 4: blue gables": o.Week(4, o.Visit("the Blue Gables")),
    "Week 4: court": o.Week(4, o.Visit("the court")),
    "Week 4: visit philaminte": o.Week(4, o.Court("Philaminte de Prés")),
    "Week 4: court Arsinoe": o.Week(4, o.Court("Arsinoé")),
    "Week 4: none": o.Clear("Week", "4"),
    "Weeks: none": o.Clear("Week"),
    "Fallback week 2: rest": o.FallbackWeek(2, o.Rest()),
    "GM: May I buy a horse?": o.Note("May I buy a horse?"),
    "Decline: UH or ER": o.Decline(any_of("UH", "ER")),
    "Decline: JB": o.Decline(((r.Facing("JB"),),)),
    "Decline: DC < 3 against pistols": o.Decline(((r.OfClass((1, 2)), r.Holding(Weapon.PISTOLS)),)),
    "Weapon: regimental, pistols": o.Weapons((None, Weapon.PISTOLS)),
    "Aim: thigh": o.Aim(Target.THIGH),
    "Shots: 2": o.Shots(2),
    "Surrender: FB": lone(surrender=any_of("FB")),
    "Surrender: Bellemare": lone(surrender=((r.Facing("FB"),),)),
    "Surrender: strength >= 14": lone(surrender=((r.Comparison("strength", ">=", 14),),)),
    "Initial: none": lone(initial=None),
    "Default: S-*-FS": lone(default=choice("S-*-FS")),
    "Default: parry-riposte": lone(default=choice("P-R")),
    "Initial: K vs foil, L then return to default": lone(
        initial=(
            r.Option((r.Step(Routine.KICK),), when=(r.Holding(FOIL),)),
            r.Option((r.Step(Routine.LUNGE),), then_default=True),
        )
    ),
    "JB: L": lone(conditionals=(r.Conditional((r.Pattern((Action.JUMP_BACK,)),), choice("L")),)),
    "Routine: anything v foil\nDefault: L": o.Block(r.Heading(his=FOIL), default=choice("L")),
    "Routine: none": o.Clear("Block"),
    "Routine foil: none": o.Clear("Block", "foil v anything"),
}


@pytest.mark.parametrize("text", MEANINGS)
def test_an_order_means(text):
    reading = read(text)
    assert orders_in(reading) == [MEANINGS[text]]
    assert (reading.errors, reading.warnings, reading.ignored) == ((), (), ())


SPELLINGS = {
    "Challenge: AM, week 2, sabre": [
        "challenge : am WEEK2 sabers.",
        "Challenge: Anselme Montfort (AM) (week two, sabre)",
        "Challenge: Captain Montfort to a duel with the sabre in the second week",
        "Challenge: M. Montfort — week 2 — sabre",
        "Challenge: “Montfort”,\nWeek 2, sabre",
    ],
    "Vote: 1 for\nVote: 2 against": [
        "Vote #2: nay\nVote 1: Yes.",
        "Votes:\n1 for\n2 no",
        "Vote: for 1, against 2",
        "Vote: 1 for 👍 and 2 against",
        "Vote: 1 no\nVote: 2 no\nVote: #1 for",
    ],
    "Seconds: QdO, HSJ, BR": [
        "Default seconds: d’Or; saint jacques and BARNABE",
        "Seconds: qdo hsj br",
        "Seconds:\n• QdO\n• Saint-Jacques\n• Rochegris",
        "Seconds: QdO,\nHilaire Saint-\nJacques, BR",
    ],
    "Offer to second: AM, BR": ["Will second: BR & AM", "Offer to\nsecond: AM, BR"],
    "Week 1: practise sabre\nWeek 2: practise sabre": [
        "Weeks 1–2: Practice saber",
        "Week 1 & 2: sabre practice",
        "wk1: train with my sabre\nwk2: same",
        "1. First week: go to the gym, sabre\n2. Week two: ditto",
        "*Week 1:* gym sabre\n**Week 2**: same as week 1",
    ],
    "Week 1: go to the fencing school, foil": [
        "Week 1: school (foil)",
        "Week 1: go to fencing school to learn foil",
        "Week 1: go to the fencing\nschool, foil\nSam",
    ],
    "Week 1: visit the Frog and Peach": [
        "Week 1: frog & peach",
        "Week 1: go to The Frog and\nPeach.",
    ],
    "Week 1: visit the theatre": ["Week 1: Theater"],
    "Week 1: visit Bothwell's": ["Week 1: visit Bothwells club", "Week\u00a01：Bothwell’s"],
    "Decline: UH, KOB, SR, SSR, FR, ER": [
        "Decline: enemy regiment, friendly regiment, senior members of same regiment, "
        "any member of my regiment, killed in one blow or under half",
    ],
    "Weapon: zweihander, cutlass": [
        "Weapons: 2-handed, cutlasses",
        '"Weapon: Zweihänder then cutlass"',
        "- Weapon: two-hander/cutlass",
    ],
    "Surrender: FB and DC 5 or 6": [
        "Surrender: DC5+ & first blood",
        "Surrender: FB vs. FC > 4",
        "Surrender if: wounded v class 5-6",
        "Surrender: FB against DC 6, 5",
        "Surrender: FB v DC 5 or more",
    ],
    "Surrender: endurance <= 30": [
        "Surrender: endurance≤30",
        "Surrender: my endurance is 30 or less",
    ],
    "X-L-X: PR": ["-X-L-X-: P-(R)", "If rest–lunge–rest: parry and riposte", "X-L-\nX:\nPR"],
    "UH and action > 30: JB-*-FS": [
        "action > 30 and\nUH: jump back * furious slash",
        "action over 30 & UH: JB, then *FS-",
    ],
    "Initial: FS\nX-S-X: B": ["Initial: FS\n-X-S-\nX: B"],
    "Default: S vs cutlass, S vs sabre, L vs anything else": [
        "Default: S if cutlass or sabre, otherwise L",
        "Default: S v cutlass, S v sabre, L",
    ],
    "Routine: foil v anything\nDefault: L": [
        "Routine: Foils\nDefault: L",
        "Routine: foil vs anything else\nDefault: L",
        "Routine for foil:\nDefault: L",
        "Routine: foil\nInitial:\nDefault: L\nSurrender:",
    ],
    "Aim: head": [
        "Aim: at his head!",
        "Aim: [not\n\nthe: [very] leg] head",
        "== Duelling orders ==\nAim: head",
    ],
}


@pytest.mark.parametrize(
    ("canonical", "typed"), [(one, typed) for one in SPELLINGS for typed in (one, *SPELLINGS[one])]
)
def test_a_spelling(canonical, typed):
    assert spelt(typed) == canonical


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("help!", q.Help()),
        ("Status", q.Status()),
        ("Join", q.Join()),
        ("Join: Médard Valsec.", q.Join("Médard Valsec")),
        ("Address: Sam@example.org<mailto:sam@example.org>", q.NewAddress("sam@example.org")),
        ("Retire: yes", q.Retire()),
        ("Mail: off", q.TakeMail(False)),
        ("Mail: on", q.TakeMail(True)),
        ("Spar", q.Spar()),
        ("Spar: sabre, slasher", q.Spar(SABRE, style=q.Style.SLASHER)),
        (
            "Spar: mirror, expertise 12,5, foil v sabre, class 4",
            q.Spar(SABRE, 4, Fraction(25, 2), q.Style.MIRROR, FOIL),
        ),
    ],
)
def test_a_request(text, asked):
    assert [one.request for one in read(text).requests] == [asked]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("carouse at Hunter's with BR", "Hunter's"),
        ("dance at court", "the court"),
        ("court Ninon", None),
        ("drink at Hunter's and then Bothwell's", None),
        ("practise dancing", None),
        ("practise pistols", None),
        ('write "odes"', None),
    ],
)
def test_any_other_activity_goes_to_the_gm(text, place):
    reading = read(f"Week 2: {text}.")
    assert orders_in(reading) == [o.Week(2, o.Pastime(text, place))]
    (warning,) = reading.warnings
    assert "GM word for word" in message(warning) and (place or "") in message(warning)


def test_a_form_sent_back_untouched_changes_nothing():
    keywords = [
        "Vote 3",
        "Week 1",
        "Challenge",
        "Press",
        "GM",
        "Routine",
        "Default",
        "UH",
        "Retire",
    ]
    reading = read("[Stands:\nAim: head]\n" + "".join(f"{one}:\n" for one in keywords))
    assert reading == type(reading)()


def test_the_house_rules_set_the_limits():
    rules = house_rules(
        {"pistols": {"max_paces": 20, "paces": 12}, "cause": {"places": ["Zum Bär"]}}
    )
    text = "Challenge: AM, pistols, 20 paces\nChallenge: BR, pistols\nWeek 1: zum bar"
    assert orders_in(read(text, rules=rules)) == [
        o.Challenge("AM", pistols(paces=20)),
        o.Challenge("BR", pistols(paces=12)),
        o.Week(1, o.Visit("Zum Bär")),
    ]


def test_with_no_game_names_go_unchecked():
    text = "Challenge: zz, foil\nSeconds: de la Tour, AdT\nWeek 1: court ninon\nDecline: Fabre, JB"
    assert spelt(text, None).splitlines() == [
        "Challenge: ZZ, foil",
        "Seconds: de la Tour, AdT",
        "Week 1: court Ninon",
        "Decline: Fabre, JB",
    ]


def test_with_no_game_a_slip_in_a_test_is_not_passed_as_a_name():
    reading = read("Decline: KBO\nSurrender: sabbbre\nSurrender: when badly hurt", None)
    assert kinds(reading.warnings) == [(1, "taken_for_a_man")]
    assert kinds(reading.errors) == [(2, "not_a_test"), (3, "not_a_test")]


def test_terms_and_headings_are_read_alone():
    assert read_terms("with sabres in week 2", RULES) == o.Terms(2, (SABRE,))
    assert read_heading("Foil vs. sabre") == r.Heading(FOIL, SABRE)
    with pytest.raises(Unreadable) as caught:
        read_terms("week 9", RULES)
    assert "1 to 4" in message(caught.value.problem)
    with pytest.raises(Unreadable) as caught:
        read_heading("foil v saber2")
    assert "saber2" in message(caught.value.problem)


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("Sam\nAim: leg", True),
        ("Mail: off", True),
        ("Sam\nTel: 555\nAddress: 1 Elm St\nHelp", False),
    ],
)
def test_whether_a_signature_holds_orders(text, holds):
    assert holds_orders(text, RULES) is holds


@pytest.mark.parametrize(
    ("said", "place"),
    [
        ("attend court in a new hat", "the court"),
        ("go to court with AM", "the court"),
        ("go to court a widow", None),
    ],
)
def test_court_is_a_place_unless_it_is_a_verb(said, place):
    assert orders_in(read(f"Week 2: {said}")) == [o.Week(2, o.Pastime(said, place))]
