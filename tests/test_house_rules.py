from fractions import Fraction
from functools import reduce

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from pbm.common import codec
from pbm.common.errors import PbmError
from pbm.common.tomlfile import read_toml
from pbm.house_rules import house_rules
from pbm.render.printer import Printer
from pbm.rules import orders as o
from pbm.rules.core_events import Recovered
from pbm.rules.events import Record
from pbm.rules.honour.events import Duel
from pbm.rules.house import Rules
from pbm.rules.month import resolve
from tests.paris import RULES, man, season
from tests.rules.scenes import SABRE, duels, only, points, quarrel, sheet
from tests.rules.settings import NUMBERS, SETTINGS, another, nudged, table

PRINTER = Printer()
SURE_BLOWS = {"swords.hit_min": 1, "swords.hit_max": 1}


def house(changes):
    return house_rules(table(changes))


def value_of(key, rules):
    return reduce(dict.get, key.split("."), msgspec.json.decode(codec.encode(rules)))


def test_no_changes_are_the_standard_rules_and_so_is_the_whole_rulebook():
    assert house_rules({}) == house(SETTINGS) == RULES


def test_every_number_may_be_overridden():
    for key in NUMBERS:
        assert Fraction(value_of(key, house_rules(nudged(key)))) == another(key), key


def test_a_table_overrides_only_what_it_names():
    chances = RULES.swords.throw_chance | {SABRE: Fraction(1, 4)}
    expected = replace(RULES, swords=replace(RULES.swords, throw_chance=chances))
    assert house({"swords.throw_chance.sabre": 0.25}) == expected
    assert house_rules({}).swords.throw_chance[SABRE] == Fraction(1, 3)


def test_a_list_is_replaced_whole():
    assert house({"cause.places": ["the Tuileries"]}).cause.places == ("the Tuileries",)


@pytest.mark.parametrize("written", [0.025, "0.025", "1/40", " 1/40 "])
def test_a_fraction_is_exact_however_it_is_written(written):
    assert house({"swords.hit_step": written}).swords.hit_step == Fraction(1, 40)


def test_case_does_not_matter():
    loud = {"Regiments.km.Weapon": "Sabre", "swords.routines.fs": ["s", "c"]}
    assert house(loud) == house({"regiments.KM.weapon": "sabre", "swords.routines.FS": ["S", "C"]})


def test_a_house_may_add_a_regiment_and_a_school():
    swiss = {"name": "Swiss Guards", "weapon": "sabre", "pay": 9, "enemy": "GAS"}
    seventh = {"from": 24, "to": 26, "gain": 1, "fee": 90, "sp": 9, "pay": 40}
    rules = house({"regiments.SG": swiss, "schools.7": seventh} | SURE_BLOWS)
    men = man("A", 24, regiment="SG"), man("B", regiment="GAS")
    record = quarrel(*men, orders={"A": [o.Week(2, o.Study())]}, rules=rules)
    assert (points(record), sheet(record).expertise[SABRE]) == ({"A": 5, "B": -2}, 25)
    assert sheet(record).crowns == 100 - 90 + 9 + 9


