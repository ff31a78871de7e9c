"""Finds a man's opponents in his company (3.2, 4.2) without trying every pair in it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from enum import Enum, auto

from pbm.rules.core_events import Company
from pbm.rules.ledger import Ledger
from pbm.rules.world import Cause, Pair, pair


class _Sort(Enum):
    NOBLE = auto()
    COMMONER = auto()
    SUITOR = auto()


# Men who give the same offence: a company, an SL, and a sort of man or a regiment's code.
_Camp = tuple[Company, int, _Sort | str]


def is_fresh(cause: Cause, month: str) -> bool:
    """Whether it arose in one of this month's weeks, so that a meeting brings on the duel (4.2)."""
    return cause.arose == month and cause.week > 0


class Crowd:
    """The men who are in company this week, in camps by what could give cause against them.

    `suitors` are those at the door of a lady who is not their mistress.
    """

    def __init__(
        self, ledger: Ledger, companies: Mapping[str, Company], suitors: Collection[str]
    ) -> None:
        self._ledger, self._companies, self._suitors = ledger, companies, suitors
        self._present = {who for who in companies if ledger.men[who].alive}
        self.levels = sorted({ledger.men[who].sl for who in self._present}, reverse=True)
        self._camps = defaultdict[_Camp, list[str]](list)
        for who in sorted(self._present):
            for camp in self._camps_of(who):
                self._camps[camp].append(who)
        self._enemies = defaultdict[str, set[str]](set)
        for code, regiment in ledger.rules.regiments.items():
            if regiment.enemy:  # Enmity is mutual, though a house rule may name it on one side.
                self._enemies[code].add(regiment.enemy)
                self._enemies[regiment.enemy].add(code)
        # For a man and an SL, those in his company with whom he has a fresh quarrel already.
        self._quarrels = defaultdict[tuple[str, int], list[str]](list)
        for (one, other), causes in sorted(ledger.causes.items()):
            together = one in self and other in self and companies[one] == companies[other]
            if together and any(is_fresh(cause, ledger.month) for cause in causes):
                self._quarrels[one, ledger.men[other].sl].append(other)
                self._quarrels[other, ledger.men[one].sl].append(one)

    def __contains__(self, who: str) -> bool:
        return who in self._present

    def remove(self, who: str) -> None:
        self._present.remove(who)
        for camp in self._camps_of(who):
            self._camps[camp].remove(who)

    def opponent(self, who: str, level: int, settled: Collection[Pair]) -> str | None:
        """The first man by id, of that SL, whom he is at odds with and has not settled with."""

        def is_open(other: str) -> bool:
            return other != who and other in self and pair(who, other) not in settled

        lists = [self._camps.get(camp, []) for camp in self._camps_against(who, level)]
        lists.append(self._quarrels.get((who, level), []))
        firsts = (next(filter(is_open, men), None) for men in lists)
        return min(filter(None, firsts), default=None)

    def _camps_of(self, who: str) -> Iterator[_Camp]:
        man, company = self._ledger.men[who], self._companies[who]
        yield company, man.sl, _Sort.NOBLE if man.title else _Sort.COMMONER
        if man.regiment and man.emails:
            yield company, man.sl, man.regiment
        if who in self._suitors:
            yield company, man.sl, _Sort.SUITOR

    def _camps_against(self, who: str, level: int) -> Iterator[_Camp]:
        man, company, rules = self._ledger.men[who], self._companies[who], self._ledger.rules
        if man.title and level - man.sl >= rules.cause.upstart_levels:
            yield company, level, _Sort.COMMONER
        if not man.title and man.sl - level >= rules.cause.upstart_levels:
            yield company, level, _Sort.NOBLE
        if man.regiment and man.emails:
            yield from ((company, level, enemy) for enemy in self._enemies[man.regiment])
        if who in self._suitors:
            yield company, level, _Sort.SUITOR
