"""He always knows where he stands: in his welcome, receipt, Status, form and report."""

import re

import pytest

from pbm.render.printer import Printer
from pbm.render.prospects import prospects_text, told_prospects
from pbm.rules import orders as o
from pbm.rules.honour.events import Duel
from pbm.rules.society.first_letter import first_letter
from pbm.rules.society.openings import Paris
from pbm.rules.society.prospects import prospects
from pbm.rules.standing import Standing, standings
from tests.office.tapping import links, tap
from tests.paris import man, paris, play
from tests.rules.salon import FROG, SOCIETY, society, soldier, weeks
from tests.rules.test_society_properties import months
from tests.table import Table, day

PRINTER = Printer()
BIRTHS = list(SOCIETY.society.fathers.values())
NAMES = ("Arnaud Brisac", "Blaise Corvel", "Cyr Dantan", "Denis Evrac", "Eloi Farge", "Fulk Garat")
ROSTER = "id,name,email,password,sl,crowns,allowance\n" + "".join(
    f"M{c},{name},m{c.lower()}@example.org,secret-of-m{c.lower()},{b.sl},{b.crowns},{b.allowance}\n"
    for c, name, b in zip("ABCDEF", NAMES, BIRTHS, strict=True)
)


@pytest.fixture
def table(tmp_path):
    """MA is SL 3, with 150 crowns and an allowance of 20."""
    table = Table(tmp_path / "game")
    table.pbm("init", table.folder, "--society", "--roster", table.file(ROSTER, "roster.csv"))
    table.run()
    return table


def test_men_of_every_birth_who_send_the_welcomes_letter_keep_their_level(table):
    for welcome in table.mails("welcome"):
        letter = re.search(r"as you please:\n\n(.+?)\n\n", welcome.text, re.DOTALL)[1]
        assert "That keeps your level" in welcome.words
        receipt = table.ask(welcome.to, letter, reply=welcome)
        assert receipt.subject.endswith("all understood") and "keeps your level" in receipt.words
    table.play()
    with table.game() as game:
        assert [(one.sl, one.club) for one in game.world.living] == [
            (birth.sl, "Red Phillips") for birth in BIRTHS
        ]


def test_the_first_letter_keeps_any_man_who_can_be_kept_and_starts_no_duel():
    sheets = [
        *({"sl": b.sl, "crowns": b.crowns, "allowance": b.allowance} for b in BIRTHS * 4),
        *({"sl": sl, "crowns": 300} for sl in range(1, 17)),
        {"sl": 4, "crowns": 0},
        {"sl": 6, "mistress": "Perrine", "neglect": 2},
        {"sl": 7, "school": 1, "expertise": 20},
    ]
    world = paris(*(man(f"M{n}", **sheet) for n, sheet in enumerate(sheets)))
    view = Paris(world, SOCIETY)
    letters = {one.id: first_letter(view, one, Standing()) for one in world.living}
    for seed in "abc":
        record = play(world, letters, rules=SOCIETY, seed=seed)
        assert not record.every(Duel)
        for one in record.after.living:
            was = world.characters[one.id]
            assert one.sl >= was.sl and (one.mistress, one.school) == (was.mistress, was.school)


def test_the_first_letter_follows_the_house_rules_and_promises_nothing_false():
    def letter(me, rules):
        return first_letter(Paris(paris(me), rules), me, Standing())

    assert letter(man("A", sl=3), society(stay=2)).count(o.Week(4, o.Carouse())) == 1
    assert letter(soldier(), SOCIETY) == []
    grandee = man("A", sl=30, crowns=9999)
    assert "Earn 10 more, or you will fall to SL 29" in said(grandee, *letter(grandee, SOCIETY))


def test_receipt_status_and_check_follow_his_orders(table):
    letter = "Club: Red Phillips\nWeek 1: carouse\nWeek 2: court Fanchon"
    checked = table.pbm("check", "--as", "MA", table.file(letter))
    for text in (checked, table.ask("MA", letter).text, table.ask("MA", "Status").text):
        words = " ".join(text.split())
        assert words.count("WHERE YOU STAND IN JANUARY 1630") == 1
        assert "At SL 3 you need 3 SP to stay and 9 to rise" in words
        assert "you are sure of 3 (drinks 1, club 2)" in words and "could have 5 in all" in words
        assert "You have 150 crowns, and 20 to come" in words
        assert (
            "17 (support 6, dues 5, mistress 6) and your orders cost 12, which leaves 141" in words
        )
        assert "Most worth doing" in words
    assert "Fanchon, 50% chance for 9 crowns, 2 SP a month, upkeep 6" in words
    assert "Victoire" in text and "Victoire" not in checked
    assert "Earn 3, or you will fall to SL 2" in table.ask("MB", "Week 1: rest").words
    guide = table.ask("MA", "Help").text
    assert "How to climb" in guide and "WHERE YOU STAND" not in guide


