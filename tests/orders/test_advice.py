"""Warnings of what is legal and probably unmeant, and the sound orders that must draw none."""

import re

import pytest

from pbm.rules.characters import Location
from pbm.rules.duelling.arms import Weapon
from tests.orders.situations import READY, answer, cause, checked, macros
from tests.rules.levee import COURT
from tests.rules.salon import SOCIETY

SABRE = "Routine: sabre\n"
AWAY = {"location": Location.FRONT}
FOIL_BALLOT = {"sent": {"CD": "Challenge: AB, foil"}, "late": True}


def stands(text, **state):
    return state | {"sent": state.get("sent", {}) | {"AB": text}}


def me(**sheet):
    return {"men": {"AB": sheet}}


# These hold with or without a game. AB's regimental weapon is the rapier.
FROM_THE_LETTER = [
    ("Seconds: KK\nSeconds: RF", "replaced", "Line 2 replaces"),
    ("Default: L\nRoutine: anything\nInitial: K", "replaced", "Line 2 replaces"),
    ("Routine: foil\nDefault: L-S", "wasted_blows", "With a foil, a slash does no damage"),
    ("Weapon: foil\nDefault: FS", "wasted_blows", "your default weapon, a slash or cut does no"),
    ("Routine: cutlass\nCL: L\nDefault: FS-PR", "wasted_blows", "a lunge, cut or riposte does"),
    (
        "Routine: zweihander\nInitial: L vs foil, S vs anything else",
        "wasted_blows",
        "FS (furious slash) or K (kick).",
    ),
    (SABRE + "S-C: JB", "never_seen", "C straight after S"),
    (SABRE + "JB-S: K", "never_seen", "S straight after JB"),
    (SABRE + "Sur: K", "never_seen", "No duel goes on"),
    (SABRE + "action > 30 and action < 31: K", "never_holds", "cannot all hold"),
    (SABRE + "SR and ER: K", "never_holds", "cannot all hold"),
    (SABRE + "DC 1 and DC 5+: K", "never_holds", "cannot all hold"),
    (SABRE + "pistols: K", "never_holds", "in a sword duel."),
    ("Routine: sabre v foil\ncutlass: B", "never_holds", "against a foil"),
    (SABRE + "unarmed: K\nDefault: S", "never_unarmed", "never throws"),
    (SABRE + "Surrender: FB\nKOB: JB", "surrenders_first", 'surrender at "FB"'),
    (SABRE + "Surrender: endurance < 30\nendurance <= 29: JB", "surrenders_first", "tested first"),
    (SABRE + "CL: JB\nCL: K", "shadowed", "the same test"),
    (SABRE + "S-X: B\nX-S-X: JB", "shadowed", '"X-S-X" can never be reached. Whenever it holds'),
    (SABRE + "action > 20: K\naction > 50 and ER: L", "shadowed", '"action > 20" above'),
    (SABRE + "SR: B\nSSR: P", "shadowed", '"SR" above'),
    (SABRE + "always: S\nCL: JB", "shadowed", '"always" above'),
    (SABRE + "CL: JB\nDefault: S then return to default", "endless_default", "for ever"),
    ("Routine: dagger\nInitial: T\nDefault: L", "throw_without_kick", '"unarmed: K"'),
    ("Surrender: FB\n" + SABRE + "Surrender: UH", "lone_surrender", "block for sabre v anything"),
    (READY + "Weapon: pistols", "no_sword", "default weapon is the foil"),
    ("Weapon: dagger\n" + SABRE + "Default: S", "no_routine", '"Routine: dagger"'),
]

