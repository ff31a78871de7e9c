"""What a man does with his weeks."""

from collections.abc import Sequence
from functools import lru_cache

from pbm.orders import limits
from pbm.orders.context import Context, Fault, clipped, number, weapon
from pbm.orders.corrections import slips_for
from pbm.orders.meanings.free_text import phrase
from pbm.orders.parser import Tree, everywhere, opening, parse
from pbm.orders.words import vocabulary, words
from pbm.rules import orders as o
from pbm.rules.duelling.arms import Weapon
from pbm.rules.house import WEEKS

_SPELLINGS = {"&": "and", "theater": "theatre"}
_BETWEEN_WEEKS = {(",",), (";",), (".",), ("and",), ("then",)}
_LONGEST_PLACE = 6  # Words.


def weeks(context: Context, key: Tree, value: Tree) -> list[o.Order]:
    kind, named = _kind(key), _named(key)
    if not named:
        raise Fault("meaning.which_week", label=key.text)
    above = dict(context.weeks)
    context.weeks.update({(kind.__name__, week): None for week in named})
    if ditto := value.find("ditto"):
        earlier = [week for name, week in above if name == kind.__name__ and week < named[0]]
        cited = ditto.find("number")
        week = _week(cited) if cited else max(earlier, default=0)
        if not (activity := above.get((kind.__name__, week))):
            raise Fault("meaning.nothing_to_repeat")
    else:
        activity = _known(context, value) or _pastime(context, key, value)
    context.weeks.update({(kind.__name__, week): activity for week in named})
    return [kind(week, activity) for week in named]


def no_weeks(context: Context, key: Tree) -> list[o.Order]:
    kind, named = _kind(key).__name__, _named(key)
    context.weeks.update({(kind, week): None for week in named or WEEKS})
    return [o.Clear(kind, str(week)) for week in named] or [o.Clear(kind)]


def is_pastime(context: Context, value: Tree) -> bool:
    """Whether it is free text. So is a lady's name of several words, with no roster to check it."""
    if value.rule == "none" or value.find("ditto"):
        return False
    known = _known(context, value)
    trusted = isinstance(known, o.Court) and not context.directory
    return known is None or (trusted and " " in value["destination"].text)


def _kind(key: Tree) -> type[o.Week | o.FallbackWeek]:
    return o.FallbackWeek if key.which == "fallback_key" else o.Week


def _week(tree: Tree) -> int:
    return number(tree, "week", WEEKS[0], WEEKS[-1])


def _named(key: Tree) -> list[int]:
    named = set(WEEKS) if key.find("every_week") else set(map(_week, key.every("ordinal")))
    for span in key.every("week_span"):
        ends = [_week(one) for one in span.every("number")]
        if ends[0] > ends[-1]:
            raise Fault("meaning.weeks_backwards", first=ends[0], last=ends[-1])
        named.update(range(ends[0], ends[-1] + 1))
    return sorted(named)


def _known(context: Context, value: Tree) -> o.Activity | None:
    """The activity, if it is one that the processor judges."""
    if activity := value.find("activity"):
        return _routine_work(activity)
    outing = value["outing"]
    name, courting = outing["destination"].text.rstrip(" .,;!"), outing.find("courting")
    if len(name) > limits.NAME:
        return None
    places = _places(context.rules.cause.places)
    if not courting and (place := places.get(_squashed(name))):
        return o.Visit(place)
    if context.directory is None:
        plausible = name.isalpha() or (name[:1].isupper() and name.split()[-1][0].isupper())
        at_a_place = place_in(name, context.rules.cause.places)
        if courting and plausible and not at_a_place:
            return o.Court(context.mask(name.title() if name.islower() or name.isupper() else name))
    elif len(ladies := context.directory.ladies_fitting(name)) == 1:
        return o.Court(ladies[0]) if courting or outing.find("go") else None
    return None


def _routine_work(activity: Tree) -> o.Activity | None:
    named = activity.find("weapon")
    sword = weapon(named) if named else None
    if sword is Weapon.PISTOLS:
        return None
    if activity.find("practice"):
        quality = activity.find("strength")
        return o.Practise(sword) if sword else o.Exercise("strength" if quality else "constitution")
    if activity.find("study"):
        return o.Study(sword)
    return o.Teach() if activity.find("teach") else o.Rest()


def _pastime(context: Context, key: Tree, value: Tree) -> o.Pastime:
    """A slip for something that the processor judges must not go to the GM, and cost him a week."""
    text = phrase(context, value.text, "activity")
    for other in everywhere("next_week", text):
        if words(text[: other.start])[-1:] in _BETWEEN_WEEKS:
            raise Fault("form.mid_line", order=clipped(text[other.start :]))
    if outing := value.find("outing"):
        if parse("half_activity", text):
            raise Fault("meaning.half_activity", text=text)
        if nearest := _nearest(context, outing, text):
            lines = [f"{key.text}: {one}" for one in nearest[: limits.CANDIDATES]]
            raise Fault("meaning.near_activity", nearest=lines)
    place = place_in(text, context.rules.cause.places)
    work = opening("work", text)
    plain = f"{key.text}: {work.text}" if work and _routine_work(work) else ""
    context.warn("meaning.left_to_gm", place=place, plain=plain)
    return o.Pastime(text, place)


def _nearest(context: Context, outing: Tree, text: str) -> list[str]:
    if not context.may_suggest():
        return []
    name, directory = outing["destination"].text.rstrip(" .,;!"), context.directory
    if directory and (ladies := directory.ladies_fitting(name) or directory.ladies_near(name)):
        return [f"court {lady}" for lady in ladies]
    places = _places(context.rules.cause.places)
    if not outing.find("courting") and (near := slips_for(_squashed(name), places)):
        return [f"visit {places[one]}" for one in near]
    first, _, rest = text.partition(" ")
    for verb in slips_for(first.lower(), ["visit", "court"]):
        corrected = parse("week_value", f"{verb} {rest}")
        if rest and corrected and _known(context, corrected):
            return [f"{verb} {rest}"]
    return context.corrections("activity", text)


def _plain_words(text: str) -> list[str]:
    said = (_SPELLINGS.get(word, word).replace("'", "") for word in words(text))
    return [word for word in said if word.isalnum()]


def _squashed(name: str) -> str:
    """What is left of a place's name whichever way it is written."""
    return " ".join(_plain_words(name)).removeprefix("the ").removesuffix(" club").replace(" ", "")


@lru_cache(maxsize=4)
def _places(places: tuple[str, ...]) -> dict[str, str]:
    return {_squashed(place): place for place in places}


def place_in(text: str, known: Sequence[str]) -> str | None:
    said, places, found = _plain_words(text), _places(tuple(known)), set()
    for start in range(len(said)):
        for end in range(start + 1, min(len(said), start + _LONGEST_PLACE) + 1):
            name = "".join(said[start:end])
            if name in places and (name not in vocabulary() or _is_noun(said[:start], said[end:])):
                found.add(places[name])
    return found.pop() if len(found) == 1 else None


def _is_noun(before: list[str], after: list[str]) -> bool:
    """To "go to court with Duvernay" is to be at the court, and to "go to court Ninon" is not."""
    if before[-2:] == ["go", "to"]:
        return not after or after[0] in ("with", "and", "to", "for", "in")
    return bool(before) and before[-1] in ("the", "at", "attend", "visit")
