"""The words of a line."""

import re
from functools import lru_cache
from typing import NamedTuple

from pbm.common.text import fold

_WORD = re.compile(
    r"""(?:weeks?|wk|vote|school|class|[df]c)(?=[0-9]) | w(?=[1-4]\b)  # as in week2
    | t/m\b  # Dutch, for "to"
    | [0-9]+(?:\.[0-9]+)?(?![^\W_]) | [0-9]+(?=paces|hand)
    | [^\W_]+(?:'[^\W_]+)*
    | [<>]= | =[<>]
    | [^\s"'¡¿\u200d\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]  # a sign, but no quote or emoji
    """,
    re.VERBOSE | re.IGNORECASE,
)


Found = tuple[int, str] | None  # Where a name ends, and how the game writes it.


class Token(NamedTuple):
    word: str  # Folded. A number or a sign is a word too.
    start: int
    end: int
    padding: int = 0  # How many of its characters are padding that followed the word.


@lru_cache(maxsize=256)
def tokens(text: str) -> tuple[Token, ...]:
    return tuple(Token(_folded(found[0]), *found.span()) for found in _WORD.finditer(text))


def _folded(word: str) -> str:
    """A sign is left alone: folding would take the stroke off a ≠."""
    return (word[0].isalnum() and fold(word)) or word


def words(text: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokens(text))
