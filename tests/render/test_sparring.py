import json
import re

import pytest
from markdown_it import MarkdownIt

from pbm.render.sparring import (
    balance_json,
    balance_text,
    histogram,
    odds,
    trial_json,
    trial_text,
)
from pbm.rules import orders as o
from pbm.rules.duelling.arms import Action, Weapon
from pbm.rules.duelling.bout import Bout, Duellist
from pbm.rules.duelling.routines import Conditional, Pattern
from pbm.rules.duelling.sparring import balance, partner, trial
from pbm.rules.requests import Spar, Style
from pbm.rules.standing import Standing
from tests.paris import RULES, SURE, choice, man
from tests.render.private.telling import PRINTER, SPELLER, fights, flat


def bout(a_orders, b_orders):
    sides = ("a", a_orders), ("b", b_orders)
    return Bout(*(Duellist(man(who), Weapon.RAPIER, Standing(his)) for who, his in sides), SURE)


def test_the_margin_is_wilsons():
    # The published 95% intervals: 40.4% to 59.6% for 50 of 100, and up to 3.7% for none.
    assert odds(50, 100).margin == pytest.approx(9.6, abs=0.05)
    assert odds(0, 100).margin == pytest.approx(3.7, abs=0.05)


def test_a_histogram_has_at_most_ten_bands_and_loses_no_bout():
    bands = histogram({3: 50, 4: 25, 22: 25})
    assert len(bands) == 10
    assert [(b.shortest, b.longest, b.percent, b.width) for b in bands if b.width] == [
        (3, 4, 75, 20),
        (21, 22, 25, 7),
    ]


def test_a_trial_as_json_and_for_the_gm():
    result = trial(bout(fights("L"), fights("X", "never")), 30, "seed")
    assert trial_json(result) == {
        "runs": 30, "wins": {"a": 30, "b": 0}, "draws": 0, "deaths": {"a": 0, "b": 30},
    }  # fmt: skip
    text = flat(trial_text(PRINTER, result, {"a": "Anselme"}, SPELLER, for_player=False))
    # Five lunges of 20, at actions 2, 5, 8, 11 and 14.
    for phrase in ("Anselme wins 100%", "b dies 100%", "lasts 14 actions", "lunge for 20"):
        assert phrase in text


def test_a_bout_that_is_always_declined_says_so():
    result = trial(bout([o.Refuse("b")], []), 5, "seed")
    text = trial_text(PRINTER, result, {}, SPELLER, for_player=False)
    assert "There was never a fight" in text


def test_the_players_answer():
    unused = (Conditional((Pattern((Action.THROW,)),), choice("JB")),)
    orders = Standing(fights("L", conditionals=unused))
    spar = Spar(Weapon.SABRE, duelling_class=5, style=Style.BRAWLER)
    result = trial(partner(spar, man("A"), orders, RULES), 100, "seed")
    text = flat(trial_text(PRINTER, result, {}, SPELLER, for_player=True))
    assert "made-up man of duelling class 5" in text
    assert "expertise 10 with the sabre. He fought as a brawler." in text
    assert f"You win {result.sides[0].wins}% ±" in text
    assert f"You lose {result.sides[1].wins}% ±" in text
    assert "conditional 1 [T: JB] NEVER FIRED [Default: L] in 100% of bouts" in text


@pytest.mark.parametrize("weapon", Weapon)
@pytest.mark.parametrize("style", Style)
def test_every_answer_is_narrow_and_reads_as_no_order(style, weapon):
    result = trial(partner(Spar(weapon, style=style), man("A"), Standing(), RULES), 10, "seed")
    text = trial_text(PRINTER, result, {}, SPELLER, for_player=True)
    assert max(map(len, text.splitlines())) <= 72
    assert ":" not in re.sub(r"\[[^]]*\]", "", text)


def test_the_balance_is_three_markdown_tables_that_agree_with_the_json():
    result = balance(RULES, 10, "seed")
    text, data = balance_text(PRINTER, result), json.loads(json.dumps(balance_json(result)))
    assert MarkdownIt().enable("table").render(text).count("<table>") == 3
    assert max(map(len, text.splitlines())) <= 72
    score = data["weapons"]["rapier"]["dagger"]
    assert f"| rapier | | {10 * score['wins'] + 5 * score['draws']}% |" in flat(text)
