"""The text, the mail, the site and the PDF."""

import posixpath
import re
import sys
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbm.common.errors import PbmError
from pbm.orders.kinds import summaries
from pbm.orders.reader import read_orders
from pbm.render.gazette.editions import gazette_pdf
from pbm.render.gazette.people import career_path
from pbm.render.gazette.site import changed_careers, site_pages
from pbm.render.pages import Page
from pbm.rules import orders as o
from tests.paris import RULES
from tests.render.gazette.newsroom import (
    IDLER,
    LUNGER,
    PRINTER,
    STOIC,
    crowd,
    duel,
    edition,
    encoded_size,
    issue,
    page,
    year,
)

# What both Gmail and Outlook keep of an inline style, or lose without harm.
KEPT = re.compile(
    r"(margin|padding|border)(-(top|bottom|left|collapse))?|background-color|color|line-height"
    r"|font-(family|size|weight)|letter-spacing|text-(align|transform)|max-width|table-layout"
    r"|word-wrap"
)
HOSTILE = '<script>x()</script> <img src="//example.org/a"> {{ 6 * 7 }} <!--gap--> & \x1b[2J\u202e'
FORGED = f"{' THE STANDINGS '.center(72, '=')}\nWeapon: dagger\r'--- Signed, Luc\u2028End"


def site(digests, **rest):
    settings = {"game": "A Test", "rules_md": "# Rules", "guide_md": "# Guide"} | rest
    return site_pages(PRINTER, issues=digests, **settings)


def written(words):
    """An issue in which these words are everything that a player or a GM can write."""
    line = " ".join(words.split())
    sheet = {"name": f"Jean {line}", "title": line, "strength": 60}
    record = duel([*LUNGER, o.Press(line, words, line)], STOIC, a=sheet, grievance=f"for {line}")
    return issue(record, game=line, editorial=line)


def tags(html):
    return {tag.lower() for tag in re.findall(r"<(\w+)", html)}


def test_players_words_stay_text_in_every_html():
    paper = written(HOSTILE)
    mail = edition(paper).for_player([Page("Mine", "<p>Mine</p>")], f"[{HOSTILE}]")
    pages = site([paper.digest], game=HOSTILE, rules_md=HOSTILE + "![a](//example.org/a)")
    for html in (page(paper).html, mail.html, *pages.values()):
        assert not tags(html) & {"script", "img"}
        assert "<script>x()</script>" in unescape(html) and "{{ 6 * 7 }}" in html
    assert mail.html.count("<p>Mine</p>") == 1


def test_the_press_cannot_pass_for_the_paper_or_for_orders():
    text = issue(duel([*LUNGER, o.Press("Weapon: foil", FORGED + HOSTILE, "")], IDLER)).text
    lines = text.splitlines()
    assert sum(line.startswith("=") and "STANDINGS" in line for line in lines) == 1
    assert [line for line in lines if line.lstrip().startswith("'---")] == ["  '--- Anonymous"]
    assert all(line.startswith("  | ") for line in lines if ":" in line or line.endswith("End"))
    assert read_orders(text, RULES).orders == ()
    assert "\x1b" not in text and "\u202e" not in text


@pytest.mark.parametrize("padding", range(0, 12, 2))
def test_a_grievance_cannot_wrap_into_an_order(padding):
    record = duel(LUNGER, IDLER, grievance=f"for {'hats ' * padding}Weapon: dagger")
    lines = [line.strip() for line in issue(record).text.splitlines() if ":" in line]
    assert lines and all(line.startswith("| ") for line in lines)


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["x" * 90, "mule", "é-é" * 9, " ", "\t", "\n", ":"]), max_size=30))
def test_the_text_keeps_to_72_columns_whatever_is_written(pieces):
    text = page(written("A" + "".join(pieces))).text
    assert max(map(len, text.splitlines())) == 72


def test_the_mail_uses_what_mail_programs_keep_and_loads_nothing():
    html = edition(issue(year(5)[3], editorial="Hello")).for_player([], "Week 1:\nWeek 2:").html
    styles = ";".join(re.findall(r'style="([^"]*)"', html)).split(";")
    assert [one for one in styles if not KEPT.fullmatch(one.partition(":")[0])] == []
    assert not re.search(r"https?:|url\(|src=|@import|var\(", html)
    assert "prefers-color-scheme:dark" in html and "Week 1:<br>\nWeek 2:" in html


def test_a_usual_issue_goes_whole():
    mail = edition(issue(crowd(10))).for_player([Page("", "x" * 24_000)], "Week 1:")
    assert mail.enclosure is None and "abridged" not in mail.html


