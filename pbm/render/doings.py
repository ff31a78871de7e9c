"""Where each man was in each week, and what he did there, for the GM."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct

from pbm.render.printer import Printer
from pbm.rules.events import Record, WeekEvent
from pbm.rules.honour.events import Duel
from pbm.rules.months import WEEKS

_WORDS = "gm/weeks.txt.j2"


class WeekSpent(Struct, frozen=True):
    did: str
    place: str | None = None
    lady: str | None = None
    opponents: tuple[str, ...] = ()  # Whom he met on the ground, even if one of them declined.


class Doings(Struct, frozen=True):
    weeks: list[WeekSpent]
    for_gm: list[str]

    @property
    def opponents(self) -> list[str]:
        return [who for week in self.weeks for who in week.opponents]


def doings(
    printer: Printer, record: Record, for_gm: Mapping[str, list[str]] = {}
) -> dict[str, Doings]:
    # Where he fell back on his `otherwise`, that is the later event.
    spent = {(one.who, one.week): one for one in record.events if isinstance(one, WeekEvent)}
    met: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
    for duel in record.every(Duel):
        for who, other in (duel.parties, duel.parties[::-1]):
            met[who, duel.week].append(other)

    def week_of(who: str, week: int) -> WeekSpent:
        opponents = tuple(met[who, week])
        if (event := spent.get((who, week))) is None:
            gone = printer.line(_WORDS, "gone", man=record.after.characters[who], duels=opponents)
            return WeekSpent(gone, opponents=opponents)
        place, lady = event.company or (None, None)
        return WeekSpent(printer.line(_WORDS, event.macro, it=event), place, lady, opponents)

    return {
        who: Doings([week_of(who, week) for week in WEEKS], for_gm.get(who, []))
        for who in record.after.characters
    }