MARINE = me(regiment="RM") | {"rules": SOCIETY}
RECRUIT = me(regiment=None, rank=None) | {"rules": SOCIETY}
FROM_THE_GAME = [
    ("Week 1: rest", stands("Default: FL", **MARINE), "regimental_sword", "lunge) can do no harm"),
    ("Week 1: join RM", stands("Default: L", **RECRUIT), "regimental_sword", '"Default: slash"'),
    ("Week 1: rest", stands(SABRE + "Default: S", **MARINE), "regimental_sword", "at random"),
    (
        "Weapon: foil",  # At court he wears the cutlass all the same.
        stands("Default: L", **MARINE | {"rules": COURT}),
        "regimental_sword",
        "sword is the cutlass",
    ),
    ("Default: L", MARINE, "wasted_blows", "With a cutlass"),
    ("Default: S", me(regiment=None), "wasted_blows", "With a foil, your default weapon"),
    ("Weapon: cutlass", stands("Default: L"), "wasted_blows", "by S (slash) or K (kick)."),
    ("UH: JB", {}, "surrenders_first", 'surrender at "UH"'),
    (
        "Surrender: FB",
        stands(SABRE + "Surrender: UH\nRoutine: foil\nSurrender: KOB"),
        "lone_surrender",
        "blocks for sabre v anything and foil v anything, which have their own",
    ),
    ("Default: K", stands("Routine: rapier\nDefault: L"), "lone_line", "the rapier, another block"),
    (READY + "Weapon: regimental", me(regiment=None), "no_sword", "You have no regiment"),
    (SABRE + "Default: S", {}, "no_routine", "default weapon is the rapier"),
    ("Weapon: sabre", {}, "no_routines", "no routine for the sabre"),
    ("Aim: arm", FOIL_BALLOT, "unprepared", "Cyprien Daubenoir with foil v foil,"),
    ("Aim: arm", {"causes": [cause("AB", "CD")]}, "unprepared", "rapier v rapier"),
    ("Challenge: CD, foil or sabre", stands(SABRE + "Default: S"), "unprepared", "foil v sabre,"),
    ("Challenge: CD, foil or sabre", {}, "unprepared", "foil v sabre or sabre v foil,"),
    ("Challenge: CD, pistols", {}, "unprepared", "Unless pistols are agreed"),
    (
        "Aim: arm",
        {"sent": {"CD": "Challenge: AB"}, "late": True, "swords": {("CD", "AB"): Weapon.DAGGER}},
        "unprepared",
        "dagger v dagger",
    ),
    ("Aim: arm", {"causes": [cause("CD", "AB")]}, "unprepared_for_any", "no routine at all"),
    ("Aim: arm", stands("Default: S", **FOIL_BALLOT), "wrong_block", '"Routine: foil"'),
    ("Choose: sabre v CD", stands(READY, **FOIL_BALLOT), "not_offered", "choice of a sabre"),
    (
        READY + "Choose: pistols v CD",
        {"sent": {"CD": "Challenge: AB, foil or dagger"}, "late": True},
        "not_offered",
        "You may choose foil or dagger.",
    ),
    ("Challenge: CD", {"men": {"CD": AWAY}}, "at_the_front", "Daubenoir is at the front"),
    ("Challenge: CD", me(**AWAY), "at_the_front", "lapses after 6 months"),
    ("Challenge: KK", {}, "will_decline", "default orders decline a man of your own regiment"),
    ("Challenge: CD\nRefuse: CD", {}, "will_decline", '"Refuse: none"'),
    ("Challenge: CD", stands("Decline: UH, DC 3"), "will_decline", 'holds "DC 3"'),
    (READY + "Challenge: CD", {"causes": [cause("CD", "AB")]}, "his_cause", "costs you 2 SP"),
    ("Seconds v KK: KK, RF", {}, "second_is_principal", "Médard Kerloup would be fighting"),
    ("Seconds: ZZ, KK", {}, "second_gone", "Zacharie Zéphyr is dead"),
    ("Seconds: NM", {"sent": {"NM": "Offer to second: AB"}}, "second_is_enemy", "never second"),
    (
        "Seconds: CD, EF, GH",
        {"sent": {"CD": "Offer to second: GH", "EF": "Offer to second: AB"}},
        "second_has_not_offered",
        "Cyprien Daubenoir and Gontran Hautval have not offered",
    ),
    ("Offer to second: AB, CD", {}, "offer_to_himself", '"Seconds:"'),
    ("Offer to second: NM, CD", {}, "offer_to_enemy", "Narcisse Montsec is in"),
    ("Week 1: rest", me(**AWAY), "weeks_at_the_front", "idle"),
    ("Weeks 1-4: rest", me(school=2), "does_not_teach", "post at school 2"),
    ("Week 2: rest", stands("Fallback week 1: rest"), "fallback_set_aside", "to do in week 1."),
    # 9.3: school 1 costs 20 a week.
    (
        "Weeks 1-4: school, sabre",
        me(crowns=45),
        "cannot_pay",
        "weeks 3 and 4, which would be idle. Your part of the fee is 20 crowns a week, "
        "and by then you would have 5.",
    ),
    # 9.4: his pay of 10 covers one week with the rapier.
    ("Weeks 1-2: practise rapier", me(crowns=9), "cannot_pay", "cannot afford week 2,"),
    # 9.2: SL 5 and strength 10. Last month's pay of 10 is still to come.
    (
        "Week 1: practise strength",
        me(crowns=4) | {"in_review": True},
        "cannot_pay",
        "15 crowns, and by then you would have at most 14",
    ),
    ("Weeks 1-2: practise foil", me(foil=13.75), "at_limit", "By week 2 your expertise"),
    ("Week 1: school", me(rapier=24), "at_limit", "rapier is 24, and no school"),
]

