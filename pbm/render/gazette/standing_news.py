"""The news that any game may have besides its duels: a new leader, or a newcomer."""

from collections.abc import Iterator, Mapping

from pbm.render.gazette.chapter import Happening, Month
from pbm.render.gazette.facts import those
from pbm.render.wording import listed

_MOST_NAMED = 3


def standing_news(month: Month) -> Iterator[Happening]:
    yield from _new_leader(month)
    known = {man.id for man in month.last.men} if month.last else month.men.keys()
    for man in month.record.after.living:
        if man.id not in known:
            yield Happening(angle="arrival", weight=80, who=man.id, tells=(("arrived", man.id),))


def _new_leader(month: Month) -> Iterator[Happening]:
    if month.last:
        before = {man.id: man.sl for man in month.last.men if man.living}
    else:
        before = {man.id: man.sl for man in month.record.before.living}
    after = {man.id: man.sl for man in month.record.after.living}
    were, are = _on_top(before), _on_top(after)
    if len(are) != 1 or not were or were == are:
        return
    (who,) = are
    rivals = [month.men[other] for other in were if other != who and other in month.men]
    facts = those({"level": who in were, "named": 0 < len(rivals) <= _MOST_NAMED})
    climbed = who not in before or after[who] > before[who]
    yield Happening(
        angle="leader",
        weight=210 if who in were else 280,  # To draw clear is less than to overtake.
        who=who,
        facts=facts,
        words={"rivals": listed(rivals[:_MOST_NAMED]), "climbed": climbed},
        tells=(("rose", who),),
    )


def _on_top(levels: Mapping[str, int]) -> list[str]:
    top = max(levels.values(), default=0)
    return sorted(who for who, sl in levels.items() if sl == top)
