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

    @property
    def before_the_king(self) -> set[str]:
        """The men whom these matters are about. Others may join them unannounced (20.3)."""
        return {one.who for one in self.petitions} | {one.accused for one in self.denunciations}
