"""The 78 cards that settle a pistol duel (8.2)."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from pbm.rules.dice import Dice


class Suit(StrEnum):
    STAVES = "Staves"
    SWORDS = "Swords"
    CHALICES = "Chalices"
    COINS = "Coins"
    TRUMPS = "Trumps"


_COURT = {1: "Ace", 11: "Page", 12: "Knight", 13: "Queen", 14: "King"}
_TRUMPS = (
    "the Fool", "the Magician", "the High Priestess", "the Empress", "the Emperor",
    "the Hierophant", "the Lovers", "the Chariot", "Justice", "the Hermit",
    "the Wheel of Fortune", "Strength", "the Hanged Man", "Death", "Temperance", "the Devil",
    "the Tower", "the Star", "the Moon", "the Sun", "Judgement", "the World",
)  # fmt: skip


class Card(Struct, frozen=True):
    value: int
    suit: Suit

    def __str__(self) -> str:
        return f"{self.value} of {self.suit}"

    @property
    def name(self) -> str:
        if self.suit is Suit.TRUMPS:
            return _TRUMPS[self.value]
        return f"the {_COURT.get(self.value, self.value)} of {self.suit}"


FOOL = Card(0, Suit.TRUMPS)
DECK = tuple(
    Card(value, suit)
    for suit in Suit
    for value in (range(len(_TRUMPS)) if suit is Suit.TRUMPS else range(1, 15))
)


def deal(dice: Dice, on_top: Sequence[Card] = ()) -> list[Card]:
    """A shuffled deck, top first, under any cards that were stacked."""
    return [*on_top, *(card for card in dice.shuffled(DECK) if card not in on_top)]
