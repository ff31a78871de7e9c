"""A week's order and its fallback. What may fill them is in `activities`."""

from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from pbm.orders import limits
from pbm.orders.chapters import CHAPTERS, chapters_on
from pbm.orders.context import Context, weapon
from pbm.orders.declaration import ActivityKind, Extra, Meant, OrderKind, Shape
from pbm.orders.faults import Fault, clipped
from pbm.orders.kinds.activities import (
    ACTIVITIES,
    PASTIME,
    destination,
    known_activity,
    week_blanks,
)
from pbm.orders.kinds.week_numbers import named_weeks, week_number, weeks_of_plan
from pbm.orders.names.places import by_squashed_name
from pbm.orders.names.squashing import squashed
from pbm.orders.peg.near_words import slips_for
from pbm.orders.peg.parser import Sentence, everywhere, opening, parse
from pbm.orders.peg.tree import Tree
from pbm.orders.peg.vocabulary import literals
from pbm.orders.peg.words import words
from pbm.orders.situation import LetterSoFar, Vetted
from pbm.orders.suggesting import suggested
from pbm.orders.written_forms import Spelling
from pbm.rules import orders as o
from pbm.rules.months import WEEKS

PLAN = "week_plan"  # What stands in plain words for the value of a week's order.
_Stores = type[o.Week | o.FallbackWeek]
_Given = dict[tuple[type, int], o.Week | o.FallbackWeek | None]
_BETWEEN_WEEKS = {(",",), (";",), (".",), ("and",), ("then",)}


def _weeks(kind: _Stores, context: Context, key: Tree, value: Tree) -> Meant:
    in_plain_words = value.rule == PLAN
    if in_plain_words:
        given = [week for other, week in context.weeks if other is kind]
        if not any(context.weeks[kind, week] for week in given):
            # None of those weeks was understood, so the plan must be able to stand without them.
            weeks_of_plan(value, [])
        steps = weeks_of_plan(value, given)
    elif named := named_weeks(key):
        steps = [(value, named)]
    else:
        raise Fault("meaning.which_week", label=key.text)
    orders: list[o.Week | o.FallbackWeek] = []
    for step, weeks in steps:
        above = dict(context.weeks)
        for week in weeks:  # They are spoken for even if the step is faulty, and are the latest.
            context.weeks.pop((kind, week), None)
            context.weeks[kind, week] = None
        if ditto := step.find("ditto", "echo"):
            order = _repeated(kind, above, ditto, weeks[0], plain=in_plain_words)
        elif step.rule == "another_host":
            order = kind(weeks[0], o.Toady(context.man(step["name"])))
        elif in_plain_words:
            order = kind(weeks[0], *_doing(context, step, above))
        else:
            activity, otherwise = _choices(context, value)
            activity = activity or _extra_there(context, value, above)
            order = kind(weeks[0], activity or _pastime(context, key, value), otherwise)
        context.weeks.update({(kind, week): order for week in weeks})
        orders += [replace(order, week=week) for week in weeks]
    return orders


def reserve_weeks(context: Context, unread: Sentence) -> None:
    """A week that he numbers is not "the following week" or "the rest", even if it goes unread."""
    for scope in unread.everywhere("week_scope"):
        if not scope.find("weeks_by_number", "weeks_by_ordinal"):
            continue
        with suppress(Fault):  # There is no such week.
            for week in named_weeks(scope):
                context.weeks[o.Week, week] = context.weeks.pop((o.Week, week), None)


def _repeated(
    kind: _Stores, above: _Given, ditto: Tree, week: int, *, plain: bool
) -> o.Week | o.FallbackWeek:
    if cited := ditto.find("number", "ordinal"):
        source = week_number(cited)
    elif ditto.text.lower() in literals("once_more"):  # "Week 3 too" echoes what he last said.
        source = next((one for other, one in reversed(above) if other is kind), 0)
    elif plain:  # The line above may have gone unread, so only the week just before will do.
        source = week - 1
    else:
        source = max((one for other, one in above if other is kind and one < week), default=0)
    if not (order := above.get((kind, source))):
        raise Fault("meaning.nothing_to_repeat")
    return order


