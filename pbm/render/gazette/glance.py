"""The month at a glance, which follows the lead and the count of duels."""

from collections import Counter
from collections.abc import Iterator

from pbm.render.gazette.chapter import Month
from pbm.render.gazette.chapters import CHAPTERS
from pbm.render.gazette.facts import those
from pbm.render.wording import listed
from pbm.rules.honour.events import Duel
from pbm.rules.world import pair

_MOST_TIED = 2  # More men than this share no distinction.


def at_a_glance(month: Month) -> str:
    totals = [sentence for chapter in CHAPTERS for sentence in chapter.summing_up(month)]
    return " ".join([*_records(month), *totals, *_ahead(month)])


def _records(month: Month) -> Iterator[str]:
    """Who was out most often, and who made most SP where those are public."""
    outings = Counter(who for duel in month.record.every(Duel) for who in duel.parties)
    for slot, counts in (("month busy", outings), ("month best", month.record.points)):
        most = max(counts.values(), default=0)
        men = [month.men[who] for who, count in sorted(counts.items()) if count == most]
        if most > 1 and len(men) <= _MOST_TIED:
            yield month.writer.text(slot, men=listed(men), n=most, tied=len(men) > 1)


def _ahead(month: Month) -> Iterator[str]:
    after = month.record.after
    pairs = {cause.pair for cause in after.causes}
    pairs |= {pair(one.challenger, one.challenged) for one in after.challenges}
    if pairs and not month.ends_the_game:
        a, b = (month.men[who] for who in min(pairs))
        facts = those({"several": len(pairs) > 1})
        yield month.writer.text("month ahead", "", facts, n=len(pairs), A=a, B=b)
