"""Turns a rule of the grammar into an expression, when it is first needed."""

import re
from collections import deque
from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import Any

from parsimonious import expressions

from pbm.orders.peg.matchers import (
    BUILT_IN,
    NAMES,
    ONLY_IF_PLAIN,
    BuiltIn,
    Longest,
    Lookahead,
    Name,
    OneOf,
    Progress,
    Quantifier,
    Sequence,
    Word,
)
from pbm.orders.peg.words import Token, rule_sources, words

_SYMBOL = re.compile(r'"[^"]+"|\w+|\S')
_REPEATS = {"?": (0, 1), "*": (0, float("inf")), "+": (1, float("inf"))}
_EMPTY = ("loosely", "in_society", "touching", "end", "implied")  # They take no word.


@cache
def compiled(rule: str) -> Any:
    if rule in BUILT_IN:
        return BuiltIn(rule, BUILT_IN[rule])
    if rule in NAMES:
        return Name(rule)
    body = _choice(deque(_SYMBOL.findall(rule_sources()[rule].partition("=")[2])))
    if not isinstance(body, expressions.Compound):
        body = Sequence(body)
    body.name = rule
    return body


# Parsimonious can read these rules itself, but that takes longer than all the rest of `pbm check`.
def _choice(symbols: deque[str]) -> Any:
    alternatives = [_sequence(symbols)]
    while symbols and symbols.popleft() == "/":  # Or else it was the closing bracket.
        alternatives.append(_sequence(symbols))
    longest = getattr(alternatives[0], "rule", "") == "longest"
    members: list[Any] = []
    for single, group in groupby(alternatives, lambda one: isinstance(one, Word)):
        run = list(group)  # Single words that stand together are looked up at once.
        members += [Word(*(word for one in run for word in one.words))] if single else run
    if longest:
        return Longest(*members[1:])
    return OneOf(*members) if members[1:] else members[0]


def _sequence(symbols: deque[str]) -> Any:
    terms = [_term(symbols)]
    while symbols and symbols[0] not in ("/", ")"):
        terms.append(_term(symbols))
    return Sequence(*terms) if terms[1:] else terms[0]


def _term(symbols: deque[str]) -> Any:
    symbol = symbols.popleft()
    if symbol in ("&", "!"):
        return Lookahead(_term(symbols), negative=symbol == "!")
    if symbol.startswith('"'):
        first, *others = map(Word, words(symbol))
        term = Sequence(first, *others) if others else first
    else:
        term = _choice(symbols) if symbol == "(" else Reference(symbol)
    if symbols and symbols[0] in _REPEATS:
        least, most = _REPEATS[symbols.popleft()]
        return Quantifier(term, min=least, max=most)
    return term


class Reference(expressions.Expression):  # type: ignore[misc]
    """To another rule, which is compiled only if a match gets this far."""

    def __init__(self, rule: str) -> None:
        super().__init__()
        self.rule = rule

    def match_core(self, *arguments: object) -> Any:
        self.match_core = matcher(self.rule)  # type: ignore[method-assign]
        return self.match_core(*arguments)


Known = dict[tuple[str, int], Any]  # What each rule has matched, or failed to, at each place.


@cache
def matcher(rule: str) -> Callable[..., Any]:
    """Most rules fail at their first word, which one look-up can tell without trying each part."""
    match: Callable[..., Any] = compiled(rule).match_core
    if not isinstance(compiled(rule), expressions.Compound):
        return match
    openers, optional = _openers(compiled(rule))

    def guarded(line: list[Token], at: int, known: Known, progress: Progress) -> Any:
        if (place := (rule, at)) in known:
            return known[place]
        if progress.find:
            firsts, built_in, empty = _plain_firsts(rule)
            if not (empty or line[at].word in firsts):
                for one in built_in:
                    if one.match_core(line, at, known, progress):
                        break
                else:
                    return None
        elif not (openers is None or optional or line[at].word in openers):
            progress.failed(at, openers)
            return None
        node = known[place] = match(line, at, known, progress)
        return node

    return guarded


_Firsts = tuple[frozenset[str], frozenset[Any], bool]


@cache
def _plain_firsts(rule: str) -> _Firsts:
    return _firsts(compiled(rule))


def _firsts(expression: Any) -> _Firsts:
    """In plain words: the words and built-ins that it may start with, and if it may be empty."""
    if isinstance(expression, Word):
        return expression.words, frozenset(), False
    if isinstance(expression, Reference):
        return _plain_firsts(expression.rule)
    if isinstance(expression, Lookahead) or expression.name in _EMPTY:
        return frozenset(), frozenset(), True
    if isinstance(expression, BuiltIn | Name):
        return (
            frozenset(),
            frozenset([expression] * ONLY_IF_PLAIN.get(expression.name, True)),
            False,
        )
    choice, parts = isinstance(expression, OneOf), []
    for member in expression.members:
        parts.append(_firsts(member))
        if not (choice or parts[-1][2]):
            break
    found, built_in, empty = zip(*parts, strict=True)
    may_be_empty = any(empty) if choice else empty[-1] or getattr(expression, "min", 1) == 0
    return frozenset().union(*found), frozenset().union(*built_in), may_be_empty


def _openers(expression: Any) -> tuple[frozenset[str] | None, bool]:
    """In the taught form: the words that it looks for first, and whether it needs none.

    None if they cannot be listed.
    """
    if isinstance(expression, Word):
        return expression.words, False
    if isinstance(expression, Reference):
        return _openers(compiled(expression.rule))
    if expression.name in ("loosely", "free", "strictly"):
        return frozenset(), expression.name == "strictly"
    if isinstance(expression, BuiltIn | Name):
        return None, False
    found: frozenset[str] = frozenset()
    for member in expression.members:
        openers, optional = _openers(member)
        if openers is None:
            return None, False
        found |= openers
        if optional == isinstance(expression, OneOf):
            break  # A choice ends at its first match, and a sequence at its first failure.
    if isinstance(expression, Lookahead):
        return found, optional != expression.negativity
    if isinstance(expression, Quantifier):
        return found, optional or expression.min == 0
    return found, optional
