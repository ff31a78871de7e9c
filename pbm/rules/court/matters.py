"""What the gazette has printed, and the King will decide next month (20.3, 20.7)."""

from msgspec import Struct

Post = str | int  # An office by its name, or an instructor's place by its school's number.


class OpenPetition(Struct, frozen=True):
    who: str
    post: Post


class OpenDenunciation(Struct, frozen=True):
    accuser: str
    accused: str
    office: str
    grievance: str = ""


class Matters(Struct, frozen=True, omit_defaults=True):
    petitions: tuple[OpenPetition, ...] = ()
    denunciations: tuple[OpenDenunciation, ...] = ()
