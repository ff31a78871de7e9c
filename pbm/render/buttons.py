"""A plain mail as HTML, with buttons that write the answer.

The HTML is made from the text, so the two say the same whatever the GM has restyled.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import quote

from markupsafe import Markup, escape
from msgspec import Struct
from msgspec.structs import replace

from pbm.common.link_tokens import TOKEN
from pbm.render.pages import Mail
from pbm.render.printer import Printer
from pbm.rules.characters import Character
from pbm.rules.court.front import Service
from pbm.rules.months import WEEKS

BUTTONS = "mail/buttons.html.j2"
LONGEST_LINK = 1500  # Characters. Some programs drop what is past 2,000.
LARGEST_PAGE = 95_000  # Bytes. Gmail clips at 102 KB.

_TOKEN_GROWS = 25  # By this many characters a real token is longer than its placeholder.
_LINE_LENGTH = 600  # A line of HTML is broken at the first space past this.
_LETTERS = "mail/button_letters.txt.j2"
_ORDER_PAGE = "<!--order page-->"
_GAP = re.compile(r"\n\s*\n")
_HEADING = re.compile(r"[A-Z][A-Z ?]{3,40}(?: \d{1,4})?")
_GUIDE_HEADING = re.compile(r"#{1,3} (.+)")
_ALIGNED = re.compile(r"\S   +\S| \.{5,} |% #")  # Columns, the dots of his sheet, or a bar chart.


class Inset(Struct, frozen=True):
    """HTML in place of a passage of the text. If the text has no such passage, it goes last."""

    passage: str
    html: str


def as_html(text: str) -> str:
    return "".join(_paragraph(one) for one in _GAP.split(text.strip("\n")) if one.strip())


def _paragraph(text: str) -> str:
    safe = str(escape(text))
    if _HEADING.fullmatch(text):
        return f"<h2>{safe}</h2>"
    if title := _GUIDE_HEADING.fullmatch(safe):
        return f"<h2>{title[1]}</h2>"
    # The plain tests come first only because the pattern is slow, and few paragraphs pass them.
    if any(mark in text for mark in ("   ", ".....", "% #")) and _ALIGNED.search(text):
        return f"<pre>{safe}</pre>"
    return "<p>" + safe.replace("\n", "<br>") + "</p>"


def with_html(printer: Printer, mail: Mail, *choices: Sequence[Inset]) -> Mail:
    """The mail with an HTML part, made with the first of the `choices` that keeps it small enough.

    If none does, the mail stays plain text.
    """
    for insets in choices:
        body = Markup(_with_insets(mail.text, insets))
        page = _for_the_wire(printer.macro(BUTTONS, "page", subject=mail.subject, body=body))
        if len(page) + token_growth(page) <= LARGEST_PAGE:
            return replace(mail, html=page)
    return mail


def token_growth(html: str) -> int:
    """How much longer the HTML will be once its tokens are filled in."""
    return _TOKEN_GROWS * html.count(TOKEN)


def _for_the_wire(page: str) -> str:
    """The page in ASCII, and in lines short enough for SMTP, so that it can be sent unencoded."""
    page = page.encode("ascii", "xmlcharrefreplace").decode()
    lines, at = [], 0
    while (end := page.find(" ", at + _LINE_LENGTH)) >= 0:
        if (ended := page.rfind("\n", at, end)) >= 0:
            end = ended
        lines.append(page[at:end])
        at = end + 1
    return "\n".join([*lines, page[at:]])


def _with_insets(text: str, insets: Sequence[Inset]) -> str:
    """The text as HTML. `insets` are in the order of their passages in it."""
    pieces, unplaced = [], []
    for inset in insets:
        if (passage := inset.passage.strip()) and (at := text.find(passage)) >= 0:
            pieces += [as_html(text[:at]), inset.html]
            text = text[at + len(passage) :]
        else:
            unplaced.append(inset.html)
    return "".join([*pieces, as_html(text), *unplaced])


def vote_buttons(printer: Printer, number: int, character: str | None) -> str:
    return printer.macro(BUTTONS, "vote", **vote_links(printer, number, character))


def vote_links(printer: Printer, number: int, character: str | None) -> dict[str, Markup]:
    return {
        f"{stance}_link": _link(printer, "vote", number=number, stance=stance, character=character)
        for stance in ("for", "against")
    }


@lru_cache(maxsize=64)  # Every player's mail has the same few.
def favour_links(printer: Printer, whom: str, character: str | None) -> dict[str, Markup]:
    """Each spends one favour, on the man with this id."""
    return {
        f"{letter}_link": _link(printer, letter, whom=whom, character=character)
        for letter in ("back", "oppose")
    }


def yes_button(printer: Printer) -> str:
    return printer.macro(BUTTONS, "yes", link=_link(printer, "yes"))


def form_button(
    printer: Printer, character: str | None, at_front: bool, votes: Sequence[tuple[int, str]] = ()
) -> str:
    """`votes` are numbers and their comments, and are left out if the link has no room for them."""
    weeks = () if at_front else WEEKS
    link = _link(printer, "form", character=character, weeks=weeks, votes=votes)
    if votes and len(link) > LONGEST_LINK:
        return form_button(printer, character, at_front)
    return printer.macro(BUTTONS, "form", link=link, character=character)


def gazette_button(printer: Printer, character: str | None, at_front: bool) -> str:
    link = _link(printer, "form", character=character, weeks=() if at_front else WEEKS, votes=())
    return printer.macro(BUTTONS, "in_gazette", link=link, character=character)


def heir_button(printer: Printer, character: str | None) -> str:
    """A player with several men needs `character` to write as the dead one."""
    link = _link(printer, "heir", character=character)
    return printer.macro(BUTTONS, "heir", link=link, character=character)


def letter_button(printer: Printer, character: str | None, lines: Sequence[str]) -> str:
    link = _link(printer, "letter", character=character, lines=lines)
    return printer.macro(BUTTONS, "letter", link=link)


def front_buttons(printer: Printer, service: Service, character: str | None) -> str:
    def link(lines: Sequence[str]) -> Markup:
        return _link(printer, "letter", character=character, lines=lines)

    return printer.macro(
        "court/front.html.j2", "buttons", it=service, link=link, character=character
    )


def first_letter_button(printer: Printer, lines: Sequence[str]) -> str:
    link = _link(printer, "letter", character=None, lines=lines)
    return printer.macro(BUTTONS, "first_letter", link=link)


def with_order_page(
    printer: Printer, mail: Mail, url: str, men: Sequence[Character], month: str
) -> Mail:
    """The mail, with a button to the order page for each of the reader's men."""
    html = mail.html or with_html(printer, mail, []).html
    if not html:
        return mail
    buttons = "".join(
        printer.macro(
            BUTTONS,
            "order_page",
            link=_order_page_link(url, man, month),
            character=man.id if len(men) > 1 else None,
        )
        for man in men
    )
    before, mark, after = html.partition(_ORDER_PAGE if _ORDER_PAGE in html else "</body>")
    return replace(mail, html=f"{before}\n{_for_the_wire(buttons)}{mark}{after}")


def _order_page_link(url: str, man: Character, month: str) -> Markup:
    """His id, his debt and his token are in the fragment, which a browser does not send out.

    A debt is given with its month, so that a later month's page does not go by an old link.
    """
    debt = f"&in_debt={month}" if man.debt else ""
    return escape(f"{url}#man={quote(man.id, safe='')}{debt}&token=") + Markup(TOKEN)


def _link(printer: Printer, letter: str, **details: object) -> Markup:
    """A mailto: link (RFC 6068). The token is in the subject, where editing cannot lose it."""
    subject, _, body = printer.macro(_LETTERS, letter, **details).strip().partition("\n")
    address = quote(str(printer.environment.globals["address"]), safe="@")
    subject = quote(f"{subject} ", safe=":")
    body = quote(body.replace("\n", "\r\n"), safe=":")
    return Markup(f"mailto:{address}?subject={subject}{TOKEN}&amp;body={body}%0D%0A")
