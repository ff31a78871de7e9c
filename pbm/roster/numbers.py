"""Numbers and months, as people and spreadsheets spell them."""

import re
import unicodedata
from fractions import Fraction

from pbm.common.errors import PbmError
from pbm.common.text import fold, plain
from pbm.rules.months import NAMES, is_month

_ROUNDING = Fraction(1, 10**6)  # A spreadsheet's sums are off by less than this.


def number(text: str, step: Fraction, least: int, most: int) -> Fraction:
    """Reads a number, which must be a multiple of `step` and within the limits."""
    exact = _read(text, thousands=most >= 1000)
    value = round(exact / step) * step
    if abs(value - exact) > _ROUNDING:
        if step == 1:
            raise PbmError(f'"{text}" is not a whole number. Round it.')
        raise PbmError(f'"{text}" does not go by steps of {float(step):g}. Try {float(value):g}.')
    if not least <= value <= most:
        raise PbmError(f'"{text}" is out of range. Give a number from {least} to {most}.')
    return value


def _read(text: str, thousands: bool) -> Fraction:
    typed = unicodedata.normalize("NFKC", re.sub("(?=[¼½¾])", " ", text))
    typed = " ".join(plain(typed).replace("⁄", "/").lstrip("'").split())
    typed = re.sub(r"^\((.*)\)$|^(.+)-$", r"-\1\2", typed)  # An accountant's debt.
    if mixed := re.fullmatch(r"(\d{1,9}) (\d)/([1-9])", typed):
        return int(mixed[1]) + Fraction(int(mixed[2]), int(mixed[3]))
    if thousands and re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]000", typed):
        raise PbmError(
            f'"{text}" could be {typed[:-4]} or {typed[:-4]}000. Write it with digits alone.'
        )
    grouped = re.fullmatch(r"[+-]?[1-9]\d{0,2}([ ',.])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?", typed)
    if thousands and grouped:
        typed = typed.replace(grouped[1], "")
    if not re.fullmatch(r"[+-]?(\d{1,20}[.,]?|\d{0,20}[.,]\d{1,20})([eE][+-]?\d\d?)?", typed):
        raise PbmError(f'"{text}" is not a number. Write it in digits, such as 12.')
    return Fraction(typed.replace(",", "."))


def month(text: str) -> str:
    """Reads a month, such as 1625-04 or April 1625.

    The first day of the month will do, since that is what a spreadsheet makes of one.
    """
    typed = fold(text).removesuffix(" 00:00:00")
    for count, name in enumerate(NAMES, 1):
        typed = re.sub(rf"\b({name}|{name[:3]})\b", str(count), typed, flags=re.IGNORECASE)
    parts = re.split(r"[-/., ]+", typed)
    years = [part for part in parts if len(part) == 4]
    rest = [part.lstrip("0") for part in parts if len(part) != 4]
    if len(rest) == 2 and "1" in rest:
        rest.remove("1")
    if len(years) == len(rest) == 1 and is_month(written := f"{years[0]}-{rest[0]:0>2}"):
        return written
    raise PbmError(f'"{text}" is not a month. Write it like 1625-04.')
