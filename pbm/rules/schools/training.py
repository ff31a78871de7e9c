"""A week at the gym or at school (9.1-9.5)."""

from fractions import Fraction
from math import floor

from msgspec.structs import replace

from pbm.rules.characters import Character, monthly_pay, regimental_weapon
from pbm.rules.duelling.arms import Weapon
from pbm.rules.house import Rules
from pbm.rules.ledger import Ledger
from pbm.rules.orders import Exercise, Practise, Study, Teach
from pbm.rules.schools.events import (
    Account,
    AtLimit,
    CannotPay,
    Exercised,
    NoPost,
    Practised,
    Studied,
    Taught,
    Trained,
)
from pbm.rules.schools.scratch import SchoolsScratch

Training = Practise | Exercise | Study


def school_for(expertise: Fraction, rules: Rules) -> int | None:
    fitting = (n for n, school in rules.schools.items() if school.bottom <= expertise < school.top)
    return next(fitting, None)


def teach(ledger: Ledger, man: Character, week: int, activity: Teach) -> Taught | NoPost:
    if man.school is None:
        return NoPost(man.id, week, activity, rule="9.5")
    ledger.scratch(SchoolsScratch).taught.add(man.id)
    return Taught(man.id, week, activity, man.school, rule="9.5")


def train(
    ledger: Ledger, man: Character, week: int, activity: Training
) -> Trained | AtLimit | CannotPay:
    weapon = ledger.orders[man.id].default_weapon(man, ledger.rules)
    subsidies = ledger.scratch(SchoolsScratch).subsidies
    subsidised = subsidies.get(man.id, 0)
    ledger.men[man.id], spent = trained(man, week, activity, weapon, subsidised, ledger.rules)
    if isinstance(spent, Trained):
        subsidies[man.id] = subsidised + spent.subsidy
        ledger.pay(man.id, -spent.fee, Account.FEE, spent.rule, week)
        ledger.pay(man.id, spent.subsidy, Account.SUBSIDY, "9.4", week)
    return spent


def trained(
    man: Character, week: int, activity: Training, default: Weapon, subsidised: int, rules: Rules
) -> tuple[Character, Trained | AtLimit | CannotPay]:
    """The man after his week, with his purse untouched. `subsidised` is this month's so far."""
    spent: Trained | AtLimit
    if isinstance(activity, Exercise):
        better, spent = _exercise(man, week, activity, rules)
    else:
        lesson = _practise if isinstance(activity, Practise) else _study
        spent = lesson(man, week, activity, activity.weapon or default, rules)
        if isinstance(spent, AtLimit):
            return man, spent
        better = replace(man, expertise=man.expertise | {spent.weapon: spent.after})
        if spent.weapon is regimental_weapon(man, rules):
            spent = replace(spent, subsidy=min(spent.fee, monthly_pay(man, rules) - subsidised))
    spent = replace(spent, purse=man.crowns)
    if spent.fee - spent.subsidy > max(man.crowns, 0):
        return man, CannotPay(man.id, week, activity, spent, rule="9.4")
    return better, spent


def _practise(
    man: Character, week: int, order: Training, sword: Weapon, rules: Rules
) -> Practised | AtLimit:
    before, gym = man.expertise[sword], rules.training
    spent = Practised(man.id, week, order, sword, before=before, after=before, rule="9.1")
    if before >= gym.gym_limit:
        return AtLimit(man.id, week, order, spent, rule="9.1")
    return replace(spent, fee=floor(before), after=min(before + gym.gym_gain, gym.gym_limit))


def _study(
    man: Character, week: int, order: Training, sword: Weapon, rules: Rules
) -> Studied | AtLimit:
    before = man.expertise[sword]
    spent = Studied(man.id, week, order, sword, before=before, after=before, rule="9.3")
    if (number := school_for(before, rules)) is None:
        return AtLimit(man.id, week, order, spent, rule="9.3")
    school = rules.schools[number]
    return replace(
        spent, school=number, fee=school.fee, after=min(before + school.gain, school.top)
    )


def _exercise(
    man: Character, week: int, activity: Exercise, rules: Rules
) -> tuple[Character, Exercised]:
    quality, counter = activity.quality, f"{activity.quality}_weeks"
    before, done = getattr(man, quality), getattr(man, counter) + 1
    after, done = (before + 1, 0) if done >= rules.training.weeks_a_point else (before, done)
    grown = replace(man, **{quality: after, counter: done})
    grown = replace(grown, endurance=man.endurance + grown.full_endurance - man.full_endurance)
    spent = Exercised(
        man.id, week, activity, done, before=Fraction(before), after=Fraction(after), rule="9.2"
    )
    return grown, replace(spent, fee=man.sl + before)
