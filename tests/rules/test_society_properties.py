"""What holds in society in every world, whatever the orders."""

import cProfile
import pstats
import random
from collections import Counter
from functools import cache
from math import ceil

import pytest
from msgspec.structs import replace

from pbm.common import codec
from pbm.house_rules import house_rules
from pbm.rules import orders as o
from pbm.rules.characters import Location, monthly_pay
from pbm.rules.core_events import AtFront, Crowns, Rested
from pbm.rules.events import Record
from pbm.rules.honour.crowd import Crowd
from pbm.rules.month import resolve
from pbm.rules.rulings import AwardPoints, Spare
from pbm.rules.society.events import Applied, Campaigned, Gambled, Thwarted
from pbm.rules.society.house import Bearing
from pbm.rules.world import pair
from tests.paris import RULES, man, papers, paris
from tests.rules.salon import FROG, QUIET, SOCIETY, crowd, month, soldier, war, weeks
from tests.rules.scenes import RAPIER, WILLING, sheet
from tests.rules.settings import NUMBERS, another, table

CLUBS, LADIES = list(SOCIETY.society.clubs), ["Margot", "Sidonie", "Perrine", "Zerbine"]
REGIMENTS, IDS = ["DG", "QOC", "GAS"], list("ABCDEFGHIJKL")
PLACES = {"Cap": 6, "Maj": 2, "LtC": 1, "Col": 1}
PENSIONS = {"Chevalier": 30, "Baron": 60, "Comte": 90, "Marquis": 120, "Duc": 150}
DUES = dict(zip(CLUBS, (5, 10, 15, 15, 20, 30), strict=True))
PRICES = {"Pte": 0, "Sub": 20, "Cap": 50, "Maj": 100, "LtC": 175, "Col": 275}  # From Private.


def letter(rng):
    def activity():
        bet, whom = rng.random() < 0.4, rng.choice(IDS)
        return rng.choice([
            o.MyClub(bet), o.Carouse(bet), o.Carouse(), o.Toady(whom, None, bet), o.VisitMistress(),
            o.Visit(rng.choice(RULES.cause.places), bet), o.Enlist(rng.choice(REGIMENTS)),
            o.Court(rng.choice(LADIES), rng.choice([0, 0, 70])), o.Practise(RAPIER),
        ])  # fmt: skip

    often = [o.Week(n, activity(), rng.choice([None, activity()])) for n in (1, 2, 3, 4)]
    often += [o.Buy(rng.choice([*PRICES, "Gen"])), WILLING, o.Conduct(rng.choice(list(Bearing)))]
    seldom = [
        o.JoinClub(rng.choice(CLUBS)), o.Resign(rng.choice(["club", "club", "regiment"])),
        o.Borrow(rng.randint(1, 900)), o.Repay(rng.choice([None, 30])), o.Live(True),
        o.Volunteer(rng.randint(1, 3)), o.Guests(from_sl=rng.choice([None, 1, 6])),
        *(o.Give(whom, rng.randint(1, 200)) for whom in rng.sample(IDS, 3)),
    ]  # fmt: skip
    return [x for x in often if rng.random() < 0.8] + [x for x in seldom if rng.random() < 0.15]


@cache
def months(seed):
    """The papers and the record of each of eight months."""
    rng, ladies, played = random.Random(seed), dict(zip(IDS, LADIES, strict=False)), []
    men = [
        man(
            who, sl=rng.randint(1, 15), crowns=rng.choice([0, 20, 200, 3000]),
            allowance=rng.choice([0, 30]), regiment=rng.choice([None, *REGIMENTS]),
            club=rng.choice([None, *CLUBS]), mistress=ladies.get(who),
            title=rng.choice([None, None, "Baron"]), constitution=rng.choice([2, 10, 10]),
            mentions=rng.choice([0, 0, 8]), joined=rng.choice([None, None, "1630-05"]),
        )
        for who in IDS
    ]  # fmt: skip
    world = paris(*men, month="1630-08")
    for n in range(8):
        sent = {one.id: letter(rng) for one in world.living}
        awards = tuple(AwardPoints(one.id, rng.choice([0, 0, 50])) for one in world.living)
        made = papers(world, sent, seed=f"{seed} {n}", rulings=awards)
        played.append((made, resolve(made, SOCIETY)))
        world = played[-1][1].after
    return played


