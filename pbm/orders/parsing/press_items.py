"""Finds where a press item opens and ends, so that the layout stage can set it apart."""

import re
from collections.abc import Iterator
from itertools import takewhile, tee
from textwrap import shorten

from pbm.common.text import fold
from pbm.orders import limits
from pbm.orders.kinds.letters import PRESS
from pbm.orders.layout.lines import PressItem, TypedLine, as_typed, printable, tidy, typed_line
from pbm.orders.parsing.recognising import is_order, kind_of
from pbm.orders.parsing.sentences import sentences_of
from pbm.orders.peg.lexicon import Lexicon
from pbm.orders.peg.parser import Sentence, parse

_AFTER_LABEL = re.compile(":| -+ |;")
_OF_PRINT = re.compile("press|paper|gazette|print|publish", re.IGNORECASE)


def find_press_item(
    line: TypedLine, typed: str, below: Iterator[TypedLine], lexicon: Lexicon | None = None
) -> tuple[PressItem, int] | None:
    """The item that opens at this line, if one does, and how many of the lines below it takes.

    With a `lexicon`, an order in plain words also ends an item that was left open.
    """
    below, again = tee(below)
    if _opens_press(line) and (item := _item(line, typed, below, lexicon)):
        return item, len(item.body) + _closing_lines(item)
    return _plain_item(line, again, lexicon) if _announces_press(line) else None


def opens_item(typed: str) -> bool:
    """Whether the line, taken by itself, opens a press item."""
    if not _OF_PRINT.search(typed):
        return False
    line = typed_line(0, typed, typed)
    return _opens_press(line) or _announces_press(line)


def closes_item(typed: str) -> bool:
    return bool(_OF_PRINT.search(typed)) and _closes_press(typed_line(0, typed, typed))


def _item(
    first: TypedLine, typed: str, below: Iterator[TypedLine], lexicon: Lexicon | None
) -> PressItem | None:
    """None where `Press:` opens no item, as in `Press: none`."""
    body, ended = [], False
    for line in below:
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
            _is_no_press(one) or (not above.text and _is_plain_order(one, lexicon))
            for above, one in pairs
        )
        body = body[: next((n for n, is_end in enumerate(ends) if is_end), len(body))]
    if "[" in typed:  # In a headline it opens no comment.
        value = tidy(re.split("[:：]", typed, maxsplit=1)[1])
    last = max((one.number for one in body if one.typed.strip()), default=first.number)
    return PressItem(first, as_typed(typed, value), tuple(one.typed for one in body), last, ended)


def _is_plain_order(line: TypedLine, lexicon: Lexicon | None) -> bool:
    """A challenge may as well be a boast, and is no secret."""
    texts = sentences_of(line.bare[: limits.SENTENCE])
    if not (lexicon and texts):
        return False
    found = Sentence(texts[0], lexicon).whole("statement")
    return found is not None and not found.find("challenge_plain")


def _plain_item(
    first: TypedLine, rest: Iterator[TypedLine], lexicon: Lexicon | None
) -> tuple[PressItem, int] | None:
    """It is a paragraph, unless `End press` closes it. Also gives how many rows it takes."""
    below = list(takewhile(lambda one: not (_announces_press(one) or _opens_press(one)), rest))
    end = next((n for n, line in enumerate(below) if _closes_press(line)), None)
    opening = "".join(_AFTER_LABEL.split(first.bare, maxsplit=1)[1:]).strip()
    skipped = 0 if opening else next((n for n, one in enumerate(below) if one.text), 0)
    lines = below[skipped:end]
    if end is None:
        lines = list(takewhile(lambda line: line.text and not _is_no_press(line), lines))
        lines[1:] = takewhile(lambda line: not _is_plain_order(line, lexicon), lines[1:])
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
    return item, skipped + len(lines) + _closing_lines(item)


def _closing_lines(item: PressItem) -> int:
    return 1 if item.ended else 0


def _announces_press(line: TypedLine) -> bool:
    label, *rest = _AFTER_LABEL.split(line.bare, maxsplit=1)
    if len(label) > limits.NAME or not _OF_PRINT.search(label):
        return False
    return bool(parse("press_title", label) or (rest and parse("press_label", label)))


def _closes_press(line: TypedLine) -> bool:
    if "press" not in fold(line.text):
        return False
    return parse("end_press", line.bare.strip("[]()<>-=*: ")) is not None


def _opens_press(line: TypedLine) -> bool:
    label, colon, _ = line.bare.partition(":")
    return bool(colon) and "press" in fold(label) and kind_of(label) is PRESS


def _is_no_press(line: TypedLine) -> bool:
    """Even a faulty order ends an item that was left open, since it may hold a secret."""
    text = line.bare.partition("[")[0].strip()
    return bool(text) and bool(is_order(text) or parse("sign_off", text))