def _choices(context: Context, value: Tree) -> tuple[o.Activity | None, o.Activity | None]:
    """What the processor is to judge, and what he will do if he cannot do that.

    A second choice comes with the chapters, since it is their rules that can thwart a week.
    """
    if not chapters_on(context.rules):
        return known_activity(context, value), None
    text, otherwise = _cut_at("otherwise", value.text)
    first = _activity(context, text)
    if not (first and otherwise):
        return first, None
    said = value.text[otherwise.end :]
    if (second := _activity(context, said)) is None:
        raise Fault("meaning.no_otherwise", found=clipped(said.strip(" .,;!")))
    _check_may_be_second(second)
    return first, second


def _lady_just_courted(above: _Given) -> o.Court | None:
    """Whom "her" means: the lady of the latest week that he gave, if he has courted no other."""
    activities = [order.activity if order else None for order in above.values()]
    ladies = {one.lady for one in activities if isinstance(one, o.Court)}
    if len(ladies) == 1 and isinstance(activities[-1], o.Court):
        return o.Court(ladies.pop())
    return None


def _club_just_visited(context: Context, above: _Given) -> o.Activity | None:
    """Where "there" is, if he has just joined a club, or his latest week is spent at his own."""
    if context.new_club and not above:
        return o.Visit(context.new_club)
    latest = next(reversed(above.values()), None)
    return o.MyClub() if latest and isinstance(latest.activity, o.MyClub) else None


def _extra_there(context: Context, value: Tree, above: _Given) -> o.Activity | None:
    """What a bare "gamble there" comes to, if "there" is a club."""
    for extra in _extras(context):
        _, said = _cut_at(extra.rule, value.text)
        is_bare = said and said.start == 0 and said.find("that_place")
        if said and is_bare and (club := _club_just_visited(context, above)):
            return extra.add(context, club, said)
    return None


def _doing(context: Context, step: Tree, above: _Given) -> tuple[o.Activity, o.Activity | None]:
    """A first and a second choice, given in plain words. Nothing in these is left to the GM."""
    doing = step.every("doing", "sword_last", "gym_last", "extras_last")[0]
    found: list[o.Activity] = []
    for one in doing.every("pursuit"):
        of_chapters = (
            kind.read(context, tree) for kind in _kinds(context) if (tree := one.find(kind.rule))
        )
        activity = next(of_chapters, None) or known_activity(context, one)
        if one.find("same_lady"):
            activity = _lady_just_courted(above)
        elif one.find("same_club"):
            activity = _club_just_visited(context, above)
        elif not (activity or one.find("outing", "venue")):
            activity = next((x.alone for x in _extras(context) if one.find(x.rule)), None)
        if not activity:
            raise Fault("meaning.half_activity", text=clipped(one.text))
        if doing.rule == "sword_last":
            activity = o.Study(weapon(doing.every("weapon")[-1]))
        if found:
            _check_may_be_second(activity)
        # The first choice's extras may come after the week's name: "my club in week 1 and gamble".
        after = {} if found else {part.rule: part for part in doing.children}
        for extra in _extras(context):
            if tree := one.find(extra.rule) or after.get(extra.rule):
                activity = extra.add(context, activity, tree)
        found.append(activity)
    return found[0], found[1] if len(found) > 1 else None


def _activity(context: Context, text: str) -> o.Activity | None:
    """One of a chapter's activities or a common one, with any extras that follow it."""
    extras: list[tuple[Extra, Tree]] = []
    for extra in reversed(_extras(context)):
        text, tree = _cut_at(extra.rule, text)
        if tree:
            extras.insert(0, (extra, tree))
    if not (value := parse("week_value", text, context.directory)):
        # "Gamble" by itself is at his own club, but "gamble there" may be anywhere.
        placeless = [extra for extra, said in extras if not said.find("that_place")]
        return next((extra.alone for extra in placeless if extra.alone), None)
    of_chapters = (
        kind.read(context, tree)
        for kind in _kinds(context)
        if (tree := parse(kind.rule, text, context.directory))
    )
    activity = next(filter(None, of_chapters), None) or known_activity(context, value)
    if activity is None:
        return None
    for extra, said in extras:
        activity = extra.add(context, activity, said)
    return activity


def _kinds(context: Context) -> list[ActivityKind[Any]]:
    return [kind for chapter in chapters_on(context.rules) for kind in chapter.activities]


def _extras(context: Context) -> list[Extra]:
    return [extra for chapter in chapters_on(context.rules) for extra in chapter.extras]


def _cut_at(rule: str, text: str) -> tuple[str, Tree | None]:
    """The text before the rule's first match, and that match."""
    found = next(everywhere(rule, text), None)
    return (text[: found.start], found) if found else (text, None)


