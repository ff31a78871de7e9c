"""A man's duels on the spot that will come again if he keeps the same habits (3.2, 4.2)."""

from collections.abc import Iterable

from msgspec import Struct

from pbm.render.private.seen import SeenDuel
from pbm.rules.court.calendar import occasion_in
from pbm.rules.events import Record
from pbm.rules.house import Rules
from pbm.rules.world import Grounds

_FROM_MEETING = (Grounds.REGIMENTS, Grounds.UPSTART, Grounds.RIVALS)


class Spot(Struct, frozen=True, kw_only=True):
    """A place, or a lady's door, where merely meeting these men gave cause."""

    place: str | None
    lady: str | None
    at_a_club: bool  # One that he could leave for another.
    at_the_occasion: bool
    men: list[str]


class Recurrence(Struct, frozen=True):
    next_month: str
    spots: list[Spot]


def recurrence(duels: Iterable[SeenDuel], record: Record, rules: Rules) -> Recurrence | None:
    """None if no opponent whom he met in that way is still alive."""
    met: dict[tuple[str | None, str | None], list[str]] = {}
    for duel in duels:
        from_meeting = any(cause.grounds in _FROM_MEETING for cause in duel.causes)
        if duel.on_the_spot and from_meeting and record.after.characters[duel.other].alive:
            met.setdefault((duel.place, duel.lady), []).append(duel.other)
    if not met:
        return None
    occasion = occasion_in(record.month, rules)
    return Recurrence(
        record.after.month,
        [
            Spot(
                place=place,
                lady=lady,
                at_a_club=rules.society.enabled and place in rules.society.clubs,
                at_the_occasion=occasion is not None and place == occasion.name,
                men=men,
            )
            for (place, lady), men in met.items()
        ],
    )
