"""What a chapter of the rules brings to a month."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast

from msgspec import Struct
from msgspec.structs import astuple

from pbm.rules.characters import Character
from pbm.rules.events import WeekEvent
from pbm.rules.house import Rules

if TYPE_CHECKING:
    from pbm.rules.ledger import Ledger

Rule = Callable[..., object]
F = TypeVar("F", bound=Rule)

# Carries out one man's activity in a week, and returns its event. An idle week changes nothing.
Handler = Callable[["Ledger", Character, int, Any], WeekEvent]


class Chapter(Struct, frozen=True, kw_only=True, eq=False):
    """Where two chapters in play handle one activity or replace one rule, the later wins."""

    in_play: Callable[[Rules], bool] = lambda rules: True
    activities: Mapping[type, Handler] = {}
    # An earlier chapter's function, and the one to call in its place. It may be a whole step, or
    # any function that a step calls through `in_force`.
    replaces: Mapping[Rule, Rule] = {}


class Step(Struct, Generic[F], frozen=True):
    """A row of the month's table. It is skipped while its chapter is not in play."""

    chapter: Chapter
    run: F
    not_forecast: str = ""  # Why a forecast must leave it out. With no reason, it is run there too.
    # What a forecast runs in its place, before the first week. It is handed the man's id.
    supposed: Callable[["Ledger", str], None] | None = None


class Scratch(Struct):
    """What a chapter remembers from one step to another. It is forgotten at the month's end.

    Every field needs a default, and holds a plain value or a flat collection.
    """

    def copy(self) -> Self:
        return type(self)(*map(copy, astuple(self)))


class ChaptersInPlay:
    """The chapters that a game's house rules switch on, laid one over another."""

    def __init__(self, chapters: Iterable[Chapter], rules: Rules) -> None:
        self._chapters = [chapter for chapter in chapters if chapter.in_play(rules)]
        self.handlers: dict[type, Handler] = {}
        self._replacements: dict[Rule, Rule] = {}
        for chapter in self._chapters:
            self.handlers.update(chapter.activities)
            self._replacements.update(chapter.replaces)

    def __contains__(self, chapter: Chapter) -> bool:
        return chapter in self._chapters

    def in_force(self, rule: F) -> F:
        """That function, or the one with which a later chapter has replaced it."""
        return cast(F, self._replacements.get(rule, rule))
