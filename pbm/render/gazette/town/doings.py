"""A piece of the town's news, and how much of it a column has room for."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pbm.render.gazette.facts import Facts, those
from pbm.render.gazette.people import Person
from pbm.render.gazette.writer import Writer
from pbm.render.wording import listed

MOST_NAMES = 8  # A sentence with more is a list, and belongs in the briefs.
_MOST_SENTENCES = 12  # Of a paragraph,
_LEADS = 6  # and of one that would have had more than twice that.

# How much each kind is worth. Those below _NEWS are only sightings.
_NEWS = 10
_WEIGHTS = {
    "died": 95, "killed": 95, "distinguished": 93, "honoured": 92, "mentioned": 90, "arrived": 80,
    "won": 70, "promoted": 65, "titled": 65, "retired": 60, "revived": 60, "marched": 55,
    "returned": 55, "crowded": 50, "commissioned": 45, "rejoined": 42, "party": 40, "enlisted": 38,
    "parted": 36, "rose": 35, "fell": 34, "placed": 33, "snubbed": 32, "refused": 30, "reduced": 30,
    "untitled": 30, "attached": 30, "turned away": 28, "rejected": 26, "resigned": 25, "joined": 24,
    "wavered": 23, "left": 22, "lucky": 20, "unlucky": 18,
    "duelled": 9, "guest": 8, "seen": 8, "called": 7, "faithful": 6, "serving": 5, "taught": 4,
    "studied": 3, "unseen": 1,
}  # fmt: skip
# The kind of brief that these take, if any. Every other kind has a brief of its own.
_IN_BRIEF = {"party": "seen", "guest": "seen", "duelled": "", "unseen": ""}
# Several of one of these kinds make one sentence: "A rose to level 5, and B to 4".
_STRUNG = ("enlisted", "rose", "fell")
_TOLD_APART = frozenset({"officer", "turned"})  # Facts that such a sentence would lose.


class Doing(Struct, frozen=True):
    """It holds nothing that is secret (1.3, 11.6). Its phrases are under `town KIND`.

    One that happens in a week is worded for the table under `the week KIND`.
    """

    kind: str
    men: tuple[str, ...]
    it: str = ""  # The place, lady, club, regiment or rank.
    facts: Facts = frozenset()
    others: tuple[str, ...] = ()  # His host, or the lady's lover.
    words: tuple[tuple[str, str | int], ...] = ()
    worth: int | None = None  # For a chapter's own kind, on the scale of _WEIGHTS.

    @property
    def plain_weight(self) -> int:
        return _WEIGHTS[self.kind] if self.worth is None else self.worth

    @property
    def weight(self) -> int:
        """News counts for more with each particular that there is to tell."""
        if not self.is_news:
            return self.plain_weight
        return self.plain_weight + len(self.facts) + len(self.others)

    @property
    def is_news(self) -> bool:
        return self.plain_weight >= _NEWS


def merged(doings: Iterable[Doing]) -> list[Doing]:
    """Men who did the very same thing share a sentence."""
    groups: dict[Doing, list[str]] = {}
    for one in doings:
        groups.setdefault(replace(one, men=()), []).extend(one.men)
    return [replace(one, men=tuple(dict.fromkeys(men))) for one, men in groups.items()]


def _chosen(doings: Sequence[Doing]) -> set[int]:
    """The places of those that a paragraph tells. If it must choose, a third at most are alike."""
    crowded = len(doings) > _MOST_SENTENCES
    room = _LEADS if len(doings) > 2 * _MOST_SENTENCES else _MOST_SENTENCES
    chosen, kinds = set[int](), Counter[str]()
    for n, one in sorted(enumerate(doings), key=lambda item: -item[1].weight):
        alike = crowded and one.kind not in _STRUNG and kinds[one.kind] >= room // 3
        if len(one.men) <= MOST_NAMES and len(chosen) < room and not alike:
            chosen.add(n)
            kinds[one.kind] += 1
    return chosen


class Column:
    """Writes paragraphs of the best doings, and keeps the rest for the briefs."""

    def __init__(self, writer: Writer, men: Mapping[str, Person]) -> None:
        self._writer, self._men = writer, men
        self._named: set[str] = set()
        self._over: list[Doing] = []

    def paragraph(self, key: str, doings: Sequence[Doing]) -> str:
        told = _chosen(doings)
        self._over += [one for n, one in enumerate(doings) if n not in told]
        strings: dict[object, list[Doing]] = {}
        for n in sorted(told):
            one = doings[n]
            self._named.update(one.men, one.others)
            strung = one.kind in _STRUNG and _TOLD_APART.isdisjoint(one.facts)
            strings.setdefault(one.kind if strung else n, []).append(one)
        return " ".join(self._string(key, string) for string in strings.values())

    def _string(self, key: str, string: Sequence[Doing]) -> str:
        if len(string) == 1:
            return self.sentence(f"town {string[0].kind}", key, string[0])
        first, *others = merged(Doing(one.kind, one.men, one.it) for one in string)
        if not others:
            return self.sentence(f"town {first.kind}", key, first)
        parts = [self.sentence(f"the next {one.kind}", key, one) for one in others]
        comma = ";" if any(len(one.men) > 2 for one in (first, *others)) else ","
        rest = self._writer.text("the rest", some=parts[:-1], last=parts[-1], comma=comma)
        whole = replace(first, words=(("rest", rest),))
        return self.sentence(f"town several {first.kind}", key, whole)

    def briefs(self, more: Iterable[Doing] = ()) -> tuple[str, ...]:
        """Each man once, for the best of what was left out; for a sighting, only if it is all."""
        listed_already: set[str] = set()
        short = []
        for one in sorted([*self._over, *more], key=lambda one: -one.plain_weight):
            kind = _IN_BRIEF.get(one.kind, one.kind)
            news = one.is_news and kind == one.kind
            new = tuple(
                who
                for who in one.men
                if who not in listed_already and (news or who not in self._named)
            )
            if kind and new:
                listed_already.update(new)
                short.append(Doing(kind, new, one.it))
        lines: dict[str, list[str]] = {}
        for one in merged(short):
            lines.setdefault(one.kind, []).append(self.sentence(f"town brief {one.kind}", "", one))
        return tuple(" ".join(sentences) for sentences in lines.values())

    def sentence(self, slot: str, key: str, one: Doing) -> str:
        several = len(one.men) > 1
        return self._writer.text(
            slot,
            " ".join((key, *one.men[:1])),
            one.facts | those({"several": several}),
            men=self._list(one.men),
            names=listed(self._men[who].full for who in one.men),
            others=self._list(one.others),
            A=self._men[one.men[0]],
            B=self._men[one.men[-1]],
            it=one.it,
            s=lambda singular, plural: plural if several else singular,
            **dict(one.words),
        )

    def _list(self, ids: Collection[str]) -> str:
        return listed(self._men[who] for who in ids)
