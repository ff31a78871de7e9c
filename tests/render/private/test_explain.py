import re

import pytest

from pbm.common.errors import PbmError
from pbm.render.private.explain import explain
from pbm.render.private.table import Table, blow_by_blow, table_text
from pbm.rules import orders as o
from pbm.rules.dice import Dice
from pbm.rules.duelling.arms import Weapon
from pbm.rules.duelling.bout import Bout, Duellist
from pbm.rules.duelling.pistols import Stack
from pbm.rules.duelling.tarot import Card, Suit
from pbm.rules.honour.events import Duel
from pbm.rules.standing import Standing
from tests.paris import RULES, any_of, man, paris, play, season
from tests.render.private.telling import PISTOLS, PRINTER, SPELLER, duel, fights, why

NAMES = {"A": "Anselme", "B": "Barnabé"}


@pytest.fixture(scope="module")
def beaten():
    """B's skill is 1.1, so each lunge at a resting man costs 13 × 1 × 2 × 1.1 = 28.6."""
    return duel(fights("X"), fights("L"), b=man("B", 14, strength=13))


def test_a_blow_has_its_factors_but_not_the_skill(beaten):
    text = why(beaten)
    assert "strength 13 × weapon 1 × action 2 × skill. It cost you 29. You had 71 left." in text
    assert "1.1" not in text.replace("7.11", "")


def test_secrets_give_the_skill_and_the_other_mans_orders(beaten):
    text = why(beaten, secrets=True)
    assert "× skill 1.1 = 29" in text
    assert "Your lead was -4, so your skill was 0.9" in text
    assert "[Default: L] fired twice" in text


def test_a_surrender_and_the_recovery_follow_in_order(beaten):
    assert re.search(
        r"7\.5 You surrendered at action 6, because \[Surrender: UH\] held\. "
        r"Twice your endurance of 42 is less than 100.*"
        r"2\.3 .* regained 29 endurance, to 71\. That is 0\.5 × the 58 .*"
        r"regained 10 endurance, to 81\. .* your constitution of 10",
        why(beaten),
    )


def test_a_refusal_is_explained_with_its_cost():
    text = why(duel([o.Decline(any_of("KOB"))], fights("L"), b=man("B", strength=40)))
    assert "6.1 You declined because [Decline: KOB] held. The worst blow" in text
    assert "6.2 -3 SP. You refused Monsieur B. That costs 0.5 × your SL of 5, rounded up." in text
    assert "40" not in text


def test_seconds_and_weapons():
    orders = [*fights("L"), o.Seconds(("C",))]
    a, c = man("A", regiment="KM"), man("C", regiment="CG")
    text = why(duel(orders, [], c, a=a, terms=PISTOLS))
    assert "5.2 Monsieur C was passed over, being of an enemy regiment." in text
    assert "8.1 You both had the rapier, your default weapon, since he had not consented" in text


def test_fees():
    world = paris(man("A", crowns=20))
    text = why(play(world, {"A": [o.Week(n, o.Exercise("strength")) for n in (1, 2)]}))
    assert "9.2 -15 crowns. Gym fee, first week." in text
    assert "The fee is SL 5 + strength 10 = 15." in text
    assert "9.4 (Second week.) Idle." in text


def test_a_shot_is_set_against_its_thresholds():
    a = man("A", firearms=4, agility=3)
    months = (duel(fights("L"), fights("L"), a=a, terms=PISTOLS, seed=str(n)) for n in range(12))
    text = " ".join(map(why, months))
    assert "misses below 5 at 10 paces, or above firearms 4 + agility 3 = 7" in text
    assert "hits above the 10 paces, and grazes above 10 - agility 3 = 7" in text


def test_a_man_who_was_not_there(beaten):
    with pytest.raises(PbmError, match="Z was not in the game in January 1630"):
        why(beaten, "Z")


def test_every_entry_of_a_season_cites_a_rule():
    for _, record in season("explain", men=12, months=6):
        for one in record.before.living:
            for secrets in (False, True):
                text = explain(PRINTER, record, RULES, one.id, SPELLER, secrets=secrets)
                assert "None" not in text.replace("None of", "")
                for line in filter(None, text.partition("\n\n")[2].splitlines()):
                    assert re.match(r"(\d+\.\d+|GM)? +\S", line)
                    assert len(line) <= 72


def test_the_table_of_a_sword_duel(beaten):
    table = blow_by_blow(beaten.every(Duel)[0].outcome, NAMES, SPELLER)
    assert table.header == ("No.", "Anselme", "Left", "By order", "Barnabé", "Left", "By order")
    assert table.rows[1] == ("2", "rest", "71", "Default: X", "lunge for 29", "130", "")
    assert table.rows[-1][:4] == ("6", "surrender", "42", "Surrender: UH")


def test_the_table_of_a_pistol_duel():
    a, b = (Duellist(man(who), Weapon.PISTOLS, Standing()) for who in "AB")
    stack = Stack((Card(7, Suit.STAVES), Card(11, Suit.TRUMPS)))
    outcome = Bout(a, b, RULES, PISTOLS.pistols, stack).fight(Dice("seed"))
    assert blow_by_blow(outcome, NAMES, SPELLER).rows == (
        ("1", "Anselme", "7 of Staves", "graze, lower leg", "7", "100", "93"),
        ("1", "Barnabé", "11 of Trumps (Strength)", "critical hit, chest", "75", "25", "93"),
    )


def test_the_table_of_a_declined_duel():
    record = duel([o.Decline(any_of("always"))], [o.Refuse("A")])
    table = blow_by_blow(record.every(Duel)[0].outcome, NAMES, SPELLER)
    assert table.rows == (("Anselme", "Decline: always"), ("Barnabé", "Refuse"))


def test_a_table_as_text_aligns_numbers_to_the_right():
    table = Table(("No.", "Blow"), (("9", "rest"), ("10", "lunge")))
    assert table_text(table) == "No.  Blow\n---  -----\n  9  rest\n 10  lunge\n"
