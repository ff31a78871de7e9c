"""All that society adds to the paper and the site."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from pbm.render.gazette.chapter import Chapter, Happening, Month
from pbm.render.gazette.facts import those
from pbm.render.gazette.history import Deed
from pbm.render.gazette.notices import item
from pbm.render.gazette.obituaries import epitaph
from pbm.render.gazette.outings import Outing
from pbm.render.gazette.paper import Article, Item, Row
from pbm.render.gazette.public import PublicRecord
from pbm.render.gazette.town.doings import Doing
from pbm.render.gazette.town.threads import Thread
from pbm.render.gazette.typesetting import printable
from pbm.render.gazette.writer import Cue
from pbm.render.society import stations
from pbm.render.society.happenings import happenings
from pbm.render.society.history import public_deeds
from pbm.render.society.registers import registers
from pbm.render.society.threads.finding import society_threads
from pbm.render.society.town_weeks import weeks
from pbm.rules.characters import Character
from pbm.rules.house import Rules
from pbm.rules.society.events import Fell, FirstGentleman, MadeDirector, Titled, Weighed
from pbm.rules.world import World


class SocietyNews(Chapter):
    name = "society"

    def is_on(self, rules: Rules) -> bool:
        return rules.society.enabled

    def holdings(self, man: Character, rules: Rules) -> list[tuple[str, str]]:
        return [("club", man.club or ""), *(("first", str(year)) for year in man.first_in)]

    def deeds(self, record: PublicRecord, rules: Rules) -> Iterable[Deed]:
        return public_deeds(record, rules)

    def before_the_weeks(self, month: Month) -> Iterable[Doing]:
        return stations.business(month.record, month.rules)

    def in_the_weeks(self, month: Month) -> Mapping[int, Sequence[Doing]]:
        return weeks(month)

    def after_the_weeks(self, month: Month) -> Iterable[Doing]:
        return stations.reckoning(month.record, month.last)

    def threads(self, month: Month) -> Iterable[Thread]:
        return society_threads(month) if self.is_on(month.rules) else ()

    def at_the_front(self, month: Month) -> Iterable[Doing]:
        return stations.at_the_front(month)

    def fallen(self, month: Month) -> list[str]:
        return [one.who for one in month.record.every(Fell)]

    def obituaries(
        self, month: Month, careers: Mapping[str, Sequence[Outing]]
    ) -> dict[str, Article]:
        return {who: epitaph(month, who, careers[who]) for who in self.fallen(month)}

    def news(self, month: Month) -> Iterator[Happening]:
        return happenings(month)

    def summing_up(self, month: Month) -> Iterator[str]:
        if self.is_on(month.rules):
            steps = Counter(one.after - one.before for one in month.record.every(Weighed))
            facts = those({"rises": steps[1], "falls": steps[-1]})
            yield month.writer.text("month ladder", "", facts, rose=steps[1], fell=steps[-1])

    def honours(self, month: Month) -> Iterator[Item]:
        record = month.record
        honours: list[tuple[str, str, Mapping[str, object]]] = [
            *(
                ("first gentleman", one.who, {"year": one.year})
                for one in record.every(FirstGentleman)
            ),
            *(("new director", one.who, {}) for one in record.every(MadeDirector)),
            *(("new title", one.who, {"title": one.title}) for one in record.every(Titled)),
        ]
        for slot, who, words in honours:
            if (slot, who) not in month.told:
                yield item(month.writer, Cue(who, words={"A": month.men[who], **words}), slot)

    def standings(self, month: Month, rows: list[Row]) -> list[Row]:
        return _on_the_ladder(rows, month.record) if self.is_on(month.rules) else rows

    def pages(self, world: World, rules: Rules, ladies: Sequence[str]) -> dict[str, object]:
        return dict.fromkeys(("ladies", "clubs", "regiments"), registers(world, rules, ladies))


def _on_the_ladder(rows: Iterable[Row], record: PublicRecord) -> list[Row]:
    """With what is public of each man's place in society (11.6)."""
    men = record.after.characters
    moves = {one.who: one.after - one.before for one in record.every(Weighed)}
    latest = max((year for man in men.values() for year in man.first_in), default=None)
    return [
        replace(
            one,
            moved=moves.get(one.id, 0),
            club=(man := men[one.id]).club or "",
            mistress=printable(man.mistress or ""),
            mentions=man.mentions,
            first_in=man.first_in,
            first=latest in man.first_in,
        )
        for one in rows
    ]
