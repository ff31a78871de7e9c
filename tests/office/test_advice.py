"""With the court on, his mail names his favours, who is before the King, and his best few moves."""

import re

import pytest
from msgspec.structs import replace

from pbm.office.order_book import order_book_of
from pbm.orders.reader import read_orders
from pbm.render.printer import Printer
from pbm.render.prospects import prospects_text, told_prospects
from pbm.rules import orders as o
from pbm.rules.advice import Adviser
from pbm.rules.court.matters import Matters, OpenDenunciation, OpenPetition
from pbm.rules.court.orders import Back, Oppose, Petition
from pbm.rules.duelling.arms import Weapon
from pbm.rules.duelling.sparring import partner, trial
from pbm.rules.requests import Spar
from pbm.rules.society.openings import Paris
from pbm.rules.society.prospects import prospects
from pbm.rules.standing import Standing
from tests.office.tapping import links, tap
from tests.paris import man, paris
from tests.rules.salon import FROG, SOCIETY, soldier
from tests.table import Table, day

PRINTER = Printer()
RULES = replace(SOCIETY, court=replace(SOCIETY.court, enabled=True))
REVELS, WATCH = "Master of the Revels", "Captain of the Watch"
ROSTER = """id,name,email,password,sl,crowns,regiment,favours,office
MA,Arnaud Brisac,ma@example.org,secret-of-ma,5,300,KM,2,
MB,Blaise Corvel,mb@example.org,secret-of-mb,7,300,DG,2,Captain of the Watch
MC,Cyr Dantan,mc@example.org,secret-of-mc,5,300,RM,2,
MD,Denis Evrac,md@example.org,secret-of-md,4,300,,0,
"""


def said(me, *orders, others=(), matters=None, whole=False, rules=RULES):
    world = replace(paris(me, *others), matters=matters or Matters(), engagement="skirmish")
    view, standing = Paris(world, rules), Standing(orders)
    it = prospects(view, me, standing)
    advice = Adviser(view).advise(me, standing, it) if rules.court.enabled else None
    return prospects_text(PRINTER, told_prospects(PRINTER, it, rules, whole=whole, advice=advice))


def words(*arguments, **options):
    return " ".join(said(*arguments, **options).split())


def moves(*arguments, **options):
    return re.findall(r"^  \[(.+)\]$", said(*arguments, **options), re.MULTILINE)


@pytest.fixture
def table(tmp_path):
    switches = "[rules.society]\nenabled = true\n[rules.court]\nenabled = true\n"
    return Table(tmp_path / "game", limits=switches).begin(ROSTER)


@pytest.mark.parametrize("sl", [3, 5, 8, 12])
def test_he_is_given_three_moves_in_fewer_words_than_without_the_court(sl):
    me = man("A", sl=sl, crowns=300, favours=2)
    assert len(moves(me)) == 3
    assert len(said(me)) < len(said(me, rules=SOCIETY))


def test_the_office_offered_is_the_greatest_that_his_own_favours_could_win():
    assert moves(man("A", sl=7, favours=3))[0] == f"Petition: {REVELS}"
    assert moves(man("A", sl=7, favours=4))[0] == f"Petition: {WATCH}"
    assert "3 SP and 20 crowns a month. It needs credit of 3" in words(man("A", favours=3))
    assert "Petition" not in said(man("A", sl=3), whole=True)


def test_no_office_is_offered_that_is_filled_or_is_a_step_down():
    assert REVELS not in said(man("A"), others=[man("B", office=REVELS)], whole=True)
    assert "Petition" not in said(man("A", sl=7, office=WATCH), whole=True)
    ending = man("A", sl=7, favours=4, office=WATCH, office_until=paris().month)
    assert "Your term ends this month" in words(ending)


def test_he_is_told_who_is_before_the_king_and_to_back_himself():
    others = [man("B", name="Blaise"), man("C", name="Cyr", office=WATCH)]
    matters = Matters((OpenPetition("B", REVELS),), (OpenDenunciation("B", "C", WATCH),))
    me, court = man("A", favours=3), {"others": others, "matters": matters}
    text = words(me, Back("B", 2), **court)
    assert "You hold 3 favours, and your orders pledge 2" in text
    assert f"The petition of Blaise to be {REVELS} needs credit of 3" in text
    assert f"Cyr is denounced as {WATCH}, and will fall with credit of -2 or less" in text
    assert moves(me, Petition(REVELS), Back("B", 2), **court)[0] == "Back: myself, 1"
    assert moves(man("A", favours=6), Petition(REVELS), **court)[0] == "Back: myself, 3"
    assert "Back: myself" not in said(me, Petition("Aide to the Minister"), **court)


