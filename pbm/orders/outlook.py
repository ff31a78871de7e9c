"""How a man's orders will stand after a letter, and which of its lines made them so."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import TypeVar

from pbm.orders.reading import Problem, Read
from pbm.orders.situation import Situation
from pbm.rules.duelling.arms import Weapon
from pbm.rules.duelling.routines import CATCH_ALL
from pbm.rules.house import Rules
from pbm.rules.orders import Amendment, Block, Clear, Order, Slot, Weapons, Withdraw, tag_of
from pbm.rules.society.rehearsal import Failure
from pbm.rules.standing import Standing

T = TypeVar("T", bound=Order)


def caution(read: Read | None, kind: str, **details: object) -> Problem:
    """`kind` is a macro in problems/advice.txt.j2. With no line, it is about the whole letter."""
    line, text = (read.line, read.text) if read else (0, "")
    return Problem(line, text, f"advice.{kind}", details)


class Outlook:
    def __init__(
        self,
        reads: Sequence[Read],
        letter: Sequence[Order],
        rules: Rules,
        situation: Situation | None,
    ) -> None:
        self.rules, self.situation, self._reads = rules, situation, reads
        before = situation.orders_of(situation.who) if situation else Standing()
        self.after = before.then(letter)
        self.live: list[Read] = []  # Those that no later line replaces.
        self._replaced: list[tuple[Read, Read]] = []
        later: dict[Slot, Read] = {}
        for read in reversed(reads):
            successors = [later[slot] for slot in _replaced_by(read.order) if slot in later]
            if successors:
                self._replaced.append((read, min(successors, key=lambda one: one.line)))
            else:
                self.live.append(read)
            later[read.order.slot] = read
        self.live.reverse()

    def given(self, kind: type[T]) -> list[tuple[Read, T]]:
        return [(read, read.order) for read in self.live if isinstance(read.order, kind)]

    @cached_property
    def failures(self) -> dict[Order, Failure]:
        """Each of his orders that will fail however his luck falls."""
        if not (self.situation and self.situation.man.alive):
            return {}
        return self.situation.rehearse(self.after).failures

    def failed_lines(self) -> Iterator[tuple[Read, list[Failure]]]:
        """Each line with orders that will fail. `Weeks 1-4:` is four orders on one line."""
        for _, on_line in groupby(self.live, key=lambda read: read.line):
            reads = list(on_line)
            if failed := [self.failures[one.order] for one in reads if one.order in self.failures]:
                yield reads[0], failed

    @property
    def default_weapon(self) -> Weapon | None:
        """None where it depends on a sheet or on earlier orders, and there is no game."""
        if self.situation:
            return self.after.default_weapon(self.situation.man, self.rules)
        if (weapons := self.after.one(Weapons)) is None:
            return None
        swords = (weapon for weapon in weapons.preferred if weapon is not Weapon.PISTOLS)
        return next(swords, self.rules.cause.default_weapon)

    def on_repeats(self) -> Iterator[Problem]:
        """`Week 3:` below `Weeks 1-4:` is meant. A second `Seconds:` line is meant to add."""
        orders = Counter(read.line for read in self._reads)
        for read, successor in self._replaced:
            undoes = isinstance(read.order, Clear | Withdraw) or isinstance(
                successor.order, Withdraw
            )
            if not (read.order == successor.order or undoes or orders[read.line] > 1):
                yield caution(read, "replaced", by=successor.line)


def _replaced_by(order: Order) -> list[Slot]:
    slots = [order.slot, (order.slot[0], None)]
    if isinstance(order, Amendment):
        slots += [(tag_of(Block), str(CATCH_ALL)), (tag_of(Block), None)]
    return slots
