"""What is declared of each kind of order.

The declarations themselves are in `kinds`, and in each chapter's package.
"""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from msgspec import Struct

from pbm.orders.context import Context
from pbm.orders.fields import Blank, Choice, PublicFacts
from pbm.orders.peg.tree import Tree
from pbm.orders.situation import LetterSoFar, Vetted
from pbm.orders.written_forms import Spelling
from pbm.rules.orders import Activity, Clear, Order
from pbm.rules.requests import Request

T = TypeVar("T", bound=Order)
A = TypeVar("A", bound=Activity)
Meant = Sequence[Order | Request]


class Shape(Enum):
    """What a value is made of. It decides how a wrapped or colonless line is recognised."""

    MAN = auto()  # A man, and then details.
    MEN = auto()  # A list of men, which may have a line for each.
    TESTS = auto()  # A list of tests.
    WEAPONS = auto()  # A list of weapons.
    BALLOTS = auto()  # It may end in "against", and yet be whole.
    ACTIVITY = auto()  # Its keyword names weeks, and it may be free text.
    LINE = auto()  # Free text, which ends with its line.
    PARAGRAPH = auto()  # Free text, which runs to a blank line or an order.
    OTHER = auto()


class OrderForm(Struct, frozen=True):
    """What a receipt says of how a kind of line is written."""

    name: str
    takes: str
    example: str


class LineKind(Struct, frozen=True, kw_only=True):
    """A kind of line, and how it is read. Enough for a request, which is never stored."""

    name: str  # Its grammar rules are NAME_key and NAME_value.
    under: str = ""  # The kind whose keyword it shares. That one's `read` hands on its values.
    takes: str  # Finishes the receipt's "This line takes".
    example: str
    read: Callable[[Context, Tree, Tree], Meant]  # Handed the keyword and the value.
    clear: Callable[[Context, Tree], Meant] | None = None  # What `none` means, given the keyword.
    none_rule: str = "none"  # The words that count as `none`.
    shape: Shape = Shape.OTHER
    everyday: bool = False  # Prose often begins with its keyword, so only a colon proves it.
    unmistakable: bool = False  # Its keyword alone shows that an order was meant.
    in_block: bool = False  # It opens a routine block, or belongs to one.
    alone: Request | None = None  # What its keyword means with no colon,
    blank: Request | None = None  # and with no value.
    grave: Callable[[Any], bool] = lambda meant: False  # In plain words, it waits for a Yes.
    write_request: Callable[[Any], str] = lambda request: ""  # In the taught form, to be offered.
    summary: str = ""  # A sentence for the guide, unless the guide's own text teaches it.
    blanks: Callable[[PublicFacts], Sequence[Blank]] = lambda facts: ()  # For the order page.

    @property
    def value_rule(self) -> str:
        return f"{self.name}_value"

    @property
    def form(self) -> OrderForm:
        return OrderForm(self.name, self.takes, self.example)

    def cleared(self, context: Context, key: Tree) -> Meant | None:
        """None if `none` is only a value like any other."""
        return self.clear(context, key) if self.clear else None


class Quota(Struct, Generic[T], frozen=True):
    """How much of a kind one man may have standing in a month."""

    wording: str  # A macro in problems/limits.txt.j2.
    orders: int
    characters: int
    size: Callable[[T], int]
    lines: int | None = None  # In one letter.


class OrderKind(LineKind, Generic[T], frozen=True, kw_only=True):
    """A line that gives a stored order. Unless it says otherwise, `none` drops all of its kind."""

    stores: type[T]
    write: Callable[[T, Spelling], str]  # In the one spelling that reads back as itself.
    write_clear: Callable[[str, Spelling], str] | None = None  # Handed the key, or "" for all.
    in_turn: bool = False  # Their sequence is part of their meaning, so they are not sorted.
    # It returns None to let the order pass.
    vet: Callable[[T, LetterSoFar], Vetted | list[Vetted] | None] | None = None
    vet_clear: Callable[[LetterSoFar], list[Vetted]] | None = None  # For dropping them all.
    quota: Quota[T] | None = None

    def cleared(self, context: Context, key: Tree) -> Meant:
        return self.clear(context, key) if self.clear else [Clear.of(self.stores)]


class ActivityKind(Struct, Generic[A], frozen=True, kw_only=True):
    """One way to spend a week."""

    stores: type[A]
    rule: str  # Its rule in the grammar.
    example: str
    read: Callable[[Context, Tree], A | None]  # Handed the rule's match. None leaves it to others.
    write: Callable[[A, Spelling], str]
    vet: Callable[[Order, LetterSoFar], Vetted | None] | None = None  # Handed the week's order.
    vetted_as_second: bool = False  # Whether `vet` also judges it after `otherwise`.
    if_second: str = ""  # The fault, if it may not come after `otherwise`.
    summary: str = ""  # As for a `LineKind`.
    choices: Callable[[PublicFacts], Sequence[Choice]] = lambda facts: ()  # For the order page,
    only_week: Callable[[PublicFacts], int | None] = lambda facts: None  # which offers it then.


class Extra(Struct, frozen=True, kw_only=True):
    """Words that may follow an activity, such as "and gamble"."""

    rule: str
    # Raises a Fault if it does not go with the activity.
    add: Callable[[Context, Activity, Tree], Activity]
    write: Callable[[Activity], str]  # Empty for an activity that is without it.
    alone: Activity | None = None  # What it means with no activity before it.
