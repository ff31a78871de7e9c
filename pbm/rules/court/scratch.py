"""What the court's steps remember for each other during a month."""

from msgspec import field

from pbm.rules.chapter import Scratch
from pbm.rules.court.matters import OpenDenunciation, OpenPetition


class CourtScratch(Scratch):
    # The matters that are decided this month.
    petitions: list[OpenPetition] = field(default_factory=list)
    denunciations: list[OpenDenunciation] = field(default_factory=list)
    credit: dict[str, int] = field(default_factory=dict)
    newly_seated: set[str] = field(default_factory=set)
    talk_of_the_town: str | None = None

    @property
    def before_the_king(self) -> set[str]:
        petitioners = {petition.who for petition in self.petitions}
        return petitioners | {denunciation.accused for denunciation in self.denunciations}
