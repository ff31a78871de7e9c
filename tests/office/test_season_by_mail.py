"""The season as a player meets it. The game begins in January, whose feast is in week 1."""

import pytest

from pbm.office.month.order_page import order_page
from tests.table import Table

ROSTER = """\
id,name,email,password,sl,crowns
AV,Anatole Verdier,av@example.org,secret-of-av,6,900
BM,Basile Morand,bm@example.org,secret-of-bm,6,900
"""


@pytest.fixture
def paris(tmp_path):
    chapters = "[rules.society]\nenabled = true\n[rules.court]\nenabled = true\n"
    return Table(tmp_path / "game", limits=chapters).begin(ROSTER)


def mail_to(table, who):
    return " ".join(" ".join(one.text for one in table.mails(to=who)).split())


def test_21_1_the_welcome_the_form_and_the_order_page_announce_the_next(paris):
    assert "Week 1 brings the Twelfth Night feast" in mail_to(paris, "AV")
    paris.play({})
    assert "Week 2 brings the Shrovetide tournament" in mail_to(paris, "AV")
    with paris.game() as game:
        assert "Week 2 brings the Shrovetide tournament" in order_page(game)


def test_21_2_only_he_is_told_what_he_spent(paris):
    paris.play({"AV": "Week 1: attend, spending 437", "BM": "Fallback week 3: attend"})
    assert "spent 437 crowns" in mail_to(paris, "AV")
    assert "spent 18 crowns" in mail_to(paris, "BM")
    assert "437 crowns" not in mail_to(paris, "BM")
