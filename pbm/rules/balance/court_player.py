"""How a stock style spends its weeks and its crowns in a game with the court."""

from pbm.rules import orders as o
from pbm.rules.balance.games import style_of
from pbm.rules.balance.player import LADY_IN_REACH, Orders, Player
from pbm.rules.characters import Character
from pbm.rules.court.calendar import least_cost, occasion_in
from pbm.rules.court.engagements import is_winter
from pbm.rules.court.orders import Attend, StandBy
from pbm.rules.dice import Dice
from pbm.rules.duelling.arms import Weapon
from pbm.rules.house import Rules
from pbm.rules.months import WEEKS, months_after
from pbm.rules.schools.training import school_for
from pbm.rules.society import terms
from pbm.rules.society.house import Bearing, Lady
from pbm.rules.world import World

_WORTH_A_CHANGE = 2  # The SP a month for which he leaves one lady for another.
_SHARES_TO_SHINE = (1, 2, 3, 4, 5)  # Tenths of his spare crowns.


class CourtPlayer(Player):
    """The occasion falls in a different week each month, so each choice takes a free week."""

    def __init__(self, man: Character, world: World, rules: Rules, dice: Dice) -> None:
        super().__init__(man, world, rules, dice)
        self.world = world
        self.free_weeks = list(WEEKS)
        self.fellows = [one for one in self.others if style_of(one.id) == style_of(man.id)]
        self._occasion = occasion_in(world.month, rules)
        self._attending = False
        if man.office:
            self.spare += rules.court.offices[man.office].pay

    def next_week(self) -> int:
        return self.free_weeks.pop(0)

    def attend(self) -> Orders:
        """The month's occasion or tournament, if he can afford it. He chooses this week first."""
        occasion = self._occasion
        if occasion and self.affords(least_cost(occasion, self.man.sl, self.rules)):
            self.free_weeks.remove(occasion.week)
            self._attending = True
            yield o.Week(occasion.week, Attend())

    def shine(self) -> Orders:
        """He bids a part of what he has left, to be the talk of the town."""
        occasion = self._occasion
        if occasion and self._attending and not occasion.tournament:
            more = min(self.spare, self.man.crowns) * self.dice.pick(_SHARES_TO_SHINE) // 10
            if more > 0 and self.affords(more):
                least = least_cost(occasion, self.man.sl, self.rules)
                yield o.Week(occasion.week, Attend(spending=least + more))

    def ladies(self) -> Orders:
        """A week with his mistress, or at the door of a lady who would bring him more."""
        man, rules = self.man, self.rules
        his = terms.lady_named(man.mistress, rules) if man.mistress else None
        wanted = self._worth(his) + _WORTH_A_CHANGE if his else 0
        taken = {one.mistress for one in self.others}
        better = {
            name: lady
            for name, lady in self.society.ladies.items()
            if name not in taken and lady.sl <= man.sl + LADY_IN_REACH
            if self._worth(lady) >= wanted
        }
        if his:
            self.spare -= terms.upkeep(his, rules)
            yield o.Week(self.next_week(), o.VisitMistress())
        if better and self.free_weeks:
            name = self.dice.pick(sorted(better, key=lambda one: -self._worth(better[one]))[:2])
            if self.affords(terms.courting_cost(better[name], rules)):
                yield o.Week(self.next_week(), o.Court(name))

    def _worth(self, lady: Lady) -> int:
        """Her SP a month, with a favour counted as one more."""
        court = self.rules.court
        favours = court.great_lady_favours if lady.sl >= court.great_lady_sl else 0
        return terms.mistress_points(self.man, lady, self.rules) + favours

    def career(self) -> Orders:
        """A better regiment if he has a week in which to apply, or else the next rank."""
        code = self.better_regiment() if self.free_weeks else None
        if code:
            yield from self.enlist(self.next_week(), code)
        else:
            yield from self.buy_rank()

    def fence(self) -> Orders:
        """He teaches if he has a post, and takes a lesson with the rapier of the tournaments."""
        if self.man.school is not None:
            yield o.Week(self.next_week(), o.Teach())
        school = school_for(self.man.expertise[Weapon.RAPIER], self.rules)
        if school is not None and self.affords(self.rules.schools[school].fee):
            yield o.Week(self.next_week(), o.Study(Weapon.RAPIER))

    def soldiering(self) -> Orders:
        """He campaigns until he has the mentions that last (18.2), and then once a year.

        He is bold, except in a deadly month once he has them, and stands by a fellow soldier.
        """
        man, court = self.man, self.rules.court
        has_his_name = man.mentions >= court.lasting_mentions
        if man.in_paris:
            season_opens = self._is_winter(0) and not self._is_winter(1)
            wanted = season_opens if has_his_name else not self._is_winter(1)
            if man.regiment and wanted:
                yield o.Volunteer(self.society.volunteer_months)
            return
        engagement = court.engagements.get(self.world.engagement or "")
        deadly = engagement is not None and engagement.death > 1
        yield o.Conduct(Bearing.STEADY if has_his_name and deadly else Bearing.BOLD)
        if comrades := [one for one in self.fellows if not one.in_paris]:
            yield StandBy(comrades[0].id)

    def _is_winter(self, months_ahead: int) -> bool:
        return is_winter(months_after(self.world.month, months_ahead), self.rules)

    def evenings(self, toady: bool = False) -> Orders:
        """His weeks that are left: as a greater man's guest, at the court, or at his own club."""
        man, royal_court = self.man, self.society.royal_court
        hosts = self.hosts()[:3] if toady else []
        admitted = not terms.bar_to_place(man, royal_court, self.rules)
        while self.free_weeks:
            week = self.next_week()
            evening: o.Activity
            if admitted and self.affords(man.sl * self.society.royal_drink):
                evening = o.Visit(royal_court)
            elif self.affords(man.sl * self.society.drink):
                evening = o.Carouse()
            else:
                return
            if hosts:
                yield o.Week(week, o.Toady(self.dice.pick(hosts).id), evening)
            else:
                yield o.Week(week, evening)
