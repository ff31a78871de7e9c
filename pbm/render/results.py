"""The full record of a month, secrets and all, for the GM and his scripts."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from pbm.render.doings import Doings
from pbm.render.printer import Printer
from pbm.rules.characters import Character
from pbm.rules.court.events import Engaged
from pbm.rules.court.tournament_events import Crowned, Fenced
from pbm.rules.duelling.arms import SWORDS, Weapon
from pbm.rules.duelling.bout import End, Outcome
from pbm.rules.events import Record
from pbm.rules.honour.events import CauseEnded, Counted, Duel, Ending
from pbm.rules.months import WEEKS
from pbm.rules.society.events import Weighed
from pbm.rules.world import Cause

Json = dict[str, Any]

_COLUMNS = (
    "id", "name", "sl", "sp", "crowns", "endurance", "full_endurance", "strength", "constitution",
    *(sword.value for sword in SWORDS),
    "alive", "location", "post", "won", "lost", "drawn", "declined", "killed",
    "title", "regiment", "rank", "mistress", "club", "debt", "mentions",
    *(f"week_{week}" for week in WEEKS), "opponents", "for_gm",
    "office", "favours", "renown",
)  # fmt: skip


def results_json(record: Record, state: str, done: Mapping[str, Doings]) -> Json:
    points = record.status_points()
    lapsed = [one.cause for one in record.every(CauseEnded) if one.ending is Ending.LAPSED]
    return {
        "month": record.month,
        "state": state,
        "challenges": [_challenge(counted) for counted in record.every(Counted)],
        "duels": [_duel(duel) for duel in record.every(Duel)],
        "held_over": _pairs(record.after.causes),
        "lapsed": _pairs(lapsed),
        "tournament": _tournament(record),
        "engagement": _engagement(record),
        "characters": {
            who: _character(man, points[who]) | _doings(done[who])
            for who, man in record.after.characters.items()
        },
    }


def outcome_json(outcome: Outcome) -> Json:
    """A bout that belongs to no month, in the form of a month's duel."""
    sides = outcome.sides
    duel: Json = {
        "parties": [side.who for side in sides],
        "week": 1,
        "kind": "arranged",
        "weapons": {side.who: side.weapon.value for side in sides},
        "seconds": {side.who: [] for side in sides},
        "declined": [side.who for side in sides if side.end is End.DECLINED],
        "winner": outcome.winner,
        "dead": outcome.dead,
        "endurance": {side.who: side.after for side in sides},
    }
    if sides[0].weapon is Weapon.PISTOLS:
        shots = outcome.gunplay.shots if outcome.gunplay else ()
        duel["shots"] = [
            {"by": one.by, "card": str(one.card), "result": one.result.value, "damage": one.damage}
            for one in shots
        ]
    else:
        duel["actions"] = {
            side.who: [move.action.value for move in side.fencing.moves] if side.fencing else []
            for side in sides
        }
    return duel


def results_rows(record: Record, done: Mapping[str, Doings]) -> list[list[object]]:
    """A header and then a row a man."""
    points = record.status_points()
    men = record.after.characters.values()
    return [list(_COLUMNS), *(_row(man, points[man.id], done[man.id]) for man in men)]


def results_text(printer: Printer, record: Record, state: str, done: Mapping[str, Doings]) -> str:
    return printer.render(
        "private/results.txt.j2",
        results=results_json(record, state, done),
        men=record.after.characters,
        ladder=record.every(Weighed),
    )


def _engagement(record: Record) -> Json | None:
    return next(({"kind": day.kind, "won": day.won} for day in record.every(Engaged)), None)


def _challenge(counted: Counted) -> Json:
    return {
        "number": counted.challenge.number,
        "challenger": counted.challenge.challenger,
        "challenged": counted.challenge.challenged,
        "yes": counted.yes,
        "no": counted.no,
        "result": counted.verdict.value,
    }


def _duel(duel: Duel) -> Json:
    attendance = zip(duel.parties, duel.attendance, strict=True)
    return outcome_json(duel.outcome) | {
        "week": duel.week,
        "kind": "on the spot" if duel.on_the_spot else "arranged",
        "seconds": {who: list(his.seconds) for who, his in attendance},
    }


def _tournament(record: Record) -> Json | None:
    if not (crowned := record.every(Crowned)):
        return None
    bouts = [{"parties": list(one.parties), "winner": one.winner} for one in record.every(Fenced)]
    return {"bouts": bouts, "champion": crowned[0].who}


def _pairs(causes: Iterable[Cause]) -> list[list[str]]:
    return [list(men) for men in dict.fromkeys((one.holder, one.against) for one in causes)]


def _character(man: Character, points: int) -> Json:
    return {
        "sp": points,
        "crowns": man.crowns,
        "endurance": man.endurance,
        "strength": man.strength,
        "constitution": man.constitution,
        "expertise": {sword.value: _number(man.expertise[sword]) for sword in SWORDS},
        "alive": man.alive,
        "post": man.post,
        "sl": man.sl,
        "location": man.location.value,
        **_station(man),
        "office": man.office,
        "favours": man.favours,
        "renown": man.renown,
    }


def _station(man: Character) -> Json:
    return {
        "title": man.title,
        "regiment": man.regiment,
        "rank": man.rank,
        "mistress": man.mistress,
        "club": man.club,
        "debt": man.debt,
        "mentions": man.mentions,
    }


def _doings(his: Doings) -> Json:
    return {
        "weeks": [{"did": week.did, "place": week.place} for week in his.weeks],
        "opponents": his.opponents,
        "for_gm": his.for_gm,
    }


def _row(man: Character, points: int, his: Doings) -> list[object]:
    duels = man.record
    return [
        man.id, man.name, man.sl, points, man.crowns, man.endurance, man.full_endurance,
        man.strength, man.constitution, *(_number(man.expertise[sword]) for sword in SWORDS),
        "yes" if man.alive else "no", man.location.value, man.post or "",
        duels.won, duels.lost, duels.drawn, duels.declined, duels.killed,
        *("" if value is None else value for value in _station(man).values()),
        *(week.did for week in his.weeks), ", ".join(his.opponents), " | ".join(his.for_gm),
        man.office or "", man.favours, man.renown,
    ]  # fmt: skip


def _number(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)
