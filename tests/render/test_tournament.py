"""The tournament as a player meets it: in sparring, in the paper and in his report."""

import re

import pytest

from pbm.render.gazette.people import career_path
from tests.table import MEN, Table

COURT = """\
[rules.society]
enabled = true
[rules.court]
enabled = true
[rules.court.season]
January = { name = "the winter lists", week = 2, tournament = true }
"""


def with_the_court(folder):
    table = Table(folder / "game")
    table.change_settings("[rules.swords]", COURT + "[rules.swords]")
    return table.begin()


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """AV lunges, and the other five stand still."""
    table = with_the_court(tmp_path_factory.mktemp("tournament"))
    routines = {who: "L" if who == "AV" else "X" for who in MEN}
    table.play(
        {who: f"Week 2: attend\nInitial: {it}\nDefault: {it}" for who, it in routines.items()}
    )
    return table


def test_results_list_every_bout(played):
    tournament = played.json("results")["tournament"]
    assert (tournament["champion"], len(tournament["bouts"])) == ("AV", 5)


def test_the_paper_tells_the_final_and_draws_every_entrant(played):
    mail = played.last("gazette", "AV")
    assert "you won the winter lists" in mail.words
    assert "put out of the tournament by" in played.last("gazette", "FP").words
    assert "160 crowns" in mail.words
    assert "without a mark on him" in mail.words or "had not touched him once" in mail.words
    drawing = mail.text.partition("= THE TOURNAMENT =")[2].split("\n\n")[2].splitlines()
    assert sorted(line[:2] for line in drawing if line[0] != " ") == sorted(MEN)
    assert max(drawing, key=len).endswith("+ AV")
    assert max(map(len, drawing)) <= 40
    assert mail.html.count("rowspan=") == 6  # Five bouts and a bye.


def test_each_entrants_page_says_how_far_he_got(played):
    def entry(who):
        page = (played.folder / "gazettes" / career_path(who)).read_text("utf-8")
        return re.search("(?s)At the Lists.*?The winter lists(.*?)</table>", page)[1]

    *earlier, final = played.json("results")["tournament"]["bouts"]
    (second,) = set(final["parties"]) - {"AV"}
    (first_out,) = set(earlier[0]["parties"]) - {earlier[0]["winner"]}
    assert re.search("Beat .* in the final.*Champion", entry("AV"))
    assert re.search("Lost to Anatole .* in the final.*Second", entry(second))
    assert re.search("Lost to .* in round 1.*Put out", entry(first_out))


def test_a_man_reads_his_own_bouts_and_not_what_his_blows_cost(played):
    report = played.last("gazette", "AV").words.partition("FOR YOUR EYES ALONE")[2]
    assert "IN THE FINAL" in report
    assert "lunge, landed" in report
    assert "lunge for" not in report
    assert "had 121 left, and a lead" in " ".join(played.pbm("explain", "AV", "--secrets").split())


def test_sparring_on_tournament_terms(tmp_path):
    table = with_the_court(tmp_path)
    answer = table.ask("FP", "Default: L\nSpar: on tournament terms, brawler").words
    assert "each from 121 endurance" in answer
    assert "These were tournament terms" in answer
    assert "You die" not in answer
    assert "every man has a rapier" in table.ask("FP", "Spar: tournament, sabre").words
