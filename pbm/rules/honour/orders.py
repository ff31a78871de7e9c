"""Orders about quarrels: challenges, votes, terms and seconds (sections 3 to 5)."""

from typing import Literal

from msgspec import Struct

from pbm.rules.base_orders import BaseOrder, Slot, Towards, tag_of
from pbm.rules.duelling.arms import Weapon
from pbm.rules.duelling.orders import PistolTerms
from pbm.rules.duelling.routines import AnyOf


class Terms(Struct, frozen=True, omit_defaults=True):
    week: int | None = None
    swords: tuple[Weapon, ...] = ()  # None, one, or two that differ.
    pistols: PistolTerms | None = None


class Challenge(Towards, frozen=True, tag="Challenge"):
    terms: Terms = Terms()
    grievance: str = ""  # With its opening "for" or "because".
    number: int | None = None  # Given on arrival, unless it only names the terms of a cause.


class Withdraw(Towards, frozen=True, tag="Withdraw"):
    @property
    def slot(self) -> Slot:
        return tag_of(Challenge), self.whom


class Refuse(Towards, frozen=True, tag="Refuse"):
    pass


class Choose(Towards, frozen=True, tag="Choose"):
    lasting = True
    weapon: Weapon


class Vote(BaseOrder, frozen=True, tag="Vote"):
    stance: Literal["for", "against", "abstain"]
    number: int | None = None  # Always known once the vote is accepted in a game.
    parties: tuple[str, str] | None = None  # How it was named, until its number is known.
    among: str = ""  # Or by its place on the ballot: "first" to "fourth", "both" or "all".

    @property
    def key(self) -> str:
        return str(self.number) if self.number else " v ".join(self.parties or ()) or self.among


class Seconds(BaseOrder, frozen=True, tag="Seconds"):
    lasting = True
    men: tuple[str, ...]
    against: str = ""  # Empty for the default list.

    @property
    def key(self) -> str:
        return self.against


class Offer(BaseOrder, frozen=True, tag="Offer"):
    lasting = True
    men: tuple[str, ...]


class Decline(BaseOrder, frozen=True, tag="Decline"):
    lasting = True
    tests: AnyOf


class Weapons(BaseOrder, frozen=True, tag="Weapons"):
    lasting = True
    preferred: tuple[Weapon | None, ...]  # None is "regimental".
