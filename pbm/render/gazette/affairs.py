"""Each duel as a spectator saw it. Nothing past this module can reach a secret of a fight (1.3)."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from pbm.common.text import fold
from pbm.render.gazette.history import Deed, History
from pbm.render.gazette.outings import Fared, Look, Outing, fared, look
from pbm.render.gazette.people import Person, stationed
from pbm.render.gazette.public import PublicRecord, public_grounds
from pbm.render.gazette.typesetting import quotable
from pbm.rules.characters import DuellingRecord, Tie, tie
from pbm.rules.duelling.arms import Action, Weapon
from pbm.rules.duelling.blows import Fate
from pbm.rules.duelling.bout import End, Side
from pbm.rules.duelling.pistols import Result
from pbm.rules.honour.events import Arming, Counted, Died, Duel, Station
from pbm.rules.house import Rules
from pbm.rules.months import WEEKS, months_after
from pbm.rules.orders import PistolTerms
from pbm.rules.society.events import MistressLost, Suit, WentOut, Wooed
from pbm.rules.world import Grounds, LastDuel, pair


class Stroke(Struct, frozen=True):
    at: int  # The number of the action, from 1.
    by: str
    blow: Action
    met: Action
    fate: Fate
    was: Look  # How the other man looked before it,
    now: Look  # and after.
    weight: Fraction  # What the weapon can do with that stroke, by the table of 7.6.
    force: Fraction  # The same, against what it met. It ranks one man's hits without his strength.

    @property
    def name(self) -> str:
        return self.blow.name.lower()

    @property
    def landed(self) -> bool:
        return self.fate is Fate.LANDED


class Ball(Struct, frozen=True):
    at: int  # The exchange, from 1.
    by: str
    result: Result
    place: str
    was: Look
    now: Look


class Principal(Struct, frozen=True, kw_only=True):
    man: Person  # As the month began, but in the regiment and rank of that week.
    weapon: Weapon
    seconds: tuple[Person, ...]
    end: End
    yielded: bool  # Even if he was killed in doing so.
    bandaged: bool  # 6.3: the standings show what he gained by it.
    shirked: bool  # 6.2: and what he lost by this.
    doomed: bool  # He was to die in a later duel of the month.
    has_her: bool  # The lady whom they quarrelled over is his mistress on the day.
    took_her: bool  # She is, and he won her away from this very opponent.
    lost_her: bool  # She was, and he has lived to end the month without her.
    loss: Deed | None  # How, if it was to a rival or for another lady.
    rival: str  # The name of that rival.
    streak: int
    came: Look
    ended: Look  # As he surrendered, if he did, and so before any parting blow.
    left: Look
    parries: int
    blocks: int
    record: DuellingRecord  # Before this duel.
    earlier: tuple[Outing, ...]  # The oldest first.
    later: tuple[Outing, ...]  # This month.
    wound: Outing | None  # Where he got the last of the marks that he came with, if that is known.


class Affair(Struct, frozen=True, kw_only=True):
    sides: tuple[Principal, Principal]  # The offended party first.
    month: str
    week: int
    grounds: Grounds
    grievance: str
    mutual: bool  # Each man had challenged the other.
    lady: str  # Whom the quarrel was about.
    arose: str  # The month in which the cause did.
    due: str  # The month in which it first fell due.
    tally: tuple[int, int] | None  # If it was carried this month by the votes alone.
    on_the_spot: bool
    place: str
    door: str  # The lady at whose door they met.
    host: str  # The one of them who was entertaining the other when they fell out, if either was.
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

    @property
    def fatal(self) -> bool:
        return any(side.end is End.DEAD for side in self.sides)

    def facing(self, who: str) -> tuple[Principal, Principal]:
        """This man, and then his opponent."""
        return self.sides if who == self.ids[0] else self.sides[::-1]

    @property
    def contested(self) -> list[Stroke]:
        """All but a stroke that met a surrender."""
        return [one for one in self.strokes if one.met is not Action.SURRENDER]

    def favourite_stroke(self, who: str) -> str:
        """The stroke that made up most of his attempts, if he tried any one twice."""
        tried = Counter(one.name for one in self.contested if one.by == who)
        for name, times in tried.most_common(1):
            if times >= 2 and 2 * times > tried.total():
                return name
        return ""

    def wounds(self, who: str) -> list[int]:
        """When he was struck."""
        blows = [one.at for one in self.strokes if one.by != who and one.landed]
        return blows + [one.at for one in self.balls if one.by != who and one.place]

    def shared(self, me: Principal) -> list[Outing]:
        """His earlier meetings with this opponent, or none unless the paper has them all."""
        found = [one for one in me.earlier if one.foe.id in self.ids]
        return found if self.last and len(found) == self.last.count else []

    def score(self, me: Principal) -> int:
        return sum(one.won for one in self.shared(me))

    @property
    def low_point(self) -> tuple[int, Look, Look] | None:
        """If the winner came from behind: when he last looked far the worse, and how both looked.

        Two looks below the other man and below his own on arrival, because neighbouring ones may
        differ by a scratch.
        """
        if not self.winner:
            return None
        me, him = self.facing(self.winner)
        low, looks = None, {side.man.id: side.came for side in self.sides}
        for at in sorted({one.at for one in self.contested if one.landed}):
            both = [one for one in self.contested if one.at == at]
            looks |= {self.facing(one.by)[1].man.id: one.now for one in both}
            mine, his = looks[me.man.id], looks[him.man.id]
            if mine - me.came >= 2 and mine - his >= 2:
                low = at, mine, his
        return low if him.ended >= Look.HURT else None


def affairs(
    record: PublicRecord,
    men: Mapping[str, Person],
    rules: Rules,
    careers: Mapping[str, Sequence[Outing]],
    history: History,
) -> list[Affair]:
    """`careers` holds each man's outings of earlier months. `history` includes this month."""
    tallies = {c.challenge.number: (c.yes, c.no) for c in record.every(Counted) if not c.ruled}
    dead = {death.who for death in record.every(Died)}
    mistresses = _mistresses_by_week(record)
    month, done = outings(record, men), dict.fromkeys(men, 0)

    def principal(duel: Duel, index: int) -> Principal:
        side, other = duel.outcome.sides[index], duel.parties[1 - index]
        who, moves = side.who, side.fencing.moves if side.fencing else ()
        so_far, (this, *later) = month[who][: done[who]], month[who][done[who] :]
        earlier = (*careers.get(who, ()), *so_far)
        done[who] += 1
        lady, afterwards = duel.causes[0].lady, record.after.characters[who]
        has_her = is_his(lady, mistresses[duel.week].get(who))
        won, loss = _won_and_lost(history, who, lady, (record.month, duel.week))
        return Principal(
            man=stationed(men[who], _stations(duel, record)[index], rules),
            weapon=side.weapon,
            seconds=tuple(men[second] for second in duel.attendance[index].seconds),
            end=side.end,
            yielded=bool(side.fencing and side.fencing.surrendered),
            bandaged=(who, other) in record.fought_wounded,
            shirked=this.shirked,
            doomed=who in dead and side.end is not End.DEAD,
            has_her=has_her,
            took_her=has_her and won is not None and won.other == other,
            loss=loss if has_her else None,
            rival=men[loss.other].short if loss and loss.other else "",
            lost_her=has_her and afterwards.alive and not is_his(lady, afterwards.mistress),
            streak=duel.streaks[index],
            came=this.came,
            ended=_looks(side)[-2] if side.fencing and side.fencing.surrendered else this.left,
            left=this.left,
            parries=sum(move.action is Action.PARRY for move in moves),
            blocks=sum(move.action is Action.BLOCK for move in moves),
            record=_brought_up_to_date(men[who].record, so_far),
            earlier=earlier,
            later=tuple(later),
            wound=_wound(earlier, this),
        )

    hosts = {(one.who, one.week): one.host for one in record.every(WentOut)}
    seen = []
    for duel in record.every(Duel):
        a, b = principal(duel, 0), principal(duel, 1)
        one, other = (
            replace(record.before.characters[who], regiment=station.regiment)
            for who, station in zip(duel.parties, _stations(duel, record), strict=True)
        )
        regiments = tie(one, other, rules)
        tally = tallies.get(duel.causes[0].number or 0)
        seen.append(_affair(duel, (a, b), record.month, tally, regiments, _host(duel, hosts)))
    return seen


