"""Makes sure that a line which the receipt suggests would itself be read."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from pbm.orders import limits
from pbm.orders.context import Context, Fault
from pbm.orders.declaration import Shape
from pbm.orders.kinds import KINDS
from pbm.orders.parser import opening, parse
from pbm.orders.reading import Problem
from pbm.orders.words import tokens

Trial = Callable[[str], Sequence[Problem]]  # The errors that a letter would draw.

_OF_KEYWORD = {"form.no_colon", "form.mistyped"}
_BREAKS = {".", ",", ";", "and", "then"}


def best_explained(fault: Fault, text: str, context: Context, trial: Trial) -> Fault:
    """The line's fault, or a better account of it. He should need only one more try."""
    if len(text) > limits.ECHO or not context.may_suggest():
        return fault
    if lines := _orders_in(text):
        return Fault("form.several", lines=lines, faults=_faults(trial("\n".join(lines))))
    nearest = fault.details.get("nearest") if fault.kind in _OF_KEYWORD else None
    if nearest and isinstance(nearest, str) and (faults := _faults(trial(nearest))):
        return Fault("form.twice_wrong", label=nearest.partition(":")[0], faults=faults)
    return fault


def _faults(errors: Sequence[Problem]) -> list[tuple[str, object]]:
    return [(error.kind, error.details) for error in errors]


def _orders_in(text: str) -> list[str]:
    """Each with its colon, if the line is made of several."""
    starts = [0] + [
        token.start
        for before, token in pairwise(tokens(text))
        if _starts_order(text[: token.start], text[token.start :], before.word in _BREAKS)
    ]
    lines = [_with_colon(text[start:end]) for start, end in pairwise([*starts, len(text)])]
    return lines if len(lines) > 1 and all(lines) else []


def _starts_order(before: str, rest: str, after_break: bool) -> bool:
    keyword = opening("keyword", rest)
    if not keyword or not _with_colon(before):
        return False
    following = rest[keyword.end :].strip()
    if following.startswith(":"):
        return after_break or rest[0].isupper()
    if keyword.which == "week_key":  # But a challenge names a week too.
        return after_break and bool(opening("next_week", rest) and opening("week_key", before))
    kind = KINDS[keyword.which.removesuffix("_key")]
    telling = kind.shape in (Shape.TESTS, Shape.WEAPONS, Shape.BALLOTS)  # Unlike prose.
    return after_break and telling and bool(opening(kind.value_rule, following, names=False))


def _with_colon(piece: str) -> str:
    """Empty unless it has a keyword and a value."""
    piece = piece.rstrip(" .,;").removesuffix(" then").removesuffix(" and").rstrip(" .,;")
    label, colon, value = piece.partition(":")
    if colon and (parse("keyword", label) or parse("condition", label, names=False)):
        return piece if value.strip() else ""
    keyword = opening("keyword", piece)
    value = piece[keyword.end :].lstrip(" -=") if keyword else ""
    return f"{keyword.text}: {value}" if keyword and value else ""
