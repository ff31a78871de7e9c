"""The numbers and the names that a house rule may hold."""

from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from typing import Annotated, TypeVar

from msgspec import Meta, Struct, to_builtins

from pbm.common.text import fold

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


def unfit_names(
    table: str, names: Iterable[str], marks: str, reserved: Collection[str] = ()
) -> Iterator[str]:
    """A fault for each name in the table that a player could not write in an order.

    `marks` are the signs that would break the order, and `reserved` the words that it has
    another use for.
    """
    taken = {"none", *map(fold, reserved)}
    seen: dict[str, str] = {}
    for name in names:
        key = f'{table}."{name}"'
        if not any(map(str.isalpha, name)) or fold(name) in taken:
            yield f"{key} will not do as a name. Choose another"
        elif not name.isprintable() or set(name) & set(marks) or name != name.strip():
            signs = " ".join(marks)
            yield f"{key} would break an order. Take out any {signs} and spaces at its ends"
        elif (first := seen.setdefault(fold(name), name)) != name:
            yield f'{key} is named like "{first}". Spell it so, or choose another name'
