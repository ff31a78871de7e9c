"""Gathers a sentence's cues into phrases, each of which should come to one order."""

from dataclasses import dataclass, field
from itertools import pairwise

from pbm.orders.parsing.guessing.shapes import AFFAIRS, go_together, written
from pbm.orders.peg.tree import Tree

_PASSED_OVER = {"aside", "filler", "fallback"}
_IDLE_ALONE = {"there", "offer"}
_BREAKS = {"joint", "then", "ending", "otherwise"}


@dataclass
class Phrase:
    """Cues that belong together, and the weeks that he named with them."""

    link: str = "joint"  # The cue that parts it from the phrase before.
    cues: dict[str, str] = field(default_factory=dict)
    weeks: Tree | None = None
    weeks_first: bool = False  # As in "week 1, rest", and not "rest in week 1".
    has_other_words: bool = False  # Which are no cues, and may be an activity that is unknown.

    @property
    def is_affair(self) -> bool:
        """Whether it is a whole order of a kind that takes no week."""
        return self.weeks is None and written(AFFAIRS, self.cues) is not None


def name_of(cue: Tree) -> str:
    return cue.which.removeprefix("cue_")


def phrases(text: str, cues: list[Tree]) -> list[Phrase]:
    return _with_weeks_shared(_joined(_parted(text, cues)))


def _said(cue: Tree) -> str:
    """What goes into the order. For most cues it is enough that they are there."""
    match name_of(cue):
        case "man":
            return ", ".join(one.text for one in cue.every("man", "owner"))
        case "sum":
            return cue["digits"].text
        case "weapon":
            return cue["weapon"].which
        case "quality":
            return cue.children[0].which
        case "order" | "place" | "lady" | "regiment" | "rank" as name:
            return cue[name].text
        case "style" | "bearing":
            return cue.text
    return ""


def _parted(text: str, cues: list[Tree]) -> list[Phrase]:
    """A phrase ends at a comma or the like, or where the next cue would not go with it."""
    found = [Phrase()]
    read_to = 0
    for cue in cues:
        name, last = name_of(cue), found[-1]
        last.has_other_words |= _has_words(text[read_to : cue.start])
        read_to = cue.end
        if name in _PASSED_OVER:
            continue
        if name in _BREAKS:
            if last.cues or last.weeks:
                found.append(Phrase(name))
            elif name != "joint":
                last.link = name
            found[-1].has_other_words = False
        elif name == "weeks":
            if last.weeks or "order" in last.cues:
                found.append(last := Phrase())
            last.weeks, last.weeks_first = cue, not last.cues
        elif name == "order" or (last.cues and not go_together(last.cues, {name: _said(cue)})):
            found.append(Phrase(cues={name: _said(cue)}))
        else:
            last.cues[name] = _said(cue)
    found[-1].has_other_words |= _has_words(text[read_to:])
    return [one for one in found if _tells_something(one)]


def _has_words(text: str) -> bool:
    return any(map(str.isalpha, text))


def _tells_something(phrase: Phrase) -> bool:
    return bool(phrase.weeks or phrase.cues.keys() - _IDLE_ALONE) or phrase.link == "otherwise"


def _joined(parts: list[Phrase]) -> list[Phrase]:
    """Puts "week 1, carouse, and gamble" together again."""
    found: list[Phrase] = []
    for part in parts:
        if found and _continues(found[-1], part):
            found[-1].cues |= part.cues
            found[-1].weeks = found[-1].weeks or part.weeks
        else:
            found.append(part)
    return found


def _continues(last: Phrase, part: Phrase) -> bool:
    if (last.weeks and part.weeks) or last.is_affair or part.is_affair:
        return False
    if not last.cues:
        return part.link == "joint" or not last.has_other_words
    if part.weeks_first and part.cues.keys() - {"sum"}:
        return False
    is_repeated = last.cues == part.cues  # As in "carouse, carouse, rest, rest".
    return part.link == "joint" and not is_repeated and go_together(last.cues, part.cues)


def _with_weeks_shared(parts: list[Phrase]) -> list[Phrase]:
    """In "rest in week 1 and in week 3", the second week has the activity of the first."""
    for before, part in pairwise(parts):
        if before.weeks and not before.weeks_first:
            if not (part.cues or part.has_other_words):
                part.cues, part.weeks_first = dict(before.cues), False
            elif part.cues.keys() == {"man"}:  # "Toady to Fabre in week 1 and to Carré in week 2."
                part.cues = before.cues | part.cues
    for part, after in reversed(list(pairwise(parts))):
        if not (part.cues or part.has_other_words) and after.weeks_first:
            part.cues = dict(after.cues)
    return parts