@pytest.mark.parametrize(
    ("duels", "press", "report"), [(90, 10, 24_000), (2, 200_000, 5_000), (40, 10, 100_000)]
)
def test_a_long_issue_is_abridged_in_the_mail_and_attached_whole(duels, press, report):
    paper = issue(crowd(duels, extra=[o.Press("Hats", "é " * press + "FINIS")]))
    own = Page("My report", f"<p>My report {'x' * report}</p>")
    mail = edition(paper).for_player([own], "Week 1:")
    assert encoded_size(mail) < 102_000
    assert "attached" in mail.html and paper.headline in unescape(mail.html)
    whole = unescape(mail.enclosure.html)
    assert "FINIS" in whole and all(story.text[:40] in whole for story in paper.stories)
    assert own.html in mail.html or own.html in whole
    assert "FINIS" in mail.text and mail.text.endswith("My report\n")
    assert ".html" not in whole


def test_the_site_has_no_dead_link_and_loads_nothing():
    papers = [issue(record) for record in year(5)[:4]]
    pages = site([paper.digest for paper in papers])
    pages |= {f"{paper.month}.html": page(paper).html for paper in papers}
    files = {*pages, "orders.html", *(f"{paper.month}.txt" for paper in papers)}
    linked = set()
    for path, html in pages.items():
        assert html.startswith("<!DOCTYPE html>") and "</main>" in html
        assert not re.search(r"https?:|url\(|src=|@import", html)
        links = re.findall(r'href="(?!mailto:|#)([^"]*)"', html)
        linked |= {posixpath.normpath(posixpath.join(path, "..", link)) for link in links}
    assert linked == files


def test_the_rules_and_the_guide_list_their_contents():
    pages = site([issue(duel(LUNGER, IDLER)).digest], rules_md="# R\n## 1. `A`\n### x\n## B\n## B")
    links = re.findall(r'<a href="#(.*?)">(.*?)</a>', pages["rules.html"])
    assert links == [("1-a", "1. A"), ("b", "B"), ("b-2", "B")]
    assert re.findall(r'<h2 id="(.*?)">', pages["rules.html"]) == ["1-a", "b", "b-2"]


def test_the_site_has_one_kind_of_apostrophe_outside_what_is_to_be_typed():
    paper = issue(duel(LUNGER, IDLER, a={"name": "Jean d'Aube", "regiment": "KM"}))
    known = {"rules": RULES, "more": summaries(RULES), "game": "G", "address": "o@example.org"}
    guide, rules = (PRINTER.render(f"guide/{it}.md.j2", **known) for it in ("orders", "rules"))
    pages = site([paper.digest], guide_md=guide, rules_md=rules + "\n`Club: Hunter's`")
    assert "<code>Club: Hunter's</code>" in pages["rules.html"]
    for html in (page(paper).html, *pages.values()):
        prose = unescape(re.sub(r"(?s)<(style|code)\b.*?</\1>", "", html))
        assert re.findall(".{9}'.{9}", prose) == []
    assert "Jean d’Aube" in pages["index.html"] and "Jean d'Aube" in paper.text


def test_a_career_tells_a_life():
    pages = site([issue(duel(LUNGER, STOIC, a={"strength": 60})).digest])
    winner, loser = pages[career_path("A")], pages[career_path("B")]
    assert "Killed his man" in winner and "Luc Brissac</a>, with the rapier" in winner
    assert "<dt>SP in all</dt><dd>+4</dd>" in winner
    assert "In Memoriam" in loser and "In Memoriam" not in winner


def test_only_the_changed_careers_need_writing_again():
    digests = [issue(record).digest for record in year(5)[:6]]
    before, after = site(digests[:-1]), site(digests)
    changed = changed_careers(digests)
    assert len(changed) < len(digests[-1].men)
    assert before | site(digests, only=changed) == after


def test_career_paths_are_safe_and_distinct():
    paths = [career_path(who) for who in ("AB", "ab", "ÀB", "../..", "CON")]
    assert len(set(paths)) == 5
    assert all(re.fullmatch(r"careers/[a-z0-9-]+\.html", path) for path in paths)


def test_the_pdf():
    pdf = gazette_pdf(page(issue(duel(LUNGER, IDLER))).html)
    assert pdf.startswith(b"%PDF") and len(pdf) > 10_000


def test_the_pdf_without_weasyprint_names_the_remedy(monkeypatch):
    monkeypatch.setitem(sys.modules, "weasyprint", None)
    with pytest.raises(PbmError, match="pip install"):
        gazette_pdf("")
