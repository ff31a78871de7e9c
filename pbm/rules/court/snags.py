"""Why an order at court comes to nothing."""

from msgspec import Struct

from pbm.rules.reasons import Mend, Reason


class Rebuff(Reason):
    NOBODY = "nobody", Mend.NEVER  # The man named is dead.
    HIMSELF = "himself", Mend.NEVER
    UNKNOWN = "unknown", Mend.ANOTHER_MONTH  # The house rules no longer have that post.
    LEVEL = "level", Mend.ANOTHER_MONTH  # `needed` and `had` are levels.
    UNQUALIFIED = "unqualified", Mend.ANOTHER_MONTH  # As a Director (9.6) or an instructor (9.5).
    NOT_OPEN = "not open", Mend.ANOTHER_MONTH
    HOLDS_IT = "holds it", Mend.ANOTHER_MONTH  # And this is not his last month.
    DIRECTORS_GIFT = "director's gift", Mend.ANOTHER_MONTH  # A player's man is Director.
    PETITION_STANDS = "petition stands", Mend.ANOTHER_MONTH
    DENUNCIATION_STANDS = "denunciation stands", Mend.ANOTHER_MONTH
    HE_HAS_NO_OFFICE = "he has no office", Mend.ANOTHER_MONTH
    DENOUNCED_ALREADY = "denounced already", Mend.THIS_MONTH  # Another man wrote first.
    NO_OFFICE = "no office", Mend.ANOTHER_MONTH  # To resign.
    NO_FAVOURS = "no favours", Mend.THIS_MONTH  # He may yet withdraw an earlier order.
    NOT_BEFORE_THE_KING = "not before the King", Mend.THIS_MONTH
    NOT_PATRON = "not patron", Mend.ANOTHER_MONTH
    NOT_A_PETITIONER = "not a petitioner", Mend.THIS_MONTH
    NO_PLACE = "no place", Mend.THIS_MONTH


class CourtSnag(Struct, frozen=True, omit_defaults=True):
    """What stood in his way, with the figures if it is a matter of figures."""

    hitch: Rebuff
    needed: int = 0
    had: int = 0
