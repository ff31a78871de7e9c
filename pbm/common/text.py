"""Text as people type and save it: encodings, typography, misspellings and mail addresses."""

import re
import unicodedata
from collections.abc import Iterable

# Latin-1 fits any bytes, so every file is read somehow. Mac Roman and cp850 are left out, since
# with them some short files in Windows-1252 are misread.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛′´`ʼ", "'")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys(
        "\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))), " "
    )
    # Marks that cannot be seen: soft hyphens, marks of direction, and what dictation leaves.
    | dict.fromkeys("\u00ad\u034f\u061c\u180e\u200b\u200e\u200f\ufeff\ufff9\ufffa\ufffb\ufffc", "")
    | dict.fromkeys(map(chr, [*range(0x202A, 0x202F), *range(0x2060, 0x2070)]), "")
    | dict.fromkeys("\u2800\u3164\uffa0", " ")
)
# A joiner belongs between the parts of an emoji, or the letters of a script such as Persian.
_JOINER, _JOINABLE = "[\u200c\u200d]", "[\u0600-\u1dff\u2100-\U0001faff]"
_STRAY_JOINER = f"(?<!{_JOINABLE}){_JOINER}|{_JOINER}(?!{_JOINABLE})"
_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w-]+(\.[\w-]+)*", re.ASCII)
_LONGEST_ADDRESS = 254  # RFC 5321.
_FOLDED = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "\u200c": "", "\u200d": ""})


def decode(data: bytes) -> str:
    """The text of a file that names no encoding, with every line ending in a newline alone."""
    from charset_normalizer import from_bytes  # Late: an idle run reads no such file.

    # An empty sample turns off the library's guessing by language, which misreads short texts
    # such as "£5". It then goes by the byte-order mark, or takes the first encoding that fits.
    readings = from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False
    )
    return re.sub(r"\r\n?", "\n", str(readings.best()))


def plain(text: str) -> str:
    """The text with a typewriter's quotes, dashes and spaces, and no stray invisible marks."""
    text = unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)
    if "\u200c" in text or "\u200d" in text:  # The pattern is slow to compile, and seldom needed.
        return re.sub(_STRAY_JOINER, "", text)
    return text


def fold(text: str) -> str:
    """A form for comparing names, in which case, accents, spacing and typography do not matter."""
    if not text.isascii() or "`" in text:
        letters = unicodedata.normalize("NFKD", plain(text).casefold().translate(_FOLDED))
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
    """A sentence that points out a non-ASCII letter before the @, or nothing if there is none."""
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
