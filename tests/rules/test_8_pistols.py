from collections import Counter

import pytest

from pbm.rules import orders as o
from pbm.rules.dice import Dice
from pbm.rules.duelling.arms import Firing, Target, Until
from pbm.rules.duelling.bout import Bout, Duellist
from pbm.rules.duelling.pistols import Stack
from pbm.rules.duelling.routines import Holding
from pbm.rules.duelling.tarot import DECK, Card, Suit, deal
from pbm.rules.honour.events import Arming
from pbm.rules.standing import Standing
from tests.paris import RULES, any_of, man
from tests.rules.scenes import (
    DAGGER,
    PISTOLS,
    SABRE,
    WILLING,
    armed,
    left,
    only,
    points,
    quarrel,
    weapons,
)

SUITS = {
    "st": Suit.STAVES,
    "sw": Suit.SWORDS,
    "ch": Suit.CHALICES,
    "co": Suit.COINS,
    "t": Suit.TRUMPS,
}
WIDE = "14st 14sw 14ch 14co 13st 13sw"  # Each misses, for firearms 5 and agility 5.
TERMS = o.PistolTerms(Firing.SIMULTANEOUS, 10, Until.FIRST_BLOOD)
CHALLENGE = [o.Challenge("B", o.Terms(pistols=TERMS)), weapons(SABRE)]


def card(code):
    suit = code.lstrip("0123456789")
    return Card(int(code.removesuffix(suit)), SUITS[suit])


def shoot(cards="", *, a=None, b=None, his=(), theirs=(), first=None, seed="seed", **terms):
    """A and B at ten paces, with these cards on top of the deck and then misses."""
    men = [
        Duellist(man(who, **sheet or {}), PISTOLS, Standing([WILLING, *orders]))
        for who, sheet, orders in (("A", a, his), ("B", b, theirs))
    ]
    firing = Firing.TURNS if first or terms.get("turns") else Firing.SIMULTANEOUS
    agreed = o.PistolTerms(firing, terms.get("paces", 10), Until(terms.get("until", "first blood")))
    stack = Stack(tuple(map(card, dict.fromkeys(f"{cards} {WIDE}".split()))), first)
    return Bout(*men, RULES, agreed, stack).fight(Dice(seed))


def shots(outcome):
    return " ".join(f"{shot.by}:{shot.result}" for shot in outcome.gunplay.shots)


def shot(code, **rest):
    return shoot(code, **rest).gunplay.shots[0]


@pytest.mark.parametrize(
    ("answer", "weapon", "arming"),
    [
        (weapons(DAGGER, PISTOLS), PISTOLS, Arming.TERMS),
        (o.Choose("A", PISTOLS), PISTOLS, Arming.TERMS),
        (o.Choose("V", PISTOLS), SABRE, Arming.NO_CONSENT),
        (weapons(DAGGER), SABRE, Arming.NO_CONSENT),
    ],
)
def test_8_1_pistols_need_consent(answer, weapon, arming):
    record = quarrel(orders={"A": CHALLENGE, "B": [answer]})
    gunplay = only(record).outcome.gunplay
    assert (armed(record), only(record).arming) == ({"A": weapon, "B": weapon}, arming)
    assert (gunplay and gunplay.terms) == (TERMS if weapon is PISTOLS else None)


def test_8_1_section_6_applies():
    answer = [weapons(PISTOLS), o.Decline(((Holding(PISTOLS),),))]
    assert points(quarrel(orders={"A": CHALLENGE, "B": answer})) == {"A": 2, "B": -3}


def test_8_1_but_kob_never_holds():
    assert shoot(b={"constitution": 1}, theirs=[o.Decline(any_of("KOB"))]).fought


def test_8_2_the_deck():
    values = {suit: [one.value for one in DECK if one.suit is suit] for suit in Suit}
    assert values.pop(Suit.TRUMPS) == list(range(22))
    assert list(values.values()) == [list(range(1, 15))] * 4
    names = [card(code).name for code in ("0t", "21t", "7co", "11st", "12sw", "13ch", "14co")]
    assert names == [
        "the Fool", "the World", "the 7 of Coins", "the Page of Staves", "the Knight of Swords",
        "the Queen of Chalices", "the King of Coins",
    ]  # fmt: skip


def test_8_2_each_duel_has_a_fresh_shuffle_and_no_card_comes_twice():
    decks = [deal(Dice(seed), [card("7co")]) for seed in "ab"]
    assert decks[0] != decks[1]
    assert all(Counter(deck) == Counter(DECK) and deck[0] == card("7co") for deck in decks)
    assert [one.card for one in shoot().gunplay.shots] == list(map(card, WIDE.split()))


def test_8_3_the_fool_jams_one_shot():
    assert shots(shoot("0t 1st 5st")) == "A:jam B:miss A:hit B:miss"
    assert shot("0t", paces=1).result == "jam"


