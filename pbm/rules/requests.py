"""What a letter may ask for that is answered at once, and is no order for the month."""

from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from pbm.rules.duelling.arms import Weapon


class Style(StrEnum):
    """How a sparring partner fights."""

    DEFAULT = "default"
    LUNGER = "lunger"
    SLASHER = "slasher"
    PARRIER = "parrier"
    BRAWLER = "brawler"
    MIRROR = "mirror"


class Spar(Struct, frozen=True, tag="Spar"):
    """Whatever is left out matches the writer's own."""

    his: Weapon | None = None
    duelling_class: int | None = None
    expertise: Fraction | None = None
    style: Style = Style.DEFAULT
    mine: Weapon | None = None
    tournament: bool = False  # On its terms (21.3), which settle the swords and the class.


class Help(Struct, frozen=True, tag="Help"):
    pass


class Status(Struct, frozen=True, tag="Status"):
    pass


class WholePaper(Struct, frozen=True, tag="WholePaper"):
    """The last issue, of which a very large game mails only a selection."""


class Join(Struct, frozen=True, tag="Join"):
    name: str = ""


class NewAddress(Struct, frozen=True, tag="NewAddress"):
    address: str


class Retire(Struct, frozen=True, tag="Retire"):
    pass


class TakeMail(Struct, frozen=True, tag="TakeMail"):
    wanted: bool


Request = Spar | Help | Status | WholePaper | Join | NewAddress | Retire | TakeMail
