"""The little of an issue that the site's index and career pages need. It is stored."""

from msgspec import Struct

from pbm.render.gazette.affairs import Affair
from pbm.render.gazette.paper import Row
from pbm.render.gazette.people import Person
from pbm.render.gazette.public import PublicRecord
from pbm.rules.characters import Location


class Meeting(Struct, frozen=True, array_like=True):
    """It is stored by position, so a new field goes last."""

    parties: tuple[str, str]
    weapons: tuple[str, str]
    ends: tuple[str, str]
    winner: str | None
    headline: str
    week: int = 0
    came: tuple[int, int] = (0, 0)  # How each man looked.
    left: tuple[int, int] = (0, 0)
    struck: tuple[bool, bool] = (False, False)
    shirked: tuple[bool, bool] = (False, False)
    seconds: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    lady: str = ""  # Whom the quarrel was about.


class Term(Struct, frozen=True, array_like=True):
    """An office that a man holds. It is stored by position, so a new field goes last."""

    who: str
    office: str
    until: str  # Its last month.


class Placing(Struct, frozen=True, array_like=True):
    """How far a man got in a tournament. It is stored by position, so a new field goes last."""

    who: str
    tournament: str
    round: int  # The last in which he fenced,
    rounds: int  # and that of the final.
    won: bool  # Only the champion won his last bout.
    other: str  # The id of his opponent in it.


class Digest(Struct, frozen=True, kw_only=True):
    month: str
    number: int
    headline: str
    men: tuple[Row, ...] = ()  # The dead too.
    meetings: tuple[Meeting, ...] = ()
    obituaries: dict[str, str] = {}
    society: bool = False
    chapters: tuple[str, ...] = ()  # The names of those that were on. Older issues list none.
    angle: str = ""  # The kind of headline that led.
    terms: tuple[Term, ...] = ()  # Those that are running as the month ends.
    placings: tuple[Placing, ...] = ()

    @property
    def chapters_on(self) -> tuple[str, ...]:
        if self.society and not self.chapters:
            return ("society",)
        return self.chapters

    @property
    def served(self) -> dict[str, int]:
        return {man.id: man.served for man in self.men if man.served}


def row(man: Person, sp: int) -> Row:
    record = man.record
    return Row(
        man.id, man.name, man.title, man.rank, man.regiment, man.sl, man.duelling_class, sp,
        record.won, record.lost, record.drawn, record.declined, record.killed, man.location,
        man.code, heir_of=man.heir_of,
    )  # fmt: skip


def meeting(affair: Affair, headline: str) -> Meeting:
    a, b = affair.sides
    return Meeting(
        parties=affair.ids,
        weapons=(a.weapon.value, b.weapon.value),
        ends=(a.end.value, b.end.value),
        winner=affair.winner,
        headline=headline,
        week=affair.week,
        came=(a.came.value, b.came.value),
        left=(a.left.value, b.left.value),
        struck=(bool(affair.wounds(a.man.id)), bool(affair.wounds(b.man.id))),
        shirked=(a.shirked, b.shirked),
        seconds=(tuple(one.id for one in a.seconds), tuple(one.id for one in b.seconds)),
        lady=affair.lady,
    )


def months_served(record: PublicRecord, last: Digest | None) -> dict[str, int]:
    """By those at the front this month, or leaving for it, whom the paper saw go."""
    were = {man.id: man for man in last.men} if last else {}
    served = {}
    for man in record.before.living:
        was = were.get(man.id)
        if man.in_paris:
            if record.after.characters[man.id].location is Location.FRONT:
                served[man.id] = 0
        elif was and was.location != Location.FRONT:
            served[man.id] = 1
        elif was and was.served is not None:
            served[man.id] = was.served + 1
    return served
