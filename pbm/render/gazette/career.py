"""What a dead man was in the world, as the public history has it: rank, feats and ladies."""

from collections.abc import Iterator

from msgspec import Struct

from pbm.render.gazette.chapter import Month
from pbm.render.gazette.facts import those
from pbm.render.gazette.history import Deed, Tenure
from pbm.render.gazette.people import Person
from pbm.render.gazette.phrasebook import standard
from pbm.render.gazette.typesetting import printable
from pbm.render.gazette.writer import Cue, Sentence


class Service(Struct, frozen=True):
    """His time in one regiment."""

    regiment: str
    first: str  # The rank that he began in,
    best: str  # and the highest that he reached.


def station_lines(month: Month, cue: Cue, who: str) -> list[Sentence | None]:
    """His rise, his titles and posts, and then his soldiering."""
    return [
        _levels(month, cue, who),
        *_dignities(month, cue, who),
        *_soldiering(month, cue, who),
        *_rescues(month, cue, who),
    ]


def mistress_at_death(month: Month, who: str) -> str:
    """In society his sheet no longer says, since she was free from the day he died (11.1)."""
    lady = printable(month.record.before.characters[who].mistress or "")
    for deed in month.history.deeds(who, "won", "lost"):
        if deed.month == month.record.month:
            if deed.kind == "won":
                lady = deed.it
            elif deed.it == lady:
                lady = ""
    return lady


def ladies_lines(month: Month, cue: Cue, who: str) -> list[Sentence | None]:
    """The ladies whom he had lost, and then the one whom he leaves."""
    history, last = month.history, mistress_at_death(month, who)
    # A lady won and lost within one month is in his deeds, but has no tenure.
    loved = [
        *((one.since, one.it) for one in history.tenures(who, "mistress")),
        *((one.month, one.it) for one in history.deeds(who, "won")),
    ]
    loved.sort(key=lambda one: one[0])
    former = list(dict.fromkeys(lady for _, lady in loved if lady != last))
    lines: list[Sentence | None] = []
    if former:
        lines.append(month.writer.say(cue.plus(ladies=former), "obituary ladies"))
    if last and (successor := _successor(month, last)):
        lines.append(month.writer.say(cue.plus(B=successor), "obituary successor"))
    elif last:
        lines.append(month.writer.say(cue, "obituary mistress"))
    return lines


def _successor(month: Month, lady: str) -> Person | None:
    """The living man who has won her since, in the same month."""
    for deed in reversed(month.history.of_kind("won")):
        if deed.it == lady and deed.month == month.record.month and not month.any_gone(deed.who):
            return month.men[deed.who] if printable(month.men[deed.who].mistress) == lady else None
    return None


def _rescues(month: Month, cue: Cue, who: str) -> Iterator[Sentence]:
    """The lives that he saved, and those who saved his."""
    for kind in ("rescued", "was rescued"):
        by_comrade: dict[str, list[Deed]] = {}
        for deed in month.history.feats(who, kind):
            if deed.month != month.record.month:  # That one is how he died, and is told so.
                by_comrade.setdefault(deed.other, []).append(deed)
        for comrade, deeds in by_comrade.items():
            facts = those({"several": deeds[1:], "outlived": not month.any_gone(comrade)})
            rescue = cue.plus(facts, B=month.men[comrade], n=len(deeds), last=deeds[-1])
            yield month.writer.say(rescue, f"obituary {kind}")


def wreath_lines(month: Month, cue: Cue, who: str) -> Iterator[Sentence]:
    """The tournaments that he won."""
    if wins := month.history.feats(who, "champion"):
        wreaths = list(dict.fromkeys(deed.it for deed in wins))
        champion = cue.plus(
            those({"several": wins[1:]}), wreaths=wreaths, n=len(wins), last=wins[-1]
        )
        yield month.writer.say(champion, "obituary champion")


def _dignities(month: Month, cue: Cue, who: str) -> Iterator[Sentence]:
    """A chapter's own kind of tenure is listed too, if it has a heading `the dignity KIND`."""
    writer = month.writer
    titles = month.history.tenures(who, "title")
    if titles:
        granted = those({"ennobled": titles[-1].seen_to_begin, "several": titles[1:]})
        earlier = [one.it for one in titles[:-1]]
        title = cue.plus(granted, title=titles[-1], earlier=earlier)
        yield writer.say(title, "obituary title")
    held = {
        (one.kind, one.it): one
        for one in month.history.tenures(who)
        if f"the dignity {one.kind}" in standard()
    }
    if held:
        dignities = [_dignity(month, one) for one in held.values()]
        yield writer.say(cue.plus(dignities=dignities), "obituary dignities")


def _dignity(month: Month, tenure: Tenure) -> str:
    facts = those({"director": tenure.it == "director"})
    return month.writer.text(f"the dignity {tenure.kind}", "", facts, it=tenure.it)


def _levels(month: Month, cue: Cue, who: str) -> Sentence | None:
    """The history remembers a year of steps on the ladder, each of one level."""
    level, steps = month.men[who].sl, month.history.deeds(who, "rose", "fell")
    if not steps:
        return month.writer.offer(cue, "obituary level")
    start = int(steps[0].it) + (-1 if steps[0].kind == "rose" else 1)
    peak = max(start, level, *(int(one.it) for one in steps))
    facts = those({
        "rises": level > start,
        "falls": level < start,
        "peaked": peak > max(start, level),
    })  # fmt: skip
    climb = cue.plus(facts, start=start, peak=peak, since=steps[0])
    return month.writer.offer(climb, "obituary ladder")


def _soldiering(month: Month, cue: Cue, who: str) -> Iterator[Sentence]:
    writer, man = month.writer, month.men[who]
    services = _services(month, who)
    last = services.pop(man.regiment, None)
    if services:
        former = [writer.text("the service", service=one) for one in services.values()]
        yield writer.say(cue.plus(services=former), "obituary former regiments")
    if last:
        facts = those({
            "transferred": services,
            "promoted": last.first != last.best,
            "reduced": last.best != man.rank,
            "styled": man.style == man.rank,  # His name is printed with his rank already.
        })  # fmt: skip
        yield writer.say(cue.plus(facts, service=last), "obituary regiment")
    if mentions := month.record.after.characters[who].mentions:
        yield writer.say(cue.plus(mentions=mentions), "obituary mentions")


def _services(month: Month, who: str) -> dict[str, Service]:
    """By regiment, in the order in which he joined them."""
    seniority = {rank.name: n for n, rank in enumerate(month.rules.ranks.values())}
    ranks: dict[str, list[str]] = {}
    for one in month.history.tenures(who, "rank"):
        ranks.setdefault(one.within, []).append(one.it)
    return {
        regiment: Service(regiment, held[0], max(held, key=lambda rank: seniority.get(rank, -1)))
        for regiment, held in ranks.items()
    }
