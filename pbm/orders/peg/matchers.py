"""Parsimonious's expressions, made to match words in place of letters."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from parsimonious import expressions
from parsimonious.exceptions import ParseError
from parsimonious.nodes import Node

from pbm.orders.peg.dialect import CHAPTER_NAMES, switched_on
from pbm.orders.peg.vocabulary import vocabulary
from pbm.orders.peg.words import Found, Token

# The rules that the lexicon matches. The text of such a match is the name as the game writes it.
NAMES = (
    "man",
    "owner",
    "my_mans",
    "myself",
    "before_the_king",
    "him",
    "implied",
    "lady",
    "place",
    "regiment",
    "rank",
    "office",
    "occasion",
    "proper",
)
_CLOSING = ".,;!"
_DIGITS = re.compile(r"[0-9]+(\.[0-9]+)?")


class Progress(ParseError):  # type: ignore[misc]
    """How far a match has got, and every word that would have let it go on from there.

    It takes the place of Parsimonious's error, which is handed to each expression.
    """

    def __init__(self, names: bool) -> None:
        super().__init__("")
        self.names, self.reach = names, 0
        self.expected: list[Iterable[str]] = []
        self.find: Callable[[str, int], Found] | None = None  # Only in plain words.

    def failed(self, at: int, words: Iterable[str] = ()) -> None:
        if at > self.reach:
            self.reach, self.expected = at, []
        if at == self.reach:
            self.expected.append(words)


class Word(expressions.Expression):  # type: ignore[misc]
    """Any one of some words."""

    def __init__(self, *words: str) -> None:
        super().__init__()
        self.words = frozenset(words)

    def match_core(self, line: list[Token], at: int, known: object, progress: Progress) -> Any:
        if line[at].word in self.words:
            return Node(self, line, at, at + 1)
        progress.failed(at, self.words)
        return None


class BuiltIn(expressions.Expression):  # type: ignore[misc]
    """`reach` gives where a match from a place would end, if there is one."""

    def __init__(self, name: str, reach: Callable[[list[Token], int], int | None]) -> None:
        super().__init__(name)
        self.reach = reach

    def match_core(self, line: list[Token], at: int, known: object, progress: Progress) -> Any:
        in_plain_words = progress.find is not None
        if ONLY_IF_PLAIN.get(self.name, in_plain_words) != in_plain_words:
            return None
        end = self.reach(line, at) if progress.names or self.name != "word" else None
        if end is None:
            progress.failed(at)
            return None
        return Node(self, line, at, end)


class Name(expressions.Expression):  # type: ignore[misc]
    """A name that the lexicon knows. Its node's text is how the game writes it."""

    def match_core(self, line: list[Token], at: int, known: object, progress: Progress) -> Any:
        found = progress.find and progress.find(self.name, at)
        return Node(self, found[1], at, found[0]) if found else None


def _word(line: list[Token], at: int) -> int | None:
    word = line[at].word
    return at + 1 if word[:1].isalnum() and not _DIGITS.fullmatch(word) else None


def _past(line: list[Token], at: int) -> int | None:
    word = line[at].word
    return at + 1 if word[3:].endswith("ed") and word not in vocabulary() else None


def _text(line: list[Token], at: int) -> int | None:
    rest = (line[place].word for place in range(at, len(line) - 1))
    return len(line) - 1 if any(word not in _CLOSING for word in rest) else None


def _in_chapter(chapter: str, line: list[Token], at: int) -> int | None:
    return at if chapter in switched_on() else None


SWITCHES = {f"in_{name}": partial(_in_chapter, name) for name in CHAPTER_NAMES}

BUILT_IN: dict[str, Callable[[list[Token], int], int | None]] = {
    **SWITCHES,
    "word": _word,
    "past": _past,
    "digits": lambda line, at: at + 1 if _DIGITS.fullmatch(line[at].word) else None,
    "text": _text,
    "free": _text,
    "strictly": lambda line, at: at,
    "loosely": lambda line, at: at,
    "touching": lambda line, at: at if at and line[at - 1].end == line[at].start else None,
    "end": lambda line, at: at if at == len(line) - 1 else None,
}

# These match in plain words alone (True), or in the taught form alone (False).
ONLY_IF_PLAIN = {"text": False, "strictly": False, "free": True, "loosely": True}


# Parsimonious keeps the outcome of every expression at every place. To keep those of whole rules,
# as `matcher` does, is enough to avoid backtracking, in less time and memory.
class Sequence(expressions.Sequence):  # type: ignore[misc]
    match_core = expressions.Sequence._uncached_match


class OneOf(expressions.OneOf):  # type: ignore[misc]
    match_core = expressions.OneOf._uncached_match


class Lookahead(expressions.Lookahead):  # type: ignore[misc]
    match_core = expressions.Lookahead._uncached_match


class Quantifier(expressions.Quantifier):  # type: ignore[misc]
    match_core = expressions.Quantifier._uncached_match


class Longest(OneOf):
    """A choice that the longest match wins, so that its members may come in any order."""

    def match_core(self, line: list[Token], at: int, known: object, progress: Progress) -> Any:
        best = None
        for member in self.members:
            node = member.match_core(line, at, known, progress)
            if node is not None and (best is None or node.end > best.end):
                best = node
        return best and Node(self, line, at, best.end, [best])
