"""Paris This Month, and From the Front."""

from collections.abc import Collection, Iterable, Iterator

from pbm.render.gazette.chapter import Month
from pbm.render.gazette.chapters import CHAPTERS
from pbm.render.gazette.paper import Form, Item, Section
from pbm.render.gazette.people import people
from pbm.render.gazette.town import stations
from pbm.render.gazette.town.doings import Column, Doing, merged
from pbm.render.gazette.town.habits import habits
from pbm.rules.honour.events import Duel
from pbm.rules.world import pair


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
                self._weeks.setdefault(week, []).extend(self._untold(doings))
            end += chapter.after_the_weeks(month)
            front += chapter.at_the_front(month)
        self._start, self._front = merged(self._untold(start)), merged(self._untold(front))
        self._end = merged([*self._untold(end), *self._unseen()])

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
        fallen = merged(self._untold(Doing("killed", (who,)) for who in self.fallen))
        # A man who is promoted is named by the rank in which he earned it.
        were = people(self._record.before, self._rules)
        promoted = {
            who: were[who] for one in self._front if one.kind == "promoted" for who in one.men
        }
        column = Column(self._writer, {**self._men, **promoted})
        text = column.paragraph("front", fallen + self._front)
        pieces = (Item("", text),) if text else ()
        return Section("front", Form.CHRONICLE, pieces, briefs=column.briefs())

    def _untold(self, doings: Iterable[Doing]) -> list[Doing]:
        """Without what has had its article."""
        told = self._month.told
        return [one for one in doings if not all((one.kind, who) in told for who in one.men)]

    def _unseen(self) -> Iterator[Doing]:
        seen = {who for it in self._weeks.values() for one in it for who in one.men + one.others}
        seen.update(who for duel in self._record.every(Duel) for who in duel.concerns)
        seen.update(who for kind, who in self._month.told if kind == "won")
        if self._rules.society.enabled:
            for man in self._record.before.living:
                if man.in_paris and man.id not in seen:
                    yield Doing("unseen", (man.id,))
