"""The numbers that a mail program shows beside the items of an HTML list."""

import re
from string import ascii_lowercase

from selectolax.lexbor import LexborNode

_NUMBER = re.compile(r"\s*(-?[0-9]{1,6})")
_LETTERED = re.compile(r"list-style[^;]{0,40}(alpha|latin)")
_INDENT = "   "
_DEEPEST = 6


class Numbering:
    """Counts the items of one list. Roman numerals are given in figures, which mean the same."""

    def __init__(self, element: LexborNode, outer: "Numbering | None") -> None:
        given = element.attributes
        self._level: int = min(outer._level + 1, _DEEPEST) if outer else 0
        self._numbered = element.tag == "ol"
        self._lettered = given.get("type") in ("a", "A") or bool(
            _LETTERED.search(given.get("style") or "")
        )
        self._step, first = 1, 1
        if "reversed" in given:
            self._step, first = -1, sum(child.tag == "li" for child in element.iter())
        self._next = _number(given.get("start"), first)

    def next_number(self, item: LexborNode) -> str:
        """What stands before the item's text, indented if the list is inside another."""
        if not self._numbered:
            return ""
        number = _number(item.attributes.get("value"), self._next)
        self._next = number + self._step
        indent = _INDENT * self._level
        if self._lettered and 1 <= number <= len(ascii_lowercase):
            return f"{indent}{ascii_lowercase[number - 1]}) "
        return f"{indent}{number}. "


def _number(attribute: str | None, default: int) -> int:
    found = _NUMBER.match(attribute or "")
    return int(found[1]) if found else default
