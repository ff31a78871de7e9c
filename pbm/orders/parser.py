"""Matches a text against one rule of the grammar."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

from msgspec import Struct
from parsimonious import expressions
from parsimonious.exceptions import ParseError
from parsimonious.grammar import RuleVisitor, rule_grammar
from parsimonious.nodes import Node

from pbm.orders.dialect import in_society
from pbm.orders.directory import Directory, TokenRange
from pbm.orders.lexicon import Found, Lexicon
from pbm.orders.words import Token, rule_sources, tokens, words

_DIGITS = re.compile(r"[0-9]+(\.[0-9]+)?")
# Each reads as the game writes it.
NAMES = ("man", "owner", "myself", "him", "implied", "lady", "place", "regiment", "rank", "proper")
_CLOSING = ".,;!"


class Tree(Struct, frozen=True):
    """What a named rule matched."""

    rule: str
    text: str
    start: int
    end: int
    children: tuple["Tree", ...]

    def every(self, *rules: str) -> list["Tree"]:
        """The outermost matches of these rules within it, from left to right."""
        found = []
        for child in self.children:
            found += [child] if child.rule in rules else child.every(*rules)
        return found

    def find(self, *rules: str) -> "Tree | None":
        for child in self.children:
            if found := child if child.rule in rules else child.find(*rules):
                return found
        return None

    def __getitem__(self, rule: str) -> "Tree":
        """A part that the grammar makes sure of."""
        return self.every(rule)[0]

    @property
    def which(self) -> str:
        """The alternative that matched, for a rule that is a choice among others."""
        return self.children[0].rule


class Stuck(Struct, frozen=True):
    """The furthest that a match got. At the text's end, `token` is empty."""

    token: Token
    expected: frozenset[str]


def attempt(
    rule: str, text: str, directory: Directory | None = None, *, names: bool = True
) -> Tree | Stuck:
    """Without `names`, only the language's own words will do."""
    whole_names = directory.whole_names(tokens(text)) if directory else ()
    return _attempt(rule, text, whole_names, names, in_society())


def parse(
    rule: str, text: str, directory: Directory | None = None, *, names: bool = True
) -> Tree | None:
    found = attempt(rule, text, directory, names=names)
    return found if isinstance(found, Tree) else None


def opening(rule: str, text: str, *, names: bool = True) -> Tree | None:
    """A match at the start of the text, whatever follows it."""
    line = _line(text, ())
    node = compiled(rule).match_core(line, 0, defaultdict(dict), _Progress(names))
    return None if node is None else next(_trees(node, line, text))


def everywhere(rule: str, text: str) -> Iterator[Tree]:
    """The matches within the text, from left to right. None overlaps another."""
    line, progress, at = _line(text, ()), _Progress(names=True), 0
    known: defaultdict[int, object] = defaultdict(dict)
    while at < len(line) - 1:
        if node := compiled(rule).match_core(line, at, known, progress):
            yield next(_trees(node, line, text))
        at = max(at + 1, node.end if node else 0)


class Sentence:
    """Plain words, with their slips mended. What one rule has matched is kept for the next."""

    def __init__(self, text: str, lexicon: Lexicon, him: str = "") -> None:
        self.text = text
        self._line = [*lexicon.mender.mended(text), Token("", len(text), len(text))]
        self._known: defaultdict[int, object] = defaultdict(dict)
        self._progress = _Progress(names=True)
        self._progress.find = cache(lambda what, at: lexicon.find(what, self._line, at, text, him))

    def _match(self, rule: str, at: int) -> Any:
        return _matcher(rule)(self._line, at, self._known, self._progress)

    def _tree(self, node: Node) -> Tree:
        return next(_trees(node, self._line, self.text))

    def whole(self, rule: str) -> Tree | None:
        node = self._match(rule, 0)
        return self._tree(node) if node and self._match("finish", node.end) else None

    def opening(self, rule: str) -> Tree | None:
        node = self._match(rule, 0)
        return self._tree(node) if node else None

    def everywhere(self, rule: str) -> Iterator[Tree]:
        at = 0
        while at < len(self._line) - 1:
            if node := self._match(rule, at):
                yield self._tree(node)
            at = max(at + 1, node.end if node else 0)

    def holds(self, rule: str) -> bool:
        return any(self.everywhere(rule))


def holds(rule: str, text: str) -> bool:
    """Whether the rule matches anywhere in the text."""
    return any(everywhere(rule, text))


