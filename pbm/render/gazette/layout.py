"""Lays the paper out: as text, for the site, and at several lengths for the mail."""

from msgspec import Struct
from msgspec.structs import replace

from pbm.render.gazette.paper import Article, Form, Item, Paper, Row, Section, Whereabouts
from pbm.render.gazette.people import career_path
from pbm.render.gazette.typesetting import broken, centred, column, fenced, tabulated, verse
from pbm.render.printer import Printer

MAIL_BYTES = 72_000  # In base64 this is 98,500 bytes, and Gmail clips a mail's HTML near 102,000.
_SHORT_ENOUGH = 20_000  # It leaves room for two private reports and a form.
_SHORT_TEXT_BYTES = 50_000  # Of the text, in a game too large to mail it whole.
_ROOM_FOR_TOWN = 6  # The least of those items at which the town's news stays.
_LONGEST_PIECE = 3000  # Characters of a player's or the GM's text, in an abridged paper.


class _Cut(Struct, frozen=True):
    """The most that an abridgement keeps."""

    stories: int  # After the lead.
    items: int  # In any other section.
    rows: int  # Of the standings.


_CUTS = (
    _Cut(11, 40, 60),
    _Cut(11, 20, 30),
    _Cut(9, 10, 20),
    _Cut(3, 6, 10),
    _Cut(0, 3, 0),
    _Cut(0, 0, 0),
)

# The site's page is made of bands, one under another. Sections in one band may share its columns.
_BANDS = {
    Form.LEAD: "lead",
    Form.FEATURES: "features",
    Form.STORIES: "stories",
    Form.BRIEFS: "stories",
    Form.OBITUARIES: "stories",
    Form.CHRONICLE: "news",
    Form.WEEKS: "news",
    Form.BRACKET: "news",
    Form.NOTICES: "notices",
    Form.PRESS: "notices",
    Form.EDITORIAL: "notices",
    Form.NOTHING: "foot",
    Form.STANDINGS: "foot",
}


def as_text(printer: Printer, paper: Paper) -> str:
    return printer.render(
        "gazette/paper.txt.j2",
        paper=paper,
        centred=centred,
        column=column,
        fenced=fenced,
        tabulated=tabulated,
        verse=verse,
    )


def as_short_text(printer: Printer, paper: Paper) -> str:
    """The longest abridgement that is short enough."""
    for cut in _CUTS:
        text = as_text(printer, _abridgement(paper, cut))
        if size(text) <= _SHORT_TEXT_BYTES:
            break
    return text


def as_html(printer: Printer, paper: Paper) -> str:
    bands: dict[str, list[Section]] = {band: [] for band in _BANDS.values()}
    for section in paper.sections:
        bands[_BANDS[section.form]].append(section)
    return printer.render(
        "gazette/paper.html.j2", paper=paper, bands=bands, broken=broken, career=career_path
    )


def for_mail(printer: Printer, paper: Paper, *, attached: bool) -> tuple[str, tuple[str, ...]]:
    """The whole, or nothing if no mail could hold it; and ever shorter abridgements.

    `attached` is whether a player who gets an abridgement gets the whole paper with it.
    """

    def render(view: Paper, abridged: bool) -> str:
        return printer.render(
            "gazette/mail-paper.html.j2",
            paper=view,
            abridged=abridged,
            attached=attached,
            broken=broken,
        )

    whole = render(paper, False)
    abridgements, shortest = [], size(whole)
    for cut in _CUTS:
        if shortest > _SHORT_ENOUGH or cut is _CUTS[-1]:
            html = render(_abridgement(paper, cut), True)
            if size(html) < min(shortest, MAIL_BYTES):
                abridgements.append(html)
                shortest = size(html)
    return whole if size(whole) < MAIL_BYTES else "", tuple(abridgements)


def size(html: str) -> int:
    """As it travels, with two bytes to end a line."""
    return len(html.encode(errors="replace")) + html.count("\n")


def _abridgement(paper: Paper, cut: _Cut) -> Paper:
    return replace(paper, sections=tuple(_abridged(section, cut) for section in paper.sections))


def _abridged(section: Section, cut: _Cut) -> Section:
    kept = _kept(section, cut)
    return replace(
        section,
        pieces=kept,
        intro=section.intro if cut.items or section.form is Form.NOTHING else "",
        briefs=(),
        bracket=section.bracket if cut.items else None,
        left_out=len(section.pieces) - len(kept) + len(section.briefs),
    )


def _kept(section: Section, cut: _Cut) -> tuple[Article | Item | Row | Whereabouts, ...]:
    pieces = section.pieces
    short = tuple(
        one
        for one in pieces
        if isinstance(one, Row | Whereabouts) or len(one.text) <= _LONGEST_PIECE
    )
    match section.form:
        case Form.LEAD:
            return tuple(_clipped(one) for one in pieces if isinstance(one, Article))
        case Form.FEATURES | Form.STORIES:
            return short[: cut.stories]
        case Form.BRIEFS | Form.OBITUARIES | Form.NOTHING:
            return pieces[: cut.items]
        case Form.CHRONICLE:
            return pieces if cut.items >= _ROOM_FOR_TOWN else ()
        case Form.NOTICES if section.name == "challenges":  # The next ballot matters most.
            return short[: 3 * cut.items]
        case Form.NOTICES | Form.EDITORIAL:
            return short[: cut.items]
        case Form.WEEKS:
            return pieces if len(pieces) <= cut.items else ()
        case Form.BRACKET:
            return ()
        case Form.PRESS:
            return short[: cut.items // 2]
        case Form.STANDINGS:
            return pieces[: cut.rows]


def _clipped(lead: Article) -> Article:
    if len(lead.text) <= _LONGEST_PIECE:
        return lead
    return replace(lead, text=lead.text[:_LONGEST_PIECE].rsplit(" ", 1)[0] + "…", parts=())
