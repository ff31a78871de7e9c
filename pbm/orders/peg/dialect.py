"""Whether the letter in hand is read in a game with society, which has more words."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pbm.rules.house import Rules

_IN_SOCIETY = ContextVar("in_society", default=False)

in_society = _IN_SOCIETY.get


@contextmanager
def dialect_of(rules: Rules) -> Iterator[None]:
    before = _IN_SOCIETY.set(rules.society.enabled)
    try:
        yield
    finally:
        _IN_SOCIETY.reset(before)
