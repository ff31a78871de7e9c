"""A week at the gym or at school (9.1-9.4)."""

from fractions import Fraction
from math import floor

from msgspec.structs import replace

from pbm.rules.characters import Character, monthly_pay, regimental_weapon
from pbm.rules.duelling.arms import Weapon
from pbm.rules.events import Idle, WeekSpent
from pbm.rules.house import Rules
from pbm.rules.orders import Exercise, Practise, Study

Training = Practise | Exercise | Study


def school_for(expertise: Fraction, rules: Rules) -> int | None:
    fitting = (n for n, school in rules.schools.items() if school.bottom <= expertise < school.top)
    return next(fitting, None)


def train(
    man: Character,
    week: int,
    activity: Training,
    default_weapon: Weapon,
    subsidised: int,
    rules: Rules,
) -> tuple[Character, WeekSpent]:
    """The man after his week, with his purse untouched. `subsidised` is this month's so far."""
    if isinstance(activity, Exercise):
        trained, spent = _exercise(man, week, activity, rules)
    else:
        trained, spent = _fence(man, week, activity, activity.weapon or default_weapon, rules)
    if spent.weapon and spent.weapon is regimental_weapon(man, rules):
        spent = replace(spent, subsidy=min(spent.fee, monthly_pay(man, rules) - subsidised))
    if spent.fee - spent.subsidy > max(man.crowns, 0):
        return man, replace(
            spent,
            idle=Idle.CANNOT_PAY,
            purse=man.crowns,
            after=spent.before,
            weeks_done=0,
            rule="9.4",
        )
    return trained, replace(spent, purse=man.crowns)


def _fence(
    man: Character, week: int, activity: Practise | Study, weapon: Weapon, rules: Rules
) -> tuple[Character, WeekSpent]:
    before = man.expertise[weapon]
    rule = "9.1" if isinstance(activity, Practise) else "9.3"
    spent = WeekSpent(man.id, week, activity, weapon=weapon, before=before, after=before, rule=rule)
    if isinstance(activity, Practise) and before < rules.training.gym_limit:
        after = min(before + rules.training.gym_gain, rules.training.gym_limit)
        spent = replace(spent, fee=floor(before), after=after)
    elif isinstance(activity, Study) and (number := school_for(before, rules)) is not None:
        school = rules.schools[number]
        after = min(before + school.gain, school.top)
        spent = replace(spent, school=number, fee=school.fee, after=after)
    else:
        return man, replace(spent, idle=Idle.AT_LIMIT)
    return replace(man, expertise=man.expertise | {weapon: after}), spent


def _exercise(
    man: Character, week: int, activity: Exercise, rules: Rules
) -> tuple[Character, WeekSpent]:
    quality, counter = activity.quality, f"{activity.quality}_weeks"
    before, done = getattr(man, quality), getattr(man, counter) + 1
    after, done = (before + 1, 0) if done >= rules.training.weeks_a_point else (before, done)
    grown = replace(man, **{quality: after, counter: done})
    grown = replace(grown, endurance=man.endurance + grown.full_endurance - man.full_endurance)
    return grown, WeekSpent(
        man.id,
        week,
        activity,
        fee=man.sl + before,
        before=Fraction(before),
        after=Fraction(after),
        weeks_done=done,
        rule="9.2",
    )
