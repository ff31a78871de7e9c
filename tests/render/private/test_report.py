import re

import pytest
from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser

from pbm.render.private.report import private_reports, sheet_text
from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.duelling.arms import Action, Weapon
from pbm.rules.duelling.routines import Conditional, Pattern
from pbm.rules.rulings import AwardPoints
from tests.paris import RULES, any_of, choice, man, paris, play, season
from tests.render.private.telling import PRINTER, SPELLER, cause, duel, fights, flat, report


def both(page):
    return flat(page.text), flat(LexborHTMLParser(page.html).text(separator=" "))


def says(page, *phrases):
    for form in both(page):
        for phrase in phrases:
            assert phrase in form


def test_only_living_men_with_an_address_get_one():
    world = paris(man("A"), man("B", emails=()), man("C", location=Location.DEAD))
    assert list(private_reports(PRINTER, play(world), RULES, SPELLER)) == ["A"]


def test_the_sheet_and_the_purse_show_what_changed():
    world = paris(man("A", regiment="KM", allowance=7))
    record = play(world, {"A": [o.Week(2, o.Study(Weapon.RAPIER))]})
    page = report(record)
    says(page, "You studied the rapier at school 1, from 10 to 10.5.")
    assert re.search(r"Rapier \.+ 10\.5  \(was 10\)", page.text)
    assert re.search(r"Sabre \.+ 10\n", page.text)
    assert (
        "100 As the month began -20 School fee, second week +10 From your regiment, second week "
        "+10 Pay +7 Allowance 107 As it ended"
    ) in flat(page.text)


@pytest.mark.parametrize(
    ("sheet", "activity", "reason"),
    [
        ({"crowns": 3}, o.Practise(Weapon.FOIL), "fee was 10 crowns and you had 3"),
        ({"expertise": 14}, o.Practise(Weapon.FOIL), "at 14 the gym can teach you no more"),
        ({"expertise": 24}, o.Study(), "at 24 no school can teach you more"),
        ({}, o.Teach(), "hold no instructor's post"),
        ({"location": Location.FRONT}, o.Rest(), "at the front, so your order went to the GM"),
    ],
)
def test_an_idle_week_says_why(sheet, activity, reason):
    says(report(play(paris(man("A", **sheet)), {"A": [o.Week(1, activity)]})), reason)


@pytest.mark.parametrize(
    ("a", "b", "week", "to_a", "to_b"),
    [
        (
            {"title": "Baron", "sl": 1}, {}, o.Visit("the theatre"),
            "You had cause, because you, a noble, met him, a commoner",
            "He had cause, because he, a noble, met you, a commoner",
        ),
        (
            {"regiment": "KM"}, {"regiment": "CG"}, o.Visit("the theatre"),
            *["You both had cause, because you met as men of enemy regiments"] * 2,
        ),
        ({}, {}, o.Court("Agathe"), *["You both had cause, because you were rivals"] * 2),
        (
            {"mistress": "Agathe"}, {}, o.Court("Agathe"),
            "You had cause, because he courted your mistress Agathe",
            "He had cause, because you courted his mistress Agathe",
        ),
    ],
)  # fmt: skip
def test_each_man_is_told_the_cause_from_his_own_side(a, b, week, to_a, to_b):
    record = play(paris(man("A", **a), man("B", **b)), {who: [o.Week(1, week)] for who in "AB"})
    says(report(record, "A"), to_a)
    says(report(record, "B"), to_b)


@pytest.mark.parametrize(("due", "fate"), [("1629-08", "has lapsed"), ("1629-09", "was held over")])
def test_a_cause_at_the_front_is_held_over_or_lapses_and_not_both(due, fate):
    world = paris(man("A"), man("B", location=Location.FRONT), causes=(cause(due=due),))
    assert re.findall("has lapsed|was held over", flat(report(play(world)).text)) == [fate]


def test_a_failed_appointment_is_told_to_the_director_alone():
    world = paris(man("A", director=True), man("B"), man("C", expertise=16))
    record = play(world, {"A": [o.Appoint("B", 1), o.Appoint("C", 1)]})
    says(report(record), "could not appoint Monsieur B to school 1, for he is not qualified")
    assert "school" not in report(record, "B").text
    says(report(record, "C"), "appointed you an instructor", "for you did not teach")