def is_his(lady: str | None, mistress: str | None) -> bool:
    return bool(lady and mistress and fold(lady) == fold(mistress))


def _won_and_lost(
    history: History, who: str, lady: str | None, then: tuple[str, int]
) -> tuple[Deed | None, Deed | None]:
    """When he last won her before that week, and when he next lost her in a week's courting."""
    deeds = [one for one in history.deeds(who, "won", "lost") if is_his(lady, one.it)]
    won = (one for one in reversed(deeds) if one.kind == "won" and one.when < then)
    lost = (one for one in deeds if one.kind == "lost" and one.when >= then and one.week in WEEKS)
    return next(won, None), next(lost, None)


def _mistresses_by_week(record: PublicRecord) -> dict[int, dict[str, str | None]]:
    """Each man's as each week begins, since a lady changes hands only at a week's end (14.2)."""
    partings = record.every(MistressLost)
    conquests = [one for one in record.every(Wooed) if one.suit is Suit.WON]
    mistresses = {man.id: man.mistress for man in record.before.living}
    by_week = {}
    for week in WEEKS:
        by_week[week] = dict(mistresses)
        mistresses.update({one.who: None for one in partings if one.week == week})
        mistresses.update({one.who: one.lady for one in conquests if one.week == week})
    return by_week


