"""The words of a line, and the words that the grammar's files know."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from pbm.common.resources import shipped
from pbm.common.text import fold

_WORD = re.compile(
    r"""(?:weeks?|wk|vote|school|class|[df]c)(?=[0-9]) | w(?=[1-4]\b)  # as in week2
    | [0-9]+(?:\.[0-9]+)?(?![^\W_]) | [0-9]+(?=paces|hand)
    | [^\W_]+(?:'[^\W_]+)*
    | [<>]= | =[<>]
    | [^\s"'\u200d\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]  # a sign, but no quote or emoji
    """,
    re.VERBOSE | re.IGNORECASE,
)
_RULE = re.compile(r"^(\w+) = .*(?:\n +.*)*", re.MULTILINE)
_LITERAL = re.compile(r'"([^"]+)"')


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


@cache
def rule_sources() -> dict[str, str]:
    files = sorted(shipped("grammar").glob("*.peg"))
    texts = (file.read_text(encoding="utf-8") for file in files)
    return {rule[1]: rule[0] for text in texts for rule in _RULE.finditer(text)}


@cache
def vocabulary() -> frozenset[str]:
    """Every game's words. The GM's, or society's, would change how other letters are read."""
    society = _RULE.findall((shipped("grammar") / "society.peg").read_text(encoding="utf-8"))
    names = rule_sources().keys() - society
    rules = (rule_sources()[name] for name in names if not name.startswith("gm_"))
    literals = _LITERAL.findall("\n".join(rules))
    return frozenset(words(" ".join(literals)))


@cache
def literals(rule: str) -> frozenset[str]:
    """The words of a rule that only lists some."""
    return frozenset(_LITERAL.findall(rule_sources()[rule]))
