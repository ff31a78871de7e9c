"""The players' rulebook. Run as a module, this file writes its three pages in docs/ afresh."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from pbm.house_rules import house_rules
from pbm.render.printer import Printer
from tests.paris import RULES
from tests.rules.settings import NUMBERS, nudged

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs/rules.md"
SOCIETY_PAGE = ROOT / "docs/society.md"
COURT_PAGE = ROOT / "docs/court.md"
PRINTER = Printer()
ON = {"society": {"enabled": True}}
WITH_COURT = ON | {"court": {"enabled": True}}
PREFACE = """\
# Society

Society adds the rest of a gentleman's life to the duels: clubs, ladies, the army and money. In a
game with society, these sections decide what [rules](rules.md) 1.6, 3.1 and 9.6 leave to the GM.

To learn society's orders and see a first month, send your game a letter saying `Help`. The numbers
here are the standard ones. A GM can print his game's own with `pbm rulebook`.

"""
COURT_PREFACE = """\
# The court

The court adds offices, a season of balls and tournaments, campaigns and heirs to
[society](society.md). A man needs his friends' help to win the great offices. Its
rules apply where `game.toml` has `enabled = true` under both `[rules.society]` and `[rules.court]`.
The numbers are the standard ones, and `pbm rulebook` prints a game's own.

"""


def page(rules=RULES, game="your game"):
    return PRINTER.render("guide/rules.md.j2", rules=rules, game=game)


def society_page():
    whole = page(house_rules(ON))
    return PREFACE + whole[whole.index("## 11. ") :]


def court_page():
    whole = page(house_rules(WITH_COURT))
    return COURT_PREFACE + whole[whole.index("## 18. ") :]


def numbered_rules():
    return re.findall(r"^\*\*(\d+\.\d+)\*\*", page(house_rules(WITH_COURT)), re.MULTILINE)


def sources(folder):
    return "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob("*.py"))


def test_the_docs_hold_the_page_under_the_standard_rules():
    remedy = "The page is out of date. Run: python -m tests.rules.test_rulebook_page"
    assert PAGE.read_text(encoding="utf-8") == page(), remedy
    assert SOCIETY_PAGE.read_text(encoding="utf-8") == society_page(), remedy
    assert COURT_PAGE.read_text(encoding="utf-8") == court_page(), remedy


def test_the_court_is_on_the_page_only_where_it_is_on_and_societys_numbers_give_way():
    assert not re.search(r"\b(18|19|20)\.\d\b|renown", page(house_rules(ON)))
    rules = dict(re.findall(r"(?s)\*\*(\d+\.\d+)\*\*(.*?)\n\n", page(house_rules(WITH_COURT))))
    assert "renown" in rules["11.2"] and "20.2" in rules["11.5"] and "20.4" in rules["9.6"]
    assert "no more than 3" in rules["16.3"]


def test_society_is_on_the_page_only_where_it_is_on_and_the_rules_that_it_overrides_say_so():
    assert not re.search(r"\b1[1-7]\.\d\b|[Ss]ociety", page())
    rules = dict(re.findall(r"(?s)\*\*(\d+\.\d+)\*\*(.*?)\n\n", page(house_rules(ON))))
    assert "11 to 17" in rules["1.6"] and "section 14" in rules["3.1"] and "11.5" in rules["9.6"]


def test_every_numbered_rule_has_a_test_that_cites_it():
    cited = {f"{a}.{b}" for a, b in re.findall(r"def test_(\d+)_(\d+)_", sources("tests"))}
    assert cited == set(numbered_rules())


def test_every_rule_that_an_event_cites_is_on_the_page():
    cited = set(re.findall(r'"(\d+\.\d+)"', sources("pbm/rules")))
    assert "3.6" in cited
    assert cited <= set(numbered_rules())


def test_every_number_that_a_house_may_change_shows_on_the_page():
    def printed(changes, chapters):
        switched = {name: changes.get(name, {}) | on for name, on in chapters.items()}
        return page(house_rules(changes | switched))

    def shows(key):
        if key.startswith("court."):
            return printed(nudged(key), WITH_COURT) != at_court
        return printed(nudged(key), ON) != in_society

    in_society, at_court = printed({}, ON), printed({}, WITH_COURT)
    hidden = [key for key in NUMBERS if not shows(key)]
    # No routine makes OP, and a throw that kills needs no factor.
    assert [key for key in hidden if not key.endswith((".OP", ".level"))] == [
        "swords.weapon_factor.cutlass.T",
        "swords.weapon_factor.zweihander.T",
        "court.offices.Director of the Fencing Schools.sl",  # 9.6 says who may be Director.
    ]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"month": {"pay": False}}, "The GM keeps the purses"),
        ({"swords": {"hit_base": 0.625}}, "a chance of 62.5% + 2%"),
        ({"swords": {"routines": {"B": ["B", "OP"]}}}, "| B | OP | Sur |"),
        ({"swords": {"throw_kills": []}}, "| T | 1 | 2 | 1 | 0.5 | 1 | 1 |"),
        ({"swords": {"unarmed_kick": "2/3"}}, "weapon factor 2/3."),
        ({"cause": {"places": []}}, "There are no places to visit."),
        ({"ranks": {"Pte": {"level": 11}}}, "no rank is a Subaltern"),
        ({"regiments": {"RFG": {"enemy": "DG"}}}, "| Dragoon Guards | GDMD | RFG, QOC |"),
    ],
)
def test_the_page_tells_a_games_own_rules(changes, words):
    assert words in page(house_rules(changes))


def test_what_a_gm_typed_stays_text():
    typed = "<b>*Chez* [Paul](x) | `fils`</b>"
    rules = house_rules({"cause": {"places": [typed]}, "regiments": {"KM": {"name": typed}}})
    html = MarkdownIt("commonmark").enable("table").render(page(rules, typed))
    assert html.count("&lt;b&gt;*Chez* [Paul](x) | `fils`&lt;/b&gt;") == 3
    assert html.count("<table>") == 9


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
    SOCIETY_PAGE.write_text(society_page(), encoding="utf-8", newline="\n")
    COURT_PAGE.write_text(court_page(), encoding="utf-8", newline="\n")
