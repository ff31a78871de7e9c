"""The paragraph of an article that says how a man came to be where he is."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from pbm.render.gazette.chapter import Month
from pbm.render.gazette.facts import those
from pbm.render.gazette.figures import when
from pbm.render.gazette.history import Tenure
from pbm.render.gazette.writer import Cue
from pbm.rules.characters import Location

_MOST_SENTENCES = 4
_OFTEN = 3  # Visits or refusals in a year, from which they are worth recalling.
_ANOTHER_MAN = re.compile(r"\{\{(B|men)\b")

Recollection = tuple[str, Cue]  # The end of its heading, [front past KIND], and its cue.


def background(month: Month, who: str) -> str:
    """None is given for a man who is gone, since it speaks of him in the present."""
    if month.any_gone(who):
        return ""
    topics = (_climb, _company, _army, _ladies, _sword)
    return recalled(month, who, (one for topic in topics for one in topic(month, who)))


def recalled(month: Month, who: str, recollections: Iterable[Recollection]) -> str:
    """Phrases open with {{he}}, which is his name unless the last sentence was of him alone."""
    man, sentences, of_him_alone = month.men[who], [], False
    for kind, cue in islice(recollections, _MOST_SENTENCES):
        he = month.writer.word("he") if of_him_alone else man
        line = month.writer.say(cue.plus(A=man, he=he), f"front past {kind}")
        sentences.append(line.text)
        source = line.phrase.source
        of_him_alone = source.startswith("{{he}}") and not _ANOTHER_MAN.search(source)
    return " ".join(sentences)


def was_at_the_front(month: Month, who: str) -> bool:
    """As the month began or as it ended. Either way he cannot be shown about town."""
    worlds = (month.record.before, month.record.after)
    return any(world.characters[who].location is Location.FRONT for world in worlds)


def in_month(month: Month, then: str) -> str:
    """Such as "in March", with the year if it was a year ago or more."""
    return when(month.writer, then, month.record.month)


def begun(month: Month, tenure: Tenure | None) -> str:
    """When it began, if the paper saw that."""
    return in_month(month, tenure.since) if tenure and tenure.seen_to_begin else ""


def latest(month: Month, who: str, kind: str) -> Tenure | None:
    return next(reversed(month.history.tenures(who, kind)), None)


def _is_new(month: Month, tenure: Tenure | None) -> bool:
    """What began this month is news, and is told as news elsewhere in the issue."""
    return bool(tenure and tenure.seen_to_begin and tenure.since == month.record.month)


def _climb(month: Month, who: str) -> Iterator[Recollection]:
    """From the level that he left by the first rise or fall that the history has."""
    moves = month.history.deeds(who, "rose", "fell")
    if moves and moves[0].month != month.record.month:
        first = moves[0]
        was = int(first.it) + (1 if first.kind == "fell" else -1)
        gain = month.men[who].sl - was
        if abs(gain) > 1:
            words = {"was": was, "n": abs(gain), "then": in_month(month, first.month)}
            yield "climb", Cue(who, those({"rises": gain > 0}), words)


def _company(month: Month, who: str) -> Iterator[Recollection]:
    for kind in ("toadied", "hosted"):
        companions = Counter(one.other for one in month.history.deeds(who, kind))
        for other, count in companions.most_common(1):
            if count >= _OFTEN:
                outgrown = month.men[who].sl > month.men[other].sl
                living = month.record.after.characters[other].alive
                facts = those({"above": outgrown and living})
                yield kind, Cue(who, facts, {"B": month.men[other], "n": count})
                return


def _army(month: Month, who: str) -> Iterator[Recollection]:
    tenure = latest(month, who, "rank")
    is_officer = month.men[who].rank not in ("", month.rules.ranks[month.rules.lowest_rank].name)
    if is_officer and not _is_new(month, tenure):
        then = begun(month, tenure)
        yield "rank", Cue(who, those({"dated": then}), {"then": then})


def _ladies(month: Month, who: str) -> Iterator[Recollection]:
    refusals = len(month.history.deeds(who, "refused"))
    if month.men[who].mistress and (tenure := latest(month, who, "mistress")):
        # If he lost her and won her back within one month, the tenure shows no break.
        wins = [one.month for one in month.history.deeds(who, "won") if one.it == tenure.it]
        if wins:
            tenure = replace(tenure, since=wins[-1], seen_to_begin=True)
        if not _is_new(month, tenure):
            then = begun(month, tenure)
            facts = those({"dated": then, "away": was_at_the_front(month, who)})
            yield "mistress", Cue(who, facts, {"then": then, "lady": tenure.it})
    elif refusals >= _OFTEN and not month.history.deeds(who, "won", "lost"):
        yield "refusals", Cue(who, words={"n": refusals})


def _sword(month: Month, who: str) -> Iterator[Recollection]:
    """One old win must not flatter a man who mostly loses. This month's are told elsewhere."""
    record, wins = month.men[who].record, month.history.deeds(who, "beat")
    if wins and wins[-1].month == month.record.month:
        return
    if record.lost > max(record.won, 1):
        yield "defeats", Cue(who)
    elif wins:
        words = {"B": month.men[wins[-1].other], "then": in_month(month, wins[-1].month)}
        yield "victory", Cue(who, words=words)
