"""The campaign in the paper: the month's dispatch, its rescues, and what is in store (22)."""

from collections.abc import Iterator

from pbm.render.gazette.chapter import Happening, Month
from pbm.render.gazette.facts import Facts, those
from pbm.render.gazette.history import Deed
from pbm.render.gazette.news import GRAVE
from pbm.render.gazette.notices import item
from pbm.render.gazette.paper import Form, Item, Section
from pbm.render.gazette.public import PublicRecord
from pbm.render.gazette.writer import Cue
from pbm.rules.court.events import Engaged, Rescue
from pbm.rules.months import MONTHS_END
from pbm.rules.society.house import Bearing

# The phrasebook has words for these. One that the GM has added is told by its name.
_WORDED = ("quarters", "skirmish", "siege", "battle")
# A life saved gives way to a death. One that cost the rescuer his own outweighs his bare death.
_RESCUE_WEIGHT, _SACRIFICE_WEIGHT = 330, GRAVE + 100


def dispatch(month: Month) -> Section:
    writer, intro, items = month.writer, "", []
    for day in month.record.every(Engaged):
        facts = _kind(day.kind) | those({"victory": day.won, "defeat": day.won is False})
        intro = writer.text("dispatch", "", facts, it=day.kind)
        items += [*_conduct(month, day), *_rescues(month)]
    after = month.record.after
    if (coming := after.engagement) and not month.ends_the_game:
        words = {"it": coming, "due": after.month}
        items.append(item(writer, Cue("", _kind(coming), words), "coming engagement"))
    title = writer.text("the title of the dispatch")
    return Section("dispatch", Form.NOTICES, tuple(items), intro, title=title)


def rescue_happenings(month: Month) -> Iterator[Happening]:
    for one in month.record.every(Rescue):
        if one.saved:
            cue = _about(month, one)
            yield Happening(
                angle="rescue",
                weight=_SACRIFICE_WEIGHT if "mourning" in cue.facts else _RESCUE_WEIGHT,
                who=one.rescuer,
                facts=cue.facts,
                words=cue.words,
                tells=(("rescue", one.rescuer), ("serving", one.comrade)),
                section="war",
            )


def campaign_deeds(record: PublicRecord) -> Iterator[Deed]:
    """Of a day's fighting, `it` is the engagement. Of a rescue, `other` is the comrade."""

    def deed(who: str, kind: str, it: str = "", other: str = "") -> Deed:
        return Deed(record.month, MONTHS_END, who, kind, it, other)

    for day in record.every(Engaged):
        outcome = {True: "won the day", False: "lost the day", None: "wintered"}[day.won]
        yield from (deed(who, outcome, day.kind) for who in day.bearings)
    for one in record.every(Rescue):
        if one.saved:
            yield deed(one.rescuer, "rescued", other=one.comrade)
            yield deed(one.comrade, "was rescued", other=one.rescuer)
            yield deed(one.rescuer, "mentioned")
        else:
            yield deed(one.rescuer, "came too late", other=one.comrade)
            yield deed(one.comrade, "was past saving", other=one.rescuer)


def _kind(engagement: str) -> Facts:
    return frozenset({engagement if engagement in _WORDED else "other_engagement"})


def _conduct(month: Month, day: Engaged) -> Iterator[Item]:
    for bearing in reversed(Bearing):
        if men := [month.men[who] for who, his in day.bearings.items() if his is bearing]:
            facts = those({
                bearing.value: True,
                "quarters": day.won is None,
                "mourning": month.any_gone(*(man.id for man in men)),
            })  # fmt: skip
            words = {"it": bearing.value, "men": men}
            yield item(month.writer, Cue(bearing.value, facts, words), "conduct")


def _rescues(month: Month) -> Iterator[Item]:
    for one in month.record.every(Rescue):
        if ("rescue", one.rescuer) not in month.told:
            yield item(month.writer, _about(month, one), "rescue")


def _about(month: Month, rescue: Rescue) -> Cue:
    rescuer, comrade = rescue.rescuer, rescue.comrade
    earlier = [one for one in month.history.feats(comrade, "rescued") if one.other == rescuer]
    facts = {
        "saved": rescue.saved,
        "mourning": not month.record.after.characters[rescuer].alive,
        "repaid": earlier,
        "again": any(
            one.other == comrade and one.month != month.record.month
            for one in month.history.feats(rescuer, "rescued")
        ),
    }
    return Cue(rescuer, those(facts), {"A": month.men[rescuer], "B": month.men[comrade]})
