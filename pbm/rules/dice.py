"""Dice that fall the same on every machine and every Python (10.1)."""

import hashlib
import random
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """One stream, named by a seed and by what it is for."""

    def __init__(self, seed: str, *purpose: str) -> None:
        digest = hashlib.sha256("\0".join((seed, *purpose)).encode()).digest()
        # Of all that `random` offers, only random() is promised never to change.
        self.roll = random.Random(int.from_bytes(digest)).random

    def below(self, limit: int) -> int:
        return int(self.roll() * limit)

    def total(self, dice: int, sides: int) -> int:
        return sum(1 + self.below(sides) for _ in range(dice))

    def chance(self, share: Fraction) -> bool:
        return self.roll() < share

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        pile = list(items)
        return [pile.pop(self.below(len(pile))) for _ in items]
