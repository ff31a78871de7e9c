"""Whether a letter says Yes, and whether anything beside the Yes may take it back."""

import re
from enum import Enum, auto

from pbm.common.text import fold
from pbm.mail.letter import Letter
from pbm.orders import limits
from pbm.orders.peg.parser import holds, opening
from pbm.render.receipt import Receipt, Remark
from pbm.rules.characters import Character

_FIRST_LINES = 10  # Those that are searched for a Yes that the reader did not take for one.
_NO = re.compile(r"(no|nope|non)\W*(thanks|thank you)?\W*", re.I)


class Assent(Enum):
    NONE = auto()
    PLAIN = auto()  # Every other sentence is a courtesy or an order.
    HEDGED = auto()  # Something else stands beside it, so he is asked again.
    REFUSED = auto()  # His letter begins with a line that says only No.


def assent_in(letter: Letter, receipt: Receipt, man: Character) -> Assent:
    if not receipt.assent:
        lines = [line for line in letter.body.own.splitlines() if line.strip()][:_FIRST_LINES]
        agrees = any(opening("agreed", line[: limits.SENTENCE]) for line in lines)
        if agrees:
            return Assent.HEDGED
        return Assent.REFUSED if lines and _NO.fullmatch(lines[0].strip()) else Assent.NONE
    names = _words(f"{man.id} {man.name} {letter.sender_name} {letter.sender.partition('@')[0]}")
    accounted_for = not (receipt.errors or receipt.doubted or letter.cut) and all(
        _is_courtesy(line, names) for line in receipt.ignored
    )
    return Assent.PLAIN if accounted_for else Assent.HEDGED


def _is_courtesy(line: Remark, names: set[str]) -> bool:
    """Whether the line is only his name, or a greeting or sign-off with no doubt in it.

    "Thanks, but no" begins like a sign-off, and is not one.
    """
    if (words := _words(line.text)) and words <= names:
        return True
    doubts = (holds(rule, line.text) for rule in ("denial", "hedge", "misgiving"))
    return line.sort == "courtesy" and not any(doubts)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", fold(text)))
