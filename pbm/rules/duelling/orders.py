"""Orders that say how a man fights (sections 7 and 8)."""

from typing import Literal

from msgspec import Struct

from pbm.rules.base_orders import BaseOrder
from pbm.rules.duelling.arms import Firing, Target, Until
from pbm.rules.duelling.routines import CATCH_ALL, AnyOf, Choice, Conditional, Heading


class PistolTerms(Struct, frozen=True):
    firing: Firing
    paces: int
    until: Until


class Block(BaseOrder, frozen=True, tag="Block"):
    lasting = True
    heading: Heading = CATCH_ALL
    surrender: AnyOf | None = None
    initial: Choice | None = None
    conditionals: tuple[Conditional, ...] = ()
    default: Choice | None = None

    @property
    def key(self) -> str:
        return str(self.heading)


class Amendment(BaseOrder, frozen=True, tag="Amendment"):
    """A line written outside any block: that part of `block` replaces the catch-all's."""

    lasting = True
    part: Literal["surrender", "initial", "conditionals", "default"]
    block: Block

    @property
    def key(self) -> str:
        return self.part


class Aim(BaseOrder, frozen=True, tag="Aim"):
    lasting = True
    target: Target


class Shots(BaseOrder, frozen=True, tag="Shots"):
    lasting = True
    count: int
