"""What a GM may use in a phrasebook. It is read from the standard ones, so it cannot go stale."""

from collections.abc import Iterator

from jinja2 import meta, nodes
from msgspec import Struct

from pbm.render.gazette.phrasebook import Phrase, known_facts, standard
from pbm.render.printer import standard_printer


class Heading(Struct, frozen=True):
    name: str
    phrases: list[Phrase]

    @property
    def facts(self) -> list[str]:
        return sorted({fact for one in self.phrases for fact in one.needs | one.forbids})

    @property
    def words(self) -> list[str]:
        return sorted({word for one in self.phrases for word in _words(one.source)})


class Fact(Struct, frozen=True):
    name: str  # A fact about either man is named once, as A's.
    example: Phrase | None  # The simplest standard line that claims it.


def headings() -> dict[str, Heading]:
    return {name: Heading(name, phrases) for name, phrases in standard().items()}


def facts() -> list[Fact]:
    phrases = [one for under_heading in standard().values() for one in under_heading]
    phrases.sort(key=lambda one: (one.joke, len(one.needs), len(one.source)))
    found = []
    for name in sorted(known_facts()):
        if not name.startswith("B."):
            of_either_man = {name, name.replace("A.", "B.")}
            found.append(Fact(name, next((p for p in phrases if p.needs & of_either_man), None)))
    return found


def as_written(phrase: Phrase) -> str:
    claims = [*sorted(phrase.needs), *(f"-{fact}" for fact in sorted(phrase.forbids))]
    return f"({' '.join(claims)}) {phrase.source}" if claims else phrase.source


def _words(source: str) -> Iterator[str]:
    """As in "A", "A.full" and "nth()"."""
    tree = standard_printer().environment.parse(source)
    called = {call.node.name for call in tree.find_all(nodes.Call) if type(call.node) is nodes.Name}
    given = meta.find_undeclared_variables(tree)
    yield from (f"{name}()" if name in called else name for name in given)
    for attribute in tree.find_all(nodes.Getattr):
        path = _path(attribute)
        if path.partition(".")[0] in given:
            yield path


def _path(node: nodes.Expr) -> str:
    if isinstance(node, nodes.Getattr):
        return f"{_path(node.node)}.{node.attr}"
    return node.name if isinstance(node, nodes.Name) else ""