def lawful(one, before, after):
    """The sums that the rules allow on a line of his account, in crowns."""
    sl, standing = before.sl, RULES.regiments[before.regiment or "GAS"].pay // 2
    ranks = [replace(after, rank=rank) for rank in PRICES] if after.regiment else []
    return {
        "pay": [monthly_pay(ranked, RULES) for ranked in ranks],
        "allowance": [before.allowance],
        "pension": [PENSIONS.get(before.title)],
        "support": [-2 * sl],
        "grand support": [-3 * sl],
        "dues": [-DUES.get(after.club, 0)],
        "drink": [-sl, -2 * sl],
        "stake": [-10 * sl, 10 * sl],
        "courting": [-15, -24, -18, -70],
        "mistress": [-10, -12],
        "commission": [standing * (PRICES.get(before.rank, 0) - p) for p in PRICES.values()],
        "plunder": range(60, 361, 30),
        "loan": range(1, 50 * sl + 1),
        "fee": range(-20, 0),
        "subsidy": range(1, 20),
    }[one.account]


@pytest.mark.parametrize("seed", range(12))
def test_crowns_are_made_and_lost_only_by_the_rules_and_no_purse_goes_below_0(seed):
    for _, record in months(seed):
        before, after = record.before.characters, record.after.characters
        purses = {who: one.crowns for who, one in before.items()}
        debts, given = {who: one.debt for who, one in before.items()}, 0
        for line in record.every(Crowns):
            purses[line.who] += line.amount
            assert purses[line.who] >= 0 or line.account == "fee"  # Its subsidy is the next line.
            if line.account == "gift":
                given += line.amount
            elif line.account == "repayment":
                debts[line.who] += line.amount
            else:
                assert line.amount in lawful(line, before[line.who], after[line.who]), line
                debts[line.who] += (line.account == "loan") * (line.amount + ceil(line.amount / 10))
        assert given == 0 <= min(purses.values())
        assert purses == {who: one.crowns for who, one in after.items()}
        assert debts == {who: one.debt for who, one in after.items()}


@pytest.mark.parametrize("seed", range(12))
def test_sl_moves_by_one_no_lady_has_two_lovers_and_no_rank_is_overfilled(seed):
    for _, record in months(seed):
        men = record.after.characters.values()
        assert all(abs(one.sl - record.before.characters[one.id].sl) <= 1 <= one.sl for one in men)
        kept = [one.mistress for one in men if one.mistress]
        assert len(kept) == len(set(kept))
        ranks = Counter((one.regiment, one.rank) for one in record.after.living)
        assert all(held <= PLACES.get(rank, held) for (_, rank), held in ranks.items())
        assert sum(one.director for one in men) <= 1


@pytest.mark.parametrize("seed", range(4))
def test_11_1_the_order_of_the_roster_and_of_the_letters_changes_nothing(seed):
    for made, record in months(seed):
        world = replace(made.world, characters=dict(reversed(made.world.characters.items())))
        entries = tuple(sorted(made.entries, key=lambda entry: entry.who, reverse=True))
        assert resolve(replace(made, world=world, entries=entries), SOCIETY) == record
        assert codec.decode(codec.encode(record), Record) == record


