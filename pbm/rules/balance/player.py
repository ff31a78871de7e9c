"""One man as he writes his month's letter. He reads only his sheet and what is public (11.6)."""

from collections.abc import Iterator

from pbm.rules import orders as o
from pbm.rules.characters import Character, Tie, monthly_pay, tie
from pbm.rules.dice import Dice
from pbm.rules.house import Rules
from pbm.rules.society import terms
from pbm.rules.world import World

Orders = Iterator[o.Order]

LADY_IN_REACH = 3  # He courts no lady who is more levels above him.


class Player:
    """The choices that the styles share."""

    def __init__(self, man: Character, world: World, rules: Rules, dice: Dice) -> None:
        self.man, self.rules, self.society, self.dice = man, rules, rules.society, dice
        self.others = [one for one in world.living if one is not man]
        title = terms.title_of(man, rules)
        self.income = man.allowance + monthly_pay(man, rules) + (title.pension if title else 0)
        self.spare = man.crowns + self.income - man.sl * self.society.support

    def affords(self, cost: int) -> bool:
        """Whether he can pay the cost and still meet his bills. If so, he sets it aside."""
        if cost > min(self.spare, self.man.crowns):
            return False
        self.spare -= cost
        return True

    def club(self) -> Orders:
        """Orders to join the best club that will have him and that he can afford."""
        for name, club in sorted(self.society.clubs.items(), key=lambda one: -one[1].sp):
            open_to_him = name == self.man.club or not terms.bar_to_club(self.man, name, self.rules)
            if open_to_him and self.affords(club.dues):
                yield o.JoinClub(name)
                return

    def drinks(self, *weeks: int, gamble: bool = False) -> Orders:
        for week in weeks:
            if self.affords(self.man.sl * self.society.drink):
                bets = gamble and self.affords(self.man.sl * self.society.stake)
                yield o.Week(week, o.Carouse(bets))

    def lady(self, week: int) -> Orders:
        """A week with his mistress, or at the door of one of the two best free ladies in reach."""
        man, rules, ladies = self.man, self.rules, self.society.ladies
        if man.mistress:
            self.spare -= terms.upkeep(terms.lady_named(man.mistress, rules), rules)
            yield o.Week(week, o.VisitMistress())
            return
        taken = {one.mistress for one in self.others}
        highest = man.sl + LADY_IN_REACH
        free = [name for name in ladies if name not in taken and ladies[name].sl <= highest]
        free.sort(key=lambda name: -terms.mistress_points(man, ladies[name], rules))
        name = self.dice.pick(free[:2]) if free else None
        if name and self.affords(terms.courting_cost(ladies[name], rules)):
            yield o.Week(week, o.Court(name))
        else:
            yield from self.drinks(week)

    def army(self, week: int) -> Orders:
        """He applies to a better regiment, or else drinks and buys his way up."""
        if code := self.better_regiment():
            yield from self.enlist(week, code)
        else:
            yield from self.drinks(week)
            yield from self.buy_rank()

    def better_regiment(self) -> str | None:
        """One of the best regiments that would have him, if it would give more SP."""
        man, rules = self.man, self.rules
        standings = {code: terms.standing(code, rules) for code in rules.regiments}
        best = max((one for one in standings.values() if one <= man.sl), default=0)
        margin = 1 if man.regiment else 0  # One point more is not worth resigning for.
        if best <= terms.soldier_points(man, rules) + margin:
            return None
        return self.dice.pick([code for code in standings if standings[code] == best])

    def enlist(self, week: int, regiment: str) -> Orders:
        if self.man.regiment:
            yield o.Resign("regiment")
        yield o.Week(week, o.Enlist(regiment))

    def buy_rank(self) -> Orders:
        man, rules = self.man, self.rules
        for rank in terms.commissions_above(man, rules)[:1]:
            barred = terms.bar_to_rank(man, rank, self.others, rules)
            if not barred and self.affords(terms.price_of(man, rank, rules)):
                yield o.Buy(rank)

    def campaign(self) -> Orders:
        """Volunteers for a month's plunder, if his purse will not keep up his way of life."""
        if self.man.in_paris and self.spare < self.man.sl * self.society.support:
            yield o.Volunteer(1)

    def challenge(self) -> Orders:
        """If he is unhurt he challenges a man, of the enemy regiment if he can."""
        man = self.man
        ties = {one.id: tie(man, one, self.rules) for one in self.others if one.in_paris}
        enemies = [who for who, his in ties.items() if his is Tie.ENEMY]
        foes = enemies or [who for who, his in ties.items() if not his.friendly]
        if foes and man.endurance == man.full_endurance:
            yield o.Challenge(self.dice.pick(foes))

    def hosts(self) -> list[Character]:
        """The men above him who would receive him at their clubs, the highest first."""
        willing = [
            one
            for one in self.others
            if one.in_paris and one.club and one.sl > self.man.sl
            if terms.is_welcome(self.man, one, None, self.rules)
        ]
        return sorted(willing, key=lambda one: -one.sl)

    def live(self) -> Orders:
        """Grandly, if he can afford it."""
        dearer = self.society.grand_support - self.society.support
        yield o.Live(self.affords(self.man.sl * dearer))
