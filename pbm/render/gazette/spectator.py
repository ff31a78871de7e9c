"""Reads the duels of the record as a spectator saw them, and lets no secret through (1.3)."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from pbm.common.text import fold
from pbm.render.gazette.affairs import Affair, Ball, Principal, Quarrel, Stroke
from pbm.render.gazette.history import Deed, History
from pbm.render.gazette.outings import Fared, Look, Outing, fared, look
from pbm.render.gazette.people import Person, stationed
from pbm.render.gazette.public import PublicRecord, public_grounds
from pbm.render.gazette.typesetting import quotable
from pbm.rules.characters import DuellingRecord, Tie, tie
from pbm.rules.duelling.arms import Action
from pbm.rules.duelling.bout import End, Side
from pbm.rules.honour.events import Counted, Died, Duel, Station
from pbm.rules.house import Rules
from pbm.rules.months import WEEKS, months_after
from pbm.rules.society.events import MistressLost, Suit, WentOut, Wooed
from pbm.rules.world import Grounds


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
        won = loss = None
        if has_her:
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
            took_her=won is not None and won.other == other,
            loss=loss,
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
        besides=_another_cause(duel),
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


def _another_cause(duel: Duel) -> Quarrel | None:
    """One about a lady by preference, since that is what the town would talk of."""
    first, *rest = (Quarrel(one.holder, public_grounds(one), one.lady or "") for one in duel.causes)
    others = [one for one in rest if (one.grounds, one.lady) != (first.grounds, first.lady)]
    return min(others, key=lambda one: not one.lady, default=None)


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
