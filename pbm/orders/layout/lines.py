"""A letter as lines, less their comments and bullets. A press item is kept whole, as typed."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import takewhile
from textwrap import shorten

from msgspec import Struct

from pbm.common.reading_limit import ReadingLimit
from pbm.common.text import fold, plain
from pbm.orders import limits
from pbm.orders.kinds.letters import PRESS
from pbm.orders.layout.secrecy import HIDDEN
from pbm.orders.layout.sentences import sentences_of
from pbm.orders.parsing.recognising import is_order, kind_of
from pbm.orders.peg.lexicon import Lexicon
from pbm.orders.peg.parser import Sentence, parse

_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_BRACKET = re.compile(r"[\[\]]")
_BULLET = re.compile(r"(?:[-+*•·◦▪▫‣●○■□►▸➤→✓✔]+ ?|\(?[0-9]{1,2}[.)](?![0-9]) ?|\(?[a-h]\) ){1,2}")
_EMPHASIS = re.compile(r"""([*_]{1,2}|")(?=\w)([^*_":]+:?|.*\S(?=\1\.?$))\1""")
# Who is writing must be known before any sentence is read, so these two are given their colon here.
_CREDENTIAL = re.compile(
    rf"(?i:(?:my )?(password)(?: is)?)[ =;-]+(\S*(?:\w-\w|[0-9])\S*?|{re.escape(HIDDEN)})\.?"
    r"|(?i:(character))[ =;-]+([A-Z][\w'-]*(?: (?:d[eu] |l[ae] )*(?:d')?[A-Z][\w'-]*){0,3})\.?"
)
_AFTER_LABEL = re.compile(":| -+ |;")
_AFTER_TYPED_LABEL = re.compile("[:：;]| [-–—]+ ")
_OF_PRINT = re.compile("press|paper|gazette|print|publish", re.IGNORECASE)
_WIDE = str.maketrans({"：": ":", "，": ",", "…": "...", "∗": "*", "＊": "*"})


class TypedLine(Struct, frozen=True):
    """One line of a letter, as it was typed and as it is read."""

    number: int
    typed: str
    text: str = ""  # Plain, with no comment. Empty for a blank line, or one of mere ornament.
    bare: str = ""  # And with no bullet.
    long: bool = False  # A mail program may have wrapped it.
    unclosed: bool = False  # It holds a [ that no ] answers.
    overlong: bool = False


class PressItem(Struct, frozen=True):
    """The lines from `Press:` to `End press`."""

    first: TypedLine
    headline: str
    body: tuple[str, ...]
    last: int  # The number of its last line.
    ended: bool  # By `End press`.
    taught: bool = True  # It was opened by `Press:`, and not by such as "For the paper:".


class SplitLetter(Struct, frozen=True):
    """A letter's lines and press items, from the top."""

    parts: tuple[TypedLine | PressItem, ...]
    cut: TypedLine | None  # The first line that was not read, of a letter that is too long.


def split_letter(text: str, cut: bool = False, lexicon: Lexicon | None = None) -> SplitLetter:
    """If it was `cut` from a longer one, its last line is the first that is not to be read.

    With a `lexicon`, an order in plain words also ends a press item that was left open.
    """
    return _Scanner(text, cut, lexicon).split()


def opens_item(typed: str) -> bool:
    """Whether the line, taken by itself, opens a press item."""
    if not _OF_PRINT.search(typed):
        return False
    line = _line(0, typed, typed)
    return _opens_press(line) or _announces_press(line)


def closes_item(typed: str) -> bool:
    return bool(_OF_PRINT.search(typed)) and _closes_press(_line(0, typed, typed))


def as_typed(typed: str, value: str) -> str:
    """What follows a line's label, with his own dashes and quotes. `value` is that, tidied."""
    after_label = _AFTER_TYPED_LABEL.split(typed, maxsplit=1)[-1].strip()
    # Emphasis may close after the label, as in *Press:*, or at the end of the line.
    for text in (after_label, after_label.lstrip("*_ "), after_label.rstrip('*_"” ')):
        if tidy(text) == value:
            return printable(text).strip()
    return value


