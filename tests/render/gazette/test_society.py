"""Society in the paper and on the site."""

import re
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbm.house_rules import house_rules
from pbm.render.gazette.chart import BOTTOM, LEFT, RIGHT, TOP, chart
from pbm.render.gazette.issue import set_issue
from pbm.render.gazette.people import career_path
from pbm.render.gazette.site import chapter_pages, site_pages
from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.rulings import AwardPoints
from pbm.rules.society.house import Bearing
from tests.paris import RULES, man, paris, play
from tests.render.gazette.newsroom import IDLER, LUNGER, PRINTER, duel, flat, issue
from tests.render.gazette.test_archive import files


def house(death=0, **rest):
    odds = {"death": death, "mention": 0, "promotion": 0, "plunder": 1}
    conduct = dict.fromkeys((one.value for one in Bearing), odds)
    return house_rules({"society": {"enabled": True, "conduct": conduct, **rest}})


ON, DEADLY = house(), house(death=1)
REGISTERS = ("ladies.html", "clubs.html", "regiments.html")


def published(*records, rules=ON, printer=PRINTER):
    """The last month's issue, and the site."""
    issues = [
        set_issue(printer, one, rules, game="G", number=1, colour_seed="c") for one in records
    ]
    digests, view = (
        [one.digest for one in issues],
        chapter_pages(records[-1].after, rules, ["Agathe"]),
    )
    texts = {"game": "G", "rules_md": "", "guide_md": ""}
    return issues[-1], site_pages(printer, issues=digests, chapters=view, **texts)


def words(html):
    return flat(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", html)).replace(" ,", ",")


def december():
    """A rises to a title and the Directorship, C stays, and B falls from the same level."""
    men = (
        man("A", sl=9, club="Hunter's", mistress="Aurore", regiment="KM", rank="Col"),
        man("B", sl=5, mistress="Ninon"),
        man("C", sl=5, club="Red Phillips", regiment="KM", rank="Maj"),
    )
    rulings = (AwardPoints("A", 27, "luck"),)
    rules = house_rules({"society": {"enabled": True}, "training": {"director_sl": 10}})
    return play(paris(*men, month="1630-12"), rules=rules, rulings=rulings)


def test_the_ladder_has_each_mans_move_club_and_mistress_in_every_form():
    paper, _ = published(december())
    assert re.search(
        r"(?s)THE LADDER.*\nA .* 10\+ .*\n +FIRST GENTLEMAN, Hunter's, with Aurore\n"
        r"C .* 5  .*\n +Red Phillips\nB .* 4- .*\n +with Ninon\n",
        paper.text,
    )
    assert max(map(len, paper.text.splitlines())) <= 72
    for html in (paper.html, paper.mail):
        assert re.search(
            "The Ladder.*Monsieur A.*First Gentleman.*Hunter&#39;s.*Aurore 10▲"
            ".*Monsieur C.*Red Phillips 5 .*Monsieur B.*Ninon 4▼",
            words(html),
        )


def test_honours_are_announced():
    paper, _ = published(december())
    for form in (flat(paper.text), words(paper.html), words(paper.mail)):
        assert re.search("First Gentleman of Paris for 1630.*created A Chevalier.*Director", form)
        assert "A new Chevalier" not in form  # It has had its article.
        assert "Monsieur A ends 1630 at the top" in form


def test_only_the_latest_first_gentleman_is_marked_and_a_career_keeps_every_year():
    world = paris(man("A", first_in=(1627, 1628)), man("B", first_in=(1629,)))
    paper, site = published(play(world, rules=ON))
    assert [one.id for one in paper.digest.men if one.first] == ["B"]
    assert "First Gentleman of Paris for 1627 and 1628" in site[career_path("A")]


def test_a_game_without_society_shows_none_of_it():
    paper = issue(duel(LUNGER, IDLER, a={"club": "Hunter's", "first_in": (1629,)}))
    for form in (paper.text, paper.html, paper.mail):
        assert not re.search("(?i)ladder|hunter|first gentleman|honours", form)


def test_a_death_at_the_front_is_mourned_and_blamed_on_nobody():
    first = play(paris(man("A", location=Location.FRONT), man("B")), rules=DEADLY)
    paper, _ = published(first, rules=DEADLY)
    (obituary,) = paper.digest.obituaries.values()
    assert "the front" in obituary and "Monsieur B" not in obituary
    assert obituary in flat(paper.text) and "Monsieur A +" in paper.text
    assert paper.summary.endswith(". One gentleman has fallen at the front.")
    _, site = published(first, play(first.after, rules=DEADLY), rules=DEADLY)
    career = words(site[career_path("A")])
    assert obituary in career and "5 in January 1630." in career and "February" not in career


def test_the_ladies_clubs_and_regiments():
    ladies, clubs, regiments = (words(published(december())[1][name]) for name in REGISTERS)
    assert "Aurore a beauty, rich 12 36 0 Monsieur A" in ladies
    assert "Agathe 5 15 10 none" in ladies and "Ninon 5 15 10 Monsieur B" in ladies
    assert "SL 9 or more. Dues of 20 crowns a month bring 6&nbsp;SP. 1 member: Monsieur A" in clubs
    assert "For men of the Dragoon Guards or the Queen" in clubs
    n = -(-RULES.regiments["KM"].pay // 2)
    assert (
        f"Standing {n}. In orders, KM. Rank SL Price Free "
        f"Colonel Monsieur A {n + 8} {n * 100} none "
        f"Lieutenant-Colonel {n + 6} {n * 75} 1 Major Monsieur C {n + 4} {n * 50} 1 "
        f"Captain {n + 2} {n * 30} 6 Subaltern {n + 1} {n * 20} any"
    ) in regiments


def test_a_name_stays_text():
    typed = "<script>x</script>"
    world = paris(man("A", name=typed, mistress=typed, club="Red Phillips", regiment="KM"))
    paper, site = published(play(world, rules=ON))
    assert "<script" not in "".join([paper.html, paper.mail, *site.values()])
    assert all("&lt;script" in site[name] for name in REGISTERS)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 60), min_size=1, max_size=40))
