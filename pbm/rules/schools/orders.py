"""Weeks of training and teaching, and the Director's appointments (section 9)."""

from typing import Literal

from pbm.rules.base_orders import BaseActivity, Towards
from pbm.rules.duelling.arms import Weapon


class Practise(BaseActivity, frozen=True, tag="Practise"):
    weapon: Weapon


class Exercise(BaseActivity, frozen=True, tag="Exercise"):
    quality: Literal["strength", "constitution"]


class Study(BaseActivity, frozen=True, tag="Study"):
    weapon: Weapon | None = None  # His default weapon.


class Teach(BaseActivity, frozen=True, tag="Teach"):
    pass


class Appoint(Towards, frozen=True, tag="Appoint"):
    school: int
    in_place_of: str | None = None