def test_the_form_and_the_report_tell_him_and_sent_back_change_nothing(table):
    table.write("MA", "Club: Red Phillips\nWeek 1: carouse\nLive: grandly\nChallenge: MB")
    table.run(day(21))
    ballot = table.last("ballot", "MA")
    assert "[At SL 3 you need 3 SP" in ballot.text and "Most worth doing" in ballot.text
    table.draft()
    early = table.ask("MA", "Week 1: carouse")
    assert "comes with the gazette" in early.words and "you need" not in early.words
    table.pbm("approve")
    table.run()
    gazette = table.last("gazette", "MC")
    assert "At SL 2 you need 2 SP to stay and 6 to rise. With no new orders" in gazette.words
    assert "Where you stand in February 1630" in " ".join(gazette.html.split())
    assert gazette.words.count("Most worth doing") == 1
    form, report = table.last("gazette", "MA").words.split("WHERE YOU STAND IN")
    assert "sure of 3 (living grandly 1, club 2)" in report and "sure of 4" in form

    stands = table.orders("MA")
    passages = (ballot.text.split("changes nothing.")[1], gazette.text.split("YOU STAND IN")[1])
    for passage in (*passages, table.ask("MA", "Status").text.split("YOU STAND IN")[1]):
        read = table.json("check", "--as", "MA", table.file(passage.split("[These stand")[0]))
        assert (read["orders"], read["errors"], read["offered"]) == ([], [], [])
    assert table.orders("MA") == stands


def test_without_society_nothing_is_said(tmp_path):
    table = Table(tmp_path / "game").begin()
    table.ask("AV", "Status\nWeek 1: rest")
    table.ask("AV", "Challenge: BM")
    table.play()
    table.run()
    assert not [one for one in table.mails() if re.search("(?i)SP to stay|you stand in", one.words)]


def said(me, *orders, others=()):
    it = prospects(Paris(paris(me, *others), SOCIETY), me, Standing(orders))
    return " ".join(prospects_text(PRINTER, told_prospects(PRINTER, it, SOCIETY)).split())


@pytest.mark.parametrize(
    ("me", "orders", "words"),
    [
        (man("A", sl=1), weeks(*[o.Carouse()] * 3), "sure of 3 (drinks 3), barring quarrels and "
         "rivals. That is enough to rise."),
        (man("A", sl=1), [], "sure of none. You can fall no lower."),
        (man("A", joined="1630-01"), [], "cannot fall in your first month"),
        (soldier(), [], "cannot fall from SL 5, and you need 15 SP to rise"),
        (man("A", crowns=4, mentions=6), [], "leaves you 6 short. If you cannot pay your support "
         "(food and lodging) you fall a level, whatever your SP. The moneylender would lend you "
         "up to 250"),
        (man("A", crowns=9, allowance=50, club=FROG), [], "will lose your club"),
        (man("A", mistress="Margot", neglect=2), [], "Margot will leave you unless you give her"),
        (man("A", mistress="Margot", crowns=15), [], "Margot will leave you if you cannot pay"),
        (man("A"), [o.Borrow(100)], "Your debt of 110 falls due in June 1630."),
        (man("A", debt=99, debt_due="1630-01"), [], "not paid in full you go to the front"),
        (man("A", regiment="GAS"), [], "Major, for 100 crowns, 3 SP more a month"),
    ],
)  # fmt: skip
def test_each_plight_is_put_in_words(me, orders, words):
    assert words in said(me, *orders)


def test_he_is_told_of_the_clubmen_above_him_who_would_receive_him():
    others = [
        man("B", name="Near", sl=8, club=FROG),  # 13.3: half of 5 levels, rounded up.
        man("C", name="Lofty", sl=10, club=FROG),  # 7 above.
        man("D", name="Clubless", sl=9),
        man("E", name="Equal", sl=3, club=FROG),
    ]
    words = said(man("A", sl=3), others=others)
    assert f"Near, at {FROG}, 3 SP a week" in words
    assert not re.search("Lofty|Clubless|Equal", words)
    assert "toady" not in said(man("A", sl=3))


def test_he_is_warned_of_lovers_and_rivals():
    ladies = SOCIETY.society.ladies
    lovers = [man(f"L{n}", name="Lover", mistress=lady) for n, lady in enumerate(ladies)]
    words = said(man("A"), others=lovers)
    assert "(the mistress of Lover, who would have cause for a duel)" in words
    assert "two men at her door in one week both fail" in words
    assert len({re.search(r"Week (.): court", said(man(who)))[1] for who in "ABCDEF"}) > 1


def test_he_is_told_what_a_week_with_his_own_mistress_brings():
    me = man("A", sl=3, mistress="Fanchon")
    assert "One week with Fanchon would add 2 SP, and costs nothing" in said(me)
    assert "To win one is to give up Fanchon" in said(me)
    for activity in (o.VisitMistress(), o.Court("Fanchon")):
        words = said(me, o.Week(2, activity))
        assert "Fanchon is already yours" in words and "One week with" not in words


def test_it_is_always_well_formed_and_short_enough_for_a_phone():
    for made, _ in (*months(0), *months(1)):
        view, sent = Paris(made.world, SOCIETY), standings(made.entries)
        for me in made.world.living:
            it = prospects(view, me, sent[me.id])
            text = prospects_text(PRINTER, told_prospects(PRINTER, it, SOCIETY))
            assert len(text) < 1800 and not re.search(r"None|[{}]| [.,]|\.\w|  ", text), text


def test_one_tap_in_his_reminder_keeps_a_silent_man_at_his_level(table):
    table.run(day(21))
    table.run(day(24))
    (link,) = links(table.last("reminder", "MF"), "ready-made")
    tap(table, "MF", link)
    table.run()
    assert table.orders("MF") and "error" not in table.last("receipt", "MF").subject
    assert "That keeps your level" in table.last("receipt", "MF").words