def test_a_new_cause_says_when_it_is_due_what_may_be_done_and_when_it_lapses():
    world = paris(man("A", mistress="Célimène"), man("B"))
    record = play(world, {"B": [o.Week(3, o.Court("Célimène"))]})
    dates = "due in February 1630", "lapses at the end of July 1630"
    says(report(record), "You have cause against Monsieur B", '"Challenge"', '"Withdraw"', *dates)
    says(report(record, "B"), "Monsieur A has cause against you", "He may name its terms", *dates)
    sheet = flat(sheet_text(PRINTER, record.after.characters["B"], record.after, RULES))
    assert all(phrase in sheet for phrase in (*dates, "Monsieur B (B)", "Strength"))


def test_a_cause_held_over_can_be_waived_but_takes_no_new_terms():
    page = report(duel([], [], b=man("B", location=Location.FRONT)))
    says(page, "held over, for he was at the front", '"Withdraw"', "end of June 1630")
    assert '"Challenge"' not in page.text


def test_a_duel_is_told_blow_by_blow_with_the_orders_that_fired():
    unused = (Conditional((Pattern((Action.THROW,)),), choice("JB")),)
    record = duel(fights("X", conditionals=unused), fights("L"), b=man("B", strength=13))
    page = report(record)
    # 13 × 1 × 2 = 26 at actions 2 and 5, and 48 is under half.
    says(page, "lunge for 26", "at action 6, because [Surrender: UH] held", "strength is 13")
    assert "never fired conditional 1 [T: JB] fired 5 times [Default: X]" in flat(page.text)
    assert "action 5       48  ##########..........  under half" in page.text
    widths = [td.attributes["width"] for td in LexborHTMLParser(page.html).css("td[bgcolor]")]
    assert widths == ["100%", "74%", "48%"]
    assert "strength is" not in flat(report(record, "B").text)


def test_a_death_is_told_to_the_man_and_his_second():
    men = man("A", regiment="KM"), man("B"), man("C", regiment="KM"), man("D")
    world = paris(*men, causes=(cause(), cause("D", "A", terms=o.Terms(week=3))))
    record = play(world, {"A": [*fights("X", "never"), o.Seconds(("D", "C"))], "B": fights("L")})
    says(
        report(record),
        "You died in the first week, at the hand of Monsieur B",
        '"Join"',
        "The cause that Monsieur D had against you, by the GM's grant, is void",
        "Monsieur D was passed over, not having offered",
    )
    says(report(record, "C"), "You seconded Monsieur A against Monsieur B, and saw him killed.")


def test_what_people_wrote_stays_text():
    evil = "<b>&{{ 7 * 7 }}"
    a, b = man("A", title=evil, mistress=evil), man("B", name=evil)
    orders = [*fights("L"), o.Week(2, o.Pastime(evil)), o.Note(evil), o.Press(evil, "Text")]
    record = duel(orders, fights("X"), a=a, b=b, rulings=(AwardPoints("A", 1, evil),))
    speller = replace(SPELLER, tests=lambda tests: evil, choice=lambda options: evil)
    page = private_reports(PRINTER, record, RULES, speller)["A"]
    assert "<b>&{" not in page.html
    assert "&amp;lt;" not in page.html
    assert f"[Default: {evil}]" in both(page)[1]


@pytest.mark.parametrize("opponents", [1, 6, 60])
def test_the_html_stays_small_and_the_text_stays_whole(opponents):
    others = [man(f"B{n}", constitution=15) for n in range(opponents)]
    causes = tuple(cause("A", other.id) for other in others)
    world = paris(man("A", constitution=15), *others, causes=causes)
    page = report(play(world, {who: fights("X") for who in world.characters}))
    assert len(page.html.encode()) <= 24_000
    assert "plain-text part" in page.html
    assert page.text.count("You surrendered at action 150") == opponents
    assert page.text.count("  149  rest") == opponents


def test_a_refusal_is_paid_for_line_by_line():
    page = report(duel([o.Decline(any_of("always"))], fights("L")))
    says(page, "You declined because [Decline: always] held. He won.")
    assert "-3 You refused Monsieur B -3 In all" in flat(page.text)


def test_every_report_of_a_season_is_fit_to_mail():
    for _, record in season("reports", men=20, months=8):
        for page in private_reports(PRINTER, record, RULES, SPELLER).values():
            assert max(map(len, page.text.splitlines())) <= 72
            assert "None" not in page.html.replace("None of", "")
            assert not re.search(r"<(style|svg|img|script)|class=", page.html)
            for form in both(page):  # A colon outside a comment could be read as an order.
                assert ":" not in re.sub(r"\[[^]]*\]", "", form)
