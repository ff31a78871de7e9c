"""Signs and numbers that are spelt out, as they are in a letter that was spoken to a phone."""

from collections.abc import Sequence

from pbm.orders.peg.vocabulary import literals
from pbm.orders.peg.words import Token, words

SPOKEN_SIGNS = {
    "comma": ",",
    "colon": ":",
    "semicolon": ";",
    "dash": "-",
    "full stop": ".",
    "fullstop": ".",
    "new line": ".",
    "newline": ".",
    "next line": ".",
    "new paragraph": ".",
    "question mark": "?",
    "exclamation mark": "!",
    "exclamation point": "!",
    "open bracket": "(",
    "close bracket": ")",
}
# The grammar knows these as words, so they become figures only within a larger number.
SMALL_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4}
_TENS = {
    "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50,
    "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90,
}  # fmt: skip
FIGURES = {
    "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10, "twelve": 12, "fifteen": 15,
    **_TENS, "hundred": 100,
}  # fmt: skip
_UNITS = SMALL_NUMBERS | {str(figure): figure for figure in range(5, 10)}
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}
_HEARD_AS = {"won": "1", "to": "2", "too": "2", "tree": "3", "for": "4", "fore": "4", **_ROMAN}
ORDINALS = {"1": "1st", "2": "2nd", "3": "3rd", "4": "4th"}


def longer_number(above: Token, token: Token, text: str) -> int | None:
    """The number that `above` becomes if this token is part of it, as in "two hundred and fifty".

    Each word that is in `FIGURES` has been put in figures already.
    """
    typed_above, typed = (text[one.start : one.end].lower() for one in (above, token))
    if typed == "hundred":
        count = 1 if above.word == "a" else _UNITS.get(above.word)
        return 100 * count if count else None
    if not (typed_above[:1].isalpha() and above.word.isdecimal()):
        return None
    so_far = int(above.word)
    if so_far % 10 == 0 and so_far > 10 and token.word in _UNITS:
        return so_far + _UNITS[token.word]
    if so_far % 100 == 0 and typed in _TENS:
        return so_far + _TENS[typed]
    if typed_above.endswith("hundred") and typed == "and" and _starts_with_tens(text[token.end :]):
        return so_far
    return None


def _starts_with_tens(text: str) -> bool:
    return any(word in _TENS for word in words(text)[:1])


def is_spoken_stop(token: Token, line: Sequence[Token], text: str) -> bool:
    """Dictation's "period", though not in "this period", or the STOP of a mock telegram."""
    if token.word == "period":
        return not line or line[-1].word not in literals("before_a_week")
    return token.word == "stop" and text.isupper() and text.count(" STOP") > 1


def ends_in_noise(line: Sequence[Token]) -> bool:
    """Whether its last word is an "uh" that stands alone, and cannot mean under half."""
    said = [one.word for one in line[-2:]]
    if said not in (["uh"], [",", "uh"]):
        return False
    return not any(one.word in literals("before_tests") for one in line)


def week_as_meant(line: Sequence[Token], token: Token) -> tuple[str, str] | None:
    """The right words for the line's last token and this one, if they are a week's name misheard.

    Such are "weak 2", "II week" and "week too".
    """
    above = line[-1].word if line else ""
    if above in ("weak", "wee") and (token.word.isdigit() or token.word in SMALL_NUMBERS):
        return "week", token.word
    if token.word == "week" and above in _ROMAN and len(line) == 1:
        return ORDINALS[_ROMAN[above]], "week"
    if above == "week" and token.word in _HEARD_AS and not _names_its_week_already(line):
        return "week", _HEARD_AS[token.word]
    return None


def _names_its_week_already(line: Sequence[Token]) -> bool:
    """In "the first week to practise", "to" is no number. Nor is "I" in "the 2. week I rest"."""
    match [token.word for token in line[-4:]]:
        case ["the" | "and", figure, ".", "week"] if figure.isdigit():
            return True
        case [*_, before, "week"]:
            return before in literals("before_a_week")
    return False
