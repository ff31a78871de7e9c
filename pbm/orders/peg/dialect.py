"""Which chapters are switched on in the game whose letter is being read.

A chapter is a table of the house rules that has an `enabled` setting. The grammar has a built-in
rule `in_NAME` for each, and the files that bear its name hold its own words.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from pbm.rules.house import Rules

CHAPTER_NAMES = tuple(
    name for name, table in Rules.__annotations__.items() if hasattr(table, "enabled")
)

_SWITCHED_ON: ContextVar[frozenset[str]] = ContextVar("switched_on", default=frozenset())

switched_on = _SWITCHED_ON.get


@contextmanager
def dialect_of(rules: Rules) -> Iterator[None]:
    chapters = frozenset(name for name in CHAPTER_NAMES if getattr(rules, name).enabled)
    before = _SWITCHED_ON.set(chapters)
    try:
        yield
    finally:
        _SWITCHED_ON.reset(before)


def belongs_to_a_chapter(file: Path) -> bool:
    """NAME.peg does, and so does a file such as plain_NAME.peg or NAME_weeks.peg."""
    return any(f"_{name}_" in f"_{file.stem}_" for name in CHAPTER_NAMES)