@pytest.mark.parametrize(
    ("value", "result"),
    [(1, "miss"), (7, "miss"), (8, "graze"), (10, "graze"), (11, "hit"), (21, "hit")],
)
def test_8_4_a_trump(value, result):
    assert shot(f"{value}t", a={"agility": 3, "firearms": 1}).result == result


@pytest.mark.parametrize(
    ("value", "paces", "result"),
    [
        (4, 10, "miss"), (5, 10, "hit"), (4, 9, "miss"), (4, 8, "hit"), (6, 10, "hit"),
        (7, 10, "graze"), (9, 10, "graze"), (10, 10, "miss"), (7, 15, "miss"),
    ],
)  # fmt: skip
def test_8_5_a_suit_card(value, paces, result):
    assert shot(f"{value}co", paces=paces, a={"firearms": 6, "agility": 3}).result == result


@pytest.mark.parametrize(
    ("suit", "places"),
    [
        ("st", {"lower leg"}),
        ("sw", {"thigh", "hip"}),
        ("ch", {"chest", "stomach"}),
        ("co", {"head", "shoulder", "firing arm"}),
    ],
)
def test_8_6_the_suit_says_where_it_strikes(suit, places):
    assert {
        shot(f"{value}{suit}", his=[o.Aim(Target.LEG)]).place for value in range(5, 11)
    } == places


def test_8_6_a_trump_strikes_where_he_aims():
    assert (shot("15t").place, shot("15t", his=[o.Aim(Target.ARM)]).place) == ("chest", "arm")
    assert shot("1t").place is None


@pytest.mark.parametrize(
    ("code", "full", "damage", "critical"),
    [
        ("8co", 100, 8, False),
        ("9t", 10, 9, False),
        ("5co", 41, 30, False),  # Three quarters is 30.75.
        ("5co", 40, 30, True),
        ("11t", 101, 76, True),
        ("20t", 100, 120, True),
    ],
)
def test_8_7_what_a_ball_costs(code, full, damage, critical):
    fired = shot(code, b={"strength": 1, "constitution": full})
    assert (fired.damage, fired.critical) == (damage, critical)


def test_8_8_at_once_both_fire_the_offended_first_even_a_dying_man():
    outcome = shoot("20t 5co")
    assert (shots(outcome), left(outcome)) == ("A:hit B:hit", (70, 0))


def test_8_8_by_turns_one_toss_settles_every_exchange():
    orders = {shots(shoot(turns=True, seed=seed)) for seed in "abcdefghijkl"}
    assert orders == {" ".join(["A:miss B:miss"] * 3), " ".join(["B:miss A:miss"] * 3)}


@pytest.mark.parametrize(
    ("code", "a", "expected"), [("11t", {}, "B:hit"), ("8co", {"endurance": 8}, "B:graze")]
)
def test_8_8_a_man_dead_or_critically_hit_does_not_fire(code, a, expected):
    assert shots(shoot(code, first="B", a=a)) == expected


@pytest.mark.parametrize(
    ("code", "b", "skills", "result"),
    [
        ("5co", {}, (3, 3), "graze"),
        ("5co", {"firearms": 1, "agility": 2}, (0, 0), "miss"),
        ("8co", {}, (5, 5), "hit"),
    ],
)
def test_8_8_a_man_who_was_hit_fires_at_two_off(code, b, skills, result):
    answer = shoot(f"{code} 5st", first="A", b=b).gunplay.shots[1]
    assert ((answer.firearms, answer.agility), answer.result) == (skills, result)


@pytest.mark.parametrize(
    ("cards", "until", "count", "endurance", "winner"),
    [
        ("", "first blood", 6, (100, 100), None),
        ("8co", "first blood", 2, (100, 92), "A"),
        ("8co 8st", "first blood", 2, (92, 92), None),
        ("8co", "wounding", 6, (100, 92), "A"),
        ("1co 1st 1sw 5st", "wounding", 4, (70, 100), "B"),
        ("6co 10st 6sw", "wounding", 6, (90, 88), "A"),
        ("20t 21t", "wounding", 2, (0, 0), None),
    ],
)
def test_8_9_how_it_ends_and_who_wins(cards, until, count, endurance, winner):
    outcome = shoot(cards, until=until)
    assert (len(outcome.gunplay.shots), left(outcome), outcome.winner) == (count, endurance, winner)


def test_8_9_a_dead_man_loses_though_he_lost_less():
    outcome = shoot("6co 10st", until="wounding", b={"endurance": 6})
    assert (shots(outcome), left(outcome), outcome.winner) == ("A:graze B:graze", (90, 0), "A")


def test_8_9_only_the_offended_party_may_call_it_off():
    assert len(shoot(his=[o.Shots(2)], theirs=[o.Shots(1)]).gunplay.shots) == 4
    assert len(shoot(his=[o.Shots(9)]).gunplay.shots) == 6
