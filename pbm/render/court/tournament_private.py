"""What a man is told in private of a tournament."""

from pbm.render.court.bouts import seen_bout
from pbm.render.private.telling import Reader, Telling
from pbm.rules.court.tournament_events import Fenced, TournamentEvent
from pbm.rules.duelling.bout import Outcome
from pbm.rules.events import Event


def _view(event: Event, reader: Reader) -> object:
    if isinstance(event, Fenced):
        return seen_bout(event, reader.man.id, reader.speller)
    return event.seen_by(reader.man.id)


def _both_sides(event: Event) -> Outcome | None:
    return event.outcome if isinstance(event, Fenced) else None


TOURNAMENT = Telling(
    template="court/tournament.txt.j2", events=TournamentEvent, view=_view, secrets=_both_sides
)
