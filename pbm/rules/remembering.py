"""A cache of one answer, for functions of a world or of the rules."""

from collections.abc import Callable
from functools import wraps
from operator import is_
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Answer = TypeVar("Answer")


def remembering_last(function: Callable[[*Arguments], Answer]) -> Callable[[*Arguments], Answer]:
    """Gives the last answer again while it is handed the very same objects.

    A world and the rules never change, but they hold dicts, so `functools.cache` cannot take them.
    """
    last: tuple[tuple[*Arguments], Answer] | None = None

    @wraps(function)
    def remembering(*arguments: *Arguments) -> Answer:
        nonlocal last
        known = last  # Another thread of the desk may change `last` meanwhile.
        if known is None or not all(map(is_, known[0], arguments)):
            known = last = arguments, function(*arguments)
        return known[1]

    return remembering