def _host(duel: Duel, hosts: Mapping[tuple[str, int], str | None]) -> str:
    """`hosts` holds each man's host, by the man and the week."""
    for host, guest in (duel.parties, duel.parties[::-1]):
        if duel.on_the_spot and hosts.get((guest, duel.week)) == host:
            return host
    return ""


def _stations(duel: Duel, record: PublicRecord) -> tuple[Station, ...]:
    men = (record.before.characters[who] for who in duel.parties)
    return duel.stations or tuple(Station(man.regiment, man.rank) for man in men)


def outings(record: PublicRecord, men: Mapping[str, Person]) -> dict[str, list[Outing]]:
    """Each man's, in this month."""
    found: dict[str, list[Outing]] = {who: [] for who in men}
    for duel in record.every(Duel):
        for me, him in (duel.outcome.sides, duel.outcome.sides[::-1]):
            outing = Outing(
                month=record.month,
                week=duel.week,
                foe=men[him.who],
                weapon=him.weapon.value,
                fared=fared(me.who, me.end, him.end, duel.outcome.winner),
                killed=him.end is End.DEAD,
                shirked=me.end is End.DECLINED and not me.under_half,
                came=look(me.before, me.full),
                left=look(me.after, me.full),
                struck=me.after < me.before,
                on_the_spot=duel.on_the_spot,
                seconds=duel.attendance[duel.parties.index(me.who)].seconds,
                lady=duel.causes[0].lady or "",
            )
            found[me.who].append(outing)
    return found


def _brought_up_to_date(record: DuellingRecord, since: Sequence[Outing]) -> DuellingRecord:
    fates = [one.fared for one in since]
    declined = Fared.REFUSED, Fared.EXCUSED, Fared.BOTH_DECLINED
    return replace(
        record,
        won=record.won + sum(one.won for one in since),
        lost=record.lost + fates.count(Fared.LOST),
        drawn=record.drawn + fates.count(Fared.DREW),
        declined=record.declined + sum(one in declined for one in fates),
        killed=record.killed + sum(one.killed for one in since),
    )


def _wound(earlier: Sequence[Outing], this: Outing) -> Outing | None:
    """The last duel in which he was struck, if it was lately and accounts for his looks."""
    last = next((one for one in reversed(earlier) if one.struck), None)
    if last and last.left >= this.came > Look.FRESH and months_after(last.month, 2) >= this.month:
        return last
    return None


def _affair(
    duel: Duel,
    sides: tuple[Principal, Principal],
    month: str,
    tally: tuple[int, int] | None,
    regiments: Tie,
    host: str,
) -> Affair:
    cause, gunplay, fencing = duel.causes[0], duel.outcome.gunplay, duel.outcome.sides[0].fencing
    shots = gunplay.shots if gunplay else ()
    return Affair(
        sides=sides,
        month=month,
        week=duel.week,
        grounds=public_grounds(cause),
        grievance=quotable(cause.grievance),
        mutual=len({one.holder for one in duel.causes if one.grounds is Grounds.VOTE}) == 2,
        lady=cause.lady or "",
        arose=cause.arose,
        due=cause.due,
        tally=tally,
        on_the_spot=duel.on_the_spot,
        place=duel.place or "",
        door=duel.lady or "",
        host=host,
        tie=regiments,
        arming=duel.arming,
        last=duel.last,
        winner=duel.outcome.winner,
        length=len(fencing.moves) if fencing else max((s.exchange for s in shots), default=0),
        strokes=tuple(sorted(_strokes(duel), key=lambda stroke: stroke.at)),
        pistols=gunplay.terms if gunplay else None,
        balls=tuple(_balls(duel)),
    )


def _looks(side: Side) -> list[Look]:
    """As he came, and after each action."""
    moves = side.fencing.moves if side.fencing else ()
    return [look(n, side.full) for n in (side.before, *(move.endurance for move in moves))]


def _strokes(duel: Duel) -> Iterator[Stroke]:
    for me, him in (duel.outcome.sides, duel.outcome.sides[::-1]):
        if me.fencing and him.fencing:
            moves, looks = zip(me.fencing.moves, him.fencing.moves, strict=True), _looks(him)
            for at, (mine, his) in enumerate(moves, 1):
                if blow := mine.blow:
                    was, now = looks[at - 1 : at + 1]
                    weight, force = blow.weapon_factor, blow.weapon_factor * blow.action_factor
                    yield Stroke(
                        at, me.who, mine.action, his.action, blow.fate, was, now, weight, force
                    )


def _balls(duel: Duel) -> Iterator[Ball]:
    left = {side.who: side.before for side in duel.outcome.sides}
    if duel.outcome.gunplay:
        for shot in duel.outcome.gunplay.shots:
            (him,) = (side for side in duel.outcome.sides if side.who != shot.by)
            was = look(left[him.who], him.full)
            left[him.who] = max(left[him.who] - shot.damage, 0)
            now = look(left[him.who], him.full)
            yield Ball(shot.exchange, shot.by, shot.result, shot.place or "", was, now)
