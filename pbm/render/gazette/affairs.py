"""Each duel as a spectator saw it. Nothing past this module can reach a secret of a fight (1.3)."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from pbm.render.gazette.people import Person
from pbm.render.gazette.typesetting import quotable
from pbm.rules.characters import Tie, tie
from pbm.rules.duelling.arms import Action, Weapon
from pbm.rules.duelling.blows import Fate
from pbm.rules.duelling.bout import End
from pbm.rules.duelling.pistols import Result
from pbm.rules.events import Arming, Counted, Died, Duel, Merit, Points, Record
from pbm.rules.house import Rules
from pbm.rules.orders import PistolTerms
from pbm.rules.world import Grounds, LastDuel, pair


class Stroke(Struct, frozen=True):
    at: int  # The number of the action, from 1.
    by: str
    blow: Action
    met: Action
    fate: Fate
    weight: float  # From the rulebook's two tables alone, whatever the arm behind it.

    @property
    def landed(self) -> bool:
        return self.fate is Fate.LANDED


class Ball(Struct, frozen=True):
    at: int  # The exchange, from 1.
    by: str
    result: Result
    place: str


class Principal(Struct, frozen=True, kw_only=True):
    man: Person  # As the month began.
    weapon: Weapon
    seconds: tuple[Person, ...]
    end: End
    yielded: bool  # Even if he was killed in doing so.
    bandaged: bool  # 6.3: the standings show what he gained by it.
    doomed: bool  # He was to die in a later duel of the month.
    streak: int
    outings: int  # His earlier duels this month, fought or not.


class Affair(Struct, frozen=True, kw_only=True):
    sides: tuple[Principal, Principal]  # The offended party first.
    month: str
    week: int
    grounds: Grounds
    grievance: str
    lady: str  # Whom the quarrel was about.
    delayed: bool
    tally: tuple[int, int] | None  # If it was carried this month by the votes alone.
    on_the_spot: bool
    place: str
    door: str  # The lady at whose door they met.
    tie: Tie
    arming: Arming
    last: LastDuel | None
    winner: str | None
    length: int  # In actions, or exchanges of fire.
    strokes: tuple[Stroke, ...]
    pistols: PistolTerms | None
    balls: tuple[Ball, ...]

    @property
    def ids(self) -> tuple[str, str]:
        return self.sides[0].man.id, self.sides[1].man.id

    @property
    def key(self) -> str:
        return " ".join(pair(*self.ids))

    @property
    def fought(self) -> bool:
        return all(side.end is not End.DECLINED for side in self.sides)

    def facing(self, who: str) -> tuple[Principal, Principal]:
        """This man, and then his opponent."""
        return self.sides if who == self.ids[0] else self.sides[::-1]

    def wounds(self, who: str) -> list[int]:
        """When he was struck."""
        blows = [one.at for one in self.strokes if one.by != who and one.landed]
        return blows + [one.at for one in self.balls if one.by != who and one.place]


def affairs(record: Record, men: Mapping[str, Person], rules: Rules) -> list[Affair]:
    tallies = {c.challenge.number: (c.yes, c.no) for c in record.every(Counted) if not c.ruled}
    bandaged = {(p.who, p.other) for p in record.every(Points) if p.merit is Merit.FOUGHT_WOUNDED}
    sheets, outings = record.before.characters, dict.fromkeys(men, 0)
    dead = {death.who for death in record.every(Died)}
    seen = []
    for duel in record.every(Duel):
        a, b = (
            Principal(
                man=men[side.who],
                weapon=side.weapon,
                seconds=tuple(men[who] for who in attendance.seconds),
                end=side.end,
                yielded=bool(side.fencing and side.fencing.surrendered),
                bandaged=(side.who, other) in bandaged,
                doomed=side.who in dead and side.end is not End.DEAD,
                streak=streak,
                outings=outings[side.who],
            )
            for side, other, attendance, streak in zip(
                duel.outcome.sides, duel.parties[::-1], duel.attendance, duel.streaks, strict=True
            )
        )
        regiments = tie(sheets[a.man.id], sheets[b.man.id], rules)
        tally = tallies.get(duel.causes[0].number or 0)
        seen.append(_affair(duel, (a, b), record.month, tally, regiments))
        for who in duel.parties:
            outings[who] += 1
    return seen


def _affair(
    duel: Duel,
    sides: tuple[Principal, Principal],
    month: str,
    tally: tuple[int, int] | None,
    regiments: Tie,
) -> Affair:
    cause, gunplay, fencing = duel.causes[0], duel.outcome.gunplay, duel.outcome.sides[0].fencing
    shots = gunplay.shots if gunplay else ()
    return Affair(
        sides=sides,
        month=month,
        week=duel.week,
        grounds=cause.grounds,
        grievance=quotable(cause.grievance),
        lady=cause.lady or "",
        delayed=cause.due < month,
        tally=tally,
        on_the_spot=duel.on_the_spot,
        place=duel.place or "",
        door=duel.lady or "",
        tie=regiments,
        arming=duel.arming,
        last=duel.last,
        winner=duel.outcome.winner,
        length=len(fencing.moves) if fencing else max((s.exchange for s in shots), default=0),
        strokes=tuple(sorted(_strokes(duel), key=lambda stroke: stroke.at)),
        pistols=gunplay.terms if gunplay else None,
        balls=tuple(Ball(s.exchange, s.by, s.result, s.place or "") for s in shots),
    )


def _strokes(duel: Duel) -> Iterator[Stroke]:
    for me, him in (duel.outcome.sides, duel.outcome.sides[::-1]):
        if me.fencing and him.fencing:
            moves = zip(me.fencing.moves, him.fencing.moves, strict=True)
            for at, (mine, his) in enumerate(moves, 1):
                if blow := mine.blow:
                    weight = float(blow.weapon_factor * blow.action_factor)
                    yield Stroke(at, me.who, mine.action, his.action, blow.fate, weight)
