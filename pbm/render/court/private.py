"""What a man is told in private of his month at court."""

from pbm.render.private.telling import Reader, SheetPart, Telling
from pbm.rules.court import events as e
from pbm.rules.events import Event
from pbm.rules.months import months_after
from pbm.rules.telling import Seen

_TEMPLATE = "court/private.txt.j2"


def _view(event: Event, reader: Reader) -> Seen:
    """The fields that he may see, and `who` he is, since the words differ for the two parties."""
    it = event.seen_by(reader.man.id)
    it.who = reader.man.id
    if isinstance(event, e.Petitioned | e.Denounced):
        it.decided_in = months_after(reader.world.month)
    return it


def _opposers(event: Event) -> dict[str, int] | None:
    return event.opposers if isinstance(event, e.Heard) else None


TELLING = Telling(
    template=_TEMPLATE,
    events=e.CourtEvent,
    merits=tuple(e.Merit),
    accounts=tuple(e.Account),
    view=_view,
    secrets=_opposers,
)
SHEET = SheetPart(
    played=lambda rules: rules.court.enabled, template=_TEMPLATE, figures=("favours", "renown")
)
