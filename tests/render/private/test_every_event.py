"""Every event, with every member of the enums and unions in it, is told in words of its own."""

from collections import defaultdict
from functools import cache
from typing import get_args

import pytest
from jinja2 import UndefinedError

from pbm.render.private.dossier import happening
from pbm.render.private.explain import explain
from pbm.render.private.narrator import Narrator
from pbm.render.private.report import private_reports
from pbm.render.private.telling import Reader
from pbm.rules import orders as o
from pbm.rules.core_events import Points
from pbm.rules.events import Event, Record
from pbm.rules.society.events import BusinessFailed, Thwarted
from pbm.rules.society.snags import Hitch, Snag
from pbm.rules.telling import BaseEvent, OwnEvent, Part
from tests.render.private.examples import WORLD, examples
from tests.render.private.telling import PRINTER, SPELLER, flat, report, why
from tests.rules.merits import ACCOUNTS, MERITS
from tests.rules.salon import SOCIETY
from tests.rules.test_completeness import played

KINDS = get_args(Event)
NARRATOR = Narrator(PRINTER, WORLD, SOCIETY)


def handed(event, who):
    return happening(event, Reader(WORLD.characters[who], WORLD, SOCIETY, SPELLER))


def sentence(event, who):
    return NARRATOR.say("tell", handed(event, who))


def explained(event, who):
    return flat(explain(PRINTER, Record(WORLD, WORLD, (event,)), SOCIETY, who, SPELLER))


@cache
def told(kind):
    """Each example, as (choice, event, reader, his sentence, his explanation)."""
    return [
        (choice, event, who, sentence(event, who), explained(event, who))
        for choice, event in examples(kind)
        for who in event.concerns
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_each_reader_has_words_for_it_with_no_gap_in_them(kind):
    for _, event, _, words, explanation in told(kind):
        assert words
        for gap in ("None", " ,", " .", "()", "[]"):
            assert gap not in f"{words} {explanation}", event


@pytest.mark.parametrize("kind", KINDS)
def test_each_member_of_its_enums_and_unions_has_its_own_words(kind):
    members = defaultdict(set)
    for choice, event, who, _, explanation in told(kind):
        if choice and who == event.concerns[0]:
            field, member = choice
            members[field, explanation].add(str(member))
    alike = [
        (field, sorted(them))
        for (field, _), them in members.items()
        if len(them) > 1 and not is_unspoken(kind, field, them)
    ]
    assert alike == []


def is_unspoken(kind, field, members):
    """Whether these choices are told alike on purpose."""
    path = field.split(".")
    if kind is Thwarted:
        return members <= {"Visit", "Carouse", "Pastime"} or members == {"Court", "Pastime"}
    # A week is told by what came of it. A quarrel's weapons are told with its duel.
    return "activity" in path or "terms" in path or "sword" in path


def test_no_two_kinds_of_event_are_told_in_the_same_words():
    kinds = defaultdict(set)
    for kind in KINDS:
        unit = kind.part if kind.part in (Part.PURSE, Part.POINTS) else None
        for *_, words, _ in told(kind):
            kinds[words, unit].add(kind.__name__)
    assert {words: them for words, them in kinds.items() if len(them) > 1} == {}


@pytest.mark.parametrize("kind", KINDS)
def test_it_is_in_the_reports_of_those_it_concerns_and_of_nobody_else(kind):
    _, event = examples(kind)[0]
    empty, record = Record(WORLD, WORLD, ()), Record(WORLD, WORLD, (event,))
    for who in WORLD.characters:
        if who not in event.concerns:
            assert report(record, who) == report(empty, who)
            assert why(record, who) == why(empty, who)
        elif kind.part is not Part.EXPLAIN_ONLY:
            assert sentence(event, who) in flat(report(record, who, SOCIETY).text)
    if for_gm := event.for_gm():
        his = WORLD.characters[event.concerns[0]]
        assert " | " in PRINTER.line("gm/attention.txt.j2", for_gm[0], man=his, **for_gm[1])


def months_with_something_new():
    """Enough played months to hold every kind of event, of SP and of crowns."""
    seen = set()
    for _, rules, record in played():
        kinds = {
            (type(one), getattr(one, "merit", None), getattr(one, "account", None))
            for one in record.events
        }
        if kinds - seen:
            seen |= kinds
            yield record, rules


def test_played_months_fill_in_all_that_the_words_need():
    """Made-up examples have every field, so only play shows that a step leaves one empty."""
    for record, rules in months_with_something_new():
        pages = private_reports(PRINTER, record, rules, SPELLER)
        for who, page in pages.items():
            assert "None" not in page.text + explain(PRINTER, record, rules, who, SPELLER)


@pytest.mark.parametrize("kind", KINDS)
def test_no_template_is_handed_an_event_whole(kind):
    for _, event in examples(kind):
        event.seen_by_all()  # It fails if `public` names a field that is not there.
        for who in event.concerns:
            it = handed(event, who).it
            assert not isinstance(it, BaseEvent)
            assert not isinstance(getattr(it, "meant", None), BaseEvent)


def test_a_field_is_secret_until_it_is_declared():
    class Plotted(OwnEvent, frozen=True):
        macro, told, public = "plotted", ("price",), ("who",)
        price: int
        informer: str

    event = Plotted("A", 30, "B", rule="1")
    assert vars(event.seen_by("A")) == {"macro": "plotted", "rule": "1", "price": 30}
    assert vars(event.seen_by_all()) == {"macro": "plotted", "who": "A"}
    assert Points("A", 1, "ruling", rule="GM").seen_by_all() is None


def test_a_kind_without_words_is_an_error():
    with pytest.raises(UndefinedError, match="Volunteer"):
        sentence(BusinessFailed("A", o.Volunteer(1), Snag(Hitch.IN_DEBT), rule="1"), "A")
    with pytest.raises(LookupError, match="sainthood"):
        sentence(Points("A", 1, "sainthood", rule="1"), "A")


def test_no_two_chapters_store_a_merit_or_an_account_under_one_name():
    assert len(set(MERITS)) == len(MERITS)
    assert len(set(ACCOUNTS)) == len(ACCOUNTS)


def descendants(kind):
    return {one for child in kind.__subclasses__() for one in (child, *descendants(child))}


def test_every_declared_event_is_in_the_union():
    tagged = {kind for kind in descendants(BaseEvent) if kind.__struct_config__.tag}
    assert tagged == set(KINDS)
