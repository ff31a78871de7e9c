"""The players' rulebook. Run as a module, this file writes its two pages in docs/ afresh."""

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
PRINTER = Printer()
ON = {"society": {"enabled": True}}
PREFACE = """\
# Society

With society on, these sections take the place of what [rules](rules.md) 1.6, 3.1 and 9.6 leave to
the GM. The numbers are the standard ones. `pbm rulebook` prints a game's own, and a letter saying
`Help` is answered with society's orders and a first month.

"""


def page(rules=RULES, game="your game"):
    return PRINTER.render("guide/rules.md.j2", rules=rules, game=game)


def society_page():
    whole = page(house_rules(ON))
    return PREFACE + whole[whole.index("## 11. ") :]


def numbered_rules():
    return re.findall(r"^\*\*(\d+\.\d+)\*\*", page(house_rules(ON)), re.MULTILINE)


def sources(folder):
    return "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob("*.py"))


def test_the_docs_hold_the_page_under_the_standard_rules():
    remedy = "The page is out of date. Run: python -m tests.rules.test_rulebook_page"
    assert PAGE.read_text(encoding="utf-8") == page(), remedy
    assert SOCIETY_PAGE.read_text(encoding="utf-8") == society_page(), remedy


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
    def with_society(changes):
        return page(house_rules(changes | {"society": changes.get("society", {}) | ON["society"]}))

    standard = with_society({})
    hidden = [key for key in NUMBERS if with_society(nudged(key)) == standard]
    # No routine makes OP, and a throw that kills needs no factor.
    assert [key for key in hidden if not key.endswith((".OP", ".level"))] == [
        "swords.weapon_factor.cutlass.T",
        "swords.weapon_factor.zweihander.T",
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
