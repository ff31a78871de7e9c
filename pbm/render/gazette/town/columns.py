"""Paris This Month, From the Front, and the paragraph that opens the paper."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

from pbm.render.gazette.chapter import Month
from pbm.render.gazette.chapters import CHAPTERS
from pbm.render.gazette.facts import those
from pbm.render.gazette.paper import Form, Item, Section
from pbm.render.gazette.people import people
from pbm.render.gazette.town import stations
from pbm.render.gazette.town.doings import MOST_NAMES, Column, Doing, merged
from pbm.render.gazette.town.habits import habits
from pbm.rules.honour.events import Died, Duel
from pbm.rules.world import pair

_TALKED_OF = ("mentioned", "arrived", "won", "promoted")  # Each has its phrases under `month`.
_MOST_POINTS = 3  # Of the opening paragraph, each about other men.
_STOLEN = 25  # What a lady won is worth besides, if she was another man's.
MOST_TIED = 2  # More men than this share no distinction.


class Town:
    """Gathers the news of every chapter, and tells the best of it."""

    def __init__(self, month: Month) -> None:
        self._month, self._writer, self._record = month, month.writer, month.record
        self._men, self._rules, self._last = month.men, month.rules, month.last
        self.fallen = [who for chapter in CHAPTERS for who in chapter.fallen(month)]
        self._weeks: dict[int, list[Doing]] = {}
        start = list(stations.roster_changes(month.record, month.rules, month.last))
        front: list[Doing] = []
        end: list[Doing] = []
        for chapter in CHAPTERS:
            start += chapter.before_the_weeks(month)
            for week, doings in chapter.in_the_weeks(month).items():
                self._weeks.setdefault(week, []).extend(doings)
            end += chapter.after_the_weeks(month)
            front += chapter.at_the_front(month)
        self._start, self._front = merged(start), merged(front)
        self._end = merged([*end, *self._unseen()])

    def paris(self, in_brief: Collection[str]) -> Section:
        """`in_brief` holds the keys of the duels whose seconds no story names."""
        once, often = habits(self._weeks)
        paragraphs = [
            (self._writer.text("town start label"), self._start),
            *((self._writer.text("town week label", week=n), it) for n, it in once.items()),
            (self._writer.text("town often label"), often),
            (self._writer.text("town end label"), self._end),
        ]
        column = Column(self._writer, self._men)
        told = [Item(label, column.paragraph(label, doings)) for label, doings in paragraphs]
        seconds = [
            Doing("seconded", side.seconds)
            for duel in self._record.every(Duel)
            if " ".join(pair(*duel.parties)) in in_brief
            for side in duel.attendance
        ]
        pieces = tuple(one for one in told if one.text)
        return Section("town", Form.CHRONICLE, pieces, briefs=column.briefs(seconds))

    def front(self) -> Section:
        fallen = merged(Doing("killed", (who,)) for who in self.fallen)
        # A man who is promoted is named by the rank in which he earned it.
        were = people(self._record.before, self._rules)
        promoted = {
            who: were[who] for one in self._front if one.kind == "promoted" for who in one.men
        }
        column = Column(self._writer, {**self._men, **promoted})
        text = column.paragraph("front", fallen + self._front)
        pieces = (Item("", text),) if text else ()
        return Section("front", Form.CHRONICLE, pieces, briefs=column.briefs())

    def opening(self) -> str:
        """It follows the summary, which counts the duels."""
        column = Column(self._writer, self._men)
        sentences = [column.sentence(f"month {one.kind}", "", one) for one in self._points]
        for chapter in CHAPTERS:
            sentences += chapter.summing_up(self._month)
        return " ".join([*sentences, *self._ahead()])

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
        if self._rules.society.enabled:
            for man in self._record.before.living:
                if man.in_paris and man.id not in seen:
                    yield Doing("unseen", (man.id,))

    def _losses(self) -> Iterator[Doing]:
        dead = (*(one.who for one in self._record.every(Died)), *self.fallen)
        if 0 < len(dead) <= MOST_NAMES:
            yield Doing("died", dead)

    def _distinctions(self) -> Iterator[Doing]:
        """The greatest first, and one of each kind."""
        record = self._record
        for chapter in CHAPTERS:
            yield from chapter.distinctions(self._month)
        doings = [*self._start, *self._front, *(one for it in self._weeks.values() for one in it)]
        talk = [one for one in doings if one.kind in _TALKED_OF and len(one.men) <= MOST_TIED]
        if talk:
            yield max(talk, key=lambda one: one.weight + (_STOLEN if "taken" in one.facts else 0))
        if head := self._new_head():
            yield Doing("head", (head,))
        outings = Counter(who for duel in record.every(Duel) for who in duel.parties)
        for slot, counts in (("busy", outings), ("best", record.points)):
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

    def _ahead(self) -> Iterator[str]:
        after = self._record.after
        pairs = {cause.pair for cause in after.causes} | {
            pair(one.challenger, one.challenged) for one in after.challenges
        }
        if pairs:
            a, b = (self._men[who] for who in min(pairs))
            facts = those({"several": len(pairs) > 1})
            yield self._writer.text("month ahead", "", facts, n=len(pairs), A=a, B=b)
