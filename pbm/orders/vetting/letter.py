"""Refuses the orders that the rules forbid, where that can be known on reading the letter."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import replace

from pbm.orders.declaration import Quota
from pbm.orders.kinds import BY_TAG
from pbm.orders.reading import Problem, Read, Reading
from pbm.orders.situation import LetterSoFar, Situation, Vetted, refuse
from pbm.orders.vetting.advice import advise
from pbm.orders.vetting.trial import in_doubt, refusal
from pbm.rules.house import Rules
from pbm.rules.orders import Clear, Order, tag_of

__all__ = ["Situation", "vet_letter"]


def vet_letter(
    parts: Sequence[Reading], rules: Rules, situation: Situation | None
) -> list[Reading]:
    """A body and its attachments, judged as one letter. With no game there is only advice.

    Each part comes back less its forbidden orders, and with its votes bound to numbers.
    """
    if situation:
        parts = _sifted(parts, situation)
    letter = [read.order for part in parts for read in part.orders]
    return [advise(part, rules, situation, letter) for part in parts]


def _sifted(parts: Sequence[Reading], situation: Situation) -> list[Reading]:
    """Trying an order is slow, so the letter is first sifted as if all would pass their trial."""
    hopeful = _Vetter(situation, to_try=())
    sifted = [hopeful.sift(part) for part in parts]
    if doubtful := in_doubt(hopeful.untried, hopeful.letter):
        vetter = _Vetter(situation, to_try=doubtful)
        return [vetter.sift(part) for part in parts]
    return sifted


class _Vetter:
    """Judges a letter's orders in turn, each in the light of those above it."""

    def __init__(self, situation: Situation, to_try: Collection[Order]) -> None:
        self._to_try = to_try
        self.untried: list[Order] = []
        self.letter = LetterSoFar(situation)
        self._before = set(self.letter.standing.orders)
        self._lines: Counter[type] = Counter()

    def sift(self, reading: Reading) -> Reading:
        orders: list[Read] = []
        errors, warnings = list(reading.errors), list(reading.warnings)
        for read in reading.orders:
            for verdict in self._verdicts(read.order):
                if verdict.order:
                    orders.append(replace(read, order=verdict.order))
                    self.letter.standing.take(verdict.order)
                if verdict.kind:
                    kind = verdict.kind if "." in verdict.kind else f"vetting.{verdict.kind}"
                    problem = Problem(read.line, read.text, kind, verdict.details)
                    (errors if verdict.refused else warnings).append(problem)
        return replace(
            reading, orders=tuple(orders), errors=tuple(errors), warnings=tuple(warnings)
        )

    def _verdicts(self, order: Order) -> list[Vetted]:
        if isinstance(order, Clear):
            vet_all = BY_TAG[order.kind].vet_clear
            return vet_all(self.letter) if vet_all and order.which is None else [Vetted(order)]
        kind = BY_TAG[tag_of(type(order))]
        over = self._over(kind.quota, order) if kind.quota else None
        verdict = over or (kind.vet(order, self.letter) if kind.vet else None)
        if not verdict and order not in self._before:  # If it stands already, advice warns of it.
            if order in self._to_try:
                verdict = refusal(order, self.letter)
            else:
                self.untried.append(order)
        verdict = verdict or Vetted(order)
        if isinstance(verdict, list):
            return verdict
        # Time can overtake an order that stands. Sending it again is no fault of his.
        if verdict.refused and order in self._before:
            verdict = replace(verdict, order=order, refused=False)
        return [verdict]

    def _over(self, quota: Quota[Any], order: Order) -> Vetted | None:
        """An order always fits its quota if it is no larger than the order that it replaces."""
        wording = f"limits.{quota.wording}"
        self._lines[type(order)] += 1
        if quota.lines and self._lines[type(order)] > quota.lines:
            return refuse(wording, lines=quota.lines)
        others = {one.key: quota.size(one) for one in self.letter.standing.every(type(order))}
        replaced = others.pop(order.key, None)
        if replaced is None and len(others) >= quota.orders:
            return refuse(wording, most=quota.orders)
        left = max(quota.characters - sum(others.values()), replaced or 0)
        if (size := quota.size(order)) > left:
            return refuse(wording, most=quota.characters, size=size, left=left)
        return None
