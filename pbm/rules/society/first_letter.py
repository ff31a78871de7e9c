"""The orders that a man's welcome suggests: the simplest that are sure to keep him at his level."""

from collections.abc import Iterator
from zlib import crc32

from msgspec.structs import replace

from pbm.rules import orders as o
from pbm.rules.characters import Character, regimental_weapon
from pbm.rules.duelling.arms import Weapon
from pbm.rules.house import Rules
from pbm.rules.months import WEEKS
from pbm.rules.schools.events import Trained
from pbm.rules.schools.training import trained
from pbm.rules.society import terms
from pbm.rules.society.openings import Paris
from pbm.rules.society.prospects import Prospects, prospects
from pbm.rules.standing import Standing

_OUTINGS = 2  # Even if he needs fewer: it is how he meets anyone.


def first_letter(paris: Paris, man: Character, standing: Standing) -> list[o.Order]:
    """If nothing is sure to keep him, it is what comes nearest.

    Friends may all send theirs unchanged, so it must start no duel between them: it courts no new
    lady, and he applies to a regiment only in the last week.
    """
    if not man.in_paris:
        return []
    tried: list[tuple[Prospects, list[o.Order]]] = []
    for letter in _letters(paris, man):
        it = prospects(paris, man, standing.then(letter))
        if it.sure >= it.to_stay and it.budget.left >= 0 and not it.loses_club:
            return letter
        tried.append((it, letter))
    return max(tried, key=lambda one: (not one[0].unsupported, one[0].sure))[1]


def regimental_sword(man: Character, letter: list[o.Order], rules: Rules) -> Weapon | None:
    """That of the regiment which the letter applies to, or else of his own."""
    for order in letter:
        if isinstance(order, o.Week) and isinstance(order.activity, o.Enlist):
            return rules.regiments[order.activity.regiment].weapon
    return regimental_weapon(man, rules)


def _letters(paris: Paris, man: Character) -> Iterator[list[o.Order]]:
    """From the least trouble to the most."""
    society = paris.rules.society
    loan = 0 if man.debt else man.sl * society.loan
    outings: list[o.Activity] = [o.Carouse()]
    if not terms.bar_to_place(man, society.royal_court, paris.rules):
        outings.append(o.Visit(society.royal_court))
    for borrowed in [0, loan] if loan else [0]:
        clubs = paris.clubs(replace(man, crowns=man.crowns + borrowed))
        for club in (*clubs, None):
            business: list[o.Order] = [o.Borrow(borrowed)] if borrowed else []
            business += [o.JoinClub(club.name)] if club else []
            for outing in outings:
                for times in range(_OUTINGS, len(WEEKS) + 1):
                    yield [*business, *_weeks(paris, man, outing, times)]
            yield [*business, o.Live(grandly=True), *_weeks(paris, man, outings[-1], len(WEEKS))]


def _weeks(paris: Paris, man: Character, outing: o.Activity, times: int) -> list[o.Week]:
    """His duties come first, and then the outing so many times.

    He trains in any weeks that are left, but spends the last of them in applying to a regiment.
    """
    plan: list[o.Activity] = []
    if man.school is not None:
        plan.append(o.Teach())
    if man.mistress:
        plan.append(o.VisitMistress())
    plan += [outing] * times
    if (weeks_left := len(WEEKS) - len(plan)) > 0:
        plan += [_training(paris, man)] * weeks_left
        if regiment := _regiment_for(paris, man):
            plan[-1] = o.Enlist(regiment)
    return [o.Week(week, activity) for week, activity in zip(WEEKS, plan, strict=False)]


def _regiment_for(paris: Paris, man: Character) -> str | None:
    """One of the best that would have him. His id picks it, so that men do not all join one."""
    open_to_him = paris.regiments(man)
    best = [one.name for one in open_to_him if one.sp == open_to_him[0].sp]
    return best[crc32(man.id.encode()) % len(best)] if best else None


def _training(paris: Paris, man: Character) -> o.Activity:
    """The cheapest that can still teach him anything."""
    sword = Weapon.RAPIER
    if paris.rules.court.enabled:  # A soldier wears his regiment's sword (18.3).
        sword = regimental_weapon(man, paris.rules) or sword
    for one in (o.Practise(sword), o.Study(sword)):
        if isinstance(trained(man, WEEKS[0], one, sword, 0, paris.rules)[1], Trained):
            return one
    return o.Rest()
