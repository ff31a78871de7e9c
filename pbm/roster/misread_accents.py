"""Recognising a name whose accents were lost to an old encoding.

Excel's Macintosh and MS-DOS kinds of CSV are read as Windows-1252, since no library tells a short
file of the three apart every time. "André" then comes out as "AndrŽ" or "Andr‚", which no name is.
A misreading that could be a real name, as "Jšrg" could for "Jörg", is let through.
"""

import re
import unicodedata

_LETTER = r"[^\W\d_]"
_SIGNS = (
    # A control character, or the mark that stands for a lost one. Tabs and line breaks are typed.
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffd]",
    # A symbol that no name has: "ƒtienne", "Ch‰tillon", "Fran‡ois".
    r"[ƒˆ‰‡˜]",
    # A mark that may open a word or stand alone, but follows a letter: "Andr‚", "C™me".
    rf"(?<={_LETTER})[‚„•¡¿™¢¤¥¦§¨©¬¯±¶]",
    # Any other punctuation inside a word: "Beno”t", "C“me".
    rf"(?<={_LETTER})[“”‹›†£](?={_LETTER})",
    # An ellipsis before the name's end, in place of "à" or "Ö".
    r"…(?=.)",
    # A capital among small letters: "AndrŽ", "LŽon", "dÕArc". Not every one, for "Ó hÉalaí".
    rf"(?<=[a-z])[ŽŠŒŸÏÕÆ]|(?<={_LETTER})[ŽŠŒŸÏÕ](?=[a-z])",
    # An opening quote in place of "ë": "No‘l". In "d‘Arc" and "Ka‘ahumanu" it is meant.
    r"(?<=[ao])‘(?=[ls]|\s|$)",
    # A long dash in place of "û" or "ñ": "Br–lart". In "Bar–le–Duc" it is meant.
    r"(?<=[A-Za-z])[–—](?<!–le–|–la–|–de–|–en–|–at–)(?=[a-z]+(?:\s|$))",
)
_MISREAD = re.compile("|".join(_SIGNS))


def misread_character(name: str) -> str | None:
    """The first character that stands where no name has it. Typography must not yet be tidied."""
    found = _MISREAD.search(unicodedata.normalize("NFC", name))
    return found and found[0]
