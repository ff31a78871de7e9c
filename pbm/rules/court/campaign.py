"""Society's war, with an engagement, a day to win, and comrades to save (section 22)."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import floor

from msgspec.structs import replace

from pbm.rules.characters import Character
from pbm.rules.court.engagements import QUARTERS, chances_in, draw_engagement, engagement_of
from pbm.rules.court.events import Engaged, Merit, Rescue
from pbm.rules.court.house import CourtRules
from pbm.rules.court.orders import StandBy
from pbm.rules.ledger import Ledger
from pbm.rules.months import months_after
from pbm.rules.society.army import War
from pbm.rules.society.events import Campaigned, Fell, Manner
from pbm.rules.society.house import Bearing, Chances


def wage_campaign(ledger: Ledger) -> None:
    if not all(man.in_paris for man in ledger.living):
        Campaign(ledger).wage()


def announce_engagement(ledger: Ledger) -> None:
    """Next month's is drawn now, so that this month's gazette can print it."""
    coming = months_after(ledger.month)
    ledger.next_engagement = draw_engagement(coming, ledger.rules, ledger.papers.seed)


def gifts_leave_the_front() -> bool:
    """With the court, a man at the front may give money as well as repay it (22.4)."""
    return True


def victory_chance(bearings: Iterable[Bearing], court: CourtRules) -> Fraction:
    men = Counter(bearings)
    chance = (
        court.victory_base
        + court.victory_bold * men[Bearing.BOLD]
        + court.victory_reckless * men[Bearing.RECKLESS]
        - court.victory_cautious * men[Bearing.CAUTIOUS]
    )
    return max(court.victory_min, min(chance, court.victory_max))


class Campaign(War):
    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger)
        self._court = ledger.rules.court
        self._day = self._decide_the_day()
        self._rescuers: set[str] = set()

    def wage(self) -> None:
        self.ledger.note(self._day)
        super().wage()
        if self._day.won:
            for man in self.soldiers:
                if self.ledger.men[man.id].alive:
                    self.ledger.award(man.id, self._court.victory_sp, Merit.VICTORY, "22.2")

    def _decide_the_day(self) -> Engaged:
        """It can be decided before the deaths, since the killed count towards it too (22.2)."""
        ledger = self.ledger
        kind = engagement_of(ledger.papers.world, ledger.rules, ledger.papers.seed)
        bearings = dict(sorted((man.id, self.bearing(man)) for man in self.soldiers))
        if kind == QUARTERS:
            return Engaged(kind, bearings, rule="22.1")
        chance = victory_chance(bearings.values(), self._court)
        won = ledger.dice("war", "the day").chance(chance)
        return Engaged(kind, bearings, won, chance, rule="22.2")

    def chances(self, man: Character) -> Chances:
        chances = chances_in(self._day.kind, self.bearing(man), self.ledger.rules)
        return replace(chances, plunder=Fraction(0)) if self._day.won is False else chances

    def plunder(self, man: Character) -> int:
        times = self._court.engagements[self._day.kind].plunder
        return floor(super().plunder(man) * times + Fraction(1, 2))

    def casualties(self) -> set[str]:
        """Only the first to fall can be saved, and only those who did not fall can save (22.3)."""
        struck = super().casualties()
        dying = struck - self.spared
        survivors = [man for man in self.soldiers if man.id not in dying]
        for man in self.ledger.by_level(survivors, "rescuers"):
            order = self.ledger.orders[man.id].one(StandBy)
            if order and order.whom in dying:
                rescue = self._go_back(man, order.whom)
                if rescue.saved:
                    dying.remove(order.whom)
                    struck.remove(order.whom)
                if rescue.hit:
                    struck.add(man.id)
        return struck

    def _go_back(self, man: Character, comrade: str) -> Rescue:
        dice, risk = self.ledger.dice("rescue", man.id), self.chances(man).death
        saved, hit = dice.chance(self._court.rescue), dice.chance(risk)
        rescue = Rescue(man.id, comrade, saved, hit, self._court.rescue, risk, rule="22.3")
        self.ledger.note(rescue)
        self._rescuers.add(man.id)
        if saved:
            self.mention(man.id)
        return rescue

    def report(self, man: Character, event: Fell | Campaigned) -> None:
        """With his true odds, which are no longer those of the table in 16.2."""
        event = replace(event, odds=self.chances(man))
        if isinstance(event, Fell) and man.id in self._rescuers:
            event = replace(event, manner=Manner.RESCUE)
        elif isinstance(event, Fell) and self._day.kind == QUARTERS:
            event = replace(event, manner=Manner.QUARTERS)
        super().report(man, event)
