"""The ways to spend a week that every game has."""

from typing import Any

from pbm.orders import limits
from pbm.orders.chapters import CHAPTERS
from pbm.orders.context import Context, weapon
from pbm.orders.declaration import ActivityKind
from pbm.orders.fields import (
    SUMS,
    Blank,
    Choice,
    Field,
    PublicFacts,
    Section,
    can_be_filled,
    one_of,
)
from pbm.orders.names.places import by_squashed_name, place_in
from pbm.orders.names.squashing import squashed
from pbm.orders.peg.parser import Sentence
from pbm.orders.peg.tree import Tree
from pbm.orders.situation import LetterSoFar, Vetted, refuse, warn
from pbm.rules import orders as o
from pbm.rules.duelling.arms import SWORDS, Weapon
from pbm.rules.months import WEEKS
from pbm.rules.schools.instructors import unqualified


def destination(outing: Tree) -> str:
    return outing["destination"].text.rstrip(" .,;!")


def _sword(tree: Tree) -> Weapon | None:
    named = tree.find("weapon")
    return weapon(named) if named else None


def _visit(context: Context, outing: Tree) -> o.Visit | None:
    if outing.find("courting") or len(name := destination(outing)) > limits.NAME:
        return None
    place = by_squashed_name(context.rules.cause.places).get(squashed(name))
    return o.Visit(place) if place else None


def _court(context: Context, outing: Tree) -> o.Court | None:
    if len(name := destination(outing)) > limits.NAME:
        return None
    if context.directory:
        ladies = context.directory.ladies_fitting(name)
        sought = outing.find("courting", "go", "lady")
        return o.Court(ladies[0]) if len(ladies) == 1 and sought else None
    plausible = name.isalpha() or (name[:1].isupper() and name.split()[-1][0].isupper())
    if outing.find("courting") and plausible and not place_in(name, context.rules.cause.places):
        return o.Court(context.mask(name.title() if name.islower() or name.isupper() else name))
    return None


def _pastime(context: Context, value: Tree) -> o.Pastime:
    """Free text may put him at one place, or with one lady. A mere mention does not."""
    text = context.phrase(value.text, "activity")
    sentence = Sentence(text, context.lexicon)
    first = next(sentence.everywhere("whereabouts"), None)
    found = sentence.opening("opening_whereabouts") or first
    if not found or sentence.holds("wavering"):
        return o.Pastime(text)
    if any(one.start < found.end for one in sentence.everywhere("elsewhere")):
        return o.Pastime(text)
    if found.find("place"):
        return o.Pastime(text, place_in(text, context.rules.cause.places))
    ladies = {one.text for one in sentence.everywhere("lady")} if context.directory else set()
    return o.Pastime(text, lady=ladies.pop() if len(ladies) == 1 else None)


def _may_teach(order: o.Order, letter: LetterSoFar) -> Vetted:
    """9.5. Whether the Director has appointed him this month is the Director's secret."""
    man, rules = letter.situation.man, letter.situation.rules
    if man.school is not None:
        return Vetted(order)
    eligible = not man.director and not all(unqualified(man, n, rules) for n in rules.schools)
    if eligible or letter.situation.in_review or isinstance(order, o.FallbackWeek):
        return warn(order, "no_post_yet")
    return refuse("no_post", director=man.director)


def _courting_choices(facts: PublicFacts) -> list[Choice]:
    fields = [one_of("lady", facts.ladies, " ")]
    if facts.rules.society.enabled:
        fields.append(one_of("spending", SUMS, ", spending ", optional=True))
    return [Choice("court", then=tuple(fields))]


_SKILLS = (*SWORDS, "strength", "constitution")

# They are tried from the top.
_DECLARED: list[ActivityKind[Any]] = [
    ActivityKind(
        stores=o.Practise,
        rule="practice_work",
        example="practise sabre",
        choices=lambda facts: [Choice("practise", then=(one_of("skill", _SKILLS, " "),))],
        read=lambda context, tree: o.Practise(sword) if (sword := _sword(tree)) else None,
        write=lambda activity, spell: f"practise {activity.weapon}",
    ),
    ActivityKind(
        stores=o.Exercise,
        rule="practice_work",
        example="practise strength",
        read=lambda _, tree: o.Exercise("strength" if tree.find("strength") else "constitution"),
        write=lambda activity, spell: f"practise {activity.quality}",
    ),
    ActivityKind(
        stores=o.Study,
        rule="study_work",
        example="go to the fencing school, sabre",
        choices=lambda facts: [
            Choice("go to the fencing school", then=(one_of("sword", SWORDS, ", ", optional=True),))
        ],
        read=lambda context, tree: o.Study(_sword(tree)),
        write=lambda one, spell: ", ".join(filter(None, ["go to the fencing school", one.weapon])),
    ),
    ActivityKind(
        stores=o.Teach,
        rule="teach_work",
        example="teach",
        choices=lambda facts: [Choice("teach")],
        read=lambda context, tree: o.Teach(),
        write=lambda activity, spell: "teach",
        vet=_may_teach,
    ),
    ActivityKind(
        stores=o.Rest,
        rule="idle_work",
        example="rest",
        choices=lambda facts: [Choice("rest")],
        read=lambda context, tree: o.Rest(),
        write=lambda activity, spell: "rest",
    ),
    ActivityKind(
        stores=o.Visit,
        rule="outing",
        example="visit Bothwell's",
        choices=lambda facts: [
            Choice("visit", then=(one_of("place", facts.rules.cause.places, " "),))
        ],
        read=_visit,
        write=lambda activity, spell: f"visit {activity.place}",
    ),
    ActivityKind(
        stores=o.Court,
        rule="outing",
        example="court Célimène",
        choices=_courting_choices,
        read=_court,
        write=lambda activity, spell: f"court {activity.lady}",
    ),
]
PASTIME = ActivityKind(
    stores=o.Pastime,
    rule="week_value",
    example="write a sonnet",
    read=_pastime,
    write=lambda activity, spell: activity.text,
)
_OF_CHAPTERS = [kind for chapter in CHAPTERS for kind in chapter.activities]
ACTIVITIES = {kind.stores: kind for kind in (*_DECLARED, *_OF_CHAPTERS, PASTIME)}


def week_blanks(facts: PublicFacts) -> list[Blank]:
    in_play = [kind for one in CHAPTERS if one.is_on(facts.rules) for kind in one.activities]
    always = [kind for kind in (*_DECLARED, *in_play) if kind.only_week(facts) is None]
    simple = (
        Choice(choice.text, choice.label)
        for kind in always
        for choice in kind.choices(facts)
        if all(field.optional for field in choice.then)
    )
    # Only a chapter's activities can fail, and so need a second choice.
    otherwise = (
        [Field("otherwise", tuple(simple), ", otherwise ", optional=True)] if in_play else []
    )

    def blank(week: int) -> Blank:
        """What can be done only in this week comes first."""
        now = [kind for kind in in_play if kind.only_week(facts) == week]
        choices = (choice for kind in (*now, *always) for choice in kind.choices(facts))
        activity = Field("value", tuple(one for one in choices if can_be_filled(one.then)))
        return Blank(f"Week {week}", (activity, *otherwise), Section.WEEKS)

    return [blank(week) for week in WEEKS]


def known_activity(context: Context, value: Tree) -> o.Activity | None:
    """The activity, if it is one that the processor judges. Nobody trains with pistols."""
    if _sword(value) is Weapon.PISTOLS:
        return None
    found = (kind.read(context, tree) for kind in _DECLARED if (tree := value.find(kind.rule)))
    return next(filter(None, found), None)
