"""What society adds to the public history. Nothing here says why, or at what price (11.6)."""

from collections.abc import Iterator

from pbm.render.gazette.history import Deed
from pbm.render.gazette.public import PublicRecord
from pbm.render.gazette.typesetting import printable
from pbm.rules.house import Rules
from pbm.rules.months import MONTHS_END
from pbm.rules.society import events as e

_SUITS = {
    e.Suit.WON: "won",
    e.Suit.REFUSED: "refused",
    e.Suit.CROWDED: "crowded",
    e.Suit.HIS_OWN: "visited",
}


def public_deeds(record: PublicRecord, rules: Rules) -> Iterator[Deed]:
    yield from _with_ladies(record)
    yield from _about_town(record)
    yield from _in_the_army(record, rules)
    for one in record.every(e.Weighed):
        if one.after != one.before:
            kind = "rose" if one.after > one.before else "fell"
            yield Deed(record.month, MONTHS_END, one.who, kind, str(one.after))


def _with_ladies(record: PublicRecord) -> Iterator[Deed]:
    """In a suit the other man is her lover, and in a loss he is the rival who won her."""
    month = record.month
    for call in record.every(e.Wooed):
        lady = printable(call.lady)
        yield Deed(month, call.week, call.who, _SUITS[call.suit], lady, call.lover or "")
    for lost in record.every(e.MistressLost):
        week = lost.week or MONTHS_END
        yield Deed(month, week, lost.who, "lost", printable(lost.lady), lost.rival or "")


def _about_town(record: PublicRecord) -> Iterator[Deed]:
    month, outings = record.month, record.every(e.WentOut)
    for out in outings:
        if out.host:
            yield Deed(month, out.week, out.who, "toadied", out.place, out.host)
            yield Deed(month, out.week, out.host, "hosted", out.place, out.who)
        else:
            yield Deed(month, out.week, out.who, "went", out.place)
    for game in record.every(e.Gambled):
        yield Deed(month, game.week, game.who, "lucky" if game.won else "unlucky", game.place)
    places = {(out.who, out.week): out.place for out in outings}
    for one in record.every(e.Thwarted):
        if one.place:
            yield Deed(month, one.week, one.who, "turned away", one.place)
        elif host := one.snubbed_by:
            yield Deed(month, one.week, one.who, "snubbed", places[host, one.week], host)


def _in_the_army(record: PublicRecord, rules: Rules) -> Iterator[Deed]:
    month = record.month
    for one in record.every(e.Applied):
        regiment = rules.regiments[one.activity.regiment].name
        yield Deed(month, one.week, one.who, "enlisted" if one.taken else "rejected", regiment)
    for gone in record.every(e.RegimentLeft):
        yield Deed(month, 0, gone.who, "resigned", rules.regiments[gone.regiment].name)
    for fell in record.every(e.Fell):
        yield Deed(month, MONTHS_END, fell.who, "killed")
    for bought in record.every(e.RankBought):
        yield Deed(month, 0, bought.who, "bought", rules.ranks[bought.rank].name)
    for served in record.every(e.Campaigned):
        if served.mentioned:
            yield Deed(month, MONTHS_END, served.who, "mentioned")
        if served.promoted:
            rank = rules.ranks[served.promoted].name
            yield Deed(month, MONTHS_END, served.who, "promoted", rank)
