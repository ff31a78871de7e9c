"""Which challenges a man may still make, change or take back (3.3, 3.4, 4.3).

Each order is tried by drawing up the docket with it. What the docket makes of it decides whether it
is taken, and the code here only finds the words for that.
"""

from collections import defaultdict
from datetime import UTC, datetime

from msgspec.structs import replace

from pbm.orders.situation import Situation, Vetted, no_opponent, refuse, warn
from pbm.rules.honour.docket import Docket, docket, may_name_terms, may_waive
from pbm.rules.orders import Challenge, Entry, Withdraw
from pbm.rules.world import OpenChallenge

_TOO_LATE = datetime.max.replace(tzinfo=UTC)
_ANY_NUMBER = 1  # A challenge is given its own number only when it is logged.


class Quarrels:
    """His own quarrels, as one letter changes them line by line."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        who, orders = situation.who, situation.orders_of(situation.who)
        self._printed = {one.challenged: one for one in situation.printed if one.challenger == who}
        # During review, the published world's causes are of a month that is over.
        causes = () if situation.in_review else situation.world.causes
        self._causes = [one for one in causes if one.holder == who]
        self._entries: defaultdict[str, list[Entry]] = defaultdict(list)  # By his opponent.
        for entry in situation.his_entries:
            if isinstance(entry.order, Challenge | Withdraw):
                self._entries[entry.order.whom].append(entry)
        self._sent = {one.whom: replace(one, number=None) for one in orders.every(Challenge)}
        self._withdrawn = {one.whom for one in orders.every(Withdraw)}

    def challenge(self, order: Challenge) -> Vetted:
        if self._sent.get(order.whom) == order:
            return Vetted(order)
        verdict = no_opponent(order.whom, self._situation) or self._new_terms(order)
        if verdict.order:
            self._entries[order.whom].append(self._entry(order))
            self._sent[order.whom] = order
            self._withdrawn.discard(order.whom)
        return verdict

    def withdraw(self, order: Withdraw) -> Vetted:
        if order.whom in self._withdrawn:
            return Vetted(order)
        verdict = self._take_back(order)
        if verdict.order:
            self._entries[order.whom].append(self._entry(order))
            self._sent.pop(order.whom, None)
            self._withdrawn.add(order.whom)
        return verdict

    def withdraw_all(self) -> list[Vetted]:
        """Of one from last month he is only reminded: he may mean that he has no new ones."""
        older = [one for whom, one in self._printed.items() if whom not in self._sent]
        verdicts = [replace(self._stands(one), refused=False) for one in older]
        verdicts += [self.withdraw(Withdraw(whom)) for whom in list(self._sent)]
        return verdicts or [warn(None, "no_challenges")]

    def _entry(self, order: Challenge | Withdraw) -> Entry:
        """The order as it would be logged. Only its side of the deadline matters."""
        situation = self._situation
        arrived = _TOO_LATE if situation.late else situation.announcements_close
        numbered = replace(order, number=_ANY_NUMBER) if isinstance(order, Challenge) else order
        return Entry(situation.who, arrived, numbered)

    def _tried(self, order: Challenge | Withdraw) -> tuple[Docket, Docket]:
        """The docket of his quarrel with this one man, without the order and then with it."""
        causes = tuple(one for one in self._causes if one.against == order.whom)
        world = replace(self._situation.world, causes=causes, challenges=())
        entries, close = self._entries[order.whom], self._situation.announcements_close
        return docket(world, entries, close), docket(world, [*entries, self._entry(order)], close)

    def _new_terms(self, order: Challenge) -> Vetted:
        situation, whom = self._situation, order.whom
        name, month = situation.name(whom), situation.world.month
        before, after = self._tried(order)
        if any(
            cause.named and cause not in (*before.causes, *before.waived) for cause in after.causes
        ):
            return Vetted(order)
        if printed := self._printed.get(whom):
            if (printed.terms, printed.grievance) == (order.terms, order.grievance):
                return warn(None, "already_announced", name=name, number=printed.number)
            return self._stands(printed)
        if not after.causes:
            is_late = any(challenge.late for challenge in after.challenges)
            return warn(order, "held_over", id=whom) if is_late else Vetted(order)
        if any(may_name_terms(cause, month) for cause in after.causes):
            week, named = situation.rules.cause.default_week, whom in self._sent
            return refuse("terms_too_late", name=name, week=week, named=named)
        if (due := min(cause.due for cause in after.causes)) > month:
            return refuse("terms_too_soon", name=name, month=due)
        return refuse("terms_settled", name=name)

    def _take_back(self, order: Withdraw) -> Vetted:
        situation, whom = self._situation, order.whom
        name, printed = situation.name(whom), self._printed.get(whom)
        if whom == situation.who:
            return refuse("himself")
        before, after = self._tried(order)
        if after.waived != before.waived:
            if printed:
                return warn(order, "waived_but_announced", name=name, number=printed.number)
            # One who had named terms may mean to take back only those.
            if whom in self._sent:
                return warn(order, "waived", name=name, id=whom)
            return Vetted(order)
        if printed:
            return self._stands(printed)
        if after.causes:
            kind = "waiver_too_late" if any(map(may_waive, after.causes)) else "upheld"
            return refuse(kind, name=name, id=whom)
        if whom in self._sent:
            return Vetted(order)
        if situation.in_review:
            return warn(order, "nothing_known_to_withdraw", name=name)
        return refuse("nothing_to_withdraw", name=name, id=whom)

    def _stands(self, printed: OpenChallenge) -> Vetted:
        whom = printed.challenged
        return refuse(
            "stands_as_printed", name=self._situation.name(whom), id=whom, number=printed.number
        )
