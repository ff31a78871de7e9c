"""Men who spend a week in the same company, and what comes of it (3.1, 3.2, 4.2, 4.8, 4.9)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement

from pbm.common.text import fold
from pbm.rules.characters import Tie, is_upstart, tie
from pbm.rules.core_events import Company
from pbm.rules.events import WeekEvent
from pbm.rules.honour.crowd import Crowd, is_fresh
from pbm.rules.honour.duels import fight_on_the_spot
from pbm.rules.honour.events import MeetingsLeftOver
from pbm.rules.ledger import Ledger
from pbm.rules.months import months_after
from pbm.rules.world import Cause, Grounds, Pair, pair


def meet(ledger: Ledger, week: int) -> None:
    meetings = _Meetings(ledger, week, _companies(ledger.spent.values()))
    meetings.offend_lovers()
    meetings.cross_swords()
    meetings.note_those_left_over()


def _companies(weeks: Iterable[WeekEvent]) -> dict[str, Company]:
    """Where each man was, if others could meet him there."""
    companies: dict[str, Company] = {}
    spelt: dict[str, str] = {}  # A fallback week may be older than the GM's present spelling.
    for spent in weeks:
        if spent.company:
            place, lady = (name and spelt.setdefault(fold(name), name) for name in spent.company)
            companies[spent.who] = place, lady
    return companies


class _Meetings:
    """Those of one week."""

    def __init__(self, ledger: Ledger, week: int, companies: dict[str, Company]) -> None:
        self._ledger, self._week, self._companies = ledger, week, companies
        self._lovers = defaultdict[str, list[str]](list)
        for man in ledger.living:
            if man.mistress:
                self._lovers[fold(man.mistress)].append(man.id)
        self._suitors = {
            who
            for who, (_, lady) in companies.items()
            if lady and who not in self._lovers[fold(lady)]
        }
        self._settled = set(ledger.fought)  # And then the pairs who have met this week.
        self._duels = Counter[str]()

    def offend_lovers(self) -> None:
        """A lover has cause whether or not he meets the suitor, and however many he fights."""
        for who, (_, lady) in self._companies.items():
            if lady:
                for lover in self._lovers[fold(lady)]:
                    if lover != who:
                        self._give_cause(lover, who, Grounds.MISTRESS, lady)

    def cross_swords(self) -> None:
        crowd = Crowd(self._ledger, self._companies, self._suitors)
        for men in self._pairs_in_order(crowd):
            self._settle(men)
            for who in men:
                if self._has_fought_his_fill(who) or not self._ledger.men[who].alive:
                    crowd.remove(who)

    def note_those_left_over(self) -> None:
        """One event for a man, however many of his meetings came to nothing."""
        if not any(map(self._has_fought_his_fill, self._duels)):
            return
        crowd = Crowd(self._ledger, self._companies, self._suitors)
        for who in filter(crowd.__contains__, self._companies):
            if any(crowd.opponent(who, level, self._settled) for level in crowd.levels):
                his_fill = self._has_fought_his_fill(who)
                self._ledger.note(MeetingsLeftOver(who, self._week, his_fill, rule="4.9"))

    def _pairs_in_order(self, crowd: Crowd) -> Iterator[Pair]:
        """By the higher SL, then the lower, then the ids (4.8). Each is settled before the next."""
        men, by_level = self._ledger.men, defaultdict[int, set[str]](set)
        for who in self._companies:
            by_level[men[who].sl].add(who)
        for high, low in combinations_with_replacement(crowd.levels, 2):
            for who in sorted(by_level[high] | by_level[low]):
                level = low if men[who].sl == high else high
                while who in crowd and (other := crowd.opponent(who, level, self._settled)):
                    yield pair(who, other)

    def _settle(self, men: Pair) -> None:
        ledger, (place, lady) = self._ledger, self._companies[men[0]]
        self._settled.add(men)
        for who, whom in (men, men[::-1]):
            for grounds in self._grounds(who, whom):
                self._give_cause(who, whom, grounds, lady if grounds is Grounds.RIVALS else None)
        # There is no cause if the GM has voided their quarrel.
        if any(is_fresh(cause, ledger.month) for cause in ledger.causes.get(men, ())):
            fight_on_the_spot(ledger, men, self._week, place, lady)
            self._duels.update(men)

    def _grounds(self, who: str, whom: str) -> Iterator[Grounds]:
        man, other, rules = self._ledger.men[who], self._ledger.men[whom], self._ledger.rules
        if man.emails and other.emails and tie(man, other, rules) is Tie.ENEMY:
            yield Grounds.REGIMENTS
        if is_upstart(other, man, rules):
            yield Grounds.UPSTART
        if who in self._suitors and whom in self._suitors:
            yield Grounds.RIVALS

    def _give_cause(self, holder: str, against: str, grounds: Grounds, lady: str | None) -> None:
        cause = Cause(
            holder=holder,
            against=against,
            grounds=grounds,
            arose=self._ledger.month,
            week=self._week,
            due=months_after(self._ledger.month),
            lady=lady,
        )
        self._ledger.give_cause(cause, "3.2")

    def _has_fought_his_fill(self, who: str) -> bool:
        return self._duels[who] >= self._ledger.rules.cause.duels_on_the_spot
