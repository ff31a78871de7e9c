"""What a man is told in private of his month in society."""

from pbm.render.private.telling import Reader, SheetPart, Telling
from pbm.rules.core_events import Crowns, Points
from pbm.rules.events import Event
from pbm.rules.months import month_index
from pbm.rules.society import events as e
from pbm.rules.society import terms
from pbm.rules.telling import Seen

_TEMPLATE = "society/private.txt.j2"


def _view(event: Event, reader: Reader) -> Seen:
    """The fields that he may see, with the figures that the wording looks up beside them.

    Nothing that is read from `man` here can change between the month's start and the event.
    """
    man, rules, it = reader.man, reader.rules, event.seen_by(reader.man.id)
    match event:
        case e.Repaid() | e.Weighed():
            it.at_front = not man.in_paris
        case e.RankBought():
            it.standing = terms.standing(it.regiment, rules)
        case e.Applied():
            it.standing = terms.standing(it.activity.regiment, rules)
        case Points(merit=e.Merit.SOLDIER):
            it.standing = terms.standing(it.regiment, rules) if it.regiment else 0
        case e.Wooed() | e.MistressLost():
            it.her = terms.lady_named(it.lady, rules)
        case Points(merit=e.Merit.MISTRESS) | Crowns(account=e.Account.MISTRESS):
            it.her = terms.lady_named(it.about, rules)
        case Points(merit=e.Merit.TOADIED):
            it.host_sl = reader.world.characters[it.other].sl  # It is public (11.6).
        case e.Fell():
            it.regiment, it.rank, it.mistress = man.regiment, man.rank, man.mistress
            it.mentions = man.mentions
        case e.Campaigned():
            it.in_a_regiment = man.regiment is not None
            it.term = man.serves_until or reader.world.month
            it.months_left = month_index(it.term) - month_index(reader.world.month)
    return it


TELLING = Telling(
    template=_TEMPLATE,
    events=e.SocietyEvent,
    merits=tuple(e.Merit),
    accounts=tuple(e.Account),
    view=_view,
)
SHEET = SheetPart(
    played=lambda rules: rules.society.enabled, template=_TEMPLATE, figures=("debt", "mentions")
)
