"""Lists, however they are numbered. Under a heading, each number becomes a week's or a vote's."""

import re
from typing import NamedTuple

from pbm.orders.layout.labels import NUMBERS, WEEK, keyword_of, labelled
from pbm.orders.layout.lines import TypedLine
from pbm.rules.months import WEEKS

_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "vi": 6, "vii": 7, "viii": 8}
_LETTERED = re.compile(r"\(?([a-h]|[iv]{1,4})[.)] (.+)", re.IGNORECASE)
_ITEM = re.compile(rf"(?:[-*•] )?[(#]?({NUMBERS})( ?[.):,;=-]+ ?| )(?![0-9])(.+)")
_STANCE = re.compile(r"(?:for|against|abstain|(?:no )?cause)[.!]?", re.IGNORECASE)
_WEEKS = len(WEEKS)
_NESTED = 2  # Spaces, by which an inner list is indented at the least.


class _Item(NamedTuple):
    numbers: str
    sign: str  # What parts the numbers from the text. It is "" for a mere space.
    text: str
    indent: int

    @property
    def first(self) -> int:
        return int(re.split("[^0-9]", self.numbers)[0])


def plain_lists(lines: list[TypedLine]) -> list[TypedLine]:
    lines = _in_figures(lines)
    result: list[TypedLine] = []
    outer: _Item | None = None  # The last item above that is in no inner list.
    at = 0
    while at < len(lines):
        line, item = lines[at], _item(lines[at])
        if found := _under_heading(lines, at):
            orders, at = found
            result += orders
            continue
        # An inner list starts again from 1, but its items are not the month's first weeks.
        inner = bool(item and outer and item.indent >= outer.indent + _NESTED)
        result.append(_without_heading(line, item, inner) if item else line)
        outer = outer if inner else item
        at += 1
    return result


def _item(line: TypedLine) -> _Item | None:
    if not (found := _ITEM.fullmatch(line.text)):
        return None
    spaced = line.spaced.expandtabs()
    return _Item(found[1], found[2].strip(), found[3], len(spaced) - len(spaced.lstrip()))


def _in_figures(lines: list[TypedLine]) -> list[TypedLine]:
    """Roman numerals become figures, and letters bullets. A lone "I." is a man's initial."""
    found = [_LETTERED.fullmatch(line.text) for line in lines]
    marks = {one[1].lower() for one in found if one}
    result = []
    for line, one in zip(lines, found, strict=True):
        mark = one[1].lower() if one else ""
        if one and mark in _ROMAN and "ii" in marks:
            result.append(line.read_as(one[2], f"{_ROMAN[mark]}. "))
        elif one and len(mark) == 1 and {"a", "b"} <= marks:
            result.append(line.read_as(one[2], "- "))
        else:
            result.append(line)
    return result


def _under_heading(lines: list[TypedLine], at: int) -> tuple[list[TypedLine], int] | None:
    """If this is "Weeks" or "Votes" over a list, the list as orders, and where it ends."""
    if not (keyword := keyword_of(lines[at].bare)):
        return None
    orders: list[TypedLine] = []
    above, end = None, at
    for place in range(at + 1, len(lines)):
        line = lines[place]
        if not line.text:
            continue
        item = _item(line)
        if not item or not _belongs(item, above, keyword):
            break
        orders.append(line.read_as(labelled(keyword, item.numbers, item.text)))
        above, end = item, place + 1
    if orders:
        return orders, end
    return _bulleted_weeks(lines, at) if keyword == "Week" else None


def _belongs(item: _Item, above: _Item | None, keyword: str) -> bool:
    """A list ends where its numbers start again, or at an item that has its own label."""
    if ":" in item.text or keyword_of(item.text) or WEEK.match(item.text):
        return False
    if not item.sign and re.match("(?i)weeks?|wks?", item.text):  # As in "2 weeks of sabre".
        return False
    if keyword == "Vote" and above and _STANCE.fullmatch(item.text):
        return True
    return not above or (item.first > above.first and abs(item.indent - above.indent) <= _NESTED)


def _bulleted_weeks(lines: list[TypedLine], at: int) -> tuple[list[TypedLine], int] | None:
    """Exactly four bullets under "Weeks" are the four weeks in turn."""
    below = lines[at + 1 : at + 2 + _WEEKS]
    bullets = [line.bare != line.text and not _item(line) for line in below]
    if not all(bullets[:_WEEKS]) or sum(bullets) != _WEEKS:
        return None
    if any(re.search("(?i):|week|wk|w[0-9]", line.bare) for line in below[:_WEEKS]):
        return None
    weeks = enumerate(below[:_WEEKS], 1)
    return [line.read_as(f"Week {n} - {line.bare}") for n, line in weeks], at + 1 + _WEEKS


def _without_heading(line: TypedLine, item: _Item, inner: bool) -> TypedLine:
    """Whether a lone number is a week's or only a bullet depends on the words, so it is kept."""
    if item.sign and _STANCE.fullmatch(item.text):
        return line.read_as(labelled("Vote", item.numbers, item.text))
    if inner and item.sign:
        return line.read_as(item.text, "- ")
    if not item.numbers.isdigit() and item.sign in (".", ")") and item.first <= _WEEKS:
        return line.read_as(f"Weeks {item.numbers} - {item.text}")
    if item.numbers.isdigit() and item.sign in (",", ";") and f"{item.sign} " not in line.text[:4]:
        return line.read_as(item.text, f"{item.numbers}. ")
    return line
