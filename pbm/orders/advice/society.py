"""Advice on weeks in society that will be idle as things stand. Only what is public is used."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbm.orders.advice.outlook import Outlook
from pbm.orders.reading import Problem
from pbm.orders.situation import Situation
from pbm.rules import orders as o
from pbm.rules.characters import Character
from pbm.rules.society import terms
from pbm.rules.society.snags import Hitch, Snag


def on_society(outlook: Outlook, situation: Situation) -> Iterator[Problem]:
    man, after = situation.man, outlook.after
    if not (situation.rules.society.enabled and man.in_paris):
        return
    joining = after.one(o.JoinClub)
    club = joining.club if joining else None if after.one(o.Resign, "club") else man.club
    man = replace(
        man, club=club, regiment=None if after.one(o.Resign, "regiment") else man.regiment
    )
    courts = any(isinstance(one.activity, o.Court) for one in after.every(o.Week))
    for read in {read.line: read for read in outlook.live}.values():
        order = read.order
        if isinstance(order, o.Week) and not order.otherwise:
            snag = _snag(man, order.activity, situation)
            if snag and not (courts and snag.hitch is Hitch.NO_MISTRESS):
                yield Problem(read.line, read.text, "society.idle", {"snag": snag})


def _snag(man: Character, activity: o.Activity, situation: Situation) -> Snag | None:
    match activity:
        case o.Visit(place):
            return terms.bar_to_place(man, place, situation.rules)
        case o.MyClub() if not man.club:
            return Snag(Hitch.NO_CLUB)
        case o.VisitMistress() if not man.mistress:
            return Snag(Hitch.NO_MISTRESS)
        case o.Enlist() if man.regiment:
            return Snag(Hitch.IN_A_REGIMENT)
        case o.Toady(whom, club):
            host = situation.world.characters[whom]
            if not (host.club and host.in_paris):
                return Snag(Hitch.HOST_AWAY)
            return Snag(Hitch.NOT_HIS_CLUB) if club not in (None, host.club) else None
    return None