@lru_cache(maxsize=4096)
def _attempt(
    rule: str, text: str, whole_names: tuple[TokenRange, ...], names: bool, _dialect: bool
) -> Tree | Stuck:
    line, progress = _line(text, whole_names), _Progress(names)
    known: defaultdict[int, object] = defaultdict(dict)
    node = compiled(rule).match_core(line, 0, known, progress)
    if node and compiled("finish").match_core(line, node.end, known, progress):
        return next(_trees(node, line, text))
    return Stuck(line[progress.reach], frozenset().union(*progress.expected))


def _line(text: str, whole_names: Sequence[TokenRange]) -> list[Token]:
    line = [*tokens(text), Token("", len(text), len(text))]
    for start, end in reversed(whole_names):
        line[start:end] = [Token("a name", line[start].start, line[end - 1].end)]
    return line


def _trees(node: Node, line: Sequence[Token], text: str) -> Iterator[Tree]:
    below = (tree for child in node.children for tree in _trees(child, line, text))
    if (rule := node.expr.name) in ("", "strictly", "loosely", "in_society"):
        yield from below
        return
    children = tuple(below)
    start = line[node.start].start
    end = line[node.end - 1].end if node.end > node.start else start
    if isinstance(node.expr, _Name) or rule == "digits":  # Which he may have spelt out.
        yield Tree(
            rule, line[node.start].word if rule == "digits" else node.full_text, start, end, ()
        )
        return
    if rule in (
        "text",
        "free",
    ):  # It keeps its quote marks and its closing stop, which are no tokens of it.
        start, end = line[node.start - 1].end if node.start else 0, len(text)
    elif children and children[-1].end == len(text):
        start, end = min(start, children[0].start), len(text)
    named = (
        rule in ("name", "challenger", "destination", "venue")
        and children
        and children[0].rule in NAMES
    )
    yield Tree(rule, children[0].text if named else text[start:end].strip(), start, end, children)


class _Progress(ParseError):  # type: ignore[misc]
    """Parsimonious hands this to every expression. It keeps all that would have done, not one."""

    def __init__(self, names: bool) -> None:
        super().__init__("")
        self.names, self.reach = names, 0
        self.expected: list[Iterable[str]] = []
        self.find: Callable[[str, int], Found] | None = None  # Only in plain words.

    def failed(self, at: int, words: Iterable[str] = ()) -> None:
        if at > self.reach:
            self.reach, self.expected = at, []
        if at == self.reach:
            self.expected.append(words)


class _Word(expressions.Expression):  # type: ignore[misc]
    """Any one of some words."""

    def __init__(self, *words: str) -> None:
        super().__init__()
        self.words = frozenset(words)

    def match_core(self, line: list[Token], at: int, known: object, progress: _Progress) -> Any:
        if line[at].word in self.words:
            return Node(self, line, at, at + 1)
        progress.failed(at, self.words)
        return None


class _BuiltIn(expressions.Expression):  # type: ignore[misc]
    """`reach` gives where a match from a place would end, if there is one."""

    def __init__(self, name: str, reach: Callable[[list[Token], int], int | None]) -> None:
        super().__init__(name)
        self.reach = reach

    def match_core(self, line: list[Token], at: int, known: object, progress: _Progress) -> Any:
        if _ONLY_IF_PLAIN.get(self.name) is (progress.find is None):
            return None
        end = self.reach(line, at) if progress.names or self.name != "word" else None
        if end is None:
            progress.failed(at)
            return None
        return Node(self, line, at, end)


class _Name(expressions.Expression):  # type: ignore[misc]
    """A name that the lexicon knows. Its node's text is how the game writes it."""

    def match_core(self, line: list[Token], at: int, known: object, progress: _Progress) -> Any:
        found = progress.find and progress.find(self.name, at)
        return Node(self, found[1], at, found[0]) if found else None


def _word(line: list[Token], at: int) -> int | None:
    word = line[at].word
    return at + 1 if word[:1].isalnum() and not _DIGITS.fullmatch(word) else None


def _text(line: list[Token], at: int) -> int | None:
    rest = (line[place].word for place in range(at, len(line) - 1))
    return len(line) - 1 if any(word not in _CLOSING for word in rest) else None


BUILT_IN: dict[str, Callable[[list[Token], int], int | None]] = {
    "in_society": lambda line, at: at if in_society() else None,
    "word": _word,
    "digits": lambda line, at: at + 1 if _DIGITS.fullmatch(line[at].word) else None,
    "text": _text,
    "free": _text,
    "strictly": lambda line, at: at,
    "loosely": lambda line, at: at,
    "touching": lambda line, at: at if at and line[at - 1].end == line[at].start else None,
    "end": lambda line, at: at if at == len(line) - 1 else None,
}


_ONLY_IF_PLAIN = {"text": False, "strictly": False, "free": True, "loosely": True}


