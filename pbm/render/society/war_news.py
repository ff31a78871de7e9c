"""Articles from the front: a death, a homecoming, or a mention in dispatches."""

from collections.abc import Iterator

from pbm.render.gazette.background import Recollection, begun, in_month, recalled
from pbm.render.gazette.career import mistress_at_death
from pbm.render.gazette.chapter import Happening, Month
from pbm.render.gazette.digest import months_served
from pbm.render.gazette.facts import those
from pbm.render.gazette.history import Deed
from pbm.render.gazette.news import GRAVE
from pbm.render.gazette.typesetting import printable
from pbm.render.gazette.writer import Cue
from pbm.render.society.tour import Tour, tour_of
from pbm.rules.society import events as e

_EMINENT = 20  # A man's level adds to the weight of his death, up to this.
_MOST_MOURNED = 3  # Comrades that one sentence names.


def war_happenings(month: Month) -> Iterator[Happening]:
    yield from _deaths(month)
    yield from _homecomings(month)
    yield from _mentions(month)


def _deaths(month: Month) -> Iterator[Happening]:
    served = months_served(month.record, month.last)
    for fell in month.record.every(e.Fell):
        man = month.men[fell.who]
        rescuers = [
            one.other if one.kind == "was past saving" else one.who
            for one in _vain_attempts(month, man.id)
        ]
        yield Happening(
            angle="fallen",
            weight=GRAVE + min(man.sl, _EMINENT),
            who=man.id,
            facts=those({"soldier": man.regiment, "counted": served.get(man.id)}),
            words={"n": served.get(man.id, 0)},
            looking_back=_how_he_fell,
            tells=(("killed", man.id),),
            recalls=tuple(("rescue", who) for who in rescuers),
            section="war",
        )


def _homecomings(month: Month) -> Iterator[Happening]:
    """One is told by what the war has made of him, and only if it has made something."""
    for home in month.record.every(e.Returned):
        tour = tour_of(month, home.who)
        if tour.laurels:
            mentions = len(tour.every("mentioned"))
            yield Happening(
                angle="hero",
                weight=min(190 + 15 * len(tour.laurels), 250),
                who=home.who,
                facts=those({
                    "promoted": tour.left_as,
                    "mentioned": mentions,
                    "again": tour.number > 1,
                }),
                words={"former": tour.left_as, "n": mentions, "tours": tour.number},
                looking_back=_how_he_fared,
                tells=(("returned", home.who), ("mentioned", home.who), ("promoted", home.who)),
                section="war",
            )  # fmt: skip


def _mentions(month: Month) -> Iterator[Happening]:
    for one in month.record.every(e.Campaigned):
        if one.mentioned:
            mentions = month.record.after.characters[one.who].mentions
            yield Happening(
                angle="mention",
                weight=130,
                who=one.who,
                facts=those({"promoted": one.promoted}),
                words={"n": mentions},
                tells=(("mentioned", one.who), ("promoted", one.who)),
                section="war",
            )


def _how_he_fared(month: Month, who: str) -> str:
    """His great day, the men who did not come back, and what he finds at home."""
    tour = tour_of(month, who)
    great_day = [*_rescues(month, tour), *_best_day(month, tour)][:1]
    return recalled(month, who, [*great_day, *_the_dead(month, tour), *_at_home(month, who, tour)])


def _how_he_fell(month: Month, who: str) -> str:
    tour, lines = tour_of(month, who), list[Recollection]()
    if then := begun(month, tour.tenure):
        facts = those({"again": tour.number > 1, "decorated": tour.laurels})
        lines.append(("marched", Cue(who, facts, {"then": then, "tours": tour.number})))
    for day in tour.every("won the day", "lost the day", "wintered")[-1:]:
        lines.append(("last day", _day_cue(month, day)))
    for attempt in _vain_attempts(month, who):
        lines.append((attempt.kind, Cue(who, words={"B": month.men[attempt.other]})))
    if lady := mistress_at_death(month, who):
        lines.append(("bereft", Cue(who, words={"lady": lady})))
    return recalled(month, who, lines)


def _vain_attempts(month: Month, who: str) -> list[Deed]:
    """The last made this month to save a man who fell, or the one in which he fell."""
    attempts = month.history.deeds(who, "was past saving", "came too late")
    return [one for one in attempts if one.month == month.record.month][-1:]


def _day_cue(month: Month, day: Deed) -> Cue:
    facts = those({"victory": day.kind == "won the day", "defeat": day.kind == "lost the day"})
    return Cue(day.who, facts, {"it": day.it, "then": in_month(month, day.month)})


def _rescues(month: Month, tour: Tour) -> Iterator[Recollection]:
    for deed in reversed(tour.every("rescued", "was rescued")):
        words = {"B": month.men[deed.other], "then": in_month(month, deed.month)}
        yield deed.kind, Cue(deed.who, words=words)


def _best_day(month: Month, tour: Tour) -> Iterator[Recollection]:
    """The last fight that brought him a mention or a promotion. Only the court has such days."""
    honoured = {one.month for one in tour.laurels}
    for day in reversed(tour.every("won the day", "lost the day")):
        if day.month in honoured:
            yield "best day", _day_cue(month, day)


def _the_dead(month: Month, tour: Tour) -> Iterator[Recollection]:
    """Those who were killed while he was there. He was not, in the month that he marched."""
    dead = [
        month.men[deed.who]
        for deed in month.history.of_kind("killed")
        if deed.month > tour.tenure.since and deed.who in month.men
    ]
    if dead:
        facts = those({"throng": len(dead) > _MOST_MOURNED})
        yield "comrades", Cue("", facts, {"men": dead, "n": len(dead)})


def _at_home(month: Month, who: str, tour: Tour) -> Iterator[Recollection]:
    man = month.men[who]
    steps = [step for step in tour.every("rose") if step.month > tour.tenure.since]
    if len(steps) > 1:  # A mention nearly always brings one.
        yield "risen abroad", Cue(who)
    for theft in tour.every("lost"):
        if theft.other:
            rival = month.men[theft.other]
            facts = those({"kept": printable(rival.mistress) == theft.it})
            yield "forsaken", Cue(who, facts, {"lady": theft.it, "B": rival})
    if lady := printable(man.mistress):
        calls = [*month.history.of_kind("refused"), *month.history.of_kind("crowded")]
        suitors = {call.who for call in calls if call.it == lady and call.month > tour.tenure.since}
        words = {"lady": lady, "n": len(suitors)}
        yield "awaited", Cue(who, those({"besieged": suitors}), words)
