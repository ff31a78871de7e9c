"""Which of the year's occasions some words name."""

from functools import lru_cache

from pbm.orders.names.squashing import plain_words
from pbm.rules.court.calendar import occasion_in
from pbm.rules.court.house import Occasion
from pbm.rules.house import Rules

_SMALL_WORDS = frozenset({"the", "a", "an", "at", "of", "de", "in", "on"})
_SPELLINGS = {"st": "saint", "tourney": "tournament"}


@lru_cache(maxsize=256)
def _telling_words(text: str) -> tuple[str, ...]:
    said = (word for word in plain_words(text) if word not in _SMALL_WORDS)
    return tuple(_SPELLINGS.get(word, word).removesuffix("s") for word in said)


def is_short_for(text: str, occasion: Occasion) -> bool:
    """Its last word will do, as "the fair" does, and so will any two of its words."""
    said, name = _telling_words(text), _telling_words(occasion.name)
    if said == ("tournament",) and occasion.tournament:
        return True
    return bool(said) and set(said) <= set(name) and (len(said) > 1 or said == name[-1:])


def occasion_named(text: str, month: str | None, rules: Rules) -> Occasion | None:
    """That month's occasion, by a short name, or any other by its whole name."""
    this_months = occasion_in(month, rules) if month else None
    if this_months and is_short_for(text, this_months):
        return this_months
    said = _telling_words(text)
    fitting = (one for one in rules.court.season.values() if _telling_words(one.name) == said)
    return next(fitting, None) if said else None
