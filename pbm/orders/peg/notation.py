"""Parsimonious reads a grammar file, and its rules become plain data that can be cached."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from parsimonious.exceptions import BadGrammar
from parsimonious.grammar import RuleVisitor, rule_grammar
from parsimonious.nodes import Node


class _Part(Struct, frozen=True, tag=True, array_like=True, gc=False):
    """A part of a rule's body."""


class Quoted(_Part, frozen=True):
    text: str


class Named(_Part, frozen=True):
    rule: str


class Series(_Part, frozen=True):
    parts: tuple["Part", ...]


class Choice(_Part, frozen=True):
    parts: tuple["Part", ...]
    longest: bool  # Or else the first that matches wins.


class Repeat(_Part, frozen=True):
    part: "Part"
    least: int
    most: float


class Peek(_Part, frozen=True):
    part: "Part"
    negative: bool


Part = Quoted | Named | Series | Choice | Repeat | Peek
Rule = tuple[str, Part]  # Its name and its body.


def read_rules(text: str) -> list[Rule]:
    """In the order of the text. A rule that is defined twice is listed twice."""
    rules: list[Rule] = _Visitor().visit(rule_grammar.parse(text))
    return rules


def leaves(part: Part) -> Iterator[Quoted | Named]:
    """All the quoted words and the names of rules within it."""
    waiting = [part]
    while waiting:
        part = waiting.pop()
        if isinstance(part, (Quoted, Named)):
            yield part
        elif isinstance(part, (Series, Choice)):
            waiting += part.parts
        else:
            waiting.append(part.part)


def _series(terms: list[Part]) -> Part:
    return Series(tuple(terms)) if len(terms) > 1 else terms[0]


class _Visitor(RuleVisitor):  # type: ignore[misc]
    """Each method is named for a rule of Parsimonious's own grammar, and is given its parts."""

    unwrapped_exceptions = (BadGrammar,)

    def visit_rules(self, node: Node, children: list[Any]) -> list[Rule]:
        _space, rules = children
        return list(rules)

    def visit_rule(self, node: Node, children: list[Any]) -> Rule:
        name, _equals, body = children
        return name, body

    def visit_ored(self, node: Node, children: list[Any]) -> Choice:
        first_terms, others = children
        first = _series(first_terms)
        if first == Named("longest"):
            return Choice(tuple(others), longest=True)
        return Choice((first, *others), longest=False)

    def visit_or_term(self, node: Node, children: list[Any]) -> Part:
        _slash, _space, terms = children
        return _series(terms)

    def visit_sequence(self, node: Node, children: list[Any]) -> Part:
        first, others = children
        return _series([first, *others])

    def visit_quantified(self, node: Node, children: list[Any]) -> Repeat:
        read = super().visit_quantified(node, children)
        return Repeat(read.members[0], read.min, float(read.max))

    def visit_lookahead_term(self, node: Node, children: list[Any]) -> Peek:
        _sign, term, _space = children
        return Peek(term, negative=False)

    def visit_not_term(self, node: Node, children: list[Any]) -> Peek:
        _sign, term, _space = children
        return Peek(term, negative=True)

    def visit_reference(self, node: Node, children: list[Any]) -> Named:
        name, _no_equals = children
        return Named(name)

    def visit_literal(self, node: Node, children: list[Any]) -> Quoted:
        literal, _space = children
        return Quoted(literal.literal)

    def visit_regex(self, node: Node, children: list[Any]) -> None:
        raise BadGrammar(f"{node.text.strip()} matches letters. Write whole words, in quotes.")
