"""The numbers that a house rule may hold."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, TypeVar

from msgspec import Meta, Struct, to_builtins

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
LARGEST = 1_000_000

N = TypeVar("N", int, Fraction)


def every(kind: type[N], value: object, key: str = "") -> Iterator[tuple[str, N]]:
    """Each number of that kind in a table of rules, under its dotted key."""
    if isinstance(value, Struct):
        value = to_builtins(value, builtin_types=[Fraction])
    if isinstance(value, kind):
        yield key, value
    elif isinstance(value, dict):
        for name, entry in value.items():
            yield from every(kind, entry, f"{key}.{name}" if key else str(name))
