"""The stock styles that play five years with the court."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from pbm.house_rules import house_rules
from pbm.rules.balance.court_careers import Summit, backing_for, court_careers, play_at_court
from pbm.rules.balance.court_player import CourtPlayer
from pbm.rules.balance.court_styles import STYLES
from pbm.rules.balance.games import style_of
from pbm.rules.balance.intrigues import seek_office
from pbm.rules.court.events import Attended, Heard, Rescue
from pbm.rules.court.orders import Back, Bestow
from pbm.rules.court.tournament_events import Crowned
from pbm.rules.dice import Dice
from tests.paris import paris
from tests.rules.levee import CHANCELLOR, GOVERNOR, WATCH, courtier, month, printed
from tests.table import command

ON = {"enabled": True}
DEADLY = house_rules({"society": ON | {"conduct": {"bold": {"death": 0.3}}}, "court": ON})


@cache
def game():
    return play_at_court(DEADLY, "seed")


def test_the_styles_use_the_season_the_court_and_the_campaign():
    seen = {type(event) for record in game() for event in record.events}
    assert {Attended, Crowned, Heard, Rescue} <= seen


def test_each_dead_man_is_followed_by_an_heir_of_his_style():
    assert {len(record.before.living) for record in game()} == {16}
    heirs = [man for man in game()[-1].after.characters.values() if man.heir_of]
    assert heirs and all(style_of(man.id) == style_of(man.heir_of) for man in heirs)


def test_no_style_reads_another_mans_secrets():
    def letter(man, world):
        return list(STYLES[style_of(man.id)](CourtPlayer(man, world, DEADLY, Dice("letter"))))

    for world in [record.before for record in game()[::3]]:
        veiled = {
            who: replace(man, crowns=0, allowance=0, debt=999, favours=0, renown=0, endurance=1)
            for who, man in world.characters.items()
        }
        for man in world.living:
            as_he_sees_it = replace(world, characters=veiled | {man.id: man})
            assert letter(man, as_he_sees_it) == letter(man, world)


def test_a_winners_own_favours_are_not_counted_as_those_of_other_men():
    men = courtier("A", sl=16), courtier("B"), courtier("C")
    backing = {"A": [Back("A", 6)], "B": [Back("A", 5)], "C": [Back("A", 2)]}
    assert list(backing_for(CHANCELLOR, month(*men, due=printed(A=CHANCELLOR), **backing))) == [7]
    assert not list(backing_for(CHANCELLOR, month(*men, due=printed(A=CHANCELLOR), A=backing["A"])))


def test_a_patron_gives_his_ally_the_place_and_neither_spends_a_favour():
    men = courtier("courtier 0", GOVERNOR, sl=11), courtier("courtier 1", sl=7)
    world = paris(*men, matters=printed(**{"courtier 1": WATCH}))
    players = [CourtPlayer(man, world, DEADLY, Dice("letter")) for man in men]
    letters = [list(seek_office(me, me.fellows)) for me in players]
    assert letters == [[Bestow("courtier 1", WATCH)], []]


def test_the_house_rules_are_used():
    rules = house_rules(
        {"court": {"offices": {CHANCELLOR: {"sl": 1, "level": 13}}}}
    )  # Two men hold 12.
    table = court_careers(rules, lambda _: None, games=1)
    assert (table.office, table.fewest_favours_of_others) == (Summit(CHANCELLOR, 0), None)


def test_the_table_in_the_docs_is_todays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    printed = command("balance", "--society").stdout
    assert "| courtier " in printed
    assert printed in (Path(__file__).parents[2] / "docs/bouts.md").read_text("utf-8")
