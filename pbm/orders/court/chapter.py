"""All that the court adds to the order language. Its grammar is grammar/court.peg."""

from pbm.orders.chapter import Chapter
from pbm.orders.court import advice, attending, comrades, kinds
from pbm.orders.declaration import LineKind
from pbm.rules.court import chapter as court_rules
from pbm.rules.court.snags import Rebuff

COURT = Chapter(
    name="court",
    is_on=court_rules.COURT.in_play,
    reasons=Rebuff,
    kinds=[
        *(one for one in vars(kinds).values() if isinstance(one, LineKind)),
        attending.ATTEND_WITH_NO_WEEK,
        comrades.STAND_BY,
    ],
    activities=(attending.ATTEND,),
    advisers=(advice.on_backing_a_challenger,),
)
