"""Who holds each rank, while ranks are being bought and won (15.3, 16.3)."""

from collections import defaultdict
from collections.abc import Iterator

from pbm.rules.characters import Character
from pbm.rules.ledger import Ledger


class Officers:
    """The living men by regiment and rank, so that finding a place needs no search of Paris."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._holders: defaultdict[tuple[str | None, str | None], set[str]] = defaultdict(set)
        for man in ledger.living:
            self._holders[man.regiment, man.rank].add(man.id)

    def holding(self, regiment: str | None, rank: str) -> Iterator[Character]:
        return (self._ledger.men[who] for who in self._holders[regiment, rank])

    def promote(self, man: Character, rank: str) -> None:
        self._holders[man.regiment, man.rank].remove(man.id)
        self._holders[man.regiment, rank].add(man.id)
        self._ledger.change(man.id, rank=rank)
