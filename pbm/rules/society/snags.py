"""Why an order in society comes to nothing."""

from msgspec import Struct

from pbm.rules.reasons import Mend, Reason


class Hitch(Reason):
    AT_FRONT = "at the front", Mend.ANOTHER_MONTH
    CANNOT_PAY = "cannot pay", Mend.THIS_MONTH  # `needed` and `had` are crowns.
    LEVEL = "level", Mend.ANOTHER_MONTH  # They are levels.
    NOT_PLAYED = "not played", Mend.ANOTHER_MONTH  # Society has been switched off.
    UNKNOWN = "unknown", Mend.ANOTHER_MONTH  # The house rules no longer have what it names.
    NO_CLUB = "no club", Mend.BY_BUSINESS
    NOT_A_MEMBER = "not a member", Mend.BY_BUSINESS
    WRONG_REGIMENT = "wrong regiment", Mend.ANOTHER_MONTH  # For that club.
    HOST_AWAY = "host away", Mend.THIS_MONTH  # He was not receiving at his own club.
    NOT_HIS_CLUB = "not his club", Mend.THIS_MONTH
    UNWELCOME = "unwelcome", Mend.THIS_MONTH
    NO_TABLES = "no tables", Mend.THIS_MONTH  # Only a club has them.
    NO_MISTRESS = "no mistress", Mend.THIS_MONTH
    IN_A_REGIMENT = "in a regiment", Mend.BY_BUSINESS
    NO_REGIMENT = "no regiment", Mend.BY_BUSINESS
    NO_HIGHER = "no higher", Mend.ANOTHER_MONTH  # Than the rank that he has.
    NOT_FOR_SALE = "not for sale", Mend.ANOTHER_MONTH
    NO_PLACE = "no place", Mend.THIS_MONTH
    IN_DEBT = "in debt", Mend.ANOTHER_MONTH
    NO_DEBT = "no debt", Mend.ANOTHER_MONTH
    NEWCOMER = "newcomer", Mend.ANOTHER_MONTH
    WRONG_WEEK = "wrong week", Mend.ANOTHER_MONTH  # `needed` is the week of the occasion.
    NOBODY = "nobody", Mend.NEVER  # The man named is dead, or is himself.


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
