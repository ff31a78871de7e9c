"""A chapter adds to the paper and the site without any change to them."""

import pytest
from jinja2 import ChoiceLoader, FileSystemLoader

from pbm.render.gazette import chapters, issue
from pbm.render.gazette.chapter import Chapter
from pbm.render.gazette.paper import Form, Item, Section
from pbm.render.gazette.site import chapter_pages, site_pages
from pbm.render.gazette.town import columns
from pbm.render.gazette.town.doings import Doing
from pbm.render.printer import Printer
from tests.paris import RULES, man, paris, play
from tests.render.gazette import newsroom

RECORD = play(paris(man("A", name="Jean Aubert")))


class Opera(Chapter):
    name = "opera"

    def is_on(self, rules):
        return True

    def after_the_weeks(self, month):
        return [Doing("joined", ("A",), "the Opera", worth=50)]

    def sections(self, month):
        return [Section("opera", Form.NOTICES, (Item("Orfeo", "Too long."),), title="The Stage")]

    def pages(self, world, rules, ladies):
        return {"boxes": f"Boxes for {world.month}"}


@pytest.fixture(autouse=True)
def with_the_opera(monkeypatch):
    for module in (chapters, issue, columns):
        monkeypatch.setattr(module, "CHAPTERS", (Opera(),))


def test_its_news_and_its_section_are_in_every_form_of_the_paper():
    paper = newsroom.issue(RECORD)
    for form in (paper.text, paper.html, paper.mail):
        rest = newsroom.flat(form).lower()
        for words in ("paris this month", "the opera", "the stage", "too long.", "the standings"):
            assert words in rest
            rest = rest.partition(words)[2]


def test_its_page_its_link_and_its_part_of_a_career_are_on_the_site(tmp_path):
    (tmp_path / "opera").mkdir()
    (tmp_path / "opera/boxes.html.j2").write_text("{{ view }}")
    (tmp_path / "opera/site.html.j2").write_text(
        "{% macro style() %}.box{}{% endmacro %}"
        '{% macro links(root) %}<a href="{{ root }}boxes.html">{% endmacro %}'
        "{% macro career(life) %}{{ life.man.name }} has a box.{% endmacro %}"
    )
    printer = Printer()
    printer.environment.loader = ChoiceLoader(
        [FileSystemLoader(tmp_path), printer.environment.loader]
    )
    pages = site_pages(
        printer,
        game="G",
        issues=[newsroom.issue(RECORD).digest],
        rules_md="",
        guide_md="",
        chapters=chapter_pages(RECORD.after, RULES),
    )
    assert pages["boxes.html"] == "Boxes for 1630-02"
    assert '<a href="boxes.html">' in pages["index.html"]
    (career,) = (html for path, html in pages.items() if path.startswith("careers/"))
    assert "Jean Aubert has a box." in career and ".box{}" in career
