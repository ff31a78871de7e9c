"""Text as people type and save it: encodings, typography, near misses."""

import math
import re
import unicodedata
from collections.abc import Iterable

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "cp1252", "mac_roman", "cp850"]
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛′´`ʼ", "'")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys(
        "\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))), " "
    )
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
)
_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w-]+(\.[\w-]+)*", re.ASCII)
_LONGEST_ADDRESS = 254  # RFC 5321.
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l"})


def decode(data: bytes) -> str:
    """The text of a file that names no encoding, with every line ending in a newline alone."""
    from charset_normalizer import from_bytes  # Late: many commands read no file.

    # With no threshold, the least unlikely reading is taken, however odd the text.
    readings = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    # Other encodings are almost never sound UTF-8 by chance, but for UTF-16 with its zeros.
    sound = [one for one in readings if "utf_8" in one.could_be_from_charset and 0 not in data]
    return re.sub(r"\r\n?", "\n", str(sound[0] if sound else readings.best()))


def plain(text: str) -> str:
    """The text with a typewriter's quotes, dashes and spaces, and nothing invisible."""
    return unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)


def fold(text: str) -> str:
    """A form for comparing names, in which case, accents, spacing and typography do not matter."""
    if not text.isascii() or "`" in text:
        letters = unicodedata.normalize("NFKD", plain(text).casefold().translate(_LIGATURES))
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(text.lower().split())


def near_misses(word: str, known: Iterable[str], limit: int = 3) -> list[str]:
    """Those of `known` that `word` could be a slip for, nearest first."""
    from rapidfuzz.distance import OSA  # Late: only a mistake needs it.

    typed = fold(word)
    slips = 1 + len(typed) // 4
    scored = sorted((OSA.distance(typed, fold(one), score_cutoff=slips), one) for one in set(known))
    return [one for distance, one in scored if distance <= slips][:limit]


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to end an error with, or nothing if no known word is near."""
    nearest = near_misses(word, known, limit=1)
    return f' Did you mean "{nearest[0]}"?' if nearest else ""


def is_address(text: str) -> bool:
    """Whether this is one bare mail address that any SMTP server can be handed."""
    return len(text) <= _LONGEST_ADDRESS and _ADDRESS.fullmatch(text) is not None


def ascii_address(typed: str) -> str:
    """The address without the unseen marks of pasting, and with its domain in ASCII (RFC 5890).

    What cannot be put so is returned as it is, for `is_address` to refuse.
    """
    if typed.isascii():
        return typed.strip()
    import idna  # Late: few addresses need it. Python's own codec sends "ß" to another domain.

    seen = "".join(one for one in typed if unicodedata.category(one) != "Cf").strip()
    local, _, domain = seen.rpartition("@")
    if not local or domain.isascii() or len(seen) > _LONGEST_ADDRESS:
        return seen
    try:
        return f"{local}@{idna.encode(domain, uts46=True).decode()}"
    except UnicodeError:
        return seen


def odd_letter(address: str) -> str:
    """The first character before the @ that not every mail server takes, or "" if there is none."""
    return next((one for one in address.rpartition("@")[0] if not one.isascii()), "")


def why_no_address(address: str) -> str:
    """A sentence for the GM, if the cause is one that he might not see."""
    letter = odd_letter(address)
    return f' Not every mail server takes "{letter}" before the @.' if letter else ""


def mailbox_of(address: str) -> str:
    """What all spellings of an address share: no case, no +tag, and at Gmail no dots."""
    local, _, domain = ascii_address(address).lower().rpartition("@")
    local = local.partition("+")[0]
    if domain in ("gmail.com", "googlemail.com"):
        return f"{local.replace('.', '')}@gmail.com"
    return f"{local}@{domain}"


def words_of(text: str) -> list[str]:
    """The words of the text, split at spaces but not inside double quotes.

    An apostrophe is part of a name.
    """
    return [
        word.replace('"', "")
        for word in re.findall(r'(?:"[^"]*"|[^\s"])+', plain(text).rstrip("."))
    ]
