"""What a chapter declares, so that its events can be told to the men whom they concern."""

from collections.abc import Callable
from types import UnionType
from typing import Any

from msgspec import Struct

from pbm.render.private.order_wording import Speller
from pbm.rules.characters import Character
from pbm.rules.core_events import AnyAccount, AnyMerit, Crowns, Points
from pbm.rules.events import Event
from pbm.rules.house import Rules
from pbm.rules.world import World

SENTENCES = "private/sentences.txt.j2"


class Reader(Struct, frozen=True):
    """The man who is being told. `man` and `world` are as the month found them."""

    man: Character
    world: World
    rules: Rules
    speller: Speller


def declared_fields(event: Event, reader: Reader) -> Any:
    return event.seen_by(reader.man.id)


def no_secrets(event: Event) -> None:
    return None


class Telling(Struct, frozen=True, kw_only=True):
    """One chapter's part in the private report and in `explain`."""

    template: str  # It has a macro for each event, and `points` and `crowns` for its own lines.
    events: UnionType
    merits: tuple[AnyMerit, ...] = ()
    accounts: tuple[AnyAccount, ...] = ()
    view: Callable[[Event, Reader], Any] = declared_fields  # What an event's macro is handed.
    secrets: Callable[[Event], Any] = no_secrets  # For its `secrets_of_` macro, if the GM asks.

    def tells(self, event: Event) -> bool:
        if isinstance(event, Points):
            return event.merit in self.merits
        if isinstance(event, Crowns):
            return event.account in self.accounts
        return isinstance(event, self.events)


class SheetPart(Struct, frozen=True, kw_only=True):
    """What a chapter adds to a man's sheet, in a game that plays it."""

    played: Callable[[Rules], bool]
    template: str  # It has the macros `station` and `record`.
    figures: tuple[str, ...] = ()  # Fields of the man, with labels in private/words.txt.j2.
