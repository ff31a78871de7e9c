"""Rewrites a loose sentence as the clear ones that it most likely means: all of it, or none."""

from pbm.orders.context import Context
from pbm.orders.parsing.guessing.phrases import Phrase, name_of, phrases
from pbm.orders.parsing.guessing.shapes import ACTIVITIES, AFFAIRS, written
from pbm.orders.parsing.guessing.weeks import weeks_for
from pbm.orders.peg.parser import Sentence
from pbm.orders.peg.tree import Tree
from pbm.rules.orders import FallbackWeek, MyClub, Week

_FORBIDDING = {"stranger", "hedge", "unexplained"}
_AT_THAT_PLACE = {"there", "carouse", "gamble"}


class Reworder:
    """Rewords the sentences of one letter, from the top."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._activities: dict[int, str] = {}  # Those guessed so far, by week, for "ditto".
        self._place = ""  # The last one named, for "there".

    def clear_sentences(self, sentence: Sentence) -> list[str]:
        """Empty if any cue forbids a guess, or is left with no order to belong to."""
        # In "the following week I rest", the speller has taken "I" for a numeral.
        cues = [cue for cue in sentence.everywhere("cue") if cue.text.upper() != "I"]
        if sentence.holds("polite_request"):
            cues = [cue for cue in cues if cue.text != "?"]
        if any(_forbids(sentence, cue) for cue in cues) or _names_a_stranger(sentence, cues):
            return []
        parts = phrases(sentence.text, cues)
        if self._is_nowhere_known(sentence, parts):
            return []
        self._say_where(sentence, parts)
        affairs = [written(AFFAIRS, part.cues) or "" for part in parts if part.is_affair]
        plans = [part for part in parts if not part.is_affair]
        if not plans:
            return affairs
        has_bare_sword = any(one.cues.keys() == {"weapon"} for one in plans)
        if has_bare_sword and sentence.holds("challenge_plain"):
            return []  # The week and the sword may be the terms of the duel.
        weeks = self._weeks(plans, is_fallback=sentence.holds("cue_fallback"))
        return affairs + weeks if weeks else []

    def _is_nowhere_known(self, sentence: Sentence, parts: list[Phrase]) -> bool:
        """Whether he would "gamble there", when nothing shows that "there" is a club."""
        if not any(part.cues.keys() == {"there", "gamble"} for part in parts):
            return False
        if self._place or self._context.new_club or sentence.holds("place"):
            return False
        if any("club" in part.cues for part in parts):
            return False
        latest = next(reversed(self._context.weeks.values()), None)
        return not (latest and isinstance(latest.activity, MyClub))

    def _say_where(self, sentence: Sentence, parts: list[Phrase]) -> None:
        verbs = {one.start for one in sentence.everywhere("courting")}  # "Court" is also a place.
        places = (one.text for one in sentence.everywhere("place") if one.start not in verbs)
        self._place = next(places, self._place)
        for part in parts:
            if self._place and "there" in part.cues and part.cues.keys() <= _AT_THAT_PLACE:
                part.cues["place"] = self._place
            part.cues.pop("there", None)
            self._place = part.cues.get("place", self._place)

    def _weeks(self, parts: list[Phrase], is_fallback: bool) -> list[str]:
        plans: list[Phrase] = []
        activities: list[str] = []
        for part in parts:
            if not (activity := written(ACTIVITIES, part.cues)):
                return []
            if part.link == "otherwise" and plans and not part.weeks:
                activities[-1] += f", otherwise {activity}"
            else:
                plans.append(part)
                activities.append(activity)
        stores, label = (FallbackWeek, "Fallback week") if is_fallback else (Week, "Week")
        taken = [week for kind, week in self._context.weeks if kind is stores]
        lines = []
        for weeks, activity in zip(weeks_for(plans, taken) or (), activities, strict=False):
            for week in weeks:
                if activity == "ditto":
                    activity = self._activities.get(week - 1, activity)
                self._activities[week] = activity
                lines.append(f"{label} {week}: {activity}")
        return lines


def _forbids(sentence: Sentence, cue: Tree) -> bool:
    """A bare number is a week only where it opens a phrase, as in "3 court Babette"."""
    if name_of(cue) == "weeks" and cue.text.isdigit():
        return sentence.text[: cue.start].rstrip()[-1:] not in ",;./|("
    return name_of(cue) in _FORBIDDING


def _names_a_stranger(sentence: Sentence, cues: list[Tree]) -> bool:
    """Whether it has a name that the game does not know. A first word has its capital anyway."""
    if sentence.text.isupper():
        return False
    for name in sentence.everywhere("proper"):
        before = sentence.text[: name.start].rstrip()
        is_first = not before[-1:].isalnum()
        is_explained = any(cue.start <= name.start < cue.end for cue in cues)
        if not (is_first or is_explained):
            return True
    return False
