"""A man is killed, and his player's next man comes by each of the doors (23.1)."""

import html
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from pbm.render.gazette.people import career_path
from tests.table import FATAL, Table, day

ROSTER = """\
id,name,email,password,sl,strength,constitution,expertise,crowns
DL,Didier Lacombe,dl@example.org,secret-of-dl,5,10,10,10,200
ER,Émile Roussel,er@example.org,secret-of-er,5,18,18,18,200
FP,Firmin Petit,fp@example.org,secret-of-fp,19,3,3,5,2001
"""
SECOND_MAN = "GP,Gilles Poirier,fp@example.org,secret-of-gp,5,10,10,10,200\n"
SWITCHES = "[rules.society]\nenabled = true\n[rules.court]\nenabled = true\n"
HEIR = "name,email\nNoël Neuville,fp@example.org\n"


def begun(folder, roster=ROSTER):
    table = Table(folder / "game")
    table.change_settings("[rules.swords]", SWITCHES + "[rules.swords]")
    table.begin(roster)
    return table


def heir_in(table):
    with table.game() as game:
        (heir,) = (man for man in game.world.living if man.name == "Noël Neuville")
        return heir, [(cause.holder, cause.against) for cause in game.world.causes]


def tap_the_button(table, paper):
    link = re.search(r'href="([^"]+)"[^>]*>\[Name\s+(my|the)\s+heir', paper.html)[1]
    fields = parse_qs(urlsplit(html.unescape(link)).query)
    body = fields["body"][0].replace("Join: ", "Join: Noël Neuville")
    table.now = day(2, 2)
    return table.ask("FP", body, password="", Subject=fields["subject"][0])


def test_the_heir_is_offered_welcomed_and_known_to_the_paper(tmp_path):
    table = begun(tmp_path)
    table.play(FATAL)
    table.run()
    paper = table.last("gazette", "FP")
    assert (
        "1000 crowns beside his own, SL 10 at the least and cause against Émile Roussel"
        in paper.words
    )
    assert "heir" not in table.last("gazette", "DL").words.split()
    receipt = tap_the_button(table, paper).words
    assert "When he agrees" in receipt and "colon" not in receipt
    assert "the heir of Firmin Petit" in table.pbm("letters", "accept", "all")
    table.run()
    heir, causes = heir_in(table)
    assert (heir.sl, causes) == (10, [(heir.id, "ER")])
    welcome = table.last("welcome", "FP").words
    assert "You are the heir of Firmin Petit" in welcome and "Émile Roussel killed him" in welcome

    (duel,) = table.play()["duels"]
    table.run()
    assert duel["parties"] == [heir.id, "ER"]
    assert re.search(
        r"heir[^.]*Firmin Petit|Firmin Petit[^.]*heir", table.last("gazette", "DL").words
    )
    page = (table.folder / "gazettes" / career_path(heir.id)).read_text(encoding="utf-8")
    assert f'The heir of <a href="../{career_path("FP")}">Firmin Petit</a>' in page


def test_a_player_with_a_living_man_can_send_for_an_heir(tmp_path):
    table = begun(tmp_path, ROSTER + SECOND_MAN)
    table.play(FATAL)
    table.run()
    tap_the_button(table, table.last("gazette", "FP"))
    table.pbm("letters", "accept", "all")
    assert heir_in(table)[0].heir_of == "FP"


@pytest.mark.parametrize(("spared", "heir_of"), [(False, "FP"), (True, None)])
def test_an_import_during_review_goes_by_the_draft_that_is_published(tmp_path, spared, heir_of):
    table = begun(tmp_path)
    table.draft(FATAL)
    table.pbm("roster", "import", table.file(HEIR, "heir.csv"))
    if spared:
        table.pbm("rule", "void", "ER", "FP")
    table.pbm("resolve")
    table.pbm("approve")
    heir, causes = heir_in(table)
    assert (heir.heir_of, heir.sl == 10, bool(causes)) == (heir_of, not spared, not spared)


def test_a_wish_to_join_that_is_accepted_during_review_brings_the_heir_next_month(tmp_path):
    table = begun(tmp_path)
    table.play(FATAL)
    table.run()
    tap_the_button(table, table.last("gazette", "FP"))
    table.draft()
    table.pbm("letters", "accept", "all")
    table.pbm("resolve")
    table.pbm("approve")
    heir, causes = heir_in(table)
    assert (heir.sl, heir.joined, causes) == (10, "1630-03", [(heir.id, "ER")])
