"""The rules in grammar/. Reading them is slow, so each file's are cached until it changes."""

from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from parsimonious.exceptions import BadGrammar, ParseError

from pbm.common.cache import cache_folder, remembered
from pbm.common.resources import shipped
from pbm.orders.peg import notation
from pbm.orders.peg.notation import Part, Rule, read_rules


class Definition(NamedTuple):
    body: Part
    file: Path


@cache
def definitions() -> dict[str, Definition]:
    """Every rule of the order language, by its name."""
    return read_grammar(shipped("grammar"))


def read_grammar(folder: Path) -> dict[str, Definition]:
    kept_in = cache_folder()
    reader = Path(notation.__file__).read_bytes()  # A changed reader may give other results.
    found: dict[str, Definition] = {}
    for file in sorted(folder.glob("*.peg")):
        source = file.read_bytes()
        rules = remembered(kept_in, reader + source, list[Rule], partial(_read, file, source))
        for name, body in rules:
            if name in found:  # Parsimonious would take the last without a word.
                first = found[name].file
                raise BadGrammar(f"{name} is defined in {first.name} and again in {file.name}.")
            found[name] = Definition(body, file)
    return found


def _read(file: Path, source: bytes) -> list[Rule]:
    try:
        return read_rules(source.decode())
    except (BadGrammar, ParseError) as error:
        raise BadGrammar(f"{file.name}: {error}") from None
