"""Finds the house rules' places in what a player wrote."""

from collections.abc import Sequence
from functools import lru_cache

from pbm.orders.names.squashing import plain_words, squashed
from pbm.orders.peg.vocabulary import vocabulary

_LONGEST_PLACE = 6  # Words.


@lru_cache(maxsize=4)
def by_squashed_name(places: tuple[str, ...]) -> dict[str, str]:
    return {squashed(place): place for place in places}


def by_initials(letters: str, places: Sequence[str]) -> list[str]:
    """The places of two words or more that have these initials, as RP for Red Phillips."""
    return [place for place in places if len(letters) > 1 and letters == _initials(place)]


@lru_cache(maxsize=64)
def _initials(place: str) -> str:
    return "".join(word[0] for word in plain_words(place) if word not in ("the", "and"))


def place_in(text: str, known: Sequence[str]) -> str | None:
    said, places, found = plain_words(text), by_squashed_name(tuple(known)), set()
    for start in range(len(said)):
        for end in range(start + 1, min(len(said), start + _LONGEST_PLACE) + 1):
            name = "".join(said[start:end])
            if name in places and (name not in vocabulary() or _is_noun(said[:start], said[end:])):
                found.add(places[name])
    return found.pop() if len(found) == 1 else None


def _is_noun(before: list[str], after: list[str]) -> bool:
    """To "go to court with Duvernay" is to be at the court, and to "go to court Ninon" is not."""
    if before[-2:] == ["go", "to"]:
        return not after or after[0] in ("with", "and", "to", "for", "in")
    return bool(before) and before[-1] in ("the", "at", "attend", "visit")
