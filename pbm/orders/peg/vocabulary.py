"""The words that the grammar's files know."""

from functools import cache

from pbm.orders.peg.dialect import belongs_to_a_chapter
from pbm.orders.peg.grammar import definitions
from pbm.orders.peg.notation import Quoted, leaves
from pbm.orders.peg.words import words

_CHAT = "chat.peg"  # Its words only show what some talk is about.


@cache
def vocabulary() -> frozenset[str]:
    """The words that every game knows.

    The GM's words and the chapters' are left out, or they would change how other letters are read.
    """
    files = {rule.file for rule in definitions().values()}
    chapter_files = set(filter(belongs_to_a_chapter, files))
    quoted: set[str] = set()
    for name, rule in definitions().items():
        if not (name.startswith("gm_") or rule.file in chapter_files or rule.file.name == _CHAT):
            quoted |= literals(name)
    return frozenset(words(" ".join(quoted)))


@cache
def literals(rule: str) -> frozenset[str]:
    """What stands in quotes in the rule itself, and not in the rules that it names."""
    body = definitions()[rule].body
    return frozenset(leaf.text for leaf in leaves(body) if isinstance(leaf, Quoted))
