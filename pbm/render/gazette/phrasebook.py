"""The paper's stock of sentences, read from templates/gazette/phrases.

Each line is a Jinja template of its own, compiled when it is first wanted: an issue uses few of
them, and compiling them all would take longer than setting it.
"""

import hashlib
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from types import CodeType

import jinja2
from msgspec import Struct

from pbm.common.resources import shipped
from pbm.common.text import did_you_mean
from pbm.render.printer import Printer, standard_printer

_FOLDER = "gazette/phrases"
_SLOT = re.compile(r"\[(.+?)(, *jokes *)?\]")
_PHRASE = re.compile(r"(?:\((.*?)\)\s*)?(.*)")
_A_NAME = re.compile(r"\{\{[AB](\.full)?\}\}")
_OPENS_A_SENTENCE = re.compile(r"(^|[.!?] )\{\{(.+?)\}\}")
# None of our phrases claims these, but a GM's may.
_UNUSED_FACTS = (
    "A.rapier", "A.dagger", "A.foil", "A.sabre", "A.cutlass", "A.zweihander", "A.ahead", "A.bigger",
    "A.riposted", "A.behind", "allies", "enemies", "lately", "narrow", "harmless",
    "slayer", "level", "friendless", "unopposed", "comrades", "A.carried_it", "A.excused_last",
    "A.laid_up", "A.lost_next", "A.won_next", "A.won_last",
)  # fmt: skip


class Phrase(Struct, frozen=True):
    id: str
    slot: str
    joke: bool
    needs: frozenset[str]
    forbids: frozenset[str]
    source: str
    file: str
    line: int

    @property
    def names_someone(self) -> bool:
        return _A_NAME.search(self.source) is not None

    def suits(self, facts: frozenset[str]) -> bool:
        return self.needs <= facts and self.forbids.isdisjoint(facts)


Stock = dict[str, list[Phrase]]


class Phrasebook:
    def __init__(self, printer: Printer) -> None:
        self._printer = printer
        self._compiled: dict[Phrase, jinja2.Template] = {}
        self._copied: Stock = {}
        environment = printer.environment
        assert environment.loader
        for path in _files():
            source, file, _ = environment.loader.get_source(environment, f"{_FOLDER}/{path.name}")
            if file and Path(file) != path:
                for phrase in _read(source, file):
                    self._take(phrase)

    def suiting(
        self, slot: str, facts: frozenset[str], words: Mapping[str, object]
    ) -> list[Phrase]:
        """The GM's own, or ours where his copy has nothing true to say."""
        his = [phrase for phrase in self._copied.get(slot, ()) if phrase.suits(facts)]
        his = [phrase for phrase in his if self._can_fill(phrase, words)]
        return his or [phrase for phrase in standard().get(slot, ()) if phrase.suits(facts)]

    def fill(self, phrase: Phrase, words: Mapping[str, object]) -> str:
        with self._printer.naming_faults():
            return " ".join(self._template(phrase).render(words, capital=capital).split())

    def _template(self, phrase: Phrase) -> jinja2.Template:
        if phrase not in self._compiled:
            environment = self._printer.environment
            self._compiled[phrase] = jinja2.Template.from_code(
                environment, _code(phrase), environment.globals
            )
        return self._compiled[phrase]

    def _take(self, phrase: Phrase) -> None:
        """Finds a slip in a copy today, and not in the month that first needs the line."""
        with self._printer.naming_faults():
            self._template(phrase)
        if phrase.slot not in standard():
            hint = did_you_mean(phrase.slot, standard())
            self._pass_over(phrase, f"it is under no heading that the paper uses.{hint}")
        elif unknown := sorted((phrase.needs | phrase.forbids) - known_facts()):
            hint = did_you_mean(unknown[0], known_facts())
            self._pass_over(phrase, f'"{unknown[0]}" is not a fact that the paper knows.{hint}')
        else:
            self._copied.setdefault(phrase.slot, []).append(phrase)

    def _can_fill(self, phrase: Phrase, words: Mapping[str, object]) -> bool:
        with self._printer.naming_faults():
            try:
                self._template(phrase).render(words, capital=capital)
            except jinja2.UndefinedError as error:
                self._pass_over(phrase, f"it names a word that the paper lacks ({error}).")
                return False
        return True

    def _pass_over(self, phrase: Phrase, cause: str) -> None:
        """An upgrade may have retired what his line names, so it must not stop the paper."""
        self._printer.passed_over.add(phrase.file, phrase.line, cause)


@cache
def standard() -> Stock:
    stock: Stock = {}
    for path in _files():
        for phrase in _read(path.read_text(encoding="utf-8"), str(path)):
            stock.setdefault(phrase.slot, []).append(phrase)
    return stock


@cache
def known_facts() -> frozenset[str]:
    """Whatever our own phrases claim, and a few more, of either man."""
    facts = {*_UNUSED_FACTS} | {
        fact for slot in standard().values() for one in slot for fact in one.needs | one.forbids
    }
    return frozenset(facts | {man + fact[1:] for fact in facts if "." in fact for man in "AB"})


def capital(value: object) -> str:
    text = str(value)
    return text[:1].upper() + text[1:]


@cache
def _code(phrase: Phrase) -> CodeType:
    """Every printer compiles alike, and the desk makes a new one for each page."""
    source = phrase.source
    if not phrase.slot.startswith("the "):  # Those are parts of a sentence.
        source = _OPENS_A_SENTENCE.sub(r"\1{{capital(\2)}}", source)
    # The blank lines make a fault report the line that it has in its file.
    source = "\n" * (phrase.line - 1) + source
    return standard_printer().environment.compile(source, "phrase", phrase.file)


def _files() -> list[Path]:
    return sorted((shipped("templates") / _FOLDER).glob("*.j2"))


def _read(source: str, file: str) -> Iterator[Phrase]:
    slot, joke = "", False
    for number, line in enumerate(map(str.strip, source.split("\n")), 1):
        if heading := _SLOT.fullmatch(line):
            slot, joke = heading[1].strip(), bool(heading[2])
        elif line and not line.startswith("#") and (parts := _PHRASE.match(line)):
            claims, text = (parts[1] or "").split(), parts[2]
            yield Phrase(
                id=hashlib.sha256(text.encode()).hexdigest()[:8],
                slot=slot,
                joke=joke,
                needs=frozenset(claim for claim in claims if not claim.startswith("-")),
                forbids=frozenset(claim[1:] for claim in claims if claim.startswith("-")),
                source=text,
                file=file,
                line=number,
            )
