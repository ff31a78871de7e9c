"""The paper tells every kind of public event, and is handed nothing else."""

from functools import cache
from typing import get_args

import pytest
from msgspec.structs import replace

from pbm.house_rules import house_rules
from pbm.render.gazette.chapters import CHAPTERS
from pbm.render.gazette.issue import set_issue
from pbm.render.gazette.public import public_record
from pbm.render.gazette.site import chapter_pages, site_pages
from pbm.render.gazette.town import doings
from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.core_events import Crowns, Printed, Visited
from pbm.rules.duelling.arms import Weapon
from pbm.rules.events import Event
from pbm.rules.honour.events import Duel, Station
from pbm.rules.rulings import SettleVote
from pbm.rules.society.events import RankBought
from pbm.rules.telling import BaseEvent
from pbm.rules.world import Cause, Grounds
from tests.paris import RULES, man, paris, play
from tests.render.gazette.newsroom import IDLER, LUNGER, PRINTER, RAPIERS, STOIC, duel
from tests.render.gazette.test_court import COURT, intrigue
from tests.render.gazette.test_society import december
from tests.rules.salon import SOCIETY, month, soldier, war, weeks
from tests.rules.test_21_tournament import tournament
from tests.rules.test_22_campaign import sacrifice
from tests.rules.test_season import january
from tests.rules.test_society_properties import months

OPEN_WEEKS = house_rules({"month": {"public_weeks": True}})
PUBLIC = [
    kind for kind in get_args(Event) if kind.public or kind.made_public is not BaseEvent.made_public
]


def cause(against, due):
    return Cause(holder="A", against=against, grounds=Grounds.GRANTED, arose="1629-01", due=due)


@cache
def staged():
    """Months, with their rules, that between them hold every kind of public event."""
    director, away = man("D", director=True, sl=12, title="Comte"), Location.FRONT
    world = paris(
        man("A"), man("B", location=away), man("C", location=away), director, man("E", 20),
        man("F", 20, school=2),
        causes=(cause("B", "1630-01"), cause("C", "1629-08")),
    )  # fmt: skip
    pastime = o.Pastime("fishing", place="the court")
    orders = {
        "A": [o.Press("Mules", "Bray."), *weeks(o.Visit("the court"), o.Court("Ninon"), pastime)],
        "D": [o.Appoint("E", 1)],
    }
    school = {"A": weeks(o.Teach()), "B": weeks(o.Study(Weapon.RAPIER))}
    bought = {"A": [o.Buy("Sub")]}
    return [
        (play(world, orders, rules=OPEN_WEEKS), OPEN_WEEKS),
        (duel(LUNGER, STOIC, late={"B": [o.Challenge("A")]}), RULES),
        (december(), SOCIETY),
        *((record, COURT) for record in intrigue()),
        (january({"A": 60, "B": 0}), COURT),
        (tournament(man("A"), man("B"), man("C")), COURT),
        (month(soldier(), rules=war(death=1)), SOCIETY),
        (sacrifice(), COURT),
        (month(soldier(), rules=war(mention=1)), SOCIETY),
        (month(man("A", 20, school=1), man("B"), **school), SOCIETY),
        (month(man("A", regiment="GAS", rank="Pte", crowns=900), **bought), SOCIETY),
        *((record, SOCIETY) for seed in range(3) for _, record in months(seed)),
    ]


def text(record, rules):
    return set_issue(PRINTER, record, rules, game="G", number=1, colour_seed="c").text


@pytest.mark.parametrize("kind", PUBLIC, ids=lambda kind: kind.__name__)
def test_a_public_event_is_told_in_the_paper(kind):
    """The wording of each is tested with its section. This finds one that nothing tells."""
    holding = [one for one in staged() if public_record(*one).every(kind)]
    assert holding, f"Add a month with a public {kind.__name__} to staged()."
    for record, rules in holding:
        others = tuple(one for one in record.events if not isinstance(one, kind))
        whole = text(record, rules)
        try:
            if text(replace(record, events=others), rules) != whole:
                return
        except (KeyError, IndexError):  # The telling of another event looked for this one.
            return
    pytest.fail(f"{kind.__name__} is public, and the paper does not tell it.")


def test_news_that_is_crowded_out_can_be_told_in_brief(monkeypatch):
    monkeypatch.setattr(doings, "MOST_NAMES", 0)  # No paragraph has room for anything.
    for record, rules in staged():
        assert "None" not in text(record, rules)


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.name)
def test_each_page_of_a_chapter_is_set_and_linked_to(chapter):
    played = [(record, rules) for record, rules in staged() if chapter.is_on(rules)]
    assert played, f"Add a month with {chapter.name} switched on to staged()."
    record, rules = played[0]
    issue = set_issue(PRINTER, record, rules, game="G", number=1, colour_seed="c")
    views = chapter_pages(record.after, rules)
    pages = site_pages(
        PRINTER, game="G", issues=[issue.digest], rules_md="", guide_md="", chapters=views
    )
    for name in views[chapter.name]:
        assert f'href="{name}.html"' in pages["index.html"]
        assert "None" not in pages[f"{name}.html"]


def test_a_secret_event_and_a_secret_field_are_out_of_reach():
    record = month(man("A", regiment="GAS", rank="Pte", crowns=900), A=[o.Buy("Sub")])
    public = public_record(record, SOCIETY)
    assert record.every(Crowns) and not public.every(Crowns)
    (bought,) = public.every(RankBought)
    assert bought.rank == "Sub" and not hasattr(bought, "price")


@pytest.mark.parametrize(("alias", "author"), [(None, "A"), ("A Friend", None), ("", None)])
def test_only_a_signed_letter_has_an_author(alias, author):
    record = play(paris(man("A")), {"A": [o.Press("Mules", "Bray.", alias)]})
    (letter,) = public_record(record, RULES).every(Printed)
    assert getattr(letter, "who", None) == author


def test_weeks_are_secret_unless_the_house_rules_open_them():
    record = play(paris(man("A")), {"A": weeks(o.Visit("the court"))})
    assert not public_record(record, RULES).every(Visited)
    assert public_record(record, OPEN_WEEKS).every(Visited)


def test_a_duellist_is_styled_by_the_rank_that_he_had_bought_by_then():
    men = (
        man("A", name="Jean Aubert", regiment="GAS", rank="Pte", crowns=900),
        man("B", regiment=None),
    )
    mine = [o.Buy("Sub"), o.Challenge("B", RAPIERS), *LUNGER]
    record = month(*men, A=mine, B=IDLER, rulings=(SettleVote(1, True),))
    assert record.every(Duel)[0].stations[0] == Station("GAS", "Sub")
    assert "Private Jean Aubert" not in " ".join(text(record, SOCIETY).split())
