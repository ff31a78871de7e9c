"""How much a year of the paper repeats itself."""

import re
from collections import Counter
from itertools import pairwise

from msgspec import Struct

from pbm.render.gazette.issue import Issue
from pbm.render.gazette.people import people
from pbm.render.gazette.phrasebook import Phrase
from pbm.rules.duelling.arms import Weapon
from pbm.rules.events import Record
from pbm.rules.house import Rules
from tests.paris import LADIES
from tests.render.gazette.newsroom import sentences

FIRST_COUNTED = 7  # Earlier issues have too little behind them to repeat.
_NUMBER = (
    r"\d+|once|twice|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen(th)?"
    r"|(twen|thir|for|fif|six|seven|eigh|nine)t(y|ieth)|hundred"
    r"|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth"
)
_DATE = (
    "January|February|March|April|May|June|July|August|September|October|November|December"
    "|(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
)
_COLOUR = {"the ground": "PLACE", "the hour": "DATE", "the date": "DATE"}


class Printed(Struct):
    """An issue, with what it was made from."""

    record: Record
    rules: Rules
    paper: Issue
    phrases: dict[str, Phrase]  # By the text that each was filled out to.

    @property
    def kind_of_lead(self):
        """The heading in the phrasebook that the lead's headline came from."""
        return self.phrases[self.paper.headline].slot

    def masked_stories(self):
        masks = _masks(self)
        for story in self.paper.stories:
            text = f"{story.lede} {story.text}".strip()
            for pattern, mark in masks:
                text = re.sub(pattern, mark, text)
            yield text


def _any_of(words):
    longest_first = sorted(filter(None, words), key=len, reverse=True)
    return rf"(?i)\b({'|'.join(map(re.escape, longest_first))})(?!\w)"


def _masks(issue):
    """Patterns, in the order in which they are applied, each with the mark that replaces it."""
    rules = issue.rules
    men = people(issue.record.before, rules).values()
    names = {name for man in men for name in (man.full, man.name, man.short, man.mistress)}
    names |= {f"the {man.style}" for man in men if man.style}
    names |= {regiment.name for regiment in rules.regiments.values()}
    names |= {*LADIES, *rules.society.ladies}
    weapons = {one.value + ending for one in Weapon for ending in ("", "s", "es")} | {"pistol"}
    return [
        (r"“.*?”", "QUOTE"),
        *(
            (_any_of([text]), _COLOUR[phrase.slot])
            for text, phrase in sorted(issue.phrases.items(), key=lambda one: -len(one[0]))
            if phrase.slot in _COLOUR
        ),
        (_any_of(names), "NAME"),
        (r"\bHe\b", "NAME"),
        (_any_of([*rules.cause.places, *rules.society.clubs]), "PLACE"),
        (_any_of(weapons), "WEAPON"),
        (rf"\b({_DATE})\b( \d{{4}})?", "DATE"),
        (rf"(?i)\b({_NUMBER})([- ]({_NUMBER}))*( times)?\b", "N"),
    ]


def reruns(year):
    """Of the story sentences from issue 7 on, those printed before, and a count of all."""
    printed, again, count = set(), [], 0
    for issue in year:
        for story in issue.masked_stories():
            for sentence in sentences(story):
                if issue.paper.number >= FIRST_COUNTED:
                    count += 1
                    if sentence in printed:
                        again.append(sentence)
                printed.add(sentence)
    return again, count


def constructions(stories):
    """How often each run of three words comes in these masked stories.

    A run must have two words of the paper's own, or "NAME and NAME" would head the list.
    """
    found = Counter()
    for story in stories:
        for sentence in sentences(story):
            words = re.findall(r"[\w’]+", sentence)
            for run in zip(words, words[1:], words[2:], strict=False):
                if sum(bool(re.match(r"[A-Z]+\b", word)) and word != "A" for word in run) <= 1:
                    found[" ".join(run)] += 1
    return found


def leads_twice_running(year):
    """Each issue that leads with the same kind of headline as the one before it."""
    return [this for last, this in pairwise(year) if last.kind_of_lead == this.kind_of_lead]
