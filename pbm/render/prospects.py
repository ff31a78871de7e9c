"""Where a man stands, in words."""

from typing import Literal

from msgspec import Struct

from pbm.render.printer import Printer
from pbm.rules.house import Rules
from pbm.rules.society.prospects import Prospects

Basis = Literal["standing", "none new", "sample"]  # Which orders are counted.

_WORDS = "mail/prospects.txt.j2"


class ToldProspects(Struct, frozen=True):
    it: Prospects
    standing: list[str]  # Paragraphs: his SP, and his money.
    openings: list[str]  # One for each kind, of several lines.


def told_prospects(
    printer: Printer, it: Prospects, rules: Rules, basis: Basis = "standing", *, whole: bool = False
) -> ToldProspects:
    def paragraphs(macro: str, **details: object) -> list[str]:
        text = printer.macro(_WORDS, macro, it=it, rules=rules, **details)
        return [one.strip() for one in text.split("\n\n") if one.strip()]

    standing = paragraphs("points", basis=basis) + paragraphs("money")
    return ToldProspects(it, standing, paragraphs("openings", whole=whole))


def prospects_text(printer: Printer, told: ToldProspects) -> str:
    parts = {"it": told.it, "standing": told.standing, "openings": told.openings}
    return printer.macro(_WORDS, "passage", **parts).strip()


def not_yet_known(printer: Printer, month: str) -> str:
    return printer.line(_WORDS, "not_yet", month=month)
