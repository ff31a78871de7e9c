"""One game is played several ways, which differ only in CF's secrets. Nobody else can tell."""

import re

import pytest

from tests.table import Table, day

ROSTER = """\
id,name,email,password,sl,crowns,office,favours
AV,Anatole Verdier,av@example.org,secret-of-av,6,300,,6
BM,Basile Morand,bm@example.org,secret-of-bm,6,300,,6
CF,Cyprien Fabre,cf@example.org,secret-of-cf,6,300,,{favours}
ER,Émile Roussel,er@example.org,secret-of-er,13,900,Minister of War,6
"""
SWITCHES = "[rules.society]\nenabled = true\n[rules.court]\nenabled = true\nfound_out = 0\n"
JANUARY = {"AV": "Petition: Aide to the Minister", "BM": "Denounce: ER, for selling the powder"}
# Each of these asks, as nearly as a player can, what CF has done.
FEBRUARY = {
    "AV": "Back: myself, 5\nOppose: CF\nStatus",
    "BM": "Back: CF, 2\nOppose: ER, 2\nPetition: Master of the Revels\nStatus",
    "ER": "Appoint: CF as Aide to the Minister\nBack: myself, 3\nStatus",
}


class Game:
    """What each other man was sent, and the site, before and after February is published."""

    def __init__(self, folder, favours, letter):
        self.table = table = Table(folder / "game")
        table.change_settings("[rules.swords]", SWITCHES + "[rules.swords]")
        table.begin(ROSTER.format(favours=favours))
        table.play(JANUARY)
        table.now = day(9, 2)
        table.ask("CF", letter)
        table.draft(FEBRUARY)
        self.before = self._seen()
        table.pbm("approve")
        self.after = self._seen()

    def _seen(self):
        site = self.table.folder / "gazettes"
        seen = {
            who: sorted(
                f"{one.subject}\n{one.text}\n{one.html}" for one in self.table.mails(to=who)
            )
            for who in FEBRUARY
        }
        seen["site"] = [page.read_text(encoding="utf-8") for page in sorted(site.rglob("*.html"))]
        return {who: re.sub(r"ref-[\w-]+", "", "\n".join(texts)) for who, texts in seen.items()}


@pytest.fixture(scope="module")
def quiet(tmp_path_factory):
    return Game(tmp_path_factory.mktemp("quiet"), 0, "Aim: leg")


def who_can_tell(one, other):
    return {who for who in one if one[who] != other[who]}


@pytest.mark.parametrize(
    ("favours", "letter", "told"),
    [
        (5, "Aim: leg", set()),
        (5, "Back: AV, 3", {"AV"}),
        (2, "Oppose: AV, 1\nOppose: ER, 4", {"AV", "ER"}),
    ],
)
def test_only_the_man_whom_he_backs_or_opposes_learns_of_it(tmp_path, quiet, favours, letter, told):
    game = Game(tmp_path, favours, letter)
    assert who_can_tell(game.before, quiet.before) == set()
    assert who_can_tell(game.after, quiet.after) == told


@pytest.mark.parametrize("office", ["Aide to the Minister", "Master of the Revels"])
def test_nobody_learns_of_a_petition_before_the_paper_prints_it(tmp_path, quiet, office):
    game = Game(tmp_path, 4, f"Petition: {office}")
    assert who_can_tell(game.before, quiet.before) == set()
    assert who_can_tell(game.after, quiet.after) == {*FEBRUARY, "site"}