def tidy(text: str) -> str:
    return " ".join(printable(plain(text).translate(_WIDE)).split())


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or _is_of_a_glyph(c) else " " for c in text)


def _is_of_a_glyph(character: str) -> bool:
    """Joiners and tags hold a word or an emoji together, and an emoji may be newer than Python."""
    is_tag = "\U000e0020" <= character <= "\U000e007f"
    is_new = "\U0001f000" <= character <= "\U0001faff" and unicodedata.category(character) == "Cn"
    return character in "\u200c\u200d" or is_tag or is_new


def _line(number: int, typed: str, said: str, unclosed: bool = False) -> TypedLine:
    text = tidy(said[: limits.ORDER])
    if not any(map(str.isalnum, text)) and text not in ("*", "-*", "*-", "-*-", ">", ">=", "<"):
        text = ""
    bare = _unemphasised(text)
    if bare == text and (bullet := _BULLET.match(text)):
        bare = _unemphasised(text[bullet.end() :])
    if len(bare) <= limits.NAME and (credential := _CREDENTIAL.fullmatch(bare)):
        text = bare = "{}: {}".format(*filter(None, credential.groups()))
    long = len(typed.rstrip()) > limits.LONG_LINE and not typed.rstrip().endswith("]")
    return TypedLine(number, typed, text, bare, long, unclosed, len(said.rstrip()) > limits.ORDER)


def _unemphasised(text: str) -> str:
    """A mail program writes bold as *Weapon:*, and a suggestion is copied with its quotes."""
    found = _EMPHASIS.match(text)
    return found[2] + text[found.end() :] if found else text