def _check_may_be_second(activity: o.Activity) -> None:
    if fault := ACTIVITIES[type(activity)].if_second:
        raise Fault(fault)


def _written(activity: o.Activity, spell: Spelling) -> str:
    extras = (extra.write(activity) for chapter in CHAPTERS for extra in chapter.extras)
    return ACTIVITIES[type(activity)].write(activity, spell) + "".join(extras)


def _no_weeks(kind: _Stores, context: Context, key: Tree) -> Meant:
    named = named_weeks(key)
    context.weeks.update({(kind, week): None for week in named or WEEKS})
    return [o.Clear.of(kind, str(week)) for week in named] or [o.Clear.of(kind)]


def is_pastime(context: Context, value: Tree) -> bool:
    """Whether it is free text. So is a lady's name of several words, with no roster to check it."""
    if value.rule == "none" or value.find("ditto"):
        return False
    try:
        known, _ = _choices(context, value)
    except Fault:
        return False
    trusted = isinstance(known, o.Court) and not context.directory
    return known is None or (trusted and " " in value["destination"].text)


def _pastime(context: Context, key: Tree, value: Tree) -> o.Pastime:
    """A slip for something that the processor judges must not go to the GM, and cost him a week."""
    pastime = PASTIME.read(context, value)
    assert pastime
    text = pastime.text
    if text.endswith("?") or parse("still_undecided", text):
        raise Fault("meaning.undecided")
    for other in everywhere("next_week", text):
        if words(text[: other.start])[-1:] in _BETWEEN_WEEKS:
            raise Fault("form.mid_line", order=clipped(text[other.start :]))
    if outing := value.find("outing"):
        if parse("half_activity", text):
            raise Fault("meaning.half_activity", text=text)
        if nearest := _nearest(context, outing, text):
            lines = [f"{key.text}: {one}" for one in nearest[: limits.CANDIDATES]]
            raise Fault("meaning.near_activity", nearest=lines)
    work = opening("work", text)
    plain = f"{key.text}: {work.text}" if work and known_activity(context, work) else ""
    context.warn(
        "meaning.left_to_gm",
        place=pastime.place,
        plain=plain,
        lady=pastime.lady,
        society=context.rules.society.enabled,
    )
    return pastime


def _nearest(context: Context, outing: Tree, text: str) -> list[str]:
    if not context.may_suggest():
        return []
    name, directory = destination(outing), context.directory
    if directory and (ladies := directory.ladies_fitting(name) or directory.ladies_near(name)):
        return [f"court {lady}" for lady in ladies]
    places = by_squashed_name(context.rules.cause.places)
    if not outing.find("courting") and (near := slips_for(squashed(name), places)):
        return [f"visit {places[one]}" for one in near]
    first, _, rest = text.partition(" ")
    for verb in slips_for(first.lower(), ["visit", "court"]):
        corrected = parse("week_value", f"{verb} {rest}")
        if rest and corrected and known_activity(context, corrected):
            return [f"{verb} {rest}"]
    return suggested(context, "activity", text)


def _declare(name: str, stores: _Stores, label: str) -> OrderKind[o.Week | o.FallbackWeek]:
    def write(order: o.Week | o.FallbackWeek, spell: Spelling) -> str:
        choices = filter(None, [order.activity, order.otherwise])
        written = (_written(one, spell) for one in choices)
        return f"{label} {order.week}: {', otherwise '.join(written)}"

    def vet(order: o.Week | o.FallbackWeek, letter: LetterSoFar) -> Vetted | None:
        kinds = [ACTIVITIES[type(order.activity)]]
        if order.otherwise and (second := ACTIVITIES[type(order.otherwise)]).vetted_as_second:
            kinds.insert(0, second)
        verdicts = (kind.vet(order, letter) for kind in kinds if kind.vet)
        return next(filter(None, verdicts), None)

    return OrderKind(
        name=name,
        stores=stores,
        takes="what you do: practise, school, teach, visit, court or rest",
        example=f"{label} 1: practise sabre",
        shape=Shape.ACTIVITY,
        read=partial(_weeks, stores),
        clear=partial(_no_weeks, stores),
        write=write,
        write_clear=lambda week, spell: f"{label} {week}: none" if week else f"{label}s: none",
        vet=vet,
    )


WEEK = replace(_declare("week", o.Week, "Week"), blanks=week_blanks)
FALLBACK = _declare("fallback", o.FallbackWeek, "Fallback week")
