"""Reads a letter's own text as orders. The receipt, `pbm check` and the month all come here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial

from msgspec import Struct

from pbm.orders import limits
from pbm.orders.context import Context, Names, Suggestions
from pbm.orders.deciding.decide import decide
from pbm.orders.deciding.reporting import report
from pbm.orders.declaration import OrderForm
from pbm.orders.faults import Fault, clipped
from pbm.orders.kinds.challenges import TERMS, terms
from pbm.orders.kinds.letters import CHARACTER, PASSWORD
from pbm.orders.kinds.routines import HEADING, heading
from pbm.orders.layout.lines import PressItem, TypedLine, tidy
from pbm.orders.layout.secrecy import hide_passwords, is_unfinished
from pbm.orders.layout.splitting import split_letter
from pbm.orders.names.directory import Directory
from pbm.orders.parsing.interpreter import Interpreter
from pbm.orders.parsing.post import passages_in, without, without_post
from pbm.orders.parsing.press_items import find_press_item
from pbm.orders.parsing.recognising import kind_of, order_within, unreadable
from pbm.orders.peg.dialect import dialect_of
from pbm.orders.peg.parser import parse
from pbm.orders.peg.tree import Tree
from pbm.orders.reading import Problem, Reading
from pbm.rules.duelling.routines import Heading
from pbm.rules.house import Rules
from pbm.rules.orders import Terms
from pbm.rules.requests import Help, Status, WholePaper

__all__ = [
    "Credentials", "Unreadable", "credentials", "hide_passwords", "holds_orders", "read_heading",
    "read_orders", "read_terms", "skim",
]  # fmt: skip


class Unreadable(Exception):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.kind)
        self.problem = problem


class Credentials(Struct, frozen=True):
    """Who a letter says that it is from, as typed."""

    characters: tuple[str, ...]
    passwords: tuple[str, ...]


def read_orders(
    text: str,
    rules: Rules,
    directory: Directory | None = None,
    mask: Callable[[str], str] = str,
    writer: str = "",
    *,
    suggestions: Suggestions | None = None,
    cut: bool = False,
    quoted: str = "",
) -> Reading:
    """With no directory, names go unchecked. `mask` is applied to all that is repeated.

    `writer` is the id of the one man whose name may be signed to the press. The texts of one letter
    share their `suggestions`. Of a text that was `cut`, the last line is not read.

    `quoted` is what he quoted, line for line with `text`: each is blank where the other is not. It
    gives no order, but says which challenge a bare `against` below it answers. `Yes to both` is
    read as a vote on every open challenge, and vetting, which knows the ballot, numbers them.
    """
    context = Context(rules, directory, mask, writer, suggestions, _order_in)
    with dialect_of(rules):
        letter = split_letter(
            hide_passwords(without_post(text)),
            partial(find_press_item, lexicon=context.lexicon),
            cut,
        )
        account = Interpreter(letter, context, quoted).read()
        return report(account, decide(account), context)


def _order_in(text: str) -> Fault | None:
    return start.fault if (start := order_within(text)) else None


def skim(text: str, rules: Rules) -> Reading:
    """For a text whose faults nobody will be told of."""
    return read_orders(text, rules, suggestions=Suggestions(0))


def holds_orders(text: str, rules: Rules) -> bool:
    if not text.strip():
        return False
    reading = skim(text, rules)
    asked = [
        one for one in reading.requests if not isinstance(one.request, Help | Status | WholePaper)
    ]
    return bool(reading.orders or asked)


@lru_cache(maxsize=1)  # A letter is asked first for its man, and then for its password.
def credentials(text: str) -> Credentials:
    characters, passwords = [], []
    # He may have signed below a passage that he forgot to end, and must hear of that fault.
    text = without(text, [one for one in passages_in(text) if one.ended])
    lines = [
        TypedLine(0, "") if isinstance(part, PressItem) else part
        for part in split_letter(text, find_press_item).parts
    ]
    for place, line in enumerate(lines):
        label, colon, value = (part.strip() for part in line.bare.partition(":"))
        if "end" in label.lower() and not value and parse("stop", label):
            break
        kind = kind_of(label) if colon and len(label) <= limits.NAME else None
        if kind is CHARACTER and (value := value or _below(lines, place)):
            characters.append(clipped(value.strip(' .,;!"')))
        elif kind is PASSWORD:
            while is_unfinished(value) and (rest := _below(lines, place)):
                value, place = value + rest, place + 1
            passwords.append(value)
            if "[" in line.typed:  # It may be a comment, or part of the password.
                passwords.append(tidy(line.typed[: limits.ORDER]).partition(":")[2].strip())
    return Credentials(tuple(characters), tuple(filter(None, passwords)))


def _below(lines: list[TypedLine], place: int) -> str:
    text = lines[place + 1].text if place + 1 < len(lines) else ""
    return "" if ":" in text else text


def read_terms(text: str, rules: Rules) -> Terms:
    """As they follow the man's name in a challenge."""
    with _alone(TERMS, text) as tree:
        return terms(tree, rules)


def read_heading(text: str) -> Heading:
    with _alone(HEADING, text) as tree:
        return heading(tree)


@contextmanager
def _alone(form: OrderForm, text: str) -> Iterator[Tree]:
    try:
        if len(text) > limits.ORDER:
            raise Fault("meaning.too_long", what="order", most=limits.ORDER)
        if not (tree := parse(form.name, tidy(text))):
            raise unreadable(form.name, form, tidy(text), Names())
        yield tree
    except Fault as fault:
        echo = clipped(text, limits.ECHO)
        raise Unreadable(Problem(1, echo, fault.kind, fault.details)) from None
