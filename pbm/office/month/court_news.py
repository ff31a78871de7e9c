"""What the GM's draft says of the court, with the figures that the players are not told."""

from collections import defaultdict
from collections.abc import Iterator

from pbm.rules.court import events as c
from pbm.rules.events import Record
from pbm.rules.telling import ForGM


def court_news(record: Record) -> Iterator[ForGM]:
    """Who was before the King, what came of it, and who will be before him next month."""
    men = record.after.characters
    spenders = defaultdict(list)
    for spent in record.every(c.FavoursSpent):
        spenders[spent.whom, spent.against].append(spent)
    for heard in record.every(c.Heard):
        backers, opposers = spenders[heard.who, False], spenders[heard.who, True]
        yield (
            "heard",
            {"man": men[heard.who], "it": heard, "backers": backers, "opposers": opposers},
        )
    for event in record.events:
        match event:
            case c.PetitionDecided() | c.OfficeLeft():
                yield event.macro, {"man": men[event.who], "it": event}
            case c.Rescue():
                yield (
                    event.macro,
                    {"man": men[event.rescuer], "comrade": men[event.comrade], "it": event},
                )
            case c.DenunciationDecided():
                yield event.macro, {"man": men[event.accused], "it": event}
    for petition in record.every(c.Petitioned):
        yield "petitioned", {"man": men[petition.who], "it": petition}
    for charge in record.every(c.Denounced):
        yield "denounced", {"man": men[charge.accused], "it": charge}
