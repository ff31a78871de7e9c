"""The work that the sparring of one letter may do. It is counted, and never timed."""

from collections.abc import Sequence

from msgspec import Struct

from pbm.common.reading_limit import CHARACTERS
from pbm.rules.requests import Request, Spar

SPARS_A_DAY, SPARRING_BOUTS = 5, 1000
WORK_A_LETTER = 7_000_000  # As `Bout.work` counts it: five ordinary trials, with room to spare.
_WORK_A_CHARACTER = 110  # Reading the letter is paid for first.


class Budget:
    """The work that is left for one letter's sparring.

    Each trial may spend an equal share of what those before it have left.
    """

    def __init__(self, trials: int, characters: int) -> None:
        self._left = WORK_A_LETTER - _WORK_A_CHARACTER * min(characters, CHARACTERS)
        self._trials = min(trials, SPARS_A_DAY)

    @property
    def share(self) -> int:
        return self._left // max(self._trials, 1)

    def spend(self, work: int) -> None:
        self._left, self._trials = self._left - work, self._trials - 1


class BudgetedSpar(Struct, frozen=True):
    """A `Spar:` line, and the budget that it shares with the others of its letter."""

    spar: Spar
    budget: Budget


def with_sparring_budget(
    requests: Sequence[Request], characters: int
) -> list[Request | BudgetedSpar]:
    budget = Budget(sum(isinstance(one, Spar) for one in requests), characters)
    return [BudgetedSpar(one, budget) if isinstance(one, Spar) else one for one in requests]
