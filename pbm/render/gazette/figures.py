"""The words that a phrase may use of a duel and its two men."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from msgspec import Struct
from msgspec.structs import replace

from pbm.render.gazette.affairs import Affair, Principal, Stroke
from pbm.render.gazette.facts import of_affair
from pbm.render.gazette.outings import Fared, Outing, times_called
from pbm.render.gazette.writer import Cue, Writer
from pbm.render.wording import listed
from pbm.rules.characters import DuellingRecord
from pbm.rules.duelling.arms import Weapon
from pbm.rules.duelling.blows import Fate
from pbm.rules.months import month_index


class Occasion(Struct, frozen=True):
    """Another duel of his."""

    foe: str = ""
    when: str = ""
    weapon: str = ""  # The foe's.
    came: int = 0
    left: int = 0
    killed: bool = False


class Figure(Struct, frozen=True, kw_only=True):
    """A principal, as the phrases know him. It prints as his short name."""

    short: str
    full: str
    regiment: str
    forebear: str  # The dead man whose heir he is.
    sl: int
    duelling_class: int
    weapon: str
    arm: str  # The same, but "pistol" for "pistols".
    seconds: str
    streak: int
    record: DuellingRecord  # Before this duel.
    affairs: int
    refusals: int
    all_walkovers: int  # How many of his wins needed no fight.
    outings: int  # Earlier this month.
    wins: int  # Over this opponent, before this duel,
    walkovers: int  # and how many of them needed no fight.
    came: int  # His looks, for look().
    ended: int
    left: int
    stroke: str  # The one that he tried most, if he was `persistent`.
    tries: int
    hits: int
    struck: int  # How often he struck the other man, counting a parting blow or a ball.
    parries: int
    blocks: int
    blows: list[tuple[str, int]]  # For strokes(): those that he landed,
    futile: list[tuple[str, int]]  # and those he tried that his weapon cannot deal.
    wound: Occasion
    last: Occasion
    next: Occasion
    final: Occasion  # Of the month.

    def __str__(self) -> str:
        return self.short


def cues(writer: Writer, affair: Affair, introduced: Collection[str] = ()) -> dict[str, Cue]:
    """One for each man, which calls him A. A man already `introduced` is not named in full."""
    figures = {side.man.id: _figure(writer, affair, side) for side in affair.sides}
    for who in figures.keys() & introduced:
        figures[who] = replace(figures[who], full=figures[who].short)
    yes, no = affair.tally or (0, 0)
    words = {
        "grievance": affair.grievance,
        "lady": affair.lady,
        "place": affair.place,
        "hostess": affair.door,
        "week": affair.week,
        "yes": yes,
        "no": no,
        "meetings": affair.last.count + 1 if affair.last else 1,
        "last_time": when(writer, affair.last.month, affair.month) if affair.last else "",
        "arose": when(writer, affair.arose, affair.month),
        "due": when(writer, affair.due, affair.month),
        "paces": writer.word("paces", n=affair.pistols.paces) if affair.pistols else "",
    }
    return {
        a: Cue(affair.key, of_affair(affair, a), words | {"A": figures[a], "B": figures[b]}, a)
        for a, b in (affair.ids, affair.ids[::-1])
    }


def when(writer: Writer, month: str, now: str) -> str:
    ago = month_index(now) - month_index(month)
    return writer.word("in_month", month=month, ago=ago) if ago else writer.word("now")


def occasion(writer: Writer, affair: Affair, one: Outing | None, later: bool = False) -> Occasion:
    """Another duel, dated from this one."""
    if one is None:
        return Occasion()
    if one.on_the_spot and affair.on_the_spot and one.week == affair.week:
        date = writer.word("that_evening", later=later)
    elif one.month == affair.month:
        date = writer.word("in_week", n=one.week, same=one.week == affair.week, later=later)
    else:
        date = when(writer, one.month, affair.month)
    return Occasion(one.foe.short, date, _one(one.weapon), one.came, one.left, one.killed)


def counted(strokes: Iterable[Stroke]) -> list[tuple[str, int]]:
    return list(Counter(one.name for one in strokes).items())


def _one(weapon: str) -> str:
    return "pistol" if weapon == Weapon.PISTOLS else weapon


def _figure(writer: Writer, affair: Affair, me: Principal) -> Figure:
    def spell(number: re.Match[str]) -> str:
        return writer.word("nth", n=int(number[1])).capitalize()

    man, record = me.man, me.record
    mine = [one for one in affair.contested if one.by == man.id]
    return Figure(
        short=man.short,
        full=man.full,
        regiment=re.sub(r"\b(\d\d?)(?:st|nd|rd|th)\b", spell, man.regiment),
        forebear=man.forebear,
        sl=man.sl,
        duelling_class=man.duelling_class,
        weapon=me.weapon.value,
        arm=_one(me.weapon.value),
        seconds=listed(me.seconds),
        streak=abs(me.streak),
        record=record,
        affairs=times_called(record, me.earlier),
        refusals=sum(one.shirked for one in me.earlier),
        all_walkovers=sum(one.fared is Fared.WALKOVER for one in me.earlier),
        outings=sum(one.month == affair.month for one in me.earlier),
        wins=affair.score(me),
        walkovers=sum(one.fared is Fared.WALKOVER for one in affair.shared(me)),
        came=me.came,
        ended=me.ended,
        left=me.left,
        stroke=affair.favourite_stroke(man.id),
        struck=len(affair.wounds(affair.facing(man.id)[1].man.id)),
        tries=len(mine),
        hits=sum(one.landed for one in mine),
        parries=me.parries,
        blocks=me.blocks,
        blows=counted(one for one in mine if one.landed),
        futile=counted(one for one in mine if one.fate is Fate.HARMLESS),
        wound=occasion(writer, affair, me.wound),
        last=occasion(writer, affair, me.earlier[-1] if me.earlier else None),
        next=occasion(writer, affair, me.later[0] if me.later else None, later=True),
        final=occasion(writer, affair, me.later[-1] if me.later else None, later=True),
    )
