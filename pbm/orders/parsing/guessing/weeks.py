"""Which weeks each activity of a guessed sentence is for."""

from collections.abc import Collection

from pbm.orders.faults import Fault
from pbm.orders.kinds.week_numbers import week_count, week_number
from pbm.orders.parsing.guessing.phrases import Phrase
from pbm.orders.peg.tree import Tree
from pbm.rules.months import WEEKS


def weeks_for(plans: list[Phrase], taken: Collection[int]) -> list[list[int]] | None:
    """`taken` are the weeks that the letter has named above. None if any week is not clear."""
    try:
        return _weeks_for(plans, taken)
    except Fault:  # A number that is no week's.
        return None


def _weeks_for(plans: list[Phrase], taken: Collection[int]) -> list[list[int]] | None:
    is_whole_month = len(plans) == len(WEEKS) and not any(plan.weeks for plan in plans)
    latest = 0 if is_whole_month else max(taken, default=0)
    found: list[list[int]] = []
    for plan in plans:
        if plan.weeks and plan.weeks.find("cued_all") and len(plans) > 1:
            weeks = []  # "Every week" leaves out those that he gives to something else.
        elif plan.weeks:
            weeks = _named(plan.weeks, latest)
            if weeks and plan.weeks.find("cued_onwards"):
                weeks = [week for week in WEEKS if week >= weeks[0]]
        elif plan.link == "ending":
            weeks = [WEEKS[-1]]
        elif plan.link == "then" or is_whole_month or _opens_a_run(plans, plan):
            weeks = [latest + 1]
        else:
            return None
        found.append(weeks)
        latest = max(weeks, default=latest)
    named = [week for weeks in found for week in weeks]
    spare = [week for week in WEEKS if week not in named and week not in taken]
    if any(_miscounts(plan, spare) for plan in plans):
        return None
    found = [weeks or spare for weeks in found]
    every = [week for weeks in found for week in weeks]
    is_sound = all(found) and len(set(every)) == len(every) and set(every) <= set(WEEKS)
    return found if is_sound else None


def _miscounts(plan: Phrase, spare: list[int]) -> bool:
    """Whether "the other two" are not two, since a week that he has named was not understood."""
    others = plan.weeks.find("cued_spare") if plan.weeks else None
    if others is None:
        return False
    said = others.find("number")
    return len(spare) == len(WEEKS) or (said is not None and week_number(said) != len(spare))


def _opens_a_run(plans: list[Phrase], plan: Phrase) -> bool:
    """As "rest" does in "rest, then two weeks of sabre"."""
    return len(plans) > 1 and plan is plans[0] and plans[1].link == "then"


def _named(weeks: Tree, latest: int) -> list[int]:
    """Empty for "the other weeks", which are known only when all the rest are."""
    if weeks.find("cued_spare"):
        return []
    if weeks.find("cued_all"):
        return list(WEEKS)
    if weeks.find("cued_middle"):
        return list(WEEKS[1:-1])
    if run := weeks.find("cued_first", "cued_last", "cued_count"):
        count = week_count(run)
        if run.rule == "cued_count":
            return list(range(latest + 1, latest + 1 + count))
        return list(WEEKS[:count] if run.rule == "cued_first" else WEEKS[-count:])
    named = {week_number(one) for one in weeks.every("ordinal", "digits")}
    if weeks.find("cued_final"):
        named.add(WEEKS[-1])
    for span in weeks.every("cued_span"):
        ends = [week_number(one) for one in span.every("number")]
        named.update(range(min(ends), max(ends) + 1))
    return sorted(named)
