"""A month while it is being played: the men as they now are, and the events so far."""

from collections import Counter
from typing import Any, TypeVar

from msgspec.structs import replace

from pbm.rules.characters import Character
from pbm.rules.core_events import AnyAccount, AnyMerit, Crowns, Points
from pbm.rules.dice import Dice
from pbm.rules.events import Event
from pbm.rules.honour.events import CauseArose, CauseEnded, Ending
from pbm.rules.house import Rules
from pbm.rules.papers import Papers
from pbm.rules.rulings import Ruling, VoidPair
from pbm.rules.standing import standings
from pbm.rules.world import Cause, Grounds, Pair, pair

R = TypeVar("R", bound=Ruling)


class Ledger:
    def __init__(self, papers: Papers, rules: Rules) -> None:
        self.papers, self.rules, self.month = papers, rules, papers.world.month
        self.men = dict(sorted(papers.world.characters.items()))
        self.orders = standings(papers.entries)
        self.events: list[Event] = []
        self.causes: dict[Pair, list[Cause]] = {}
        self.feuds = {feud.pair: feud for feud in papers.world.feuds}
        self.fought: set[Pair] = set()
        self.voided = {pair(ruling.one, ruling.other) for ruling in self.rulings(VoidPair)}
        self._quashed: dict[Pair, list[tuple[str, Grounds, str]]] = {}  # Void as they arose.
        self.lost_this_week: Counter[str] = Counter()
        self.subsidies: Counter[str] = Counter()
        self.taught: set[str] = set()
        self.receiving: set[str] = set()  # 13.3: at their own clubs this week.
        self.attended: set[tuple[str, str]] = set()  # 14.3: each man and lady, her name folded.
        self.unsupported: set[str] = set()  # 11.3

    @property
    def living(self) -> list[Character]:
        return [man for man in self.men.values() if man.alive]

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
