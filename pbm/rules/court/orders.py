"""The court's orders (sections 19 to 22)."""

from pbm.rules.base_orders import BaseActivity, BaseOrder, Slot, Towards, tag_of
from pbm.rules.court.matters import Post


class Attend(BaseActivity, frozen=True, tag="Attend"):
    """A week at the month's occasion, whichever that is."""

    spending: int = 0  # It counts only if it is more than the usual cost.


class Petition(BaseOrder, frozen=True, tag="Petition"):
    post: Post


class Back(Towards, frozen=True, tag="Back"):
    favours: int = 1

    @property
    def displaces(self) -> tuple[Slot, ...]:
        return ((tag_of(Oppose), self.whom),)


class Oppose(Towards, frozen=True, tag="Oppose"):
    favours: int = 1

    @property
    def displaces(self) -> tuple[Slot, ...]:
        return ((tag_of(Back), self.whom),)


class Bestow(Towards, frozen=True, tag="Bestow"):
    """A patron's word, written `Appoint: WHO as OFFICE` (20.5)."""

    office: str


class Denounce(Towards, frozen=True, tag="Denounce"):
    grievance: str = ""  # With its opening "for" or "because".

    @property
    def key(self) -> str:
        """A man makes one denunciation at a time, so a second takes the place of the first."""
        return ""


class ResignOffice(BaseOrder, frozen=True, tag="ResignOffice"):
    pass


class StandBy(Towards, frozen=True, tag="StandBy"):
    lasting = True

    @property
    def key(self) -> str:
        """A man has one comrade, so a second takes the place of the first (22.3)."""
        return ""


# Those that the King may refuse.
KingsOrder = Petition | Back | Oppose | Bestow | Denounce | ResignOffice
CourtOrder = KingsOrder | StandBy
