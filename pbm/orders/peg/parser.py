"""Matches a text against one rule of the grammar."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from msgspec import Struct
from parsimonious.nodes import Node

from pbm.orders.names.directory import Directory, TokenRange
from pbm.orders.peg.compiling import Known, compiled, matcher
from pbm.orders.peg.dialect import switched_on
from pbm.orders.peg.lexicon import Lexicon
from pbm.orders.peg.matchers import NAMES, SWITCHES, Name, Progress
from pbm.orders.peg.tree import Tree
from pbm.orders.peg.words import Token, tokens

_LEFT_OUT_OF_TREES = {"", "strictly", "loosely", *SWITCHES}
# If the lexicon knew the name, the text of such a match is that name as the game writes it.
_MAY_HOLD_A_NAME = ("name", "challenger", "destination", "venue")


class Stuck(Struct, frozen=True):
    """The furthest that a match got. At the text's end, `token` is empty."""

    token: Token
    sought: list[Iterable[str]]

    @property
    def expected(self) -> frozenset[str]:
        return frozenset().union(*self.sought)


def attempt(
    rule: str, text: str, directory: Directory | None = None, *, names: bool = True
) -> Tree | Stuck:
    """Matches the whole text. Without `names`, only the language's own words will do."""
    whole_names = directory.whole_names(tokens(text)) if directory else ()
    return _attempt(rule, text, whole_names, names, switched_on())


def parse(
    rule: str, text: str, directory: Directory | None = None, *, names: bool = True
) -> Tree | None:
    found = attempt(rule, text, directory, names=names)
    return found if isinstance(found, Tree) else None


def opening(rule: str, text: str, *, names: bool = True) -> Tree | None:
    """A match at the start of the text, whatever follows it."""
    line = _line(text, ())
    node = compiled(rule).match_core(line, 0, {}, Progress(names))
    return None if node is None else _tree(node, line, text)


def everywhere(rule: str, text: str) -> Iterator[Tree]:
    """The matches within the text, from left to right. None overlaps another."""
    line, progress, at = _line(text, ()), Progress(names=True), 0
    known: Known = {}
    while at < len(line) - 1:
        if node := compiled(rule).match_core(line, at, known, progress):
            yield _tree(node, line, text)
        at = max(at + 1, node.end if node else 0)


class Sentence:
    """Plain words, with their slips mended. What one rule has matched is kept for the next."""

    def __init__(self, text: str, lexicon: Lexicon, him: str = "") -> None:
        self.text = text
        self._line = [*lexicon.speller.mended(text), Token("", len(text), len(text))]
        self._known: Known = {}
        self._progress = Progress(names=True)
        self._progress.find = cache(lambda what, at: lexicon.find(what, self._line, at, text, him))

    def _match(self, rule: str, at: int) -> Any:
        return matcher(rule)(self._line, at, self._known, self._progress)

    def _tree(self, node: Node) -> Tree:
        return _tree(node, self._line, self.text)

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
    rule: str, text: str, whole_names: tuple[TokenRange, ...], names: bool, _dialect: frozenset[str]
) -> Tree | Stuck:
    """`_dialect` is only a key for the cache, since a match depends on the chapters that are on."""
    line, progress = _line(text, whole_names), Progress(names)
    known: Known = {}
    node = compiled(rule).match_core(line, 0, known, progress)
    if node and compiled("finish").match_core(line, node.end, known, progress):
        return _tree(node, line, text)
    return Stuck(line[progress.reach], progress.expected)


def _line(text: str, whole_names: Sequence[TokenRange]) -> list[Token]:
    line = [*tokens(text), Token("", len(text), len(text))]
    for start, end in reversed(whole_names):
        line[start:end] = [Token("a name", line[start].start, line[end - 1].end)]
    return line


def _named_within(node: Node, found: list[Node]) -> list[Node]:
    for child in node.children:
        if child.expr.name not in _LEFT_OUT_OF_TREES:
            found.append(child)
        elif child.children:
            _named_within(child, found)
    return found


def _tree(node: Node, line: Sequence[Token], text: str) -> Tree:
    rule = node.expr.name
    children = tuple([_tree(child, line, text) for child in _named_within(node, [])])
    start = line[node.start].start
    end = line[node.end - 1].end if node.end > node.start else start
    if isinstance(node.expr, Name):
        return Tree(rule, node.full_text, start, end, ())
    if rule == "digits":  # He may have spelt them out, so it is the mended word that is given.
        return Tree(rule, line[node.start].word, start, end, ())
    if rule in ("text", "free"):
        # It keeps its quote marks and its closing stop, which are no tokens of it.
        start, end = line[node.start - 1].end if node.start else 0, len(text)
    elif rule == "new_name":
        end -= line[node.end - 1].padding
    elif children and children[-1].end == len(text):
        start, end = min(start, children[0].start), len(text)
    if rule in _MAY_HOLD_A_NAME and children and children[0].rule in NAMES:
        return Tree(rule, children[0].text, start, end, children)
    return Tree(rule, text[start:end].strip(), start, end, children)
