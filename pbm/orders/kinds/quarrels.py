"""Which challenges a man may still make, change or take back (3.3, 3.4, 4.3)."""

from msgspec.structs import replace

from pbm.orders.situation import Situation, Vetted, no_opponent, refuse, warn
from pbm.rules.honour.docket import may_name_terms
from pbm.rules.orders import Challenge, Withdraw
from pbm.rules.world import Cause, Grounds, OpenChallenge


class Quarrels:
    """His own quarrels, as one letter changes them line by line."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        who, docket, orders = situation.who, situation.docket, situation.orders_of(situation.who)
        self._printed = {one.challenged: one for one in situation.printed if one.challenger == who}
        # The challenges that he may still change, and whether each missed the deadline.
        self._unprinted = {
            one.challenged: one.late
            for one in docket.challenges
            if one.challenger == who and one.challenged not in self._printed
        }
        self._causes = [one for one in (*docket.causes, *docket.waived) if one.holder == who]
        self._waived = {one.against for one in docket.waived if one.holder == who}
        self._sent = {one.whom: replace(one, number=None) for one in orders.every(Challenge)}
        self._withdrawn = {one.whom for one in orders.every(Withdraw)}

    def challenge(self, order: Challenge) -> Vetted:
        if self._sent.get(order.whom) == order:
            return Vetted(order)
        verdict = no_opponent(order.whom, self._situation) or self._new_terms(order)
        if verdict.order:
            self._sent[order.whom] = order
            self._withdrawn.discard(order.whom)
        return verdict

    def withdraw(self, order: Withdraw) -> Vetted:
        if order.whom in self._withdrawn:
            return Vetted(order)
        verdict = self._take_back(order)
        if verdict.order:
            self._sent.pop(order.whom, None)
            self._unprinted.pop(order.whom, None)
            self._withdrawn.add(order.whom)
        return verdict

    def withdraw_all(self) -> list[Vetted]:
        """Of one from last month he is only reminded: he may mean that he has no new ones."""
        older = [one for whom, one in self._printed.items() if whom not in self._sent]
        verdicts = [replace(self._stands(one), refused=False) for one in older]
        verdicts += [self.withdraw(Withdraw(whom)) for whom in list(self._sent)]
        return verdicts or [warn(None, "no_challenges")]

    def _held(self, whom: str) -> list[Cause]:
        """Until the deadline, he may think better of a waiver."""
        gone = whom in self._waived and self._situation.late
        return [
            cause
            for cause in self._causes
            if cause.against == whom and not (gone and cause.grounds is not Grounds.VOTE)
        ]

    def _new_terms(self, order: Challenge) -> Vetted:
        situation, whom = self._situation, order.whom
        name, month, held = situation.name(whom), situation.world.month, self._held(whom)
        names_terms = any(may_name_terms(cause, month) for cause in held)
        if names_terms and not situation.late:
            return Vetted(order)
        if printed := self._printed.get(whom):
            if (printed.terms, printed.grievance) == (order.terms, order.grievance):
                return warn(None, "already_announced", name=name, number=printed.number)
            return self._stands(printed)
        if names_terms:
            week, named = situation.rules.cause.default_week, whom in self._sent
            return refuse("terms_too_late", name=name, week=week, named=named)
        if held and (due := min(cause.due for cause in held)) > month:
            return refuse("terms_too_soon", name=name, month=due)
        if held:
            return refuse("terms_settled", name=name)
        if self._unprinted.setdefault(whom, situation.late):
            return warn(order, "held_over", id=whom)
        return Vetted(order)

    def _take_back(self, order: Withdraw) -> Vetted:
        situation, whom = self._situation, order.whom
        name, held, printed = situation.name(whom), self._held(whom), self._printed.get(whom)
        if whom == situation.who:
            return refuse("himself")
        automatic = any(cause.grounds is not Grounds.VOTE for cause in held)
        if automatic and not situation.late:
            if printed:
                return warn(order, "waived_but_announced", name=name, number=printed.number)
            # One who had named terms may mean to take back only those.
            if whom in self._sent:
                return warn(order, "waived", name=name, id=whom)
            return Vetted(order)
        if printed:
            return self._stands(printed)
        if whom in self._unprinted or (whom in self._sent and not held):
            return Vetted(order)
        if held:
            return refuse("waiver_too_late" if automatic else "upheld", name=name, id=whom)
        if situation.in_review:
            return warn(order, "nothing_known_to_withdraw", name=name)
        return refuse("nothing_to_withdraw", name=name, id=whom)

    def _stands(self, printed: OpenChallenge) -> Vetted:
        whom = printed.challenged
        return refuse(
            "stands_as_printed", name=self._situation.name(whom), id=whom, number=printed.number
        )
