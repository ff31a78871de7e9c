"""A month while it is being played: the men as they now are, and the events so far."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from pbm.rules.chapter import Chapter, ChaptersInPlay, Scratch, Step
from pbm.rules.characters import Character
from pbm.rules.core_events import AnyAccount, AnyMerit, Crowns, Points
from pbm.rules.court.calendar import occasion_in
from pbm.rules.court.matters import Matters
from pbm.rules.dice import Dice
from pbm.rules.events import Event, WeekEvent
from pbm.rules.honour.events import CauseArose, CauseEnded, Ending
from pbm.rules.house import Rules
from pbm.rules.months import months_after
from pbm.rules.orders import FallbackWeek, Week
from pbm.rules.papers import Papers
from pbm.rules.rulings import Ruling, VoidPair
from pbm.rules.standing import standings
from pbm.rules.world import Cause, Grounds, OpenChallenge, Pair, World, pair

R = TypeVar("R", bound=Ruling)
S = TypeVar("S", bound=Scratch)


class Ledger:
    def __init__(
        self,
        papers: Papers,
        rules: Rules,
        chapters: Iterable[Chapter],
        as_it_began: World | None = None,
    ) -> None:
        self.papers, self.rules, self.month = papers, rules, papers.world.month
        self.chapters = ChaptersInPlay(chapters, rules)
        self._occasion = occasion_in(self.month, rules)
        self.men = dict(sorted(papers.world.characters.items()))
        # All Paris, even in a forecast. A step that is forecast may read only what is public in it.
        self.as_it_began = as_it_began or papers.world
        self.orders = standings(papers.entries)
        self.events: list[Event] = []
        self.causes: dict[Pair, list[Cause]] = {}
        self.challenges: list[OpenChallenge] = []  # Those that wait for a vote.
        self.matters = Matters()  # Those that this month's gazette will print.
        self.next_engagement: str | None = None
        self.feuds = {feud.pair: feud for feud in papers.world.feuds}
        self.fought: set[Pair] = set()
        self.voided = {pair(ruling.one, ruling.other) for ruling in self.rulings(VoidPair)}
        self._quashed: dict[Pair, list[tuple[str, Grounds, str]]] = {}  # Void as they arose.
        self.lost_this_week: Counter[str] = Counter()
        self.spent: dict[str, WeekEvent] = {}  # How each man is spending this week.
        self._scratch: dict[type[Scratch], Scratch] = {}

    @property
    def living(self) -> list[Character]:
        return [man for man in self.men.values() if man.alive]

    def play(self, steps: Iterable[Step[Any]], *week: int) -> None:
        """Runs a part of the month's table. Each step is handed this ledger, and any week."""
        for step in steps:
            if self._takes(step):
                run: Callable[..., None] = self.chapters.in_force(step.run)
                run(self, *week)

    def _takes(self, step: Step[Any]) -> bool:
        return step.chapter in self.chapters

    def next_world(self) -> World:
        return World(
            month=months_after(self.month),
            characters=self.men,
            causes=tuple(cause for _, causes in sorted(self.causes.items()) for cause in causes),
            challenges=tuple(self.challenges),
            feuds=tuple(feud for _, feud in sorted(self.feuds.items())),
            matters=self.matters,
            engagement=self.next_engagement,
        )

    def scratch(self, kind: type[S]) -> S:
        """A chapter's own memory of this month, which begins empty."""
        if kind not in self._scratch:
            self._scratch[kind] = kind()
        return cast(S, self._scratch[kind])

    def week_order(self, who: str, week: int) -> Week | FallbackWeek | None:
        return self.orders[who].week(week, self._occasion)

    def rulings(self, kind: type[R]) -> list[R]:
        return [ruling for ruling in self.papers.rulings if isinstance(ruling, kind)]

    def dice(self, *purpose: str) -> Dice:
        return Dice(self.papers.seed, *purpose)

    def by_level(self, men: list[Character], lot: str) -> list[Character]:
        """The highest SL first. Each man draws his own lot, so no other man changes it."""
        return sorted(men, key=lambda man: (-man.sl, self.dice(lot, man.id).roll()))

    def note(self, event: Event) -> None:
        self.events.append(event)

    def change(self, who: str, **changes: Any) -> None:
        self.men[who] = replace(self.men[who], **changes)

    def award(
        self,
        who: str,
        amount: int,
        merit: AnyMerit,
        rule: str,
        other: str | None = None,
        week: int | None = None,
        *,
        about: str | None = None,
        regiment: str | None = None,
        rank: str | None = None,
    ) -> None:
        if amount:
            self.note(Points(who, amount, merit, other, "", week, about, regiment, rank, rule=rule))

    def pay(
        self,
        who: str,
        amount: int,
        account: AnyAccount,
        rule: str,
        week: int | None = None,
        other: str | None = None,
        *,
        about: str | None = None,
        regiment: str | None = None,
        rank: str | None = None,
    ) -> None:
        if amount:
            self.change(who, crowns=self.men[who].crowns + amount)
            self.note(Crowns(who, amount, account, week, other, about, regiment, rank, rule=rule))

    def give_cause(self, cause: Cause, rule: str) -> None:
        """A man needs each kind of cause against another only once in a month."""
        same = cause.holder, cause.grounds, cause.arose
        held = self.causes.get(cause.pair, [])
        if any((c.holder, c.grounds, c.arose) == same for c in held):
            return
        if cause.pair not in self.voided:
            self.causes[cause.pair] = [*held, cause]
            self.note(CauseArose(cause, rule=rule))
        elif same not in self._quashed.setdefault(cause.pair, []):
            self._quashed[cause.pair].append(same)
            self.note(CauseEnded(cause, Ending.VOIDED, rule="GM"))

    def end_causes(self, men: Pair, ending: Ending, rule: str) -> None:
        for cause in self.causes.pop(men, []):
            self.note(CauseEnded(cause, ending, rule=rule))
