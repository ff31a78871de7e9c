"""What comes of reading a text: orders, requests, problems, and the lines passed over."""

from collections.abc import Mapping

from msgspec import Struct

from pbm.rules.orders import Order
from pbm.rules.requests import Request


class Problem(Struct, frozen=True):
    """`kind` is `FILE.MACRO` in templates/problems/, which words it from `details`."""

    line: int  # Counted from 1.
    text: str  # As he typed it, with any password hidden.
    kind: str
    details: Mapping[str, object] = {}


class Ignored(Struct, frozen=True):
    line: int
    text: str


class Read(Struct, frozen=True):
    line: int
    text: str  # Its first line, as he typed it.
    order: Order
    said: str = ""  # His own words, when they were not the taught form.


class Asked(Struct, frozen=True):
    line: int
    request: Request
    said: str = ""


class Offered(Struct, frozen=True):
    """What he likely meant. It changes nothing; a warning at its line says that Yes applies it."""

    line: int
    said: str
    text: str  # The order or request in the taught form, to be read again when he says Yes.
    doubt: str = ""  # His words that put it in doubt, if they are not its own.


class Reading(Struct, frozen=True):
    orders: tuple[Read, ...] = ()
    requests: tuple[Asked, ...] = ()
    errors: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()
    ignored: tuple[Ignored, ...] = ()
    offered: tuple[Offered, ...] = ()
    assent: bool = False  # His own words say yes to what an earlier receipt offered.
