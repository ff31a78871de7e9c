"""Causes and challenges, as one of the two men sees them."""

from msgspec import Struct

from pbm.rules.honour.docket import may_name_terms, may_waive
from pbm.rules.honour.events import Ending, Verdict
from pbm.rules.house import Rules
from pbm.rules.orders import Terms
from pbm.rules.world import Cause, Grounds, OpenChallenge


class Quarrel(Struct, frozen=True, kw_only=True):
    mine: bool  # He has the cause, and does not face it.
    other: str
    grounds: Grounds
    lady: str | None
    number: int | None
    terms: Terms
    week: int  # In which it arose.
    due: str
    lapses: str
    terms_open: bool  # The man with cause may still name the week and the weapons.
    waivable: bool
    # What has just become of it:
    at_front: tuple[str, ...] = ()
    ending: Ending | None = None


class Gauntlet(Struct, frozen=True, kw_only=True):
    """A challenge, with its count if there was one."""

    mine: bool
    other: str
    number: int
    verdict: Verdict | None = None
    yes: int = 0
    no: int = 0
    ruled: bool = False


def quarrel(cause: Cause, who: str, month: str, rules: Rules) -> Quarrel:
    mine = cause.holder == who
    return Quarrel(
        mine=mine,
        other=cause.against if mine else cause.holder,
        grounds=cause.grounds,
        lady=cause.lady,
        number=cause.number,
        terms=cause.terms,
        week=cause.week,
        due=cause.due,
        lapses=cause.lapses(rules),
        terms_open=may_name_terms(cause, month),
        waivable=may_waive(cause),
    )


def gauntlet(challenge: OpenChallenge, who: str) -> Gauntlet:
    mine = challenge.challenger == who
    other = challenge.challenged if mine else challenge.challenger
    return Gauntlet(mine=mine, other=other, number=challenge.number)
