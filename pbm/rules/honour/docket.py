"""The month's quarrels, once challenges and withdrawals are laid on the world (3.3, 4.3)."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from pbm.rules.orders import Challenge, Entry, Withdraw
from pbm.rules.standing import in_order
from pbm.rules.world import Cause, Grounds, OpenChallenge, Pair, World, pair


class Docket(Struct, frozen=True):
    challenges: tuple[OpenChallenge, ...]  # By number.
    causes: tuple[Cause, ...]  # With any terms named this month.
    waived: tuple[Cause, ...] = ()
    failed: tuple[Pair, ...] = ()  # Challenger and challenged, where terms could not be named.

    def challenge(self, challenger: str, challenged: str) -> OpenChallenge | None:
        parties = challenger, challenged
        return next(
            (one for one in self.challenges if (one.challenger, one.challenged) == parties), None
        )

    def between(self, one: str, other: str) -> list[Cause]:
        return [cause for cause in self.causes if cause.pair == pair(one, other)]


def may_name_terms(cause: Cause, month: str) -> bool:
    """4.3: only in the month in which an automatic cause first falls due."""
    return cause.grounds is not Grounds.VOTE and cause.due == month


def may_waive(cause: Cause) -> bool:
    """3.3: only an automatic cause can be given up."""
    return cause.grounds is not Grounds.VOTE


def docket(world: World, entries: Iterable[Entry], announcements_close: datetime) -> Docket:
    sent: dict[Pair, list[Entry]] = {}
    for entry in in_order(one for one in entries if isinstance(one.order, Challenge | Withdraw)):
        sent.setdefault((entry.who, entry.order.key), []).append(entry)

    causes, waived, failed = [], [], []
    for cause in world.causes:
        his = sent.get((cause.holder, cause.against), [])
        order, arrived = _latest([one for one in his if one.arrived <= announcements_close])
        if isinstance(order, Withdraw) and may_waive(cause):
            waived.append(cause)
        elif isinstance(order, Challenge) and may_name_terms(cause, world.month):
            causes.append(
                replace(cause, terms=order.terms, grievance=order.grievance, named=arrived)
            )
        else:
            causes.append(cause)

    challenges = list(world.challenges)
    printed = {(one.challenger, one.challenged) for one in challenges}
    holders = {(cause.holder, cause.against) for cause in causes}
    named = {(cause.holder, cause.against) for cause in causes if cause.named}
    for (who, whom), his in sorted(sent.items()):
        order, arrived = _latest(his)
        if not isinstance(order, Challenge) or not arrived or (who, whom) in printed | named:
            continue
        if order.number is None or (who, whom) in holders:
            failed.append((who, whom))
            continue
        challenges.append(
            OpenChallenge(
                number=order.number,
                challenger=who,
                challenged=whom,
                terms=order.terms,
                grievance=order.grievance,
                arrived=arrived,
                late=arrived > announcements_close,
            )
        )
    challenges.sort(key=lambda challenge: challenge.number)
    return Docket(tuple(challenges), tuple(causes), tuple(waived), tuple(failed))


def _latest(entries: list[Entry]) -> tuple[Challenge | Withdraw | None, datetime | None]:
    """His last word, and when the challenge first arrived. New terms keep time and number."""
    order: Challenge | Withdraw | None = None
    arrived = None
    for entry in entries:
        assert isinstance(entry.order, Challenge | Withdraw)
        if isinstance(order, Challenge) and isinstance(entry.order, Challenge):
            order = replace(entry.order, number=order.number or entry.order.number)
        else:
            order = entry.order
        arrived = None if isinstance(order, Withdraw) else arrived or entry.arrived
    return order, arrived
