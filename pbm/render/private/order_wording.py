"""How orders are spelt. The office hands this in, since rendering knows nothing of the grammar."""

from collections.abc import Callable

from msgspec import Struct

from pbm.rules.duelling.routines import AllOf, Choice, Conditional


class Speller(Struct, frozen=True):
    tests: Callable[[AllOf], str]
    choice: Callable[[Choice], str]
    conditional: Callable[[Conditional], str]
