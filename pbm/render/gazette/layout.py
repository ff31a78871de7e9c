"""Lays the paper out: as text, for the site, and at several lengths for the mail."""

from msgspec.structs import replace

from pbm.render.gazette.paper import Chronicle, Notices, Paper
from pbm.render.gazette.people import career_path
from pbm.render.gazette.typesetting import broken, centred, column, fenced, verse
from pbm.render.printer import Printer

MAIL_BYTES = 72_000  # In base64 this is 98,500 bytes, and Gmail clips a mail's HTML near 102,000.
_SHORT_ENOUGH = 20_000  # It leaves room for two private reports and a form.
# The most stories after the lead, items in any other column, and lines of the standings.
_CUTS = ((11, 40, 60), (11, 20, 30), (9, 10, 20), (3, 6, 10), (0, 3, 0), (0, 0, 0))
_ROOM_FOR_TOWN = 6  # The least of those items at which the town's news stays.
_LONGEST_PIECE = 3000  # Characters of a player's or the GM's text, in an abridged paper.


def as_text(printer: Printer, paper: Paper) -> str:
    return printer.render(
        "gazette/paper.txt.j2",
        paper=paper,
        centred=centred,
        column=column,
        fenced=fenced,
        verse=verse,
    )


def as_html(printer: Printer, paper: Paper) -> str:
    return printer.render("gazette/paper.html.j2", paper=paper, broken=broken, career=career_path)


def for_mail(printer: Printer, paper: Paper) -> tuple[str, tuple[str, ...]]:
    """The whole, or nothing if no mail could hold it; and ever shorter abridgements."""

    def render(view: Paper, abridged: bool) -> str:
        return printer.render(
            "gazette/mail-paper.html.j2", paper=view, whole=paper, abridged=abridged, broken=broken
        )

    whole = render(paper, False)
    abridgements, shortest = [], size(whole)
    for cut in _CUTS:
        if shortest > _SHORT_ENOUGH or cut is _CUTS[-1]:
            html = render(_abridged(paper, *cut), True)
            if size(html) < min(shortest, MAIL_BYTES):
                abridgements.append(html)
                shortest = size(html)
    return whole if size(whole) < MAIL_BYTES else "", tuple(abridgements)


def size(html: str) -> int:
    """As it travels, with two bytes to end a line."""
    return len(html.encode(errors="replace")) + html.count("\n")


def _abridged(paper: Paper, stories: int, items: int, rows: int) -> Paper:
    def cut(notices: Notices, most: int = items) -> Notices:
        kept = tuple(item for item in notices.items if len(item.text) <= _LONGEST_PIECE)[:most]
        return Notices(notices.intro if most else "", kept)

    def leads(news: Chronicle) -> Chronicle:
        return Chronicle(news.chapters if items >= _ROOM_FOR_TOWN else ())

    lead = paper.lead
    if len(lead.text) > _LONGEST_PIECE:
        lead = replace(lead, text=lead.text[:_LONGEST_PIECE].rsplit(" ", 1)[0] + "…")
    return replace(
        paper,
        lead=lead,
        stories=tuple(one for one in paper.stories if len(one.text) <= _LONGEST_PIECE)[:stories],
        briefs=paper.briefs[:items],
        obituaries=paper.obituaries[:items],
        verdicts=cut(paper.verdicts),
        challenges=cut(paper.challenges, 3 * items),  # The next ballot matters most.
        causes=cut(paper.causes),
        schools=cut(paper.schools),
        honours=cut(paper.honours),
        town=leads(paper.town),
        front=leads(paper.front),
        year=cut(paper.year),
        press=tuple(one for one in paper.press if len(one.text) <= _LONGEST_PIECE)[: items // 2],
        editorial=paper.editorial if items and len(paper.editorial) <= _LONGEST_PIECE else "",
        standings=paper.standings[:rows],
    )
