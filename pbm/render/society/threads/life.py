"""One living man's public history, as the finders of threads read it."""

from collections.abc import Iterable, Mapping, Sequence

from pbm.render.gazette.chapter import Month
from pbm.render.gazette.facts import those
from pbm.render.gazette.history import Deed, Tenure
from pbm.render.gazette.people import Person
from pbm.render.gazette.town.threads import Thread
from pbm.rules.months import months_after

SEASON = 3  # Months, this one among them.


class Life:
    def __init__(self, month: Month, man: Person, lovers: Mapping[str, Person]) -> None:
        self.issue, self.man, self.men, self.lovers = month, man, month.men, lovers
        self.month, self.rules, self.history = month.record.month, month.rules, month.history
        self._season_began = months_after(self.month, 1 - SEASON)
        self._deeds: dict[str, list[Deed]] = {}
        for deed in month.history.deeds(man.id):
            self._deeds.setdefault(deed.kind, []).append(deed)

    def deeds(self, *kinds: str) -> list[Deed]:
        """Those of the last year, the oldest first."""
        found = [deed for kind in kinds for deed in self._deeds.get(kind, ())]
        return sorted(found, key=lambda deed: deed.when) if kinds[1:] else found

    def lately(self, *kinds: str) -> list[Deed]:
        return [deed for deed in self.deeds(*kinds) if deed.month >= self._season_began]

    def news(self, *kinds: str) -> Deed | None:
        """The last of these kinds, if it was this month."""
        lasts = [self._deeds[kind][-1] for kind in kinds if kind in self._deeds]
        last = max(lasts, key=lambda deed: deed.when, default=None)
        return last if last and last.month == self.month else None

    def tenures(self, kind: str) -> list[Tenure]:
        return self.history.tenures(self.man.id, kind)

    def thread(
        self,
        kind: str,
        worth: int,
        words: Mapping[str, object],
        *,
        other: str = "",
        facts: Mapping[str, object] | None = None,
        stage: str | int | None = None,
        tells: Sequence[tuple[str, str]] = (),
    ) -> Thread:
        """Without a `stage`, it is an event of this month, and so always new."""
        return Thread(
            kind,
            self.man.id,
            worth,
            (self.man, self.men[other]) if other else (self.man,),
            words,
            those(facts or {}),
            self.month if stage is None else stage,
            tuple((notice, self.man.id, it) for notice, it in tells),
        )


def each_once(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))
