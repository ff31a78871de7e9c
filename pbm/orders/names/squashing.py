"""Evens out the ways in which one name may be written."""

from pbm.orders.peg.words import words

_SPELLINGS = {"&": "and", "n": "and", "theater": "theatre"}


def squashed(name: str) -> str:
    """What is left of a place's name whichever way it is written."""
    return " ".join(plain_words(name)).removeprefix("the ").removesuffix(" club").replace(" ", "")


def plain_words(text: str) -> list[str]:
    said = (_SPELLINGS.get(word, word).replace("'", "") for word in words(text))
    return [word for word in said if word.isalnum()]
