from collections import Counter
from fractions import Fraction
from statistics import median_low

import pytest

from pbm.common.errors import PbmError
from pbm.house_rules import house_rules
from pbm.rules import orders as o
from pbm.rules.characters import duelling_class
from pbm.rules.dice import Dice
from pbm.rules.duelling.arms import SWORDS, Weapon
from pbm.rules.duelling.blows import Fate
from pbm.rules.duelling.bout import Bout, Duellist
from pbm.rules.duelling.fencer import Fired, Line
from pbm.rules.duelling.sparring import (
    STOCK_STYLES,
    Score,
    Use,
    balance,
    balance_bouts,
    champion,
    partner,
    stock_orders,
    trial,
)
from pbm.rules.requests import Spar, Style
from pbm.rules.standing import Standing
from tests.paris import RULES, SURE, any_of, choice, man

ME = man("A", strength=13, constitution=9, endurance=20, regiment="DG", sabre=12.5)


def test_what_is_left_out_matches_the_writer_who_is_whole_and_willing():
    bout = partner(Spar(), ME, Standing([o.Decline(any_of("always"))]), RULES)
    me, him = bout.men
    assert (me.man.endurance, me.weapon, him.weapon) == (117, Weapon.SABRE, Weapon.SABRE)
    assert (him.man.strength, him.man.endurance, him.man.regiment) == (13, 117, None)
    assert him.man.expertise[Weapon.SABRE] == Fraction(25, 2)
    assert bout.fight(Dice("seed")).fought


@pytest.mark.parametrize("limits", [[60, 85, 110, 135, 170], [1, 2, 3], [500]])
def test_a_partner_is_of_the_class_asked_for(limits):
    rules = house_rules({"characters": {"class_limits": limits}})
    for wanted in rules.classes:
        him = partner(Spar(duelling_class=wanted), ME, Standing(), rules).men[1].man
        assert duelling_class(him, rules) == wanted


def test_a_class_that_does_not_exist_is_refused():
    with pytest.raises(PbmError, match="no duelling class 7"):
        partner(Spar(duelling_class=7), ME, Standing(), RULES)


def test_a_mirror_fights_by_the_writers_orders():
    spar = Spar(Weapon.DAGGER, expertise=Fraction(0), style=Style.MIRROR, mine=Weapon.FOIL)
    outcome = partner(spar, ME, Standing([o.Block(default=choice("K"))]), RULES).fight(Dice("s"))
    me, him = outcome.sides
    assert (me.weapon, him.weapon, me.fencing.edge) == (Weapon.FOIL, Weapon.DAGGER, 10)
    assert him.fencing.block.default == choice("K")


@pytest.mark.parametrize("weapon", SWORDS)
@pytest.mark.parametrize("style", STOCK_STYLES)
def test_a_stock_style_fights_when_hurt_and_wastes_no_blow(style, weapon):
    him = Duellist(man("B", endurance=49), weapon, stock_orders(style, weapon))
    idle = [o.Decline(any_of("never")), o.Block(default=choice("X"))]
    dummy = Duellist(man("A"), Weapon.FOIL, Standing(idle))
    assert Bout(dummy, him, SURE).fight(Dice("seed")).fought
    outcome = Bout(dummy, Duellist(man("B"), weapon, him.orders), SURE).fight(Dice("seed"))
    assert outcome.winner == "B"
    assert {move.blow.fate for move in outcome.sides[1].fencing.moves if move.blow} == {Fate.LANDED}


def test_a_trial_counts_what_the_bouts_show_one_by_one():
    orders = Standing([o.Block(surrender=any_of("never"), default=choice("RA"))])
    bout, steps = partner(Spar(style=Style.MIRROR), ME, orders, RULES), []
    result = trial(bout, 250, "seed", steps.append)
    outcomes = [bout.fight(Dice("seed", "bout", str(run))) for run in range(250)]

    def length(outcome):
        return len(outcome.sides[0].fencing.moves)

    def ending(outcome):
        return outcome.winner, [side.end for side in outcome.sides]

    assert sum(steps) == 250
    assert result.draws == sum(one.winner is None for one in outcomes) > 0
    assert result.lengths == Counter(map(length, outcomes))
    assert result.usual_length == median_low(map(length, outcomes))
    for index, side in enumerate(result.sides):
        default = Fired(Line.DEFAULT)
        times = sum(m.fired == default for one in outcomes for m in one.sides[index].fencing.moves)
        assert side.wins == sum(one.winner == side.man.id for one in outcomes)
        assert side.deaths == sum(side.man.id in one.dead for one in outcomes) > 0
        assert side.lines[default] == Use(250, times)
        assert [line for line, use in side.lines.items() if not use.times] == [
            Fired(Line.SURRENDER)
        ]
    alike = [one for one in outcomes if ending(one) == ending(result.typical)]
    assert len(alike) == max(Counter(str(ending(one)) for one in outcomes).values())
    assert length(result.typical) == median_low(map(length, alike))


def test_a_declined_bout_is_counted_as_such():
    a = Duellist(man("A"), Weapon.FOIL, Standing([o.Refuse("B")]))
    result = trial(Bout(a, Duellist(man("B"), Weapon.FOIL, Standing()), RULES), 3, "seed")
    assert [(side.declined, side.wins) for side in result.sides] == [(3, 0), (0, 3)]


@pytest.mark.parametrize("runs", [0, -5])
def test_a_silly_number_of_runs_is_refused(runs):
    with pytest.raises(PbmError, match="1 or more"):
        trial(partner(Spar(), ME, Standing(), RULES), runs, "seed")


def test_the_balance_shows_what_a_house_rule_does():
    deadly, steps = dict.fromkeys("LSCK", 50), []
    rules = house_rules(
        {"swords": {"weapon_factor": {"dagger": deadly}, "random_attacks": ["L", "K"]}}
    )
    result = balance(rules, 40, "seed", steps.append)
    assert champion(result.weapons) == "dagger"
    assert sum(steps) == balance_bouts(40) == 40 * (15 + 6 * 10)
    one, other = result.styles["lunger"]["brawler"], result.styles["brawler"]["lunger"]
    assert (one.wins, one.wins + one.losses + one.draws) == (other.losses, 6 * 40)


def test_a_lead_within_luck_makes_no_champion():
    assert champion({"a": {"b": Score(55, 45)}, "b": {"a": Score(45, 55)}}) is None
    assert champion({"a": {"b": Score(35, 65)}, "b": {"a": Score(65, 35)}}) == "b"
