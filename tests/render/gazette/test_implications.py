"""Articles and notices must not imply more than happened."""

from pbm.render.gazette.history import History
from pbm.render.gazette.issue import set_issue
from pbm.render.gazette.phrasebook import standard
from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.court.matters import Matters, OpenPetition
from pbm.rules.court.orders import Back, Petition
from pbm.rules.rulings import AwardPoints
from tests.paris import play
from tests.render.gazette.newsroom import PRINTER, flat
from tests.render.gazette.test_court import COURT, REVELS, court, holding, paper
from tests.render.gazette.test_front_page import lead
from tests.render.gazette.test_threads import Run
from tests.render.gazette.test_town import cast
from tests.rules.salon import war


def test_a_lady_who_changes_lovers_twice_is_not_left_with_one_who_dropped_her():
    run = Run(cast(A={"mistress": "Margot"}, B={}, C={}, D={"sl": 18}))
    weeks = [o.Week(3, o.Court("Margot")), o.Week(4, o.Court("Babette"))]
    run.month({"B": [o.Week(1, o.Court("Margot"))], "C": weeks})
    assert "even he was hers no longer" in lead(run.issues[-1])


def test_a_man_left_at_the_top_by_a_death_is_not_thought_to_have_climbed():
    run = Run(cast(A={"sl": 9, "location": Location.FRONT}, B={"sl": 1}))
    run.month(rules=war(death=1))
    assert "He has not had to climb a rung for it." in flat(run.issues[-1].text)


def test_a_holder_who_asks_late_and_keeps_his_office_is_no_upset():
    first = play(court(C=holding(REVELS, until="1630-01")), {"A": [Petition(REVELS)]}, rules=COURT)
    second = play(first.after, {"C": [Petition(REVELS), Back("C", 6)]}, rules=COURT)
    assert second.after.characters["C"].office == REVELS
    assert paper(second, history=History(paper(first).history)).digest.angle == "office"


def test_a_man_at_the_front_is_not_shown_taking_office_in_paris():
    in_paris = {one.id for one in standard()["front office"] if "away" in one.forbids}
    world = court(matters=Matters(petitions=(OpenPetition("A", REVELS),)))
    away = court(matters=world.matters, A={"location": Location.FRONT})

    def phrases(start):
        record = play(start, {"A": [Back("A", 6)]}, rules=COURT)
        assert record.after.characters["A"].office == REVELS
        issues = (
            set_issue(PRINTER, record, COURT, game="G", number=1, colour_seed=seed)
            for seed in "abcdefgh"
        )
        return {one for issue in issues for one in issue.phrases}

    assert phrases(world) & in_paris and not phrases(away) & in_paris


def test_a_lady_given_up_and_won_again_is_not_said_to_have_been_his_all_along():
    run = Run(cast(A={"sl": 9}, B={"sl": 9}, C={"sl": 1}))
    luck = [AwardPoints(who, 12, "luck") for who in "AB"]
    run.month({"A": [o.Week(1, o.Court("Margot"))]}, rulings=luck)
    weeks = [o.Week(1, o.Court("Babette")), o.Week(2, o.Court("Margot"))]
    run.month({"A": weeks}, rulings=luck[:1])
    article = lead(run.issues[-1])
    assert run.issues[-1].digest.angle == "leader" and "Margot" not in article
