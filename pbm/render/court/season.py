"""The season in the paper: the month's occasion, and the next. Nobody's spending is told (21.2)."""

import re
from collections.abc import Iterator

from pbm.render.court.own_facts import own_facts
from pbm.render.gazette.chapter import Happening, Month
from pbm.render.gazette.facts import those
from pbm.render.gazette.history import Deed
from pbm.render.gazette.notices import item
from pbm.render.gazette.paper import Form, Item, Section
from pbm.render.gazette.public import PublicRecord
from pbm.render.gazette.town.doings import Doing, merged
from pbm.render.gazette.typesetting import printable
from pbm.render.gazette.writer import Cue
from pbm.rules.court.calendar import occasion_in
from pbm.rules.court.events import Attended, Entered
from pbm.rules.court.house import Occasion

TALK = "talk of the town"

_WEIGHT = 110  # Above a plain victory in a duel, and short of a sure article.
_A_GUEST = 5  # It is greater news to outshine a greater crowd.
_MOST_NAMED = 8  # The table of the weeks has the rest.
_NAMED_AFTER = re.compile(r"the (?:.* )?[A-Z]\S* (?P<kind>[a-z]+)")  # "the Queen Mother's ball"


def short_name(name: str) -> str:
    """An occasion without its place or its patron: "the first night", or "the ball"."""
    without_place = name.partition(" at ")[0]
    named_after = _NAMED_AFTER.fullmatch(without_place)
    return f"the {named_after['kind']}" if named_after else without_place


def _cue(occasion: Occasion) -> Cue:
    facts = own_facts("at", occasion.name) | those({"tournament": occasion.tournament})
    return Cue("season", facts, {"it": printable(occasion.name), "week": occasion.week})


def _talk_of_the_town(record: PublicRecord) -> Attended | None:
    return next((one for one in record.every(Attended) if one.talk_of_the_town), None)


def deeds(record: PublicRecord) -> Iterator[Deed]:
    if talk := _talk_of_the_town(record):
        yield Deed(record.month, talk.week, talk.who, TALK, talk.occasion)


def at_the_lists(record: PublicRecord) -> dict[int, list[Doing]]:
    """For the table of the weeks, which has the guests of other occasions already."""
    entries = record.every(Entered)
    seen = merged(Doing("seen", (one.who,), printable(one.occasion)) for one in entries)
    return {entries[0].week: list(seen)} if entries else {}


def happenings(month: Month) -> Iterator[Happening]:
    occasion, talk = occasion_in(month.record.month, month.rules), _talk_of_the_town(month.record)
    if not (occasion and talk and month.record.after.characters[talk.who].alive):
        return
    before = [one for one in month.history.deeds(talk.who, TALK) if one.month != month.record.month]
    guests = len(month.record.every(Attended))
    cue = _cue(occasion)
    yield Happening(
        angle="talk",
        weight=_WEIGHT + _A_GUEST * min(guests, _MOST_NAMED),
        who=talk.who,
        facts=cue.facts | those({"again": before}),
        words={**cue.words, "former": printable(before[-1].it) if before else ""},
        looking_back=lambda month, who: _account(month, occasion, but=who),
        tells=((TALK, talk.who),),
    )


def _account(month: Month, occasion: Occasion, but: str = "") -> str:
    """The scene and the company, which is named by level so that its order says nothing."""
    writer, cue = month.writer, _cue(occasion)
    scene = writer.say(cue, "occasion scene").text
    if occasion.tournament:
        return scene
    levels = month.record.before.characters
    guests = [one.who for one in month.record.every(Attended) if one.who != but]
    guests.sort(key=lambda who: (-levels[who].sl, who))
    cue = cue.plus(
        those({"attended": guests, "several": guests[1:], "outshone": but}),
        men=[month.men[who].full for who in guests[:_MOST_NAMED]],
        more=len(guests[_MOST_NAMED:]),
    )
    return f"{scene} {writer.say(cue, 'occasion company').text}"


def _last(month: Month, occasion: Occasion) -> Iterator[Item]:
    writer, cue, talk = month.writer, _cue(occasion), _talk_of_the_town(month.record)
    if talk and (TALK, talk.who) in month.told:
        return
    text = _account(month, occasion)
    if talk:
        text += " " + writer.say(cue.plus(A=month.men[talk.who]), "occasion talk").text
    yield Item(writer.say(cue, "occasion label").text, text)


def _next(month: Month, occasion: Occasion) -> Item:
    court = month.rules.court
    cue = _cue(occasion).plus(
        due=month.record.after.month,
        cost=court.occasion_cost,
        fee=court.entry_fee,
    )
    notice = item(month.writer, cue, "coming occasion")
    return Item(notice.label, f"{notice.text} {month.writer.say(cue, 'how to attend').text}")


def section(month: Month) -> Section:
    last = occasion_in(month.record.month, month.rules)
    coming = occasion_in(month.record.after.month, month.rules)
    assert last and coming
    items = list(_last(month, last))
    if not month.ends_the_game:
        items.append(_next(month, coming))
    title = month.writer.text("the title of the season")
    return Section("season", Form.NOTICES, tuple(items), title=title)
