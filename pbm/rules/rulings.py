"""The GM's rulings on a month. The tags and field names are part of the stored format."""

from msgspec import Struct

from pbm.rules.duelling.routines import Heading
from pbm.rules.orders import Terms


class _Ruling(Struct, frozen=True):
    pass


class GrantCause(_Ruling, frozen=True, tag="GrantCause"):
    holder: str
    against: str


class OrderDuel(_Ruling, frozen=True, tag="OrderDuel"):
    """They meet this month, as if the first had cause."""

    one: str
    other: str
    terms: Terms = Terms()


class VoidPair(_Ruling, frozen=True, tag="VoidPair"):
    one: str
    other: str


class SettleVote(_Ruling, frozen=True, tag="SettleVote"):
    number: int
    upheld: bool


class SetTerms(_Ruling, frozen=True, tag="SetTerms"):
    one: str
    other: str
    terms: Terms


class PickBlock(_Ruling, frozen=True, tag="PickBlock"):
    who: str
    heading: Heading


class PlayFool(_Ruling, frozen=True, tag="PlayFool"):
    who: str


class Spare(_Ruling, frozen=True, tag="Spare"):
    who: str


class AwardPoints(_Ruling, frozen=True, tag="AwardPoints"):
    who: str
    points: int
    why: str = ""


class Spike(_Ruling, frozen=True, tag="Spike"):
    """Names the item and not its number, which a letter let in later could shift."""

    who: str
    headline: str  # Or the grievance of his denunciation.


Ruling = (
    GrantCause
    | OrderDuel
    | VoidPair
    | SettleVote
    | SetTerms
    | PickBlock
    | PlayFool
    | Spare
    | AwardPoints
    | Spike
)
