"""All that society adds to the order language. Its grammar is grammar/society.peg."""

from pbm.orders.chapter import Chapter
from pbm.orders.declaration import LineKind
from pbm.orders.society import activities, advice, kinds
from pbm.rules.society import chapter as society_rules
from pbm.rules.society.snags import Hitch

SOCIETY = Chapter(
    name="society",
    is_on=society_rules.SOCIETY.in_play,
    reasons=Hitch,
    kinds=[one for one in vars(kinds).values() if isinstance(one, LineKind)],
    activities=activities.ACTIVITIES,
    extras=activities.EXTRAS,
    advisers=(advice.on_gambling, advice.on_hosts, advice.on_loans),
    joining=kinds.joining,
)
