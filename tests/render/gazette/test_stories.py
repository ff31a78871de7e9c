import re
from collections import Counter

import pytest

from pbm.render.gazette.duel_news import Rewrite
from pbm.render.gazette.phrasebook import standard
from pbm.rules import orders as o
from pbm.rules.characters import DuellingRecord
from pbm.rules.duelling.arms import Firing, Until, Weapon
from pbm.rules.rulings import PlayFool, SettleVote, Spare
from tests.bench.stories import issues
from tests.paris import RULES, man, paris, play
from tests.render.gazette.newsroom import (
    IDLER,
    LUNGER,
    RAPIERS,
    SHIRKER,
    STOIC,
    crowd,
    duel,
    fencer,
    flat,
    issue,
    sentences,
)

PISTOLS = o.Terms(1, pistols=o.PistolTerms(Firing.SIMULTANEOUS, 10, Until.FIRST_BLOOD))
QUITTER = fencer("Sur")
TOUGH = {"constitution": 60}


def headed(paper, slot):
    return bool({phrase.id for phrase in standard()[f"headline {slot}"]} & set(paper.phrases))


@pytest.mark.parametrize(
    ("angle", "record"),
    [
        ("death", duel(LUNGER, STOIC, a={"strength": 60})),
        ("double death", duel(LUNGER, LUNGER, *[{"strength": 60, "constitution": 1}] * 2)),
        ("spared", duel(LUNGER, STOIC, a={"strength": 60}, rulings=[Spare("B")])),
        ("broken streak", duel(LUNGER, IDLER, b={"record": DuellingRecord(3, 1, streak=3)})),
        ("comeback", duel(fencer("L", "never", "-".join("X" * 6)), fencer("X", "UH", "L-L"))),
        ("upset", duel(LUNGER, fencer("X", "UH"), b={"constitution": 15})),
        ("surprise", duel(LUNGER, IDLER, b={"record": DuellingRecord(5, 1)})),
        ("throw", duel(fencer("T"), IDLER)),
        ("double surrender", duel(QUITTER, QUITTER)),
        ("riposte", duel(fencer("PR"), fencer("L"))),
        ("fatigue", duel(STOIC, fencer("X", "never"), a=TOUGH, b={"constitution": 4}, seed="x")),
        ("tame", duel(STOIC, QUITTER)),
        (
            "misarmed",
            duel(fencer("S", initial="X-X-S"), fencer("L"), terms=o.Terms(1, (Weapon.CUTLASS,))),
        ),
        ("jam", duel(IDLER, IDLER, TOUGH, TOUGH, PISTOLS, rulings=[PlayFool("A")])),
        ("refusal", duel(LUNGER, SHIRKER)),
        ("double refusal", duel(SHIRKER, SHIRKER)),
        ("excused", duel(LUNGER, SHIRKER, b={"endurance": 10})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_story_is_found_in_the_record(angle, record):
    paper = issue(record)
    assert headed(paper, angle)
    assert len(paper.stories[0].text.split()) <= 150


def test_a_death_leads_and_has_an_obituary():
    men = [man("A", sl=12), man("B", sl=12), man("C", strength=60), man("D", name="Guy Défunt")]
    orders = {
        "A": [o.Challenge("B", RAPIERS), *LUNGER], "B": IDLER,
        "C": [o.Challenge("D", RAPIERS), *LUNGER], "D": STOIC,
    }  # fmt: skip
    paper = issue(play(paris(*men), orders, rulings=(SettleVote(1, True), SettleVote(2, True))))
    assert [story.key for story in paper.stories] == ["C D", "A B"]
    assert "Guy Défunt" in paper.text.split("OBITUARIES")[1].split("VERDICTS")[0]
    assert list(paper.digest.obituaries) == ["D"]


def test_nothing_is_foretold_of_a_man_who_dies_later_in_the_month():
    orders = {
        "A": [o.Challenge("B", RAPIERS), *LUNGER],
        "B": IDLER,
        "C": [o.Challenge("B", o.Terms(3, (Weapon.RAPIER,))), *LUNGER],
    }
    world = paris(man("A"), man("B"), man("C", strength=90))
    paper = issue(play(world, orders, rulings=(SettleVote(1, True), SettleVote(2, True))))
    remarks = {
        slot
        for slot, phrases in standard().items()
        if slot.startswith("remark") and any(one.id in paper.phrases for one in phrases)
    }
    assert remarks == {"remark death"}


@pytest.mark.parametrize(
    "how",
    [
        {},
        {"his": STOIC},
        {"his": LUNGER},
        {"his": QUITTER},
        {"his": SHIRKER},
        {"mine": SHIRKER, "his": SHIRKER},
        {"mine": QUITTER, "his": QUITTER},
        {"mine": fencer("T")},
        {"mine": fencer("PR"), "his": fencer("L")},
        {"mine": STOIC, "his": STOIC},
        {"terms": PISTOLS},
        {"mine": [], "his": [], "rules": RULES},
    ],
)
def test_no_sentence_repeats_in_an_issue_of_ten_duels_however_alike(how):
    paper = issue(crowd(10, **how))
    texts = [*(story.text for story in paper.stories), *paper.digest.obituaries.values()]
    said = Counter(sentence for text in texts for sentence in sentences(text))
    assert len(paper.stories) == len({story.headline for story in paper.stories}) == 10
    assert [sentence for sentence, times in said.items() if times > 1] == []
    assert all(len(story.text.split()) <= 150 for story in paper.stories)


def test_no_joke_is_told_twice_in_a_year():
    year = [one.paper for one in issues(5)]
    jokes = {phrase.id for slot in standard().values() for phrase in slot if phrase.joke}
    told = Counter(phrase for paper in year for phrase in paper.phrases if phrase in jokes)
    assert len(told) > 100 and set(told.values()) == {1}


def test_the_particulars_go_under_the_story():
    paper = issue(crowd(1))
    assert "The weapons were rapiers." in flat(paper.text)
    assert "weapons" not in paper.stories[0].text and "vote" not in paper.stories[0].text


@pytest.mark.parametrize(
    ("endurance", "word"),
    [(90, None), (67, None), (66, "hurt"), (25, "hurt"), (24, "near the end")],
)
def test_a_man_is_seen_to_come_as_he_is(endurance, word):
    (story,) = issue(duel(STOIC, QUITTER, b={"endurance": endurance})).stories
    assert re.findall("already (marked|hurt|near the end)", story.text) == [word] * bool(word)


def test_a_fight_without_a_hit_is_told():
    """A lunge falls at every third action from the second, and 30 endurance lasts for 29."""
    (story,) = issue(duel(LUNGER, fencer("P", "never"), b={"constitution": 3})).stories
    assert re.search("without a hit|no hit|not one landed", story.text)


def test_scratches_make_no_comeback():
    """Aubert takes two lunges of 20 out of 600 before he strikes."""
    paper = issue(duel(fencer("L", "never", "X-X-X-X-X-X"), fencer("L", "UH"), a=TOUGH))
    assert "Aubert beat Brissac" in paper.text and not headed(paper, "comeback")


def test_forty_duels_make_leads_and_briefs():
    stories = issue(crowd(40)).stories
    assert [story.brief for story in stories] == [False] * 10 + [True] * 30
    assert len({story.text for story in stories}) == 40
    assert all(len(story.text.split()) < 30 for story in stories[10:])


def test_a_quiet_month_still_makes_a_paper_and_another_the_next_time():
    record = play(paris(man("A")))
    first = issue(record)
    second = issue(record, recent=first.phrases)
    assert first.stories == () and first.headline != second.headline
    assert len(first.text.split("AFFAIRS OF HONOUR")[1].split("VERDICTS")[0].split()) > 40


def test_the_longest_names_and_grievances_still_fit():
    name = "Jean Marie Louis Gaston de la Tour du Pin de la Haute Roche"
    for words in (20, 21, 400):
        grievance = "for " + "hats " * (words - 1)
        (story,) = issue(duel(LUNGER, LUNGER, a={"name": name}, grievance=grievance)).stories
        assert len(story.text.split()) <= 150
        assert ("for hats" in story.text) == (words == 20)


def test_colour_has_its_own_dice():
    record = crowd(3)
    one, other = issue(record), issue(record, colour_seed="another")
    assert one == issue(record)
    assert one.text != other.text
    assert one.digest.men == other.digest.men


def test_the_gm_retells_one_story_and_no_other_changes():
    record = crowd(3)
    ours = issue(record)
    key = ours.stories[1].key
    his = issue(record, rewritten={key: Rewrite("At 6:00 <they> fought.\n\nIt rained.", "Wet")})
    assert [one for one in his.stories if one.key != key] == [ours.stories[0], ours.stories[2]]
    assert "Wet\n---\nAt 6:00 <they> fought.\n\nIt rained.\n" in his.text
    assert "At 6:00 &lt;they&gt; fought." in his.html


def test_two_men_of_one_surname_are_told_apart():
    (story,) = issue(duel(LUNGER, IDLER, a={"name": "Jean Brissac"})).stories
    assert not re.search(r"(?<!Jean )(?<!Luc )Brissac", flat(story.text))
