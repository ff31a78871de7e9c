"""A dead or retired man holds nothing, though his row keeps it in case the GM brings him back."""

import pytest

from pbm.render.gazette.people import career_path
from tests.table import FATAL, Table

ROSTER = """\
id,name,email,password,sl,regiment,rank,strength,constitution,expertise,crowns,club,mistress
DL,Didier Lacombe,dl@example.org,secret-of-dl,5,,,10,10,10,200,,
ER,Émile Roussel,er@example.org,secret-of-er,5,,,18,18,18,200,,
FP,Firmin Petit,fp@example.org,secret-of-fp,5,DG,Captain,3,3,5,200,Red Phillips,Agathe
"""
HOLDINGS = ("Red Phillips", "Agathe")


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "game")
    with (table.folder / "game.toml").open("a") as settings:
        settings.write("[rules.society]\nenabled = true\n")
    return table.begin(ROSTER)


def page(table, name):
    return (table.folder / "gazettes" / name).read_text("utf-8")


def test_a_dead_man_holds_nothing_on_the_ladder_his_sheet_or_his_page(table):
    table.play(FATAL)
    gazette = table.last("gazette", "FP")
    ladders = [
        page(table, "1630-01.html").partition('<table class="standings')[2],
        page(table, "1630-01.txt").partition("THE LADDER")[2],
        gazette.html.partition(">GENTLEMAN<")[2].partition("</table>")[0],
    ]
    for ladder in ladders:
        assert "Firmin Petit" in ladder and not any(one in ladder for one in HOLDINGS)
    assert "Formerly Captain" in gazette.words and "Lover of" not in gazette.words
    career = page(table, career_path("FP"))
    assert "formerly Captain" in career and "Member of" not in career and "Lover of" not in career


def test_a_retired_man_gives_up_what_he_held(table):
    table.play({"FP": "Week 1: visit Agathe"})
    assert "Member of Red Phillips. Lover of Agathe." in page(table, career_path("FP"))
    table.play({"FP": "Week 1: visit Agathe\nRetire: yes"})
    career = page(table, career_path("FP"))
    assert "retired" in career and not any(one in career for one in HOLDINGS)