class _Reference(expressions.Expression):  # type: ignore[misc]
    """Compiling the whole grammar would take longer than reading most letters does."""

    def __init__(self, rule: str) -> None:
        super().__init__()
        self.rule = rule

    def match_core(self, *arguments: object) -> Any:
        self.match_core = _matcher(self.rule)  # type: ignore[method-assign]
        return self.match_core(*arguments)


@cache
def _matcher(rule: str) -> Callable[..., Any]:
    """Most rules fail at their first word, which one look-up can tell without trying each part."""
    match: Callable[..., Any] = compiled(rule).match_core
    openers, optional = _openers(compiled(rule))
    if openers is None or optional:
        return match

    def guarded(line: list[Token], at: int, known: object, progress: _Progress) -> Any:
        if line[at].word in openers:
            return match(line, at, known, progress)
        progress.failed(at, openers)
        return None

    return guarded


def _openers(expression: Any) -> tuple[frozenset[str] | None, bool]:
    """The words that it looks for first, and whether at any other it matches, taking nothing.

    None if they cannot be listed.
    """
    if isinstance(expression, _Word):
        return expression.words, False
    if isinstance(expression, _Reference):
        return _openers(compiled(expression.rule))
    if isinstance(expression, _BuiltIn | _Name):
        return None, False
    found: frozenset[str] = frozenset()
    for member in expression.members:
        openers, optional = _openers(member)
        if openers is None:
            return None, False
        found |= openers
        if optional == isinstance(expression, expressions.OneOf):
            break  # A choice ends at its first match, and a sequence at its first failure.
    if isinstance(expression, expressions.Lookahead):
        return found, optional != expression.negativity
    if isinstance(expression, expressions.Quantifier):
        return found, optional or expression.min == 0
    return found, optional


class _Longest(expressions.OneOf):  # type: ignore[misc]
    """A choice that the longest match wins, so that its members may come in any order."""

    def _uncached_match(self, line: list[Token], at: int, *state: object) -> Any:
        found = [node for one in self.members if (node := one.match_core(line, at, *state))]
        best = max(found, key=lambda node: node.end, default=None)
        return best and Node(self, line, at, best.end, [best])


class _Compiler(RuleVisitor):  # type: ignore[misc]
    def visit_reference(self, node: Node, children: list[str]) -> _Reference:
        return _Reference(children[0])

    def visit_spaceless_literal(self, node: Node, children: object) -> Any:
        first, *others = map(_Word, words(node.text))
        return expressions.Sequence(first, *others) if others else first

    def visit_ored(self, node: Node, children: list[Any]) -> Any:
        """Single words that stand together in a choice are looked up at once."""
        members: list[Any] = []
        alternatives = super().visit_ored(node, children).members
        for single, group in groupby(alternatives, lambda one: isinstance(one, _Word)):
            run = list(group)
            members += [_Word(*(word for one in run for word in one.words))] if single else run
        return expressions.OneOf(*members) if members[1:] else members[0]

    def visit_rule(self, node: Node, children: list[Any]) -> Any:
        name, _, body = children
        if not isinstance(body, expressions.Compound):
            body = expressions.Sequence(body)
        if isinstance(body, expressions.OneOf) and (name.endswith("_plain") or name in _BY_LENGTH):
            body = _Longest(*body.members)
        body.name = name
        return body


# In these, as in every KIND_plain, the longest alternative wins.
_BY_LENGTH = {
    "opening_clause", "led", "lead", "intent", "courtesy", "recording", "tail", "defy", "matter",
    "plain_ballot", "standing_by", "week_scope", "idle_work", "go", "practise", "choosing",
}  # fmt: skip
# Each is the longest match among the rules whose names end so.
GATHERED = {"keyword": "_key", "work": "_work", "order": "_plain"}


def _labelled() -> Iterator[Any]:
    """`KIND_key colon? KIND_value`, for each kind."""
    colon = expressions.Quantifier(_Reference("colon"), min=0, max=1)
    for key in rule_sources():
        if key.endswith("_key"):
            value = _Reference(f"{key.removesuffix('_key')}_value")
            yield expressions.Sequence(_Reference(key), colon, value)


@cache
def compiled(rule: str) -> Any:
    if rule in BUILT_IN:
        return _BuiltIn(rule, BUILT_IN[rule])
    if rule in NAMES:
        return _Name(rule)
    if rule in GATHERED:
        found = [_Reference(name) for name in rule_sources() if name.endswith(GATHERED[rule])]
        return _Longest(*found, *(_labelled() if rule == "order" else ()), name=rule)
    return _Compiler().visit(rule_grammar["rule"].parse(rule_sources()[rule]))
