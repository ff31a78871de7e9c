"""All that a month left to the GM, by man."""

from collections import defaultdict

from msgspec import Struct

from pbm.office.game import Game
from pbm.office.letters.offers import open_offers
from pbm.office.letters.questions import answered_notes
from pbm.orders.kinds.activities import ACTIVITIES
from pbm.orders.written_forms import Spelling
from pbm.rules.core_events import AtFront, LeftToGM, Noted
from pbm.rules.events import Record, WeekEvent
from pbm.rules.orders import Pastime
from pbm.rules.society.events import Weighed
from pbm.store.asides import LEFT_OVER, Aside, Sort


class Unjudged(Struct, frozen=True):
    line: str  # In his own words, as near as the game has them.
    mark: str = ""  # Why it is here, if that is not plain: see gm/unjudged.txt.j2.
    week: bool = False  # It is free text that his week itself shows.
    letter: int | None = None  # The number of a letter with an offer that he has not answered,
    offered: list[str] = []  # and the orders that accepting it would add for these words.


def unjudged(game: Game, record: Record) -> dict[str, list[Unjudged]]:
    """What was left to the GM, by man.

    A man's weeks come first, then his notes and the GM's own orders, and then his unread lines.
    """
    left: defaultdict[str, list[Unjudged]] = defaultdict(list)
    spell, in_society = Spelling(game.directory), bool(record.every(Weighed))
    for week in record.events:
        if not isinstance(week, WeekEvent) or not (activity := week.activity):
            continue
        at_front, free = isinstance(week, AtFront), isinstance(activity, Pastime)
        if at_front and week.fallback:  # It was meant for Paris.
            continue
        war_is_the_gms = at_front and not in_society  # Society fights the war by itself.
        if not (free or war_is_the_gms):
            continue
        line = f"Week {week.week}: {ACTIVITIES[type(activity)].write(activity, spell)}"
        if at_front:
            mark = "front"
        elif week.idle:
            mark = "thwarted"
        else:
            mark = ""
        left[week.who].append(Unjudged(line, mark, free and isinstance(week, LeftToGM | AtFront)))
    asides = game.store.asides
    answered = answered_notes(game, record.month)
    for note in record.every(Noted):
        mark = "answered" if (note.who, note.text) in answered else ""
        left[note.who].append(Unjudged(f"{note.keyword or 'GM'}: {note.text}", mark))
    for one in asides.of_month(record.month, *LEFT_OVER):
        if one.who in record.after.characters:
            is_offer = one.sort is Sort.OFFERED
            left[one.who].append(_offered(game, one) if is_offer else Unjudged(one.text, one.sort))
    return dict(sorted(left.items()))


def _offered(game: Game, aside: Aside) -> Unjudged:
    first = game.store.letters.get(aside.letter) if aside.letter else None
    offers = open_offers(game, first) if first else []
    orders = [line for one in offers if one.said == aside.text for line in one.understood]
    return Unjudged(aside.text, aside.sort, letter=first.number if first else None, offered=orders)
