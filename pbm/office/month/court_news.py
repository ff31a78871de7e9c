"""What the GM's draft says of the court, with the figures that the players are not told."""

from collections import defaultdict
from collections.abc import Iterator

from pbm.rules.court import events as c
from pbm.rules.court.tournament_events import Crowned, Fenced, Unopposed
from pbm.rules.events import Record
from pbm.rules.telling import ForGM


def court_news(record: Record, *, ends_the_game: bool) -> Iterator[ForGM]:
    """Who was before the King, what came of it, the tournament, and next month's matters."""
    men = record.after.characters
    spenders = defaultdict(list)
    for spent in record.every(c.FavoursSpent):
        spenders[spent.whom, spent.against].append(spent)
    for heard in record.every(c.Heard):
        sides = {"backers": spenders[heard.who, False], "opposers": spenders[heard.who, True]}
        yield "heard", {"man": men[heard.who], "it": heard, **sides}
    for event in record.events:
        match event:
            case c.PetitionDecided() | c.OfficeLeft() | Unopposed():
                yield event.macro, {"man": men[event.who], "it": event}
            case c.Rescue():
                rescuer, comrade = men[event.rescuer], men[event.comrade]
                yield event.macro, {"man": rescuer, "comrade": comrade, "it": event}
            case c.DenunciationDecided():
                yield event.macro, {"man": men[event.accused], "it": event}
            case Crowned():
                final = next(bout for bout in record.every(Fenced) if bout.round == bout.rounds)
                yield event.macro, {"man": men[event.who], "loser": men[final.loser], "it": event}
    for petition in record.every(c.Petitioned):
        yield "petitioned", {"man": men[petition.who], "it": petition, "last": ends_the_game}
    for charge in record.every(c.Denounced):
        yield "denounced", {"man": men[charge.accused], "it": charge, "last": ends_the_game}
