"""A week at the month's occasion (21.1, 21.2)."""

from pbm.orders.declaration import ActivityKind
from pbm.rules.court.orders import Attend

ATTEND = ActivityKind(
    stores=Attend,
    rule="attending",
    example="attend",
    read=lambda context, tree: Attend(),
    write=lambda activity, spell: "attend",
)