class _Scanner:
    def __init__(self, text: str, cut: bool, lexicon: Lexicon | None) -> None:
        self._text, self._lexicon = text, lexicon
        self._rows: list[tuple[int, int, int]] = []  # Each line's number, start and end.
        self._cut: TypedLine | None = None
        self._measure(len(text.rstrip()) if cut else None)
        self._closers: dict[int, int] = {}
        opened = []
        for bracket in _BRACKET.finditer(text, 0, self._rows[-1][2] if self._rows else 0):
            if bracket[0] == "[":
                opened.append(bracket.start())
            elif opened:
                self._closers[opened.pop()] = bracket.start()
        self._resume = 0  # Where the last comment ended.

    def _measure(self, stop: int | None) -> None:
        number, start, allowance, after_blank = 1, 0, ReadingLimit(), True
        for found in _BREAK.finditer(self._text + "\n"):
            typed = self._text[start : found.start()]
            blank = not typed.strip()
            if not allowance.admits(typed) or (stop is not None and found.start() >= stop):
                self._cut = TypedLine(number, typed)
                return
            if not (blank and after_blank):
                self._rows.append((number, start, found.start()))
            number += found[0][-1] in "\r\n"
            start, after_blank = found.end(), blank

    def split(self) -> SplitLetter:
        parts: list[TypedLine | PressItem] = []
        row = 0
        while row < len(self._rows):
            number, start, end = self._rows[row]
            row += 1
            resumed = self._resume
            if resumed > end:
                continue
            typed = self._text[start:end]
            said, unclosed = self._uncommented(max(start, resumed), end)
            line = _line(number, typed, said, unclosed)
            if _opens_press(line) and (item := self._item(line, max(start, resumed), row)):
                parts.append(item)
                self._resume = 0
                row += len(item.body) + item.ended
            elif _announces_press(line) and (found := self._plain_item(line, row)):
                parts.append(found[0])
                self._resume, row = 0, row + found[1]
            elif line.text or unclosed or (said == typed and resumed <= start):
                parts.append(line)  # A line that is all comment does not even part two others.
        return SplitLetter(tuple(parts), self._cut)

    def _uncommented(self, start: int, end: int) -> tuple[str, bool]:
        pieces = []
        while (opener := self._text.find("[", start, end)) >= 0:
            pieces.append(self._text[start:opener])
            if opener not in self._closers:
                return " ".join(pieces), True
            start = self._resume = self._closers[opener] + 1
        return " ".join([*pieces, self._text[start:end]]), False

    def _below(self, row: int) -> Iterator[TypedLine]:
        for place in range(row, len(self._rows)):
            number, start, end = self._rows[place]
            yield _line(number, self._text[start:end], self._text[start:end])

    def _item(self, first: TypedLine, start: int, row: int) -> PressItem | None:
        """None where `Press:` opens no item, as in `Press: none`."""
        body, ended = [], False
        for line in self._below(row):
            ended = _closes_press(line)
            if ended or _opens_press(line):
                break
            body.append(line)
        value = first.bare.partition(":")[2].strip()
        if (not value or parse("none", value)) and not (ended and any(one.text for one in body)):
            return None
        if not ended:
            pairs = zip([first, *body], body, strict=False)
            ends = (
                _is_no_press(one) or (not above.text and self._is_plain_order(one))
                for above, one in pairs
            )
            body = body[: next((n for n, ended in enumerate(ends) if ended), len(body))]
        typed = self._text[start : self._rows[row - 1][2]]
        if "[" in typed:  # In a headline it opens no comment.
            value = tidy(re.split("[:：]", typed, maxsplit=1)[1])
        last = max((one.number for one in body if one.typed.strip()), default=first.number)
        return PressItem(
            first, as_typed(typed, value), tuple(one.typed for one in body), last, ended
        )

    def _is_plain_order(self, line: TypedLine) -> bool:
        """A challenge may as well be a boast, and is no secret."""
        texts = sentences_of(line.bare[: limits.SENTENCE])
        if not (self._lexicon and texts):
            return False
        found = Sentence(texts[0], self._lexicon).whole("statement")
        return found is not None and not found.find("challenge_plain")

    def _plain_item(self, first: TypedLine, row: int) -> tuple[PressItem, int] | None:
        """It is a paragraph, unless `End press` closes it. Also gives how many rows it takes."""
        below = list(
            takewhile(
                lambda one: not (_announces_press(one) or _opens_press(one)), self._below(row)
            )
        )
        end = next((n for n, line in enumerate(below) if _closes_press(line)), None)
        opening = "".join(_AFTER_LABEL.split(first.bare, maxsplit=1)[1:]).strip()
        skipped = 0 if opening else next((n for n, one in enumerate(below) if one.text), 0)
        lines = below[skipped:end]
        if end is None:
            lines = list(takewhile(lambda line: line.text and not _is_no_press(line), lines))
            lines[1:] = takewhile(lambda line: not self._is_plain_order(line), lines[1:])
        texts = [as_typed(first.typed, opening)] if opening else []
        texts += [line.typed for line in lines]
        if not texts or parse("none", tidy(texts[0])):
            return None
        if texts[0].startswith(('"', "“")) and texts[-1].rstrip(".").endswith(('"', "”")):
            texts[0] = texts[0][1:]
            texts[-1] = re.sub(r'["”]\.?$', "", texts[-1])
        headline, body = printable(texts[0]).strip().lstrip(": "), tuple(texts[1:])
        if len(headline) > limits.HEADLINE:
            headline, body = shorten(headline, limits.LONG_LINE, placeholder="..."), tuple(texts)
        last = lines[-1].number if lines else first.number
        item = PressItem(first, headline, body, last, end is not None, taught=False)
        return item, skipped + len(lines) + item.ended


def _announces_press(line: TypedLine) -> bool:
    label, *rest = _AFTER_LABEL.split(line.bare, maxsplit=1)
    if len(label) > limits.NAME or not _OF_PRINT.search(label):
        return False
    return bool(parse("press_title", label) or (rest and parse("press_label", label)))


def _closes_press(line: TypedLine) -> bool:
    return "press" in fold(line.text) and _ends_press(line)


def _opens_press(line: TypedLine) -> bool:
    label, colon, _ = line.bare.partition(":")
    return bool(colon) and "press" in fold(label) and kind_of(label) is PRESS


def _ends_press(line: TypedLine) -> bool:
    return parse("end_press", line.bare.strip("[]()<>-=*: ")) is not None


def _is_no_press(line: TypedLine) -> bool:
    """Even a faulty order ends an item that was left open, since it may hold a secret."""
    text = line.bare.partition("[")[0].strip()
    return bool(text) and bool(is_order(text) or parse("sign_off", text))
