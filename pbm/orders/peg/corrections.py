"""The nearest right form of a text that the grammar refuses. It is only ever suggested."""

from collections import deque
from collections.abc import Iterator

from pbm.orders import limits
from pbm.orders.peg.near_words import slips_for
from pbm.orders.peg.parser import Stuck, attempt

_TRIES = 24
_OFFERED = 3


def corrections(rule: str, text: str, *, names: bool = True) -> list[str]:
    """The texts that the rule takes and that need the fewest changes to this one."""
    found: list[str] = []
    waiting = deque([(text, 0)] if len(text) <= limits.CORRECTED_LENGTH else [])
    most = limits.CORRECTED_SLIPS
    for _ in range(_TRIES):
        if not waiting or waiting[0][1] > most:
            break
        candidate, slips = waiting.popleft()
        outcome = attempt(rule, candidate, names=names)
        if isinstance(outcome, Stuck):
            waiting += ((one, slips + 1) for one in _changes(candidate, outcome))
        elif slips:
            found.append(candidate)
            most = slips
    return found[:_OFFERED]


def _changes(text: str, stuck: Stuck) -> Iterator[str]:
    word, start, end, _ = stuck.token
    expected = stuck.expected
    before, typed, after = text[:start], text[start:end], text[end:]
    nearest = slips_for(word, expected)
    for meant in nearest:
        yield before + _cased_as(typed, meant) + after
    if not nearest and "because" in expected and len(after.split()) > 1:  # A grievance.
        cause = text[start:].rstrip(".)") if before.endswith("(") else text[start:]
        yield f"{before.rstrip(' ,-(')}, because {cause}"
    if nearest or not (word[:1].isalnum() and before.rstrip()[-1:].isalnum()):
        return
    if "-" in expected and "*" in expected:  # Between two routines.
        yield f"{before.rstrip()}-{typed}{after}"
    elif "," in expected:
        yield f"{before.rstrip()}, {typed}{after}"


def _cased_as(typed: str, word: str) -> str:
    if typed.isupper():
        return word.upper()
    return word.capitalize() if typed[0].isupper() else word
