"""The month at a glance, which follows the lead and the count of duels."""

from collections import Counter
from collections.abc import Iterator, Mapping

from pbm.render.gazette.chapter import Month
from pbm.render.gazette.chapters import CHAPTERS
from pbm.render.gazette.facts import those
from pbm.render.wording import listed
from pbm.rules.honour.events import Duel
from pbm.rules.world import World, pair

_MOST_TIED = 2  # More men than this share no distinction.
_WORTH_NOTING = 3  # Affairs, status points or wins.


def at_a_glance(month: Month) -> str:
    totals = [sentence for chapter in CHAPTERS for sentence in chapter.summing_up(month)]
    return " ".join([*_records(month), *totals, *_ahead(month)])


def _records(month: Month) -> Iterator[str]:
    """Who was out most often, who made most SP where those are public, and who has most wins."""
    record = month.record
    outings = Counter(who for duel in record.every(Duel) for who in duel.parties)
    tables = [("month busy", outings), ("month best", record.points)]
    if _leaders(_wins(record.after)) != _leaders(_wins(record.before)):
        tables.append(("month first sword", _wins(record.after)))
    for slot, counts in tables:
        men, most = [month.men[who] for who in _leaders(counts)], max(counts.values(), default=0)
        if most >= _WORTH_NOTING and len(men) <= _MOST_TIED:
            yield month.writer.text(slot, men=listed(men), n=most, tied=len(men) > 1)


def _wins(world: World) -> dict[str, int]:
    return {man.id: man.record.won for man in world.living}


def _leaders(counts: Mapping[str, int]) -> list[str]:
    most = max(counts.values(), default=0)
    return sorted(who for who, count in counts.items() if count == most)


def _ahead(month: Month) -> Iterator[str]:
    after = month.record.after
    pairs = {cause.pair for cause in after.causes}
    pairs |= {pair(one.challenger, one.challenged) for one in after.challenges}
    if pairs and not month.ends_the_game:
        a, b = (month.men[who] for who in min(pairs))
        facts = those({"several": len(pairs) > 1})
        yield month.writer.text("month ahead", "", facts, n=len(pairs), A=a, B=b)
