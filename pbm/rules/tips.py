"""A move that a chapter of the rules suggests to one man. `advice.py` ranks them."""

from fractions import Fraction

from msgspec import Struct


class Tip(Struct, frozen=True):
    chapter: str  # Its words are in this chapter's forecast.txt.j2,
    macro: str  # in this macro,
    details: dict[str, object]  # which takes these arguments.
    worth: Fraction  # Roughly the SP that it would add to a month, allowing for its chance.
    pressing: bool = False  # The chance will pass, so it comes before any tip that can wait.
