"""Telling a sender's own words from what he quotes, and from his signature."""

import re

from msgspec import Struct

from pbm.mail.game_knowledge import GameKnowledge
from pbm.mail.pgp_and_banners import banner_lines, without_pgp
from pbm.mail.quote_introductions import BLANKS, introduction, is_marked

SIGNED = "\ue001"  # Begins a line that HTML marks as part of a signature.

# What a program adds when it makes a text part from HTML, and all but letters and digits.
_NO_LETTER = re.compile(r"<(?:https?|mailto|tel):[^<>]*>|\[(?:image|cid):[^\[\]]*]|[\W_]")
_SIGNATURE_MARKS = ("-- ", "--\xa0")
_COMPARED = re.compile(r"\b(action|endurance|strength|dc|fc)\s*$", re.I)
_TRAINED = re.compile(r"\b(practi[sc]e|train|gym)\s+strength\s*$", re.I)
_COMPARISON = re.compile(r"\s?>=?\s*(\d+(?![\d.)])|\d+\.$|$)")


class Parts(Struct, frozen=True):
    """A letter's text, split into the sender's own words, what he quotes, and his signature.

    Each part has empty lines in place of the others' lines, so that line numbers stay those of the
    letter.
    """

    own: str
    quoted: str = ""
    signature: str = ""
    foreign: str = ""  # What is quoted, less the lines that the game is known to have written.
    unsure: bool = False  # It quotes a mail of the game's whose text is not kept.
    # Where a run of quoted lines begins that is missing from a text to be kept as it was typed.
    left_out: tuple[int, ...] = ()


class SortedLines:
    """A letter's lines, sorted by shape into three lists. `own_words` may then move some."""

    def __init__(self, text: str, known: GameKnowledge) -> None:
        typed = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        lines = without_pgp([line.removeprefix(SIGNED) for line in typed])
        self.typed = list(lines)
        self.own, self.quoted, self.signature = ([""] * len(lines) for _ in range(3))
        self.depths = [0] * len(lines)  # How many marks a quoted line had.
        self.introduced = ""  # The first introduction of an older mail.
        for at in banner_lines(lines, known):
            lines[at] = ""
        at, signing = 0, False
        while at < len(lines):
            line = lines[at]
            if is_marked(line) and not _only_looks_quoted(lines, at, self.own):
                self._set_quoted(at, line)
                signing = False
            elif line and (found := introduction(lines, at, known)):
                end, to_the_end = found
                self.introduced = self.introduced or " ".join(lines[at : max(end, at + 1)])
                at = end
                while to_the_end and at < len(lines):
                    self._set_quoted(at, lines[at])
                    at += 1
                continue
            elif line in _SIGNATURE_MARKS:
                signing = True
            else:
                signed = signing or typed[at].startswith(SIGNED)
                (self.signature if signed else self.own)[at] = line
            at += 1

    def _set_quoted(self, at: int, line: str) -> None:
        self.quoted[at] = line.lstrip().lstrip(">" + BLANKS) if is_marked(line) else line
        self.depths[at] = line.count(">", 0, len(line) - len(self.quoted[at]))

    def quote(self, at: int) -> None:
        self.own[at], self.quoted[at] = "", self.own[at]

    def unquote(self, at: int) -> None:
        self.own[at], self.quoted[at] = self.own[at] or self.quoted[at], ""

    def parts(self) -> Parts:
        quoted, signature = ("\n".join(one).rstrip() for one in (self.quoted, self.signature))
        return Parts("\n".join(self.own), quoted, signature)


def split_text(text: str, known: GameKnowledge | None = None) -> Parts:
    return SortedLines(text, known or GameKnowledge()).parts()


def letters_of(text: str) -> str:
    """Only the letters and digits, in lower case, which survive rewrapping and restyling."""
    return _NO_LETTER.sub("", text).lower()


def _only_looks_quoted(lines: list[str], at: int, own: list[str]) -> bool:
    """Whether this is the rest of an order, such as "action > 30", wrapped just before its sign."""
    if not (at and _is_wrapped(own[at - 1], lines[at])):
        return False
    following = lines[at + 1] if at + 1 < len(lines) else ""
    if lines[at].strip() in (">", ">="):
        return following[:1].isdigit()
    return not is_marked(following) or _is_wrapped(lines[at], following)


def _is_wrapped(line: str, following: str) -> bool:
    ending = line.rstrip()[-40:]
    compared = _COMPARED.search(ending) and not _TRAINED.search(ending)
    return bool(compared and _COMPARISON.match(following))
