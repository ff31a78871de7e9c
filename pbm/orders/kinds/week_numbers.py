"""Which weeks his words mean. Where that is not certain, it is an error, and never a guess."""

from collections.abc import Sequence
from itertools import pairwise

from pbm.orders.context import number
from pbm.orders.faults import Fault
from pbm.orders.peg.tree import Tree
from pbm.orders.peg.words import words
from pbm.rules.months import WEEKS

_SCOPES = ("all_but", "week_scope", "one_week", "listed_week", "brief_scope")
_FIXED = {
    "every_week": WEEKS,
    "whole_month": WEEKS,
    "middle_weeks": WEEKS[1:-1],
    "penultimate_week": WEEKS[-2:-1],
    "at_the_end": WEEKS[-1:],
    "odd_weeks": WEEKS[::2],
    "even_weeks": WEEKS[1::2],
}
_TWICE_OR_THRICE = {"twice": 2, "x2": 2, "x3": 3}


def week_number(tree: Tree) -> int:
    return number(tree, "week", WEEKS[0], WEEKS[-1])


def named_weeks(scope: Tree) -> list[int]:
    """The weeks that the words name, whatever else the letter says."""
    if excepted := scope.find("excepted"):
        return [week for week in WEEKS if week not in named_weeks(excepted)]
    if fixed := scope.find(*_FIXED):
        return list(_FIXED[fixed.rule])
    if first := scope.find("first_weeks"):
        return list(WEEKS[: week_count(first)])
    if last := scope.find("last_weeks"):
        return list(WEEKS[-week_count(last) :])
    named = {week_number(ordinal) for ordinal in scope.every("ordinal")}
    if scope.find("last"):
        named.add(WEEKS[-1])
    for span in scope.every("week_span", "ordinal_span"):
        ends = [week_number(one) for one in span.every("number", "ordinal")]
        if span.find("last"):
            ends.append(WEEKS[-1])
        if ends[0] > ends[-1]:
            raise Fault("meaning.weeks_backwards", first=ends[0], last=ends[-1])
        named.update(range(ends[0], ends[-1] + 1))
    if scope.find("weeks_onward"):
        named.update(week for week in WEEKS if week > min(named))
    return sorted(named)


def weeks_of_plan(plan: Tree, given: Sequence[int]) -> list[tuple[Tree, list[int]]]:
    """Each step of a plan in plain words, with its weeks.

    `given` are the weeks that the letter has spoken of so far, the latest last.
    """
    if rows := plan.every("row_step"):  # Four steps take a week each, and two take turns.
        return [(step, list(WEEKS[place :: len(rows)])) for place, step in enumerate(rows)]
    if halves := plan.every("half_step"):
        return [(halves[0], list(WEEKS[:2])), (halves[1], list(WEEKS[2:]))]
    if exception := plan.find("exception_first", "exception_last"):
        excepted_weeks = named_weeks(exception["excepted"])
        usual_weeks = _free(excepted_weeks)
        return [
            (step, usual_weeks if step.rule == "usual_step" else excepted_weeks)
            for step in exception.every("excepted_step", "usual_step")
        ]
    steps = plan.every("placed_step", "another_host", "next_step", "loose_step", "excepted_step")
    placed: list[tuple[Tree, list[int]]] = []
    for step in steps:
        if scope := step.find(*_SCOPES):
            weeks = _in_scope(scope, given)
        elif step.rule == "excepted_step":
            excepted = steps[0].find("excepted")
            weeks = named_weeks(excepted) if excepted else []
        elif step.find("weeks_earlier"):
            weeks = _earlier(step, given)
        elif step.find("finishing"):
            weeks = list(WEEKS[-_length(step) :])
        elif step.find("starting") and not placed:
            weeks = list(WEEKS[: _length(step)])
        elif step.find("for_count") and not steps[0].find("duration"):
            weeks = []
        elif placed:
            previous = placed[-1][1][-1]
            if _runs_to_the_end(step, is_last=step is steps[-1]):
                weeks = [week for week in _free(given) if week > previous]
            else:
                weeks = _following(step, previous, given)
        else:
            weeks = _opening(steps, given)
        inferred = step.rule in ("next_step", "loose_step")
        if not weeks or (inferred and set(weeks) & set(given)):
            raise Fault("meaning.which_week", label="Week")
        placed.append((step, weeks))
        given = [*given, *weeks]
    return placed


