"""The court's part of the order page, in a real browser the size of a phone."""

import pytest

from pbm.office.month.order_page import order_page
from tests.desk.test_order_page import URL, choose, phone, tapped_letter
from tests.table import Table

__all__ = ["phone"]  # The fixture.

ROSTER = """\
id,name,email,password,sl,crowns,office,favours
AV,Anatole Verdier,av@example.org,secret-of-av,11,2000,Governor of Paris,3
BM,Basile Morand,bm@example.org,secret-of-bm,8,2000,Secretary of the Seals,0
CF,Cyprien Fabre,cf@example.org,secret-of-cf,8,2000,,2
"""


@pytest.fixture
def paris(tmp_path):
    chapters = "[rules.society]\nenabled = true\n[rules.court]\nenabled = true\n"
    return Table(tmp_path / "game", limits=f'[site]\nurl = "{URL}"\n{chapters}').begin(ROSTER)


def test_a_patron_fills_in_his_orders_at_court(paris, phone):
    paris.play({"CF": "I apply to be Master of the Revels"})
    phone.goto(f"{URL}orders.html#man=AV")
    phone.get_by_text("At court", exact=True).click()
    choices = {
        "Spend favours for": "Cyprien Fabre",
        "Spend favours for, favours": "2",
        "Give a place that is in your gift": "Cyprien Fabre as Master of the Revels",
        "Denounce a man in office": "Basile Morand",
        "Denounce a man in office, grievance": "for taking bribes",
    }
    choose(phone, **choices)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    lines = ["Back: CF, 2", "Appoint: CF as Master of the Revels", "Denounce: BM for taking bribes"]
    body = tapped_letter(phone)[1]
    assert body.splitlines() == ["Character: AV", *lines]
    paris.ask("AV", body)
    assert set(lines) <= set(paris.orders("AV"))


def test_a_petition_is_not_on_the_page_until_it_is_printed(paris):
    with paris.game() as game:
        before = order_page(game)
    paris.ask("CF", "Petition: Revels")
    assert paris.orders("CF") == ["Petition: Master of the Revels"]
    with paris.game() as game:
        assert order_page(game) == before
