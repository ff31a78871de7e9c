"""Gathers the duels of one man's month, or of one evening, so that they are told as one story."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from pbm.render.gazette.affairs import Affair
from pbm.render.gazette.angles import angles
from pbm.render.gazette.facts import Facts, those
from pbm.rules.duelling.bout import End

_MOST_DUELS = 5  # In one story. A man who had more has each told by itself.
_MOST_IN_AN_EVENING = 6  # As many as four men can have.
_HEADLINE_NEWS = 33  # An angle of this worth has a heading of its own, even within a story.


class Run(Struct, frozen=True):
    """The duels that one story tells, in the order in which they were fought."""

    duels: tuple[Affair, ...]
    main: Affair  # The one that is the biggest news.
    man: str = ""  # Whose month they are. Several with no such man are those of one evening.

    @property
    def is_an_evening(self) -> bool:
        return len(self.duels) > 1 and not self.man

    @property
    def headline_news(self) -> list[Affair]:
        """One duel of each kind that would deserve a headline, the main one by preference."""
        by_angle: dict[str, Affair] = {}
        for duel in (self.main, *self.duels):
            if (best := angles(duel)[0]).worth >= _HEADLINE_NEWS:
                by_angle.setdefault(best.name, duel)
        return list(by_angle.values())

    @property
    def is_his_whole_month(self) -> bool:
        """It is not if one of his duels is told in another story."""
        me = self.duels[0].facing(self.man)[0]
        was_out_before = any(one.month == self.duels[0].month for one in me.earlier)
        return not was_out_before and len(me.later) == len(self.duels) - 1

    @property
    def fortunes(self) -> Facts:
        """How his month went. Nothing is claimed unless the story has the whole of it."""
        if not (self.man and self.is_his_whole_month):
            return frozenset()
        won = [duel.winner == self.man for duel in self.duels]
        lost = [duel.winner not in (None, self.man) for duel in self.duels]
        shirked = any(duel.facing(self.man)[0].shirked for duel in self.duels)
        return those({
            "whole": True,
            "fought_all": all(duel.fought for duel in self.duels),
            "won_all": all(won),
            "lost_all": all(lost),
            "won_some": any(won),
            "lost_some": any(lost),
            "shirked": shirked,
            "began_well": won[0],
            "began_ill": lost[0],
            "ended_well": won[-1],
            "ended_ill": lost[-1],
        })  # fmt: skip


def runs(duels: Sequence[Affair], newsworthy: Sequence[Affair]) -> list[Run]:
    """A story for each of the `newsworthy`, with the other duels of the busier of its two men.

    A death is told at once, and so has a story to itself.
    """
    evening_of = {duel.key: evening for evening in _evenings(duels) for duel in evening}
    duels_of: dict[str, list[Affair]] = defaultdict(list)
    for duel in duels:
        if not duel.fatal and duel.key not in evening_of:
            for who in duel.ids:
                duels_of[who].append(duel)
    # A man's death counts, so that the duels which led up to it stay in his own story.
    dead = {side.man.id for duel in duels for side in duel.sides if side.end is End.DEAD}
    size = {
        who: len(his) + (who in dead) for who, his in duels_of.items() if len(his) <= _MOST_DUELS
    }

    def is_his_to_tell(duel: Affair, who: str) -> bool:
        """It is not, if that would break up the month of a busier man."""
        return who in size and all(size.get(man, 0) <= size[who] for man in duel.ids)

    found: list[Run] = []
    told: set[str] = set()
    for duel in newsworthy:
        if duel.key in told:
            continue
        run = Run(evening_of.get(duel.key, (duel,)), duel)
        for who in _by_interest(duel):
            his = [one for one in duels_of[who] if one.key not in told and is_his_to_tell(one, who)]
            if len(his) > 1 and any(one is duel for one in his):
                run = Run(tuple(his), duel, who)
                break
        found.append(run)
        told.update(one.key for one in run.duels)
    return found


def _evenings(duels: Sequence[Affair]) -> Iterator[tuple[Affair, ...]]:
    """Where a few men met and all fell to fighting, so that it was no one man's story."""
    scenes: dict[tuple[int, str, str], list[Affair]] = defaultdict(list)
    for duel in duels:
        if duel.on_the_spot:
            scenes[duel.week, duel.place, duel.door].append(duel)
    for scene in scenes.values():
        men = {who for duel in scene for who in duel.ids}
        if len(men) <= len(scene) <= _MOST_IN_AN_EVENING and not any(one.fatal for one in scene):
            yield tuple(scene)


def _by_interest(duel: Affair) -> tuple[str, str]:
    """Its two men, and first the one whom its news is about."""
    best = angles(duel)[0]
    me, him = (side.man.id for side in duel.facing(best.who))
    return (him, me) if best.about == "loser" else (me, him)