def _in_scope(scope: Tree, given: Sequence[int]) -> list[int]:
    if others := scope.find("other_weeks"):
        return _others(others, _free(given)) if given else []
    if scope.find("weeks_between"):
        return [week for week in _free(given) if given and min(given) < week < max(given)]
    if beside := scope.find("week_after", "next_one", "week_before"):
        if not given:
            return []
        count = week_count(beside)
        start = given[-1] - count if beside.rule == "week_before" else given[-1] + 1
        weeks = list(range(start, start + count))
        return weeks if set(weeks) <= set(_free(given)) else []
    return [] if _hides_a_ditto(scope) else named_weeks(scope)


def _earlier(step: Tree, given: Sequence[int]) -> list[int]:
    """The weeks of "before that", which must fill the month up to the first that he has given."""
    weeks = [week for week in WEEKS if week < min(given, default=0)]
    return weeks if len(weeks) == _length(step) else []


def _hides_a_ditto(scope: Tree) -> bool:
    """The grammar does not see "again", so it takes "week 2 again, week 3 rest" for one list."""
    return any(pair in (("again", ","), ("also", ",")) for pair in pairwise(words(scope.text)))


def _others(said: Tree, free: list[int]) -> list[int]:
    """If he counts them differently, one of his other weeks was not understood."""
    if said.find("every_other_week"):  # It is clear only where both its meanings agree.
        return free if tuple(free) in (tuple(WEEKS[::2]), tuple(WEEKS[1::2])) else []
    counted = said.find("number", "two_weeks", "one_more")
    return [] if counted and week_count(said) != len(free) else free


def _runs_to_the_end(step: Tree, *, is_last: bool) -> bool:
    """A plain "then" is one week, but a closing "after that" is all that follow."""
    if step.find("from_then"):
        return True
    return is_last and bool(step.find("after_that")) and not step.find("counted_doing")


def _following(step: Tree, previous: int, given: Sequence[int]) -> list[int]:
    """The weeks of a step that leans on the one before it."""
    if others := step.find("weeks_left"):
        # "Then the rest" does not reach back to an earlier week, though "the other weeks" does.
        only_later = step.find("then_link") and not {"other", "others"} & set(words(others.text))
        return _others(others, [week for week in _free(given) if week > previous or not only_later])
    weeks = list(range(previous + 1, previous + 1 + _length(step)))
    return weeks if weeks[-1] in WEEKS else []


def _opening(steps: list[Tree], given: Sequence[int]) -> list[int]:
    """A plan that names no week has a place only if it fills all that is left of the month."""
    free = _free(given)
    if others := steps[0].find("weeks_left"):
        return _others(others, free) if given else []
    if steps[0].find("from_then"):
        return []
    if steps[-1].find("weeks_left", "from_then"):
        fits = not given
    else:
        fits = sum(_length(step) for step in steps) == len(free)
    return free[: _length(steps[0])] if fits else []


def _free(given: Sequence[int]) -> list[int]:
    return [week for week in WEEKS if week not in given]


def _length(step: Tree) -> int:
    said = step.find("duration", "bare_count", "for_count", "times")
    return week_count(said) if said else 1


def week_count(said: Tree) -> int:
    """How many weeks the words speak of."""
    if figure := said.find("number"):
        return week_number(figure)
    if said.find("fortnight", "two_weeks", "cued_pair") or "fortnight" in words(said.text):
        return 2
    return _TWICE_OR_THRICE.get(words(said.text)[0], 1)