FULL_ORDERS = """\
Decline: KOB, SSR
Weapon: cutlass, regimental
Routine: cutlass v rapier
Surrender: KOB, FB v DC 4+
Initial: P vs DC 1, S vs anything else
L-X-X: JB-S
X-X: S
Default: S-*-B
Routine: foil
Surrender: FB
Default: L-*-PR
Routine: anything
action > 40: K-K then return to default
Default: RA
"""

SOUND = [
    FULL_ORDERS,
    "Decline: UH, KOB, SR\nWeapon: regimental, foil\nInitial: RA\nDefault: RA\nSurrender: UH, KOB",
    "Weeks 1-4: rest\nWeek 3: practise sabre",
    "Seconds: none\nSeconds: KK\nSeconds: KK",
    "Routine: none\n" + READY,
    "Weapon: foil\nRoutine: foil\nDefault: L\nRoutine: anything\nDefault: S",
    "Weapon: sabre\nDefault: L\n" + SABRE + "Default: S",
    "Weapon: cutlass\nInitial: T\nunarmed: K\nDefault: S",
    "Routine: anything\nSurrender: unarmed\nInitial: T\nDefault: L",
    "X-S-X: JB\nS-X: B\nCL-K: L\nP-R: B\nJB-X-T: JB\nX-L-X-L: P",
    "action > 50: K\naction > 20: L",
    "SSR: B\nSR: P",
    "CL: JB vs cutlass\nCL: K",
    "Surrender: UH and DC 6, KOB\nUH: PR\nFB: L",
    "CL: JB\nDefault: L-*-L then return to default",
    "Surrender: FB\nRoutine: rapier\nDefault: L\n" + SABRE + "Surrender: FB",
]