def test_he_learns_of_gifts_the_royal_court_and_the_front_when_they_suit_him():
    settled = {"sl": 3, "crowns": 300, "club": "Red Phillips", "regiment": "GAS", "rank": "Cap"}
    suitor = man("A", **settled)
    # Perrine is three levels above him and costs 18. Each further 18 adds 10%, and a third of
    # the 289 crowns or more that he will have left pays for four such gifts.
    assert "Your chance is 20% for 18 crowns, or 60% for 90" in words(suitor)
    assert "Volunteer: 1 month" in moves(suitor)
    assert "Volunteer" not in said(suitor, o.Volunteer(1))
    noble = man("A", sl=10, club="Hunter's", regiment="KM")
    assert "the court brings 2 SP for 20 crowns, where carousing brings 1" in words(noble)
    assert "Week 2: visit the court" in moves(noble, o.Week(1, o.Rest()))
    assert "visit the court" not in said(man("A", sl=9, club=FROG), whole=True)
    assert "Conduct: bold" in moves(soldier())


def test_each_ready_line_is_understood_and_the_passage_sent_back_orders_nothing(table):
    table.play({"MA": "Petition: Revels", "MC": "Denounce: MB, for sleeping"})
    table.run()
    for who in ("MA", "MB", "MD"):
        passage = table.ask(who, "Status").text.split("YOU STAND IN")[1]
        read = table.json("check", "--as", who, table.file(passage))
        assert (read["orders"], read["errors"], read["offered"]) == ([], [], [])
        lines = [one for one in re.findall(r"\[(.+?)\]", passage) if not re.search("[A-Z]{3}", one)]
        assert len(lines) > 2
        for line in lines:
            read = table.json("check", "--as", who, table.file(line))
            assert (len(read["orders"]), read["errors"]) == (1, []), line


def test_no_petition_is_advised_that_the_game_would_end_before_deciding(table):
    assert "[Petition: " in table.ask("MA", "Status").text
    table.change_settings("[game]", '[game]\nlast_month = "1630-01"')
    assert "[Petition: " not in table.ask("MA", "Status").text


def test_a_printed_matter_comes_with_buttons_that_spend_a_favour(table):
    table.write("MA", "Petition: Revels")
    table.write("MC", "Denounce: MB, for sleeping")
    table.run(day(24, hour=19))
    assert not links(table.last("reminder", "MD"), "Back")  # Nothing is printed yet.
    table.play()
    table.run()
    assert len(links(table.last("gazette", "MA"), "Oppose")) == 1  # Never himself.
    gazette = table.last("gazette", "MC")
    tap(table, "MC", links(gazette, "Oppose")[0])
    tap(table, "MC", links(gazette, "Back")[1])
    with table.game() as game:
        sent = order_book_of(game).orders("MC").as_sent
    assert sent == [Oppose("MB", 1), Back("MA", 1)]
    table.run(day(24, month=2, hour=19))
    assert len(links(table.last("reminder", "MD"), "Back")) == 2


@pytest.mark.parametrize(
    ("who", "sword"), [("MA", Weapon.RAPIER), ("MB", Weapon.SABRE), ("MC", Weapon.CUTLASS)]
)
def test_the_welcomes_routine_beats_the_default_orders_with_his_sword(table, who, sword):
    welcome = table.last("welcome", who)
    assert "You gain 1 favour a month" in welcome.words
    letter = re.search(r"as you please:\n\n(.+?)\n\n", welcome.text, re.DOTALL)[1]
    assert table.ask(who, letter).subject.endswith("all understood")
    with table.game() as game:
        me, rules = game.world.characters[who], game.rules
    fencing = read_orders(letter[letter.index("Weapon:") :], rules)
    orders = Standing(one.order for one in fencing.orders)
    result = trial(partner(Spar(), me, orders, rules), 200, "seed")
    assert result.sides[0].weapon is sword
    assert result.sides[0].wins > result.sides[1].wins
