"""One line of a letter, as it was typed and as it is read, and the letter as such lines."""

import re
import string
import unicodedata
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from pbm.common.text import plain
from pbm.orders import limits
from pbm.orders.layout.secrecy import HIDDEN

_BULLET = re.compile(
    r"(?:[-+*•·・･◦▪▫‣●○■□►▸➤※★☆◆◇→✓✔]+ ?|\(?[0-9]{1,2}[.)](?![0-9]) ?|\(?[a-h]\) ){1,2}"
)
_EMPHASIS = re.compile(r"""([*_]{1,2}|")(?=\w)([^*_":]+:?|.*\S(?=\1\.?$))\1""")
# Who is writing must be known before any sentence is read, so these two are given their colon here.
_CREDENTIAL = re.compile(
    rf"(?i:(?:my )?(password)(?: is)?)[ =;-]+(\S*(?:\w-\w|[0-9])\S*?|{re.escape(HIDDEN)})\.?"
    r"|(?i:(character))[ =;-]+([A-Z][\w'-]*(?: (?:d[eu] |l[ae] )*(?:d')?[A-Z][\w'-]*){0,3})\.?"
)
_AFTER_TYPED_LABEL = re.compile("[:：;]| [-–—]+ ")
_FULL_WIDTH = ord("Ａ") - ord("A")
_WIDE = str.maketrans(
    {"：": ":", "，": ",", "…": "...", "∗": "*", "＊": "*", "。": ". ", "、": ",", "！": "! "}
    | dict(zip("０１２３４５６７８９（）？；～－", "0123456789()?;~-", strict=True))
    | {chr(ord(letter) + _FULL_WIDTH): letter for letter in string.ascii_letters}
)
# Ways to number weeks that would pass for a bullet, or that use a sign which the grammar lacks.
_WEEK_NUMBERINGS = (
    (re.compile(r"^([1-4])\. ?- ?([1-4])\. ?weeks?\b", re.IGNORECASE), r"Weeks \1-\2"),
    (re.compile(r"\b((?:week|wk)s? ?[1-4]) ?~ ?(?=[1-4]\b)", re.IGNORECASE), r"\1-"),
    (re.compile(r"\b(week|wk|vote) ?№ ?", re.IGNORECASE), r"\1 "),
)
# A wrapped order may leave one of these alone on a line. Any other line of signs is ornament.
_SIGNS_OF_AN_ORDER = ("*", "-*", "*-", "-*-", ">", ">=", "<")
_KEYCAP = re.compile("([0-9])\ufe0f?\u20e3[.:)]?")
_CIRCLED = str.maketrans(
    {sign: f"{n}. " for signs in ("①②③④⑤⑥⑦⑧⑨", "❶❷❸❹❺❻❼❽❾") for n, sign in enumerate(signs, 1)}
)


class TypedLine(Struct, frozen=True):
    """One line of a letter, as it was typed and as it is read."""

    number: int
    typed: str
    text: str = ""  # Plain, with no comment. Empty for a blank line, or one of mere ornament.
    bare: str = ""  # And with no bullet.
    long: bool = False  # A mail program may have wrapped it.
    unclosed: bool = False  # It holds a [ that no ] answers.
    overlong: bool = False
    spaced: str = ""  # With its own tabs and spaces, and a newline where each comment stood.

    def read_as(self, text: str, bullet: str = "") -> "TypedLine":
        """The same line, to be read as other words. The receipt still shows what he typed."""
        return replace(self, text=bullet + text, bare=text)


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


@lru_cache(maxsize=128)  # A letter is split once for its password, and again for its orders.
def typed_line(number: int, typed: str, said: str, unclosed: bool = False) -> TypedLine:
    """`said` is what was typed, without its comments."""
    spaced = _KEYCAP.sub(r"\1. ", plain(said[: limits.ORDER])).translate(_CIRCLED)
    text = tidy(spaced)
    for numbering, plainly in _WEEK_NUMBERINGS:
        text = numbering.sub(plainly, text)
    if not any(map(str.isalnum, text)) and text not in _SIGNS_OF_AN_ORDER:
        text = ""
    bare = _unemphasised(text)
    if bare == text and (bullet := _BULLET.match(text)):
        bare = _unemphasised(text[bullet.end() :])
    if len(bare) <= limits.NAME and (credential := _CREDENTIAL.fullmatch(bare)):
        label, value = filter(None, credential.groups())
        text = bare = f"{label}: {value}"
    long = len(typed.rstrip()) > limits.LONG_LINE and not typed.rstrip().endswith("]")
    overlong = len(said.rstrip()) > limits.ORDER
    return TypedLine(number, typed, text, bare, long, unclosed, overlong, spaced)


def _unemphasised(text: str) -> str:
    """A mail program writes bold as *Weapon:*, and a suggestion is copied with its quotes."""
    found = _EMPHASIS.match(text)
    return found[2] + text[found.end() :] if found else text