def test_the_month_is_played_by_them():
    changes = {
        "cause.default_week": 3,
        "cause.default_weapon": "sabre",
        "status.won": 7,
        "status.lost": -1,
        "swords.weapon_factor.sabre.L": 1.5,
        "swords.routines.L": ["L"],
        "month.wound_recovery": "1/3",
        "month.rest_recovery": 0.5,
        "training.win_gain": 2,
    }
    record = quarrel(rules=house(changes | SURE_BLOWS))
    assert (duels(record), points(record)) == ([("AB", 3)], {"A": 7, "B": -1})
    assert (
        only(record).outcome.sides[1].after == 100 - 30 - 30
    )  # The second lands as he surrenders.
    assert [one.regained for one in record.every(Recovered)] == [20, 5]
    assert sheet(record).expertise[SABRE] == 12


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("sword", {}, 'is not a setting. Did you mean "swords"?'),
        ("swords.luck", 1, "is not a setting. The keys there are skill_step,"),
        ("swords", 3, "is wrong: expected a table, got a whole number."),
        ("swords.hit_max", 95, "cannot be above 1. Write 95% as 0.95."),
        ("swords.hit_step", 2, "cannot be above 1."),
        ("swords.hit_max", "high", 'is wrong: expected a number, such as 0.25 or "1/3".'),
        ("swords.hit_max", "1/0", "is wrong: expected a number"),
        ("swords.hit_max", float("nan"), "is wrong: expected a number"),
        ("swords.hit_max", True, "is wrong: expected a number"),
        ("swords.hit_min", 0.99, "cannot be above hit_max."),
        ("swords.skill_min", 2, "cannot be above skill_max."),
        ("swords.skill_max", "1e400", "cannot be above 1000000."),
        ("swords.throw_chance.dagger", 1.5, "cannot be above 1."),
        ("swords.throw_chance", {"saber": 1}, 'cannot be "saber". Did you mean "sabre"?'),
        ("swords.throw_kills", ["pistols"], "cannot name pistols."),
        ("swords.weapon_factor.foil.L", -1, "cannot be negative."),
        ("swords.weapon_factor.foil.P", 1, "is no blow."),
        ("swords.action_factor.JB", {"X": 1}, "is no blow."),
        ("swords.routines.L", [], "needs at least one action."),
        ("swords.routines.L", ["lunge"], 'cannot be "lunge". Use one of: X, L,'),
        ("swords.routines.PR", ["P"], "is a rule and not a list."),
        ("swords.random_attacks", [], "must list some of the routines"),
        ("swords.random_attacks", ["RA"], "must list some of the routines"),
        ("schools.2.from", 15, "must be 14, so that the ranges have no gap and no overlap."),
        ("schools.2.from", 13, "must be 14,"),
        ("schools.1.from", -1, "cannot be negative."),
        ("schools.6.to", 22, "must be above its from."),
        ("schools.6.to", 24.1, "must be in quarter points"),
        ("schools.first", {}, "must be named by a number."),
        ("training.gym_gain", 0.3, "must be in quarter points"),
        ("training.gym_limit", 13.9, "must be in quarter points"),
        ("training.weeks_a_point", 0, "is wrong: expected a whole number >= 1."),
        ("training.director_rank", "Abbot", "must be one of: Pte, Sub,"),
        ("regiments.KM", {"enemy": "KM"}, "cannot be its own enemy."),
        ("regiments.KM", {"friend": "KM"}, "cannot be its own friend."),
        ("regiments.KM", {"enemy": "RFG"}, "and RFG cannot be both friends and enemies."),
        ("regiments.KM", {"name": "Royal Foot Guards"}, "is named like regiments.RFG."),
        ("regiments.KM.enemy", "GDDM", 'is "GDDM", which is no regiment. Did you mean "GDMD"?'),
        ("regiments.KM.weapon", "pistols", "must be a sword."),
        ("regiments.KM.bonus", {"Ensign": 1}, "names Ensign."),
        ("regiments.KM.pay", 1.5, "is wrong: expected a whole number, got a number."),
        ("ranks.Cap", {"name": " "}, "needs both a code and a name."),
        ("characters.class_limits", [60, 60], "must rise"),
        ("characters.agility", 11, "is wrong: expected a whole number <= 10."),
        ("cause.default_weapon", "pistols", "must be a sword."),
        ("cause.default_week", 5, "is wrong: expected a whole number <= 4."),
        ("cause.places", ["Hunter's", "hunter’s"], "must name each place once."),
        ("cause.places", "Hunter's", "is wrong: expected a list in [ ], got text in quotes."),
        ("month.pay", "sometimes", "is wrong: expected true or false"),
        ("pistols.paces", 20, "must lie between min_paces and max_paces."),
        ("pistols.exchanges", 40, "is wrong: expected a whole number <= 39."),
    ],
)
def test_nonsense_is_refused_by_its_key(key, value, words):
    with pytest.raises(PbmError) as refused:
        house({key: value})
    assert str(refused.value).startswith(f"rules.{key} {words}")


def test_a_new_entry_must_be_whole():
    with pytest.raises(PbmError, match=r"rules\.regiments\.SG\.weapon is missing\. Add it\."):
        house({"regiments.SG.name": "Swiss Guards"})


SECTIONS = sorted(
    {key.rsplit(".", 1)[0] for key in SETTINGS} | {key.split(".")[0] for key in SETTINGS}
)
ODD_VALUES = [
    0, 1, 2, 39, -1, 10**6, 10**30, 0.25, 1e-9, "1/3", True, "", "KM", "FM", "cutlass", "pistols",
    [], [1], ["T"], ["Sur"], ["OP", "R", "P"], ["rapier"], [[]], {}, {"7": 1}, {"x": {}},
]  # fmt: skip
ODD_KEYS = [key for key in SETTINGS if "_factor." not in key or key.endswith(".L")]
ODD_KEYS = [
    key
    for key in ODD_KEYS
    if not key.startswith(("regiments", "ranks")) or ".KM." in key or ".Pte." in key
]


@pytest.fixture(scope="module")
def busy_month():
    """The first with both swords and pistols."""
    return next(
        made
        for made, record in season(3, challenges=12)
        if {bool(duel.outcome.gunplay) for duel in record.every(Duel)} == {True, False}
    )


@settings(max_examples=80)
@given(
    st.lists(
        st.tuples(st.sampled_from(ODD_KEYS + SECTIONS), st.sampled_from(ODD_VALUES)),
        min_size=4,
        max_size=9,
    )
)
def test_whatever_is_accepted_can_be_played_stored_and_printed(busy_month, attempts):
    changes, rules = {}, RULES
    for key, value in attempts:
        try:
            rules = house(changes | {key: value})
        except PbmError as error:
            assert str(error).startswith("rules.")
        else:
            changes |= {} if key in SECTIONS else {key: value}
    record = resolve(busy_month, rules)
    assert codec.decode(codec.encode(record), Record) == record
    assert codec.decode(codec.encode(rules), Rules) == rules
    assert "**10.1**" in PRINTER.render("guide/rules.md.j2", rules=rules, game="Paris")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("quoted", ['"le Café"', "“le Café”"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, quoted):
    (tmp_path / "game.toml").write_bytes(f"[cause]\r\nplaces = [{quoted}]\r\n".encode(encoding))
    assert read_toml(tmp_path / "game.toml") == {"cause": {"places": ["le Café"]}}


def test_a_file_that_is_missing_or_not_toml_is_named(tmp_path):
    with pytest.raises(PbmError, match=r"Cannot read .*game\.toml"):
        read_toml(tmp_path / "game.toml")
    (tmp_path / "game.toml").write_text("[cause]\ndefault_weapon = foil\n", encoding="utf-8")
    with pytest.raises(PbmError, match=r"game\.toml is not valid TOML: .*line 2"):
        read_toml(tmp_path / "game.toml")
