"""The gazette's site on a phone."""

import pytest

from pbm.render.gazette.issue import set_issue
from pbm.rules.characters import DuellingRecord
from pbm.rules.rulings import AwardPoints
from tests.paris import RULES, man, paris, play
from tests.render.gazette.newsroom import PRINTER, page
from tests.rules.salon import SOCIETY

SPILT = """() => [...document.querySelectorAll(".standings td")].filter(
    cell => cell.scrollWidth > cell.clientWidth + 1 || cell.getBoundingClientRect().right > 360
).map(cell => cell.textContent)"""


@pytest.mark.parametrize("rules", [RULES, SOCIETY], ids=["standings", "ladder"])
def test_a_veterans_line_fits_360_pixels(chromium, rules):
    veteran = man(
        "MAXIM", name="Maximilien de Montmorency-Bouteville-Luxembourg", sl=21, title="Marquis",
        regiment="QOC", rank="LtC", record=DuellingRecord(128, 47, 12, 33, 19), crowns=999,
    )  # fmt: skip
    record = play(paris(veteran), rules=rules, rulings=(AwardPoints("MAXIM", 88),))
    issue = set_issue(PRINTER, record, rules, game="G", number=1, colour_seed="c")
    with chromium.new_page(viewport={"width": 360, "height": 740}) as phone:
        phone.set_content(page(issue).html)
        assert phone.evaluate(SPILT) == []
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
