"""Paris This Month, From the Front, and the paragraph that opens the paper."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

from pbm.render.gazette.digest import Digest, public_points
from pbm.render.gazette.facts import those
from pbm.render.gazette.paper import Chronicle, Item
from pbm.render.gazette.people import Person, people
from pbm.render.gazette.town import stations
from pbm.render.gazette.town.doings import MOST_NAMES, Column, Doing, merged
from pbm.render.gazette.town.habits import habits
from pbm.render.gazette.town.weeks import weeks
from pbm.render.gazette.writer import Writer
from pbm.rules.events import Record
from pbm.rules.honour.events import Died, Duel
from pbm.rules.house import Rules
from pbm.rules.society.events import Campaigned, Fell, FirstGentleman, Titled, Weighed
from pbm.rules.world import pair

_TALKED_OF = ("mentioned", "arrived", "won", "promoted")  # Each has its phrases under `month`.
_MOST_POINTS = 3  # Of the opening paragraph, each about other men.
MOST_TIED = 2  # More men than this share no distinction.


class Town:
    """`men` are as the month ends, and `last` is the issue before."""

    def __init__(
        self,
        writer: Writer,
        record: Record,
        men: Mapping[str, Person],
        rules: Rules,
        last: Digest | None,
    ) -> None:
        self._writer, self._record, self._men = writer, record, men
        self._rules, self._society, self._last = rules, rules.society.enabled, last
        self._weeks = weeks(record, rules)
        changes = stations.roster_changes(record, rules, last)
        self._start = merged([*changes, *stations.business(record, rules)])
        self._front = merged(stations.at_the_front(record, rules, last))

    def paris(self, in_brief: Collection[str]) -> Chronicle:
        """`in_brief` holds the keys of the duels whose seconds no story names."""
        end = merged([*stations.reckoning(self._record, self._last), *self._unseen()])
        once, often = habits(self._weeks)
        chapters = [
            (self._writer.text("town start label"), self._start),
            *((self._writer.text("town week label", week=n), it) for n, it in once.items()),
            (self._writer.text("town often label"), often),
            (self._writer.text("town end label"), end),
        ]
        column = Column(self._writer, self._men)
        told = [Item(label, column.paragraph(label, doings)) for label, doings in chapters]
        seconds = [
            Doing("seconded", side.seconds)
            for duel in self._record.every(Duel)
            if " ".join(pair(*duel.parties)) in in_brief
            for side in duel.attendance
        ]
        return Chronicle(tuple(one for one in told if one.text), column.briefs(seconds))

    def front(self) -> Chronicle:
        fallen = merged(Doing("killed", (one.who,)) for one in self._record.every(Fell))
        # A man who is promoted is named by the rank in which he earned it.
        were = people(self._record.before, self._rules)
        promoted = {
            one.who: were[one.who] for one in self._record.every(Campaigned) if one.promoted
        }
        column = Column(self._writer, {**self._men, **promoted})
        text = column.paragraph("front", fallen + self._front)
        return Chronicle((Item("", text),) if text else (), column.briefs())

    def opening(self) -> str:
        """It follows the summary, which counts the duels."""
        column = Column(self._writer, self._men)
        sentences = [column.sentence(f"month {one.kind}", "", one) for one in self._points]
        return " ".join([*sentences, *self._ladder(), *self._ahead()])

    def headline(self) -> str:
        """For a month that no duel leads, if the town has anything to put in its place."""
        column = Column(self._writer, self._men)
        news = [one for one in self._points if one.kind != "best" and len(one.men) <= MOST_TIED]
        return column.sentence(f"month headline {news[0].kind}", "", news[0]) if news else ""

    @cached_property
    def _points(self) -> list[Doing]:
        best: list[Doing] = []
        for one in (*self._losses(), *self._distinctions()):
            if len(best) < _MOST_POINTS and not any({*one.men} & {*told.men} for told in best):
                best.append(one)
        return best

    def _unseen(self) -> Iterator[Doing]:
        seen = {who for it in self._weeks.values() for one in it for who in one.men + one.others}
        seen.update(who for duel in self._record.every(Duel) for who in duel.concerns)
        for man in self._record.before.living if self._society else ():
            if man.in_paris and man.id not in seen:
                yield Doing("unseen", (man.id,))

    def _losses(self) -> Iterator[Doing]:
        dead = tuple(one.who for one in self._record.events if isinstance(one, Died | Fell))
        if 0 < len(dead) <= MOST_NAMES:
            yield Doing("died", dead)

    def _distinctions(self) -> Iterator[Doing]:
        """The greatest first, and one of each kind."""
        record = self._record
        for first in record.every(FirstGentleman):
            yield Doing("first", (first.who,), str(first.year))
        for titled in record.every(Titled)[:1]:
            title = self._rules.society.titles[titled.title]
            words = ("sp", title.sp), ("pension", title.pension)
            yield Doing("titled", (titled.who,), titled.title, words=words)
        doings = [*self._start, *self._front, *(one for it in self._weeks.values() for one in it)]
        talk = [one for one in doings if one.kind in _TALKED_OF and len(one.men) <= MOST_TIED]
        if talk:
            yield max(talk, key=lambda one: one.weight + 25 * ("taken" in one.facts))
        if head := self._new_head():
            yield Doing("head", (head,))
        outings = Counter(who for duel in record.every(Duel) for who in duel.parties)
        for slot, counts in (("busy", outings), ("best", public_points(record, self._rules))):
            most = max(counts.values(), default=0)
            men = tuple(who for who, count in sorted(counts.items()) if count == most)
            if most > 1 and len(men) <= MOST_TIED:
                yield Doing(slot, men, words=(("n", most),))

    def _new_head(self) -> str | None:
        def alone_on_top(levels: Mapping[str, int]) -> str | None:
            top = max(levels.values(), default=0)
            men = [who for who, sl in levels.items() if sl == top]
            return men[0] if len(men) == 1 else None

        if self._last is None:
            return None
        was = {man.id: man.sl for man in self._last.men if man.location in ("Paris", "front")}
        head = alone_on_top({man.id: man.sl for man in self._record.after.living})
        return head if head != alone_on_top(was) else None

    def _ladder(self) -> Iterator[str]:
        steps = Counter(one.after - one.before for one in self._record.every(Weighed))
        if self._society:
            facts = those({"rises": steps[1], "falls": steps[-1]})
            yield self._writer.text("month ladder", "", facts, rose=steps[1], fell=steps[-1])

    def _ahead(self) -> Iterator[str]:
        after = self._record.after
        pairs = {cause.pair for cause in after.causes} | {
            pair(one.challenger, one.challenged) for one in after.challenges
        }
        if pairs:
            a, b = (self._men[who] for who in min(pairs))
            facts = those({"several": len(pairs) > 1})
            yield self._writer.text("month ahead", "", facts, n=len(pairs), A=a, B=b)