def test_a_chart_keeps_its_marks_inside_it_and_puts_the_higher_above(levels):
    drawn = chart([(str(n), sl) for n, sl in enumerate(levels)])
    assert all(LEFT <= one.x <= RIGHT and TOP <= one.y <= BOTTOM for one in drawn.marks)
    heights = sorted({*drawn.lines, *((one.sl, one.y) for one in drawn.marks)})
    assert [y for _, y in heights] == sorted({y for _, y in heights}, reverse=True)
    assert len(drawn.lines) <= 6


def secretive(purse=1000, debt=0, loan=0, gift=0, spending=0, bearing=Bearing.STEADY, owes=False):
    """A's money, F's conduct, and whether D goes to the front for a debt or by choice."""
    due = "1631-01" if debt else None
    men = (
        man("A", crowns=purse, allowance=purse % 7, debt=debt, debt_due=due),
        man("B", club="Red Phillips"),
        man("D", crowns=10, debt=5000 * owes, debt_due="1630-01" if owes else None),
        man("F", location=Location.FRONT, regiment="KM"),
    )
    business = [o.Borrow(loan)] * bool(loan) + [o.Give("B", gift)] * bool(gift)
    orders = {
        "A": [*business, o.Week(1, o.Court("Margot", spending))],
        "D": [] if owes else [o.Volunteer(1)],
        "F": [o.Conduct(bearing)],
    }
    return paris(*men), orders


@pytest.mark.parametrize("death", [0, 1])
@settings(max_examples=10, derandomize=True, deadline=None)
@given(
    purse=st.integers(1001, 9999),
    debt=st.integers(0, 500),
    loan=st.integers(0, 500),
    gift=st.integers(0, 300),
    spending=st.integers(0, 300),
    bearing=st.sampled_from(Bearing),
    owes=st.booleans(),
)
def test_11_6_months_that_differ_only_in_secrets_give_the_same_pages(death, **secrets):
    rules = house(death, court_min=1, court_max=1)
    one, other = (play(*secretive(**his), rules=rules) for his in ({}, secrets))
    assert one.after != other.after
    assert other.after.characters["D"].location is Location.FRONT
    assert published(one, rules=rules) == published(other, rules=rules)


def test_the_site_follows_a_running_game_into_society(table):
    folder = table.folder / "gazettes"
    table.play()
    assert not any((folder / name).exists() for name in REGISTERS)
    table.change_settings("[rules.swords]", "[rules.society]\nenabled = true\n[rules.swords]")
    table.run()
    assert "Anatole Verdier" in (folder / "regiments.html").read_text()
    assert "11.2" in (folder / "rules.html").read_text()
    assert "How to climb" in (folder / "guide.html").read_text()
    table.play()
    table.play()
    kept = files(folder)
    assert b"April 1630" in kept["ladies.html"]
    assert b"5 in January 1630, 4 in February 1630, 3 in March 1630." in kept[career_path("DL")]
    (folder / "clubs.html").unlink()
    table.run()
    assert files(folder) == kept
    shutil.rmtree(folder)
    table.run()
    assert files(folder) == kept
