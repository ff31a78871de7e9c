"""Paris This Month, the table of weeks, and From the Front."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from pbm.render.gazette.chapter import Month
from pbm.render.gazette.chapters import CHAPTERS
from pbm.render.gazette.paper import Form, Item, Section
from pbm.render.gazette.people import people
from pbm.render.gazette.town import stations
from pbm.render.gazette.town.doings import Column, Doing, merged
from pbm.render.gazette.town.threads import Thread, best_threads, tell
from pbm.render.gazette.town.weeks import whereabouts
from pbm.rules.honour.events import Duel

# The notices have a paragraph for each of these groups, and a last one for every other kind.
_TOPICS = (
    ("won", "attached", "parted"),
    ("joined", "left", "wavered"),
    ("resigned", "commissioned", "reduced", "enlisted", "rejoined"),
    ("rose", "fell", "placed"),
)
_NOTICED = ("won", "enlisted", "rejoined")  # The weeks' other doings are only in the table.
_PROMOTIONS = ("promoted", "distinguished")


class Town:
    """Gathers the news of every chapter, and tells the best of it."""

    def __init__(self, month: Month) -> None:
        self._month, self._writer, self._record = month, month.writer, month.record
        self._men, self._rules = month.men, month.rules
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
        self._start, self._front = merged(self._untold(start)), merged(self._untold(front))
        offered = (one for chapter in CHAPTERS for one in chapter.threads(month))
        self.threads = best_threads(filter(self._is_untold, offered), month.history)
        short_names: dict[str, str] = {}
        for chapter in CHAPTERS:
            short_names.update(chapter.short_names(month))
        unseen = self._unseen()
        self._table = whereabouts(month.writer, month.men, self._weeks, unseen, short_names)
        if unseen and not self._table:
            end.append(Doing("unseen", unseen))
        self._end = merged(self._untold(end))

    def paris(self) -> Section:
        threads = tuple(tell(one, self._writer, self._record.month) for one in self.threads)
        weekly = [one for _, doings in sorted(self._weeks.items()) for one in doings]
        noticed = self._untold(one for one in weekly if one.kind in _NOTICED)
        changes = [*self._start, *noticed, *self._end]
        topics: list[list[Doing]] = [[] for _ in range(len(_TOPICS) + 1)]
        for one in self._not_in_threads(changes):
            place = next((n for n, kinds in enumerate(_TOPICS) if one.kind in kinds), -1)
            topics[place].append(one)
        column = Column(self._writer, self._men)
        notices = [column.paragraph(f"notices {n}", doings) for n, doings in enumerate(topics)]
        untabled = [] if self._table else [one for one in weekly if one.kind not in _NOTICED]
        briefs = (*filter(None, notices), *column.briefs(untabled))
        return Section("town", Form.CHRONICLE, threads, briefs=briefs)

    def weeks(self) -> Section:
        return self._table or Section("weeks", Form.WEEKS)

    def _is_untold(self, thread: Thread) -> bool:
        """Whether the front page has left its news to the column."""
        return not any((kind, who) in self._month.told for kind, who, _ in thread.tells)

    def _not_in_threads(self, doings: Iterable[Doing]) -> Iterator[Doing]:
        told = {notice for thread in self.threads for notice in thread.tells}
        for one in doings:
            if men := tuple(who for who in one.men if (one.kind, who, one.it) not in told):
                yield replace(one, men=men)

    def front(self) -> Section:
        fallen = merged(self._untold(Doing("killed", (who,)) for who in self.fallen))
        # A man who is promoted is named by the rank in which he earned it.
        were = people(self._record.before, self._rules)
        promoted = {
            who: were[who] for one in self._front if one.kind in _PROMOTIONS for who in one.men
        }
        column = Column(self._writer, {**self._men, **promoted})
        text = column.paragraph("front", [*fallen, *self._front])
        pieces = (Item("", text),) if text else ()
        return Section("front", Form.CHRONICLE, pieces, briefs=column.briefs())

    def _untold(self, doings: Iterable[Doing]) -> list[Doing]:
        """Without what has had its article."""
        told = self._month.told
        return [one for one in doings if not all((one.kind, who) in told for who in one.men)]

    def _unseen(self) -> tuple[str, ...]:
        """Only society knows where every man might have been."""
        if not self._rules.society.enabled:
            return ()
        seen = {who for it in self._weeks.values() for one in it for who in one.men + one.others}
        seen.update(who for duel in self._record.every(Duel) for who in duel.concerns)
        in_paris = (man.id for man in self._record.before.living if man.in_paris)
        return tuple(who for who in in_paris if who not in seen)
