"""1.3: a change of secrets that alters no public outcome changes no byte of the paper."""

import pytest

from pbm.rules import orders as o
from pbm.rules.duelling.arms import Weapon
from tests.paris import any_of, man, paris, play
from tests.render.gazette.newsroom import IDLER, LUNGER, SHIRKER, duel, fencer, issue


@pytest.mark.parametrize(
    ("his", "sheet"),
    [
        pytest.param(IDLER, {"strength": 5, "constitution": 20}, id="strength"),
        pytest.param(IDLER, {"endurance": 101, "extra_endurance": 5}, id="endurance"),
        pytest.param(IDLER, {"expertise": 13}, id="expertise"),
        pytest.param(IDLER, {"agility": 9, "firearms": 1}, id="skills"),
        pytest.param(IDLER, {"crowns": 987, "allowance": 40}, id="purse"),
        pytest.param(IDLER, {"emails": ("other@example.org",)}, id="address"),
        pytest.param(fencer("X-X-Sur", "never"), {}, id="why he surrendered"),
        pytest.param(fencer("L", initial="X-X"), {}, id="orders that never showed"),
        pytest.param([*IDLER, o.Week(2, o.Practise(Weapon.SABRE))], {}, id="his weeks"),
        pytest.param([*IDLER, o.Note("my plan"), o.Seconds(("A",))], {}, id="notes and lists"),
    ],
)
def test_a_fight(his, sheet):
    changed = duel(LUNGER, his, b=sheet)
    assert changed != duel(LUNGER, IDLER)
    assert issue(changed) == issue(duel(LUNGER, IDLER))


def test_how_hard_a_man_hits():
    """Two lunges land. Of 100 they leave 80 and 60, or 76 and 52: marked, and then hurt."""
    strong = {"strength": 12, "constitution": 8}
    assert issue(duel(LUNGER, IDLER, a=strong)) == issue(duel(LUNGER, IDLER))


def test_why_a_man_declined():
    reasons = SHIRKER, [o.Refuse("A")], [o.Decline(any_of("KOB"))]
    first, *others = (issue(duel(LUNGER, his, a={"strength": 50})) for his in reasons)
    assert others == [first, first]


def test_who_voted_which_way():
    def paper(c, d):
        orders = {"A": [o.Challenge("B")], "C": [o.Vote(c, 1)], "D": [o.Vote(d, 1)]}
        return issue(play(paris(*map(man, "ABCD")), orders))

    assert paper("for", "against") == paper("against", "for")


@pytest.mark.parametrize("alias", ["", "A Friend"])
def test_who_wrote_unsigned(alias):
    def paper(who):
        orders = {"B": [o.Press("Mules", "They kick.")], who: [o.Press("Mules", "Bray.", alias)]}
        return issue(play(paris(*map(man, "ABC")), orders))

    assert paper("A") == paper("C")
