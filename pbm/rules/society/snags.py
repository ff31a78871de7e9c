"""Why an order in society comes to nothing."""

from enum import StrEnum

from msgspec import Struct


class Hitch(StrEnum):
    AT_FRONT = "at the front"
    CANNOT_PAY = "cannot pay"  # `needed` and `had` are crowns.
    LEVEL = "level"  # They are levels.
    NOT_PLAYED = "not played"  # The order outlived society's house rule.
    UNKNOWN = "unknown"  # The house rules no longer have what it names.
    NO_CLUB = "no club"
    NOT_A_MEMBER = "not a member"
    WRONG_REGIMENT = "wrong regiment"  # For that club.
    HOST_AWAY = "host away"  # He was not at his own club, or was another's guest there.
    NOT_HIS_CLUB = "not his club"
    UNWELCOME = "unwelcome"
    NO_TABLES = "no tables"  # Only a club has them.
    NO_MISTRESS = "no mistress"
    IN_A_REGIMENT = "in a regiment"
    NO_REGIMENT = "no regiment"
    NO_HIGHER = "no higher"  # Than the rank that he has.
    NOT_FOR_SALE = "not for sale"
    NO_PLACE = "no place"
    IN_DEBT = "in debt"
    NO_DEBT = "no debt"
    NEWCOMER = "newcomer"
    NOBODY = "nobody"  # The man named is dead, or is himself.


class Snag(Struct, frozen=True, omit_defaults=True):
    """What stood in his way, with the figures if it is a matter of figures."""

    hitch: Hitch
    needed: int = 0
    had: int = 0


def short_of(crowns: int, cost: int) -> Snag | None:
    """What a man cannot pay in full he does not buy (11.1)."""
    return Snag(Hitch.CANNOT_PAY, cost, crowns) if cost > max(crowns, 0) else None


def below(sl: int, needed: int) -> Snag | None:
    return Snag(Hitch.LEVEL, needed, sl) if sl < needed else None
