"""Where a man stands, in words."""

from typing import Literal

from msgspec import Struct

from pbm.render.printer import Printer
from pbm.rules.advice import Advice
from pbm.rules.court.antechamber import AtCourt, Hearing
from pbm.rules.court.front import Service
from pbm.rules.house import Rules
from pbm.rules.society.prospects import Prospects
from pbm.rules.tips import Tip

Basis = Literal["standing", "none new", "sample"]  # Which orders are counted.

_WORDS, _COURT = "mail/prospects.txt.j2", "court/forecast.txt.j2"
_MOST_TIPS = 3  # Status has them all.


class ToldProspects(Struct, frozen=True):
    it: Prospects
    standing: list[str]  # Paragraphs: his SP, and his money.
    openings: list[str]  # One for each kind, of several lines.
    court: AtCourt | None = None
    service: Service | None = None


def told_prospects(
    printer: Printer,
    it: Prospects,
    rules: Rules,
    basis: Basis = "standing",
    *,
    whole: bool = False,
    advice: Advice | None = None,
) -> ToldProspects:
    """`advice` is given in a game with the court. `whole` asks for all that is open to him."""

    def paragraphs(template: str, macro: str, **details: object) -> list[str]:
        text = printer.macro(template, macro, **details)
        return [one.strip() for one in text.split("\n\n") if one.strip()]

    standing = paragraphs(_WORDS, "points", it=it, rules=rules, basis=basis)
    for danger in it.dangers:
        standing += paragraphs(_WORDS, "danger", it=danger, rules=rules)
    standing += paragraphs(_WORDS, "money", it=it, rules=rules)
    if advice is None:
        openings = paragraphs(_WORDS, "openings", it=it, rules=rules, whole=whole)
        return ToldProspects(it, standing, openings)

    standing += paragraphs(_COURT, "at_court", it=advice.court, whole=whole)
    standing += paragraphs(
        _COURT, "campaign", engagement=advice.engagement, it=advice.service, rules=rules
    )
    shown = advice.tips if whole else advice.tips[:_MOST_TIPS]
    tips = [_tip_text(printer, tip, rules) for tip in shown]
    openings = paragraphs(_WORDS, "best_moves", tips=tips, whole=whole)
    if whole:
        openings += paragraphs(_COURT, "other_vacancies", it=advice.court)
        openings += paragraphs(_WORDS, "openings", it=it, rules=rules, whole=True)
    return ToldProspects(it, standing, openings, advice.court, advice.service)


def _tip_text(printer: Printer, tip: Tip, rules: Rules) -> str:
    return printer.line(f"{tip.chapter}/forecast.txt.j2", tip.macro, rules=rules, **tip.details)


def hearing_text(printer: Printer, hearing: Hearing, reader: str) -> str:
    return printer.line(_COURT, "hearing", it=hearing, reader=reader)


def prospects_text(printer: Printer, told: ToldProspects) -> str:
    parts = {"it": told.it, "standing": told.standing, "openings": told.openings}
    return printer.macro(_WORDS, "passage", **parts).strip()


def not_yet_known(printer: Printer, month: str) -> str:
    return printer.line(_WORDS, "not_yet", month=month)