SOUND_IN_THE_GAME = [
    ("Routine: cutlass\nDefault: slash", stands("Default: L", **MARINE)),
    ("Week 1: rest", stands("Weapon: foil\nDefault: L", **MARINE)),
    ("Week 1: join GAS", stands("Default: L", **RECRUIT)),
    ("Aim: arm", stands("Routine: foil\nDefault: S")),  # He was told when he wrote it.
    ("Seconds: KK, RF, CD", {"sent": {"CD": "Offer to second: AB"}, "men": {"KK": AWAY}}),
    ("Weeks 1-4: practise rapier", me(crowns=30)),
    ("Week 1: practise strength", me(crowns=5) | {"in_review": True}),
    ("Week 1: rest", stands("Week 4: teach", **me(school=1))),
    ("Fallback week 1: school", me(**AWAY)),
    ("Routine: foil\nDefault: L\n" + READY, FOIL_BALLOT),
    ("Refuse: CD", FOIL_BALLOT),
    ("Aim: arm", FOIL_BALLOT | {"men": {"CD": AWAY}}),
    ("Withdraw: CD", {"causes": [cause("AB", "CD")]}),
    ("Choose: pistols v CD", {"sent": {"CD": "Challenge: AB, pistols"}, "late": True}),
    ("Choose: foil v CD", {}),
    (READY + "Challenge: KK\nDecline: UH, KOB, SSR", {}),
    (READY + "Challenge: CD\nDecline: DC 3 and UH", {}),
    (READY + "Challenge: CD", {"causes": [cause("CD", "AB"), cause("AB", "CD")]}),
    ("Status", FOIL_BALLOT),
]


@pytest.mark.parametrize(("text", "kind", "words"), FROM_THE_LETTER)
def test_a_letter_alone_can_show_a_slip(text, kind, words):
    assert list(checked(text).warnings) == [kind]
    assert words in checked(text).warnings[kind]
    assert words in answer(text).warnings[kind]


@pytest.mark.parametrize(("text", "state", "kind", "words"), FROM_THE_GAME)
def test_the_game_can_show_more(text, state, kind, words):
    got = answer(text, **state)
    assert (got.errors, list(got.warnings)) == ({}, [kind])
    assert words in got.warnings[kind]
    assert got.orders


def test_every_wording_is_tried():
    assert {case[-2] for case in (*FROM_THE_LETTER, *FROM_THE_GAME)} == macros("advice")


@pytest.mark.parametrize("text", SOUND)
def test_sound_orders_draw_no_warning(text):
    assert checked(text).warnings == answer(text).warnings == {}


@pytest.mark.parametrize(("text", "state"), SOUND_IN_THE_GAME)
def test_sound_orders_draw_no_warning_in_their_game(text, state):
    got = answer(text, **state)
    assert got.errors == got.warnings == {}


@pytest.mark.parametrize("text", ["Weapon: sabre", "Default: S", "UH: JB", "unarmed: K"])
def test_with_no_game_nothing_is_assumed_of_earlier_orders(text):
    assert checked(text).warnings == {}


def test_a_warning_points_at_the_line_that_caused_it():
    assert answer("Aim: arm\nWeapon: foil", **stands("Default: S")).lines == [2]
    assert answer("Week 1: rest\nWeek 2: school, sabre", **me(crowns=19)).lines == [2]


def test_a_warning_about_no_line_of_this_letter_points_at_none():
    assert answer("Aim: arm", **FOIL_BALLOT).lines == [0]
    earlier = stands("Week 2: school, sabre", **me(crowns=20))
    assert answer("Week 1: practise foil", **earlier).lines == [0]


def test_a_letter_that_has_nothing_to_do_with_duels_is_not_told_of_routines():
    assert not answer("Week 1: rest", **FOIL_BALLOT).warnings


@pytest.mark.parametrize(
    "letter", ["Challenge: CD, cutlass", "Challenge: CD, foil or sabre", "Challenge: KK"]
)
def test_the_line_that_a_warning_gives_mends_it(letter):
    for _ in range(2):
        said = " ".join(answer(letter).warnings.values())
        assert "KOB" not in said and "(rule" not in said
        letter = "\n".join([letter, *re.findall(r'"((?:Default|Decline): [^"]+)"', said)])
    mended = answer(letter)
    assert not mended.errors and not {"unprepared", "will_decline", "wrong_block"} & {
        *mended.warnings
    }
