"""Turns a rule of the grammar into an expression, when it is first needed."""

from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import Any

from parsimonious import expressions

from pbm.orders.peg.grammar import definitions
from pbm.orders.peg.matchers import (
    BUILT_IN,
    NAMES,
    ONLY_IF_PLAIN,
    SWITCHES,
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
from pbm.orders.peg.notation import Choice, Named, Part, Peek, Quoted, Repeat, Series
from pbm.orders.peg.words import Token, words

_EMPTY = {"loosely", "touching", "end", "implied", *SWITCHES}  # They take no word.


@cache
def compiled(rule: str) -> Any:
    if rule in BUILT_IN:
        return BuiltIn(rule, BUILT_IN[rule])
    if rule in NAMES:
        return Name(rule)
    body = _expression(definitions()[rule].body)
    if not isinstance(body, expressions.Compound):
        body = Sequence(body)
    body.name = rule
    return body


def _expression(part: Part) -> Any:
    match part:
        case Quoted(text):
            first, *others = map(Word, words(text))
            return Sequence(first, *others) if others else first
        case Named(rule):
            return Reference(rule)
        case Series(parts):
            return Sequence(*map(_expression, parts))
        case Choice(parts, longest):
            members = _with_words_merged([_expression(one) for one in parts])
            if len(members) == 1:
                return members[0]
            return Longest(*members) if longest else OneOf(*members)
        case Repeat(repeated, least, most):
            return Quantifier(_expression(repeated), min=least, max=most)
        case Peek(sought, negative):
            return Lookahead(_expression(sought), negative=negative)


def _with_words_merged(alternatives: list[Any]) -> list[Any]:
    """Single words that stand together in a choice are looked up at once."""
    members: list[Any] = []
    for are_words, group in groupby(alternatives, lambda one: isinstance(one, Word)):
        if are_words:
            members.append(Word(*(word for one in group for word in one.words)))
        else:
            members += group
    return members


class Reference(expressions.Expression):  # type: ignore[misc]
    """Stands for another rule, which is compiled only if a match gets this far."""

    def __init__(self, rule: str) -> None:
        super().__init__()
        self.rule = rule

    def match_core(self, *arguments: object) -> Any:
        self.match_core = matcher(self.rule)  # type: ignore[method-assign]
        return self.match_core(*arguments)


Known = dict[tuple[str, int], Any]  # What each rule has matched, or failed to, at each place.


@cache
def matcher(rule: str) -> Callable[..., Any]:
    """The function that matches a rule, and remembers what it found at each place.

    Most rules fail at their first word, which one look-up can tell without trying each part.
    """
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
        can_match = ONLY_IF_PLAIN.get(expression.name, True)
        return frozenset(), frozenset([expression] if can_match else []), False
    is_choice, parts = isinstance(expression, OneOf), []
    for member in expression.members:
        member_words, member_built_in, member_may_be_empty = _firsts(member)
        parts.append((member_words, member_built_in, member_may_be_empty))
        if not (is_choice or member_may_be_empty):
            break  # Nothing after this member can be the first word of a sequence.
    found, built_in, empty = zip(*parts, strict=True)
    is_optional = isinstance(expression, Quantifier) and expression.min == 0
    may_be_empty = is_optional or (any(empty) if is_choice else all(empty))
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
        is_choice = isinstance(expression, OneOf)
        if (is_choice and optional) or (not is_choice and not optional):
            break  # A choice ends at its first match, and a sequence at its first failure.
    if isinstance(expression, Lookahead):
        return found, optional != expression.negativity
    if isinstance(expression, Quantifier):
        return found, optional or expression.min == 0
    return found, optional
