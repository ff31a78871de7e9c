"""The paper remembers what it has reported."""

from msgspec.structs import replace

from pbm.render.gazette.memory import Annal
from pbm.rules import orders as o
from pbm.rules.duelling.arms import Weapon
from pbm.rules.rulings import SettleVote
from tests.paris import man, paris, play
from tests.render.gazette.newsroom import IDLER, LUNGER, SHIRKER, STOIC, fencer, flat, issue
from tests.table import FRIENDLY

A_WINS, B_WINS = [("A", LUNGER, "B", IDLER)], [("A", IDLER, "B", LUNGER)]
NAMES = {"A": "Jean Aubert", "B": "Luc Brissac", "C": "Guy Corbin", "D": "Paul Dumas"}


def last_issue(*months, forgotten=0):
    """A month is a list of duels, one a week, each of two men with their orders."""
    world, annals = paris(*(man(who, name=name) for who, name in NAMES.items())), []
    for duels in months:
        orders = {}
        for week, (a, mine, b, his) in enumerate(duels, 1):
            orders.setdefault(a, [*mine]).append(o.Challenge(b, o.Terms(week, (Weapon.RAPIER,))))
            orders.setdefault(b, [*his])
        rulings = tuple(SettleVote(n + 1, True) for n in range(len(duels)))
        record = play(world, orders, rulings=rulings)
        paper = issue(record, annals=annals[forgotten:])
        annals.append(Annal(paper.month, paper.digest.meetings))
        healed = {
            w: replace(m, record=record.after.characters[w].record)
            for w, m in world.characters.items()
        }
        world = replace(record.after, characters=healed)
    return paper


def test_another_win_over_the_same_man_is_counted():
    assert "Aubert now leads Brissac by six to none" in flat(last_issue(*[A_WINS] * 6).text)


def test_an_unbeaten_mans_first_refusal_leads():
    month = [("C", LUNGER, "D", IDLER), ("B", LUNGER, "A", SHIRKER)]
    paper = last_issue(*[A_WINS] * 4, month)
    story = paper.stories[0]
    assert story.text.startswith("Jean Aubert, unbeaten until then, with four wins, has refused")
    assert "Aubert still leads Brissac, by four to one" in flat(paper.text)


def test_a_win_by_refusal_is_not_called_a_beating():
    refused = [("A", LUNGER, "B", SHIRKER)]
    (story,) = last_issue(A_WINS, refused, B_WINS).stories
    assert "twice (once without a fight)" in story.text


def test_a_man_who_kills_one_whom_he_refused_is_not_avenging_a_beating():
    (story,) = last_issue([("B", LUNGER, "A", SHIRKER)], [("A", LUNGER, "B", STOIC)]).stories
    assert "whom he had refused to fight in January" in story.text
    assert "Settles" not in story.headline


def test_a_refusal_counts_against_a_man_though_the_other_refused_too():
    paper = last_issue([("A", SHIRKER, "B", SHIRKER)], [("C", LUNGER, "B", STOIC)])
    assert "one defeat and no win (and one refusal)" in paper.digest.obituaries["B"]


def test_story_and_obituary_know_that_a_man_has_killed_his_conqueror():
    paper = last_issue([("B", LUNGER, "C", IDLER)], *[B_WINS] * 3, [("A", LUNGER, "B", STOIC)])
    assert "killed Luc Brissac, who had had the better of him three times" in paper.stories[0].text
    obituary = paper.digest.obituaries["B"]
    assert "had beaten Aubert three times" in obituary and "four wins and one defeat" in obituary
    assert "in January, when he beat Corbin" in obituary


def test_an_obituary_counts_the_meetings_of_his_last_month_too():
    paper = last_issue(B_WINS, B_WINS, [("B", SHIRKER, "A", STOIC), ("C", LUNGER, "A", STOIC)])
    assert "met Brissac three times, and won one of those affairs" in paper.digest.obituaries["A"]


def test_one_wound_explains_the_next_refusal():
    """Four lunges of 20 leave him 20, and he has 60 again by the second week."""
    beaten = [o.Refuse("D"), *fencer("X", "KOB")]
    paper = last_issue([("A", LUNGER, "B", beaten), ("D", LUNGER, "B", [])])
    (refusal,) = (story.text for story in paper.stories if story.key == "B D")
    assert "Aubert" in refusal


def test_no_score_is_given_unless_every_meeting_is_on_file():
    months = B_WINS, A_WINS, A_WINS, A_WINS
    assert "Aubert now leads" in flat(last_issue(*months).text)
    assert "Aubert now leads" not in flat(last_issue(*months, forgotten=1).text)


def test_a_real_game_remembers_earlier_months(table):
    for _ in range(3):
        table.play({"AV": FRIENDLY["AV"], "BM": "Decline: always"})
    assert "in three meetings" in flat((table.folder / "gazettes/1630-03.txt").read_text("utf-8"))
