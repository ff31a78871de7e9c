"""The folder that a GM uploads."""

import re
import shutil

import pytest

from pbm.render.gazette.people import career_path
from tests.table import FATAL, FRIENDLY, day

BOTH_CHAPTERS = "[rules.society]\nenabled = true\n[rules.court]\nenabled = true\n[rules.swords]"


def files(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_a_site_kept_month_by_month_is_the_site_written_afresh(table):
    folder = table.folder / "gazettes"
    table.play(FATAL, {"AV": "Vote: 1 for"})
    (folder / career_path("DL")).unlink()
    table.play(FRIENDLY, {"DL": "Vote: 2 for"})
    kept = files(folder)
    assert {"1630-01.html", "1630-02.txt", "index.html", "rules.html", "guide.html"} <= set(kept)
    assert b"In Memoriam" in kept[career_path("FP")]
    shutil.rmtree(folder)
    table.run()
    assert files(folder) == kept


def test_a_broken_copy_of_a_site_template_stops_the_draft_and_loses_nothing(table):
    table.pbm("templates", "site/career.html.j2")
    copy = table.folder / "templates/site/career.html.j2"
    copy.write_text("\n{{ life.man.strength }}\n")
    table.run(day(26), status=1)
    assert "career.html.j2 is broken at line 2" in table.pbm("resolve", status=1)
    assert table.json("status")["state"] == "closed"
    copy.unlink()
    table.run()
    assert table.json("status")["state"] == "draft"


@pytest.mark.parametrize("name", ["society/clubs.html.j2", "court/offices.html.j2"])
def test_a_broken_copy_of_a_chapters_page_stops_the_draft_too(table, name):
    table.change_settings("[rules.swords]", BOTH_CHAPTERS)
    table.run()
    table.pbm("templates", name)
    (table.folder / "templates" / name).write_text("\n{{ no_such_thing.at_all }}\n")
    table.run(day(26), status=1)
    assert table.json("status")["state"] == "closed"
    assert f"{name} is broken at line 2" in table.pbm("resolve", status=1)


def test_every_page_at_the_top_of_the_site_is_written_again_if_it_is_lost(table):
    folder = table.folder / "gazettes"
    table.change_settings("[rules.swords]", BOTH_CHAPTERS)
    table.run()
    kept = files(folder)
    assert "offices.html" in kept
    for page in list(folder.glob("*.html")):
        page.unlink()
        table.run()
        assert files(folder) == kept, page.name


def test_before_the_first_issue_a_chapters_pages_go_when_it_is_switched_off(table):
    folder = table.folder / "gazettes"
    without = set(files(folder))
    table.change_settings("[rules.swords]", BOTH_CHAPTERS)
    table.run()
    table.change_settings(BOTH_CHAPTERS, "[rules.swords]")
    table.run()
    assert set(files(folder)) == without


def test_an_issue_links_to_its_neighbours_and_is_otherwise_as_it_was_printed(table):
    def read(month):
        html = (table.folder / f"gazettes/1630-0{month}.html").read_text()
        links = set(re.findall(r'rel="(\w+)" href="(.*?)"', html))
        return links, re.sub(r'<nav class="turn".*?</nav>\n', "", html)

    table.play()
    links, printed = read(1)
    assert not links
    table.play()
    table.play()
    assert read(1) == ({("next", "1630-02.html")}, printed)
    assert read(2)[0] == {("prev", "1630-01.html"), ("next", "1630-03.html")}
    assert read(3)[0] == {("prev", "1630-02.html")}


def test_a_text_issue_says_that_it_is_utf_8_whatever_the_host_says(table):
    table.play()
    text = (table.folder / "gazettes/1630-01.txt").read_bytes()
    assert text.startswith(b"\xef\xbb\xbf") and "Émile".encode() in text
