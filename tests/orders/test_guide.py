"""The players' guide. Run as a module, this file writes docs/orders.md afresh."""

import re
from pathlib import Path
from typing import get_args

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from pbm.house_rules import house_rules
from pbm.orders import kinds
from pbm.orders.kinds import summaries
from pbm.orders.names.directory import Directory
from pbm.orders.reader import read_orders
from pbm.orders.society.chapter import SOCIETY
from pbm.orders.vetting.advice import advise
from pbm.render.printer import Printer
from pbm.rules.duelling.arms import Routine, Target, Weapon
from pbm.rules.duelling.routines import Fact, Is
from pbm.rules.orders import Activity, Order, Week
from pbm.rules.requests import NewAddress, Request, Retire, Style, TakeMail
from tests.paris import RULES, man, paris

PAGE = Path(__file__).parents[2] / "docs/orders.md"
PRINTER = Printer()
CAST = paris(
    man("AV", name="Anselme Valbrun"),
    man("HM", name="Hilaire Montsec"),
    man("IV", name="Ignace Villegris"),
    man("OB", name="Onésime Bellevent"),
)
DIRECTORY = Directory(CAST, ("Célimène", "Babette"))
HOUSES = {
    "standard": RULES,
    "small": house_rules(
        {
            "cause": {"places": []},
            "characters": {"class_limits": []},
            "pistols": {"min_paces": 2, "paces": 3, "max_paces": 4, "exchanges": 1},
        }
    ),
    "elsewhere": house_rules({"cause": {"places": ["the Golden Goose"]}}),
    "society": house_rules({"society": {"enabled": True}}),
    "court": house_rules({"society": {"enabled": True}, "court": {"enabled": True}}),
}
# A word in backticks is tried in each of these, and must make an order of at least one.
FRAMES = ("Surrender: {}", "Default: {}", "Weapon: {}", "Aim: {}", "Spar: {}", "{}: K")


def page(rules=RULES, game="your game", address="the game's address", more=None):
    """A game's guide lists the summaries. docs/orders.md has only what the template teaches."""
    more = summaries(rules) if more is None else more
    return PRINTER.render("guide/orders.md.j2", rules=rules, game=game, address=address, more=more)


def letters(rules=RULES):
    tokens = MarkdownIt().parse(page(rules))
    return [token.content for token in tokens if token.type == "code_block"]


def snippets(rules=RULES):
    inline = (child for token in MarkdownIt().parse(page(rules)) for child in token.children or ())
    return list(dict.fromkeys(child.content for child in inline if child.type == "code_inline"))


def read(text, rules=RULES):
    return read_orders(text, rules, DIRECTORY)


def meaning(text, rules=RULES):
    reading = read(text, rules)
    return [one.order for one in reading.orders] + [one.request for one in reading.requests]


def framed(frame):
    return [one for word in snippets() if ":" not in word for one in meaning(frame.format(word))]


def test_the_docs_hold_the_page_under_the_standard_rules():
    remedy = "docs/orders.md is out of date. Run: python -m tests.orders.test_guide"
    assert PAGE.read_text(encoding="utf-8") == page(more=()), remedy


@pytest.mark.parametrize("house", HOUSES)
def test_every_sample_letter_is_read_whole_and_draws_no_warning(house):
    rules = HOUSES[house]
    assert len(letters(rules)) > 15
    for letter in letters(rules):
        reading = advise(read(letter, rules), rules)
        assert (reading.errors, reading.warnings, reading.ignored) == ((), (), ()), letter
        assert reading.orders or reading.requests or "Password:" in letter, letter


@pytest.mark.parametrize("house", HOUSES)
def test_everything_in_backticks_is_part_of_the_language(house):
    rules = HOUSES[house]
    for snippet in snippets(rules):
        if snippet.endswith(":"):
            assert any(snippet in letter for letter in letters(rules)), snippet
        elif ":" in snippet:
            letter = snippet + "\nDefault: K" * snippet.startswith("Routine")
            assert meaning(letter, rules) and not read(letter, rules).errors, snippet
        elif snippet not in ("*", "End"):
            frames = ("{}", *FRAMES)
            assert any(meaning(frame.format(snippet), rules) for frame in frames), snippet


def test_it_shows_every_order_activity_and_request():
    rules = HOUSES["court"]
    shown = [one for text in (*letters(rules), *snippets(rules)) for one in meaning(text, rules)]
    assert {type(one) for one in shown} == {*get_args(Order), *get_args(Request)}
    activities = {type(one.activity) for one in shown if isinstance(one, Week)}
    assert activities == set(get_args(Activity))


def test_a_kind_with_a_summary_is_listed():
    listed = page(more=[("Borrow: 100", "Borrows crowns.")])
    assert "### More orders\n\n- `Borrow: 100`: Borrows crowns.\n\n### What is" in listed


def test_a_chapters_summary_is_listed_only_while_the_chapter_is_on(monkeypatch):
    borrow = replace(kinds.KINDS["borrow"], summary="Borrows crowns.")
    monkeypatch.setitem(kinds.KINDS, "borrow", borrow)
    monkeypatch.setattr(kinds, "CHAPTERS", (replace(SOCIETY, kinds=[borrow]),))
    assert "Borrows crowns." in page(HOUSES["society"])
    assert "Borrows crowns." not in page(RULES)


def test_it_names_every_test_routine_weapon_target_and_style():
    tests = {one.block.surrender[0][0] for one in framed("Surrender: {}")}
    assert {test.fact for test in tests if isinstance(test, Is)} == set(Fact)
    choices = [one.block.default for one in framed("Default: {}")]
    assert {choice[0].steps[0].routine for choice in choices} == set(Routine)
    assert {one.preferred[0] for one in framed("Weapon: {}")} == {*Weapon, None}
    assert {one.target for one in framed("Aim: {}")} == set(Target)
    assert {one.style for one in framed("Spar: {}")} == set(Style)


def test_the_guide_sent_back_unquoted_does_nothing_that_cannot_be_undone():
    requests = {type(asked.request) for asked in read(re.sub(r"(?m)^ +End$", "", page())).requests}
    assert not requests & {Retire, NewAddress, TakeMail}


def test_what_a_gm_typed_stays_text():
    typed = "<b>*Chez* ![Paul](x) _`fils`_</b>"
    html = MarkdownIt().render(page(house_rules({"cause": {"places": [typed]}}), typed, typed))
    assert html.count("&lt;b&gt;*Chez* ![Paul](x) _`fils`_&lt;/b&gt;") == 4


def test_a_name_and_an_address_read_well_in_a_plain_mail():
    mail = page(game="En Garde!", address="les_lames@example.org")
    assert "En Garde!" in mail and "les_lames@example.org" in mail


if __name__ == "__main__":
    PAGE.write_text(page(more=()), encoding="utf-8", newline="\n")


def test_the_guide_names_the_order_page_only_in_a_game_that_has_one():
    known = {"rules": RULES, "game": "G", "address": "o@example.org", "more": []}
    with_site = PRINTER.render(
        "guide/orders.md.j2", site_url=lambda name: f"https://example.org/{name}", **known
    )
    assert "https://example.org/orders.html" in with_site
    assert "order page" not in page()
