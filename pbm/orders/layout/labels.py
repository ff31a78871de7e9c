"""The few words that layout knows: those that say whether a number is a week's or a vote's."""

import re

NUMBERS = r"[0-9]{1,3}(?: ?(?:[-&+,/]|and|to) ?[0-9]{1,3}){0,3}"  # 2, 1 & 2, or 1-3
WEEK = re.compile(rf"(?:weeks?|wks?|w)\.? ?({NUMBERS}):?", re.IGNORECASE)
VOTE = re.compile(rf"votes? ?#?({NUMBERS}):?", re.IGNORECASE)

_HEADING = re.compile(
    r"(?:(?:my|the|his|i) )?(?:(?:four|4) )?(?:(fallback )?(weeks?|wks?)|votes?|voting|ballot)"
    r"(?: (?:no|number))?",
    re.IGNORECASE,
)
# In "1. Fabre v Imbert: for" and "1. No. 2 for", the words say which challenge is meant.
_NAMES_CHALLENGE = re.compile(r"(?:#|no\.? ?)?[0-9]|[^(,]*\s(?:v|vs|versus)\.?\s", re.IGNORECASE)


def keyword_of(heading: str) -> str:
    """The keyword for the items under a heading such as "My votes:", or "" for any other text."""
    found = _HEADING.fullmatch(heading.strip("#*_=-:. "))
    if not found:
        return ""
    if found[1]:
        return "Fallback week"
    return "Week" if found[2] else "Vote"


def labelled(keyword: str, numbers: str, value: str) -> str:
    """A numbered item of a list or a table, as an order."""
    if keyword != "Vote":
        return f"{keyword} {numbers}: {value}".strip()
    if _NAMES_CHALLENGE.match(value):
        return f"Vote: {value}"
    if numbers.isdigit():
        return f"Vote {numbers}: {value}".strip()
    return f"Vote: {re.sub(' ?[&+/] ?| and ', ', ', numbers)} {value}"
