"""Gathers one man's several duels of a month, so that they can be told as one story."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from pbm.render.gazette.affairs import Affair
from pbm.render.gazette.facts import Facts, those

_MOST_DUELS = 5  # In one story. A man who had more has each told by itself.


class Run(Struct, frozen=True):
    """The duels that one story tells, in the order in which they were fought."""

    duels: tuple[Affair, ...]
    man: str = ""  # The man who was in them all, if there are several.

    @property
    def is_his_whole_month(self) -> bool:
        """It is not if one of his duels is told in his opponent's story."""
        me = self.duels[0].facing(self.man)[0]
        was_out_before = any(one.month == self.duels[0].month for one in me.earlier)
        return not was_out_before and len(me.later) == len(self.duels) - 1

    @property
    def fortunes(self) -> Facts:
        won = [duel.winner == self.man for duel in self.duels]
        lost = [duel.winner not in (None, self.man) for duel in self.duels]
        return those({
            "won_all": all(won),
            "lost_all": all(lost),
            "began_well": won[0],
            "began_ill": lost[0],
            "ended_well": won[-1],
            "ended_ill": lost[-1],
        })  # fmt: skip


def runs(duels: Sequence[Affair], newsworthy: Sequence[Affair]) -> list[Run]:
    """A story for each of the `newsworthy`, with the other duels of the busier of its two men."""
    duels_of: dict[str, list[Affair]] = defaultdict(list)
    for duel in duels:
        for who in duel.ids:
            duels_of[who].append(duel)
    found: list[Run] = []
    told: set[str] = set()
    for duel in newsworthy:
        if duel.key in told:
            continue
        run = Run((duel,))
        for who in duel.ids:
            his = tuple(one for one in duels_of[who] if one.key not in told)
            if len(run.duels) < len(his) <= _MOST_DUELS:
                run = Run(his, who)
        found.append(run)
        told.update(one.key for one in run.duels)
    return found
