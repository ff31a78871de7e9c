"""A GM's copies of the templates, and what an upgrade does to them."""

import re
from pathlib import Path

import pytest
from jinja2.runtime import Macro

from pbm.office.gm.restyling import for_restyling
from pbm.office.upkeep.doctor import examine
from pbm.render.copies import ORIGINALS, WORDS
from pbm.render.printer import BrokenTemplate, Printer
from tests.render.gazette.newsroom import IDLER, LUNGER, duel, issue
from tests.table import GM, Table, day

RECEIPT = "mail/receipt.txt.j2"
ENDINGS = "gazette/phrases/endings.txt.j2"
RELEASED = Path(__file__).with_name("words-0.1.0.txt.j2").read_text(encoding="utf-8")


def write(folder, name, text):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")


def printer_with(folder, name, text):
    write(folder, name, text)
    return Printer(folder)


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path / "game").begin()


@pytest.mark.parametrize(
    ("his", "page", "printed"),
    [
        ('{% set title = "Le Mercure" %}', "{{ w.title }}, {{ w.spelt(2) }}", "Le Mercure, two"),
        ('{% set irregular = {2: "other"} %}', "{{ w.nth(2) }} {{ w.nth(3) }}", "other third"),
        ("{% macro spelt(n) %}<{{ n }}>{% endmacro %}", "{{ w.paces(9) }}", "<9> paces"),
        ("{% macro paces(n) %}{{ spelt(n) }} pas{% endmacro %}", "{{ w.paces(9) }}", "nine pas"),
        ('{% set retired = {"a": "b"} %}', "{{ w.title }}", "The Paris Gazette"),
    ],
)
def test_words_that_a_copy_lacks_come_from_ours(tmp_path, his, page, printed):
    environment = printer_with(tmp_path, WORDS, his).environment
    assert environment.from_string(f"{{% import '{WORDS}' as w %}}{page}").render() == printed


@pytest.mark.parametrize("slip", ["{% if %}", "{% macro spelt(n) %}{{ nobody }}{% endmacro %}"])
def test_a_slip_in_his_words_is_given_its_line_in_his_file(tmp_path, slip):
    with pytest.raises(BrokenTemplate, match=r"words\.txt\.j2 is broken at line 2:"):
        printer_with(tmp_path, WORDS, f"\n{slip}\n").macro(WORDS, "paces", n=3)


def test_the_words_of_the_first_release_still_print_the_paper(tmp_path):
    printer = printer_with(tmp_path, WORDS, RELEASED.replace("The Paris Gazette", "Le Mercure"))
    record = duel(LUNGER, IDLER)
    assert issue(record, printer).html == issue(record).html.replace(
        "The Paris Gazette", "Le Mercure"
    )


def test_a_macro_of_the_words_keeps_its_arguments_or_takes_a_new_name():
    environment = Printer().environment
    today = vars(environment.get_template(WORDS).module)
    for name, released in vars(environment.from_string(RELEASED).module).items():
        if isinstance(released, Macro) and name in today:
            assert today[name].arguments == released.arguments, name


def test_his_style_follows_ours(tmp_path):
    name, his = "site/style.css.j2", ":root{--red:teal}\n"
    assert printer_with(tmp_path, name, his).render(name) == Printer().render(name) + his


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("[end]\n(A.wom) Stale.", 'Line 2 .*Did you mean "A.won"'),
        ("[end]\n(-A.wom) Stale.", 'Line 2 .*Did you mean "A.won"'),
        ("[edn]\nStale.", 'Line 2 .*Did you mean "end"'),
        ("[end]\nStale {{A.strength}}.", "Line 2 .*strength"),
        ("[end]\nStale {{gone}}.", "Line 2 .*gone"),
    ],
)
def test_a_phrase_that_names_what_the_paper_lacks_is_passed_over(tmp_path, lines, told):
    printer = printer_with(tmp_path, ENDINGS, f"{lines}\n[end]\n(A.won) {{{{A}}}} dined well.")
    (story,) = issue(duel(LUNGER, IDLER), printer).stories
    assert "Aubert dined well." in story.text and "Stale" not in story.text
    (said,) = printer.passed_over.notes()
    assert re.match(told, said)


@pytest.mark.parametrize(("stale", "notes"), [(3, 3), (4, 1), (200, 1)])
def test_many_stale_lines_in_one_phrasebook_share_a_note(tmp_path, stale, notes):
    printer = printer_with(tmp_path, ENDINGS, "[long gone]\n" + "Stale.\n" * stale)
    issue(duel(LUNGER, IDLER), printer)
    said = printer.passed_over.notes()
    assert len(said) == notes
    assert re.match(f"Line 2 of|{stale} lines of .* is line 2, since", said[0])


def test_a_copy_replaces_the_template_while_that_is_unchanged(table):
    table.pbm("templates", RECEIPT)
    write(table.folder / "templates", RECEIPT, "Received\n\nWith thanks.")
    assert table.ask("AV", "Week 1: rest").subject.endswith("Received")
    assert RECEIPT not in table.pbm("doctor")


@pytest.mark.parametrize("original", [None, "The receipt of an earlier version"])
def test_a_copy_of_another_version_is_set_aside_and_the_gm_is_told_once(table, original):
    copies = table.folder / "templates"
    write(copies, RECEIPT, "Received\n\n{{ long_gone }}")
    if original:
        write(copies / ORIGINALS, RECEIPT, original)
    remedy = f"`pbm templates {RECEIPT}`"
    assert remedy in " ".join(table.pbm("doctor", status=1).split())
    assert f"{RECEIPT}  (your copy is not used" in table.pbm("templates")

    table.write("AV", "Week 1: rest")
    table.run()
    assert "Week 1: rest" in table.last("receipt", "AV").text
    table.run(day(12))
    assert len([mail for mail in table.mails(to=GM) if remedy in mail.words]) == 1

    (copies / RECEIPT).unlink()
    table.pbm("templates", RECEIPT)
    assert RECEIPT not in table.pbm("doctor")


def test_the_draft_names_a_phrase_that_was_passed_over(table):
    write(table.folder / "templates", ENDINGS, "[end]\n(A.wom) Stale.")
    table.run(day(26))
    assert '"A.wom" is not a fact' in table.last("draft", GM).words


def test_doctor_names_a_copy_of_a_template_that_is_gone_and_a_stale_phrase(table):
    write(table.folder / "templates", "mail/pigeon.txt.j2", "Coo")
    write(table.folder / "templates", ENDINGS, "[end]\n(A.wom) Stale.")
    write(table.folder / "templates", WORDS, '{% set title = "Le Mercure" %}')
    said = " ".join(one.text for one in examine(table.folder, table.now))
    assert "pigeon.txt.j2 is not used. This version has no such template" in said
    assert "endings.txt.j2 is passed over" in said
    assert WORDS not in said


def test_a_chapters_pages_are_among_the_templates_meant_for_restyling():
    assert {"site/", "society/*.html.j2"} <= set(for_restyling())
