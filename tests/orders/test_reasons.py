"""Every reason for failure has its own words, and a new order is vetted with no code of its own."""

import pytest

from pbm.orders.chapters import CHAPTERS
from pbm.render.problems import word_problem
from pbm.rules import month
from pbm.rules import orders as o
from pbm.rules.chapter import Step
from pbm.rules.reasons import Reason
from pbm.rules.schools.events import Bar
from pbm.rules.society import terms
from pbm.rules.society.events import BusinessFailed
from pbm.rules.society.snags import Hitch, Snag
from tests.orders.situations import PRINTER
from tests.orders.test_society import receipt


def test_every_list_of_reasons_is_tried_here():
    assert set(Reason.__subclasses__()) == {Bar, *(chapter.reasons for chapter in CHAPTERS)}


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.name)
def test_each_reason_of_a_chapter_has_its_own_words(chapter):
    def worded(reason):
        details = {"chapter": chapter.name, "snag": Snag(reason, 7, 3), "unsure": False}
        return word_problem(PRINTER, "failing.snag", details)

    said = [worded(reason) for reason in chapter.reasons]
    assert len(set(said)) == len(said)
    assert not [one for one in said if "None" in one or one.endswith(": .")]


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.name)
def test_each_reason_of_a_chapter_can_explain_a_wasted_week(chapter):
    for reason in chapter.reasons:
        details = {"chapter": chapter.name, "snag": Snag(reason, 7, 3)}
        said = word_problem(
            PRINTER, "failing.idle", details | {"weeks": [2], "second_choice": False}
        )
        assert "week 2 will be wasted" in said


def test_each_bar_to_an_appointment_has_its_own_words():
    details = {"name": "Cyprien", "id": "CD", "school": 2, "schools": [1, 2], "unsure": False}
    details |= {"staff": [("EF", "Eustache")], "sl": 4, "expertise": 12}
    said = {
        bar: word_problem(PRINTER, "vetting.cannot_appoint", details | {"why": bar.name.lower()})
        for bar in Bar
    }
    # A man's expertise is his secret, so the Director cannot tell that bar from his level.
    assert said.pop(Bar.EXPERTISE) == said[Bar.LEVEL]
    assert all(said.values())
    assert len(set(said.values())) == len(said)


def test_a_new_condition_in_a_rule_reaches_the_receipt_and_its_reason_decides_the_verdict(
    monkeypatch,
):
    monkeypatch.setattr(terms, "bar_to_club", lambda *_: Snag(Hitch.NEWCOMER))
    said = receipt("Club: Red Phillips")
    assert (said.orders, list(said.errors), said.warnings) == ([], ["snag"], {})

    monkeypatch.setattr(terms, "bar_to_club", lambda *_: Snag(Hitch.UNWELCOME))
    said = receipt("Club: Red Phillips")
    assert (len(said.orders), said.errors, list(said.warnings)) == (1, {}, ["snag"])


def test_an_order_that_a_new_step_fails_at_the_months_end_is_refused(monkeypatch):
    def forbid_grand_living(ledger):
        for man in ledger.living:
            if order := ledger.orders[man.id].one(o.Live):
                ledger.note(BusinessFailed(man.id, order, Snag(Hitch.LEVEL, 9, man.sl), rule="0"))

    step = Step(month.SOCIETY, forbid_grand_living)
    monkeypatch.setattr(month, "AFTER_THE_WEEKS", (*month.AFTER_THE_WEEKS, step))
    assert receipt("Live: grandly").errors == {
        "snag": "This cannot be done: it needs SL 9, and yours is 5."
    }
