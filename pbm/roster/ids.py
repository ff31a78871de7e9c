"""Making an id from a name."""

from collections.abc import Container
from itertools import count

from pbm.common.text import fold
from pbm.roster.cells import RESERVED_IDS, bare
from pbm.rules.house import Rules

# The GM may choose one of these. With a digit after it, some would still be a test: DC2, SL2.
_MISLEADING = {
    *("uh", "kob", "fb", "ssr", "sr", "fr", "er", "dc", "fc", "sl", "sp", "gm", "wk", "wks"),
    *("no", "yes", "all", "any", "me", "my", "to", "at", "if", "aim", "buy", "end", "gym"),
    *("club", "give", "live", "join", "vote", "help", "spar", "mail", "note", "char", "rest"),
}


def initials(name: str) -> str:
    words = [fold(word) for word in name.replace("'", " ").replace("-", " ").split()]
    letters = "".join(word[0] for word in words if word[:1].isascii() and word[:1].isalpha())
    return letters.upper()[:4] if len(letters) > 1 else f"M{letters.upper()}"


def numbered(stem: str, taken: Container[str]) -> str:
    """The stem, with a number after it if that is needed to make a free id.

    `taken` holds folded ids.
    """
    ids = (stem if n == 1 else f"{stem}{n}" for n in count(1))
    return next(id for id in ids if fold(id) not in taken and fold(id) not in {*RESERVED_IDS, "gm"})


def id_for(name: str, taken: Container[str], rules: Rules) -> str:
    """A free id made from the name's initials.

    Initials that read as a test, a keyword or a regiment run on into his surname (12.1).
    """
    words = _MISLEADING | RESERVED_IDS | set(map(fold, rules.regiments))
    stem, surname = initials(name), bare(name.strip().rpartition(" ")[2])
    more = (letter.upper() for letter in surname[1:] if letter.isascii() and letter.isalpha())
    while fold(stem) in words:
        stem += next(more, "X")
    return numbered(stem, taken)