def test_each_man_has_his_own_dice():
    men = [*crowd(20, club=FROG, crowns=999), *(soldier(f"S{n}") for n in range(20))]
    his = weeks(o.MyClub(True), o.Enlist("KM"), o.MyClub(True))
    sent = {one.id: his for one in men} | {"M9": weeks(o.Court("Margot"))}

    def luck(record):
        lots = record.every(Gambled | Applied | Campaigned)
        return [one for one in lots if one.who not in "AB"], sheet(record, "M9").mistress

    for seed in "abcd":
        crowded = month(
            man("A", club=FROG), soldier("B", sl=9), *men, seed=seed, rulings=[Spare("B")],
            A=[o.Week(1, o.Court("Babette")), *his[1:]], B=[o.Conduct("reckless")], **sent,
        )  # fmt: skip
        assert luck(crowded) == luck(month(*men, seed=seed, **sent))


@pytest.mark.parametrize("seed", range(4))
def test_with_society_off_its_orders_change_nothing(seed):
    """But that a week which only society knows is reported as idle, and not as rest."""

    def as_before(order):
        known = isinstance(order.activity, o.Visit | o.Court | o.Practise)
        return o.Week(order.week, order.activity if known else o.Rest())

    def told(record):
        return [one for one in record.events if not isinstance(one, Thwarted | Rested | AtFront)]

    for made, _ in months(seed):
        plain = [
            replace(one, order=as_before(one.order)) if isinstance(one.order, o.Week) else one
            for one in made.entries
            if isinstance(one.order, o.Week | o.Decline)
        ]
        record, before = resolve(made, RULES), resolve(replace(made, entries=tuple(plain)), RULES)
        assert (record.after, told(record)) == (before.after, told(before))


def test_16_1_a_term_cut_short_does_not_free_a_man_whom_the_gm_sends_later():
    home = sheet(month(man("A", serves_until="1630-02")))
    sent = replace(home, location=Location.FRONT)
    assert not sheet(month(sent, when="1630-02", rules=QUIET)).in_paris


def test_the_work_of_a_crowded_month_grows_with_the_men_and_no_faster():
    def calls(size):
        men = crowd(size, regiment="GAS", sl=9, crowns=999, club=FROG)
        men += [soldier(f"S{n}", regiment="GAS", rank="Sub") for n in range(size)]
        his = [
            o.Buy("Col"),
            o.Give("M0", 1),
            *weeks(o.MyClub(), o.Toady("M0"), o.Visit("the theatre")),
        ]
        with cProfile.Profile() as profile:
            month(*men, rules=war(promotion=1), **{one.id: his for one in men})
        return pstats.Stats(profile).total_calls

    calls(5)  # What is worked out only once is not counted.
    assert calls(250) < 5.3 * calls(50)


def test_3_2_no_pair_with_cause_is_missed_in_a_crowd(monkeypatch):
    played = [one for seed in range(12) for one in months(seed)]
    unlimited = replace(SOCIETY, cause=replace(SOCIETY.cause, duels_on_the_spot=99))
    by_camps = [resolve(made, unlimited) for made, _ in played]

    def next_man_in_his_company(self, who, level, settled):
        men, companies = self._ledger.men, self._companies
        others = (one for one in companies if one != who and companies[one] == companies[who])
        unmet = (one for one in others if one in self and pair(who, one) not in settled)
        return min((one for one in unmet if men[one].sl == level), default=None)

    monkeypatch.setattr(Crowd, "opponent", next_man_in_his_company)
    assert [resolve(made, unlimited) for made, _ in played] == by_camps


def test_every_number_of_society_is_a_house_rule_that_the_month_obeys():
    """But for those of birth, and a host's limit, which needs a crowd."""
    keys = {key for key in NUMBERS if key.startswith("society.") and key.count(".") == 1}
    keys -= {f"society.{key}" for key in ("birth_dice", "birth_sides", "birth_bonus", "host_most")}
    played = [one for seed in range(12) for one in months(seed)]

    def obeyed(key):
        value = another(key) if NUMBERS[key] < 2 else NUMBERS[key] - 1
        changes = {"swords.hit_min": 1, "swords.hit_max": 1, "society.enabled": True}
        rules = house_rules(table(changes | {key: str(value)}))
        return any(resolve(made, rules) != record for made, record in played)

    assert [key for key in sorted(keys) if not obeyed(key)] == []
