"""What a player is mailed when the game is so large that nobody can be sent the whole paper."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pbm.render.gazette import layout
from pbm.render.gazette.paper import Article, Form, Item, Paper, Row, Section
from pbm.render.gazette.people import Person
from pbm.render.printer import Printer

WORDS = "gazette/selection.txt.j2"
_MANY_MEN = 100  # With fewer, a paper is long only by somebody's choice, and is sent whole.
# Of the text and the page together. Once they are encoded, and have the HTML mail and a player's
# own pages beside them, more than this could take a mail past 300 KB.
_WHOLE_BYTES = 130_000
_OWN_BYTES = 20_000  # The most that one mail spends on cuttings.
_SENTENCE_END = re.compile(r"(?<=\.)(?<!\bSt\.) (?=[A-Z])")


class Cutting(Struct, frozen=True):
    """A piece of the paper, with the men whom it names. It is stored."""

    label: str
    text: str
    note: str = ""  # A story's result, a verdict's tally or a signature.
    verbatim: bool = False
    men: tuple[str, ...] = ()


class Selection(Struct, frozen=True):
    """It is stored."""

    text: str  # The front page and the best of the rest, which every player gets.
    cuttings: tuple[Cutting, ...]  # In the paper's order, but with the players' own items last.


def is_too_large(paper: Paper, text: str, html: str) -> bool:
    """`text` and `html` are the whole paper. Without society it grows far less, and goes whole."""
    if not paper.society:
        return False
    men = sum(len(one.pieces) for one in paper.sections if one.form is Form.STANDINGS)
    return men > _MANY_MEN and layout.size(text) + layout.size(html) > _WHOLE_BYTES


def select(printer: Printer, paper: Paper, men: Iterable[Person]) -> Selection:
    index = _Index(men)
    cuttings = []
    sections = [one for one in paper.sections if one.form is not Form.NOTHING]
    # The press goes last, so that a long item cannot crowd out the news of a man whom it names.
    for section in sorted(sections, key=lambda one: one.form is Form.PRESS):
        for one in _cuttings(printer, section):
            if named := one.men or index.named_in(f"{one.label} {one.text} {one.note}"):
                cuttings.append(replace(one, men=named))
    return Selection(layout.as_short_text(printer, paper), tuple(cuttings))


class Scrapbook:
    """Finds each player's cuttings."""

    def __init__(self, selection: Selection) -> None:
        self._cuttings = selection.cuttings
        self._places = defaultdict[str, list[int]](list)
        for place, one in enumerate(selection.cuttings):
            for who in one.men:
                self._places[who].append(place)

    def about(self, men: Iterable[str]) -> tuple[list[Cutting], int]:
        """Those that name any of these men, and a count of those for which there was no room."""
        places = sorted({place for who in men for place in self._places.get(who, ())})
        kept, room = [], _OWN_BYTES
        for place in places:
            one = self._cuttings[place]
            if (length := layout.size(one.label + one.text + one.note)) <= room:
                kept.append(one)
                room -= length
        return kept, len(places) - len(kept)


def _cuttings(printer: Printer, section: Section) -> Iterator[Cutting]:
    title = section.title or printer.line(WORDS, "title", name=section.name)
    for place, piece in enumerate(section.pieces, 1):
        match piece:
            case Article():
                for part in piece.parts or (piece,):
                    verbatim = part.verbatim or section.form is Form.PRESS
                    yield Cutting(piece.headline or title, part.text, part.footing, verbatim)
            case Item():
                yield Cutting(piece.label or title, piece.text, piece.note)
            case Row():
                count = len(section.pieces)
                text = printer.line(WORDS, "standing", man=piece, place=place, count=count)
                yield Cutting(title, text, men=(piece.id,))
    for paragraph in (section.intro, *section.briefs):
        for sentence in _SENTENCE_END.split(paragraph):
            yield Cutting(title, sentence)


class _Index:
    """Knows men by the words of their names, so that a text is read once however many they are."""

    def __init__(self, men: Iterable[Person]) -> None:
        self._men = defaultdict[tuple[str, ...], list[str]](list)
        for man in men:
            for name in {_words(man.name), _words(man.short)} - {()}:
                self._men[name].append(man.id)
        self._lengths = sorted({len(name) for name in self._men})

    def named_in(self, text: str) -> tuple[str, ...]:
        runs = _runs(_words(text), self._lengths)
        return tuple(dict.fromkeys(who for run in runs for who in self._men.get(run, ())))


def _words(text: str) -> tuple[str, ...]:
    """A headline may give a particle a capital, so case is ignored."""
    return tuple(re.findall(r"\w+", text.casefold()))


def _runs(words: tuple[str, ...], lengths: Sequence[int]) -> Iterator[tuple[str, ...]]:
    for length in lengths:
        for start in range(len(words) - length + 1):
            yield words[start : start + length]
