"""An issue as it is published: a page, a mail to each player, and a PDF."""

import contextlib
import io
import re
from collections.abc import Sequence
from functools import cached_property, partial
from typing import NoReturn

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from pbm.common.errors import PbmError
from pbm.render.buttons import token_growth
from pbm.render.gazette import selection
from pbm.render.gazette.issue import Issue
from pbm.render.gazette.layout import MAIL_BYTES, size
from pbm.render.gazette.selection import Scrapbook, Selection
from pbm.render.gazette.typesetting import broken, centred, column, curled, fenced, printable
from pbm.render.pages import Diary, Enclosure, Mail, Page
from pbm.render.printer import Printer
from pbm.render.wording import wrap

# Stands for what differs from mail to mail. Escaping keeps it out of anything that people wrote.
_GAP = Markup("<!--gap-->")
_FRAME = "gazette/mail.html.j2"
_WORDS = "gazette/edition.txt.j2"


def gazette_page(printer: Printer, issue: Issue, diary: Diary, *, address: str) -> Page:
    html = curled(_html(printer, issue, diary, address, on_site=True))
    return Page(_text(printer, issue, diary, address), html)


def whole_paper(printer: Printer, issue: Issue, diary: Diary, *, address: str) -> Mail:
    """For a player who asks for it: all of the text, with the page attached."""
    subject = printer.line(selection.WORDS, "whole_subject", issue=issue)
    enclosure = _enclosed(issue, _html(printer, issue, diary, address))
    return Mail(subject, _text(printer, issue, diary, address), enclosure=enclosure)


def gazette_pdf(html: str) -> bytes:
    try:
        # Without its libraries, weasyprint prints an essay before it fails.
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint
    except (ImportError, OSError) as error:
        raise PbmError(
            f"A PDF needs weasyprint and its Pango libraries, which could not be loaded ({error}). "
            'Run pip install ".[pdf]" in the checkout, and install Pango if it is missing '
            "(libpango-1.0-0 and libpangoft2-1.0-0 on Debian)."
        ) from None
    # Version 68 replaced the fetching function with a class.
    fetcher = getattr(weasyprint, "URLFetcher", None)
    nothing = fetcher(allowed_protocols=()) if fetcher else _refuse
    return bytes(weasyprint.HTML(string=_unlinked(html), url_fetcher=nothing).write_pdf())


class _Buttons(Struct, frozen=True):
    """Those above the paper and below it. They hold a token, so they are never enclosed."""

    above: str = ""
    below: str = ""


class MailEdition:
    """Does the shared work once, so that each player's mail is only a joining of strings."""

    def __init__(self, printer: Printer, issue: Issue, diary: Diary, *, address: str) -> None:
        self._printer, self._issue, self._diary, self._address = printer, issue, diary, address
        self._subject = printer.line(_WORDS, "subject", issue=issue)
        self._text = _text(printer, issue, diary, address)
        self._form_text = printer.macro(_WORDS, "form_heading", diary=diary)
        self._frame = self._part("frame", issue=issue, subject=self._subject, body=_GAP)
        self._deadlines = self._part("deadlines", diary=diary, address=address)
        self._form = self._part("form", diary=diary, lines=_GAP)
        self._private = self._part("private", fragment=_GAP)
        self._signpost = self._part("signpost")
        self._report_anchor = self._part("report_anchor")
        self._overflow = self._part("overflow")
        self._papers = [(html, size(html)) for html in (issue.mail, *issue.abridgements) if html]
        self._selected = None
        if issue.selection:
            short = _text(printer, replace(issue, text=issue.selection.text), diary, address)
            self._selected = _Selected(printer, short, issue.selection)

    def for_player(
        self,
        reports: Sequence[Page],
        form: str,
        briefings: Sequence[Sequence[str]] = (),
        buttons: str = "",
        votes: str = "",
        links: Page | None = None,
        men: Sequence[str] = (),
    ) -> Mail:
        """`briefings` holds the opening lines for each of his men.

        `buttons` write his orders, and `votes` are the buttons that write his votes.
        `links` lead to the site. `men` are the ids of his men.
        """
        texts = ["\n".join(wrap(printable(line), "* ") for line in lines) for lines in briefings]
        before = [self._part("briefing", lines=lines) for lines in briefings]
        if links and links.text:
            texts.append(links.text)
        after = []
        if self._selected:
            texts += [self._selected.notice.text, self._selected.text]
            before.append(self._selected.notice.html)
            if cuttings := self._selected.cuttings(men):
                texts.append(cuttings.text)
                after.append(cuttings.html)
        else:
            texts.append(self._text)
        if form:
            texts.append(self._form_text + form)
            after.append(self._form.replace(_GAP, broken(form)))
        texts += [report.text for report in reports]
        if reports:
            before.append(self._signpost)
            after.append(self._report_anchor)
        after += [self._private.replace(_GAP, report.html) for report in reports]
        above = votes + buttons + (links.html if links else "")
        taps = _Buttons(above=above, below=buttons)
        return self._mail(texts, before, after, taps, whole=self._selected is None)

    def for_gm(self, preface: Page) -> Mail:
        before = self._part("preface", fragment=Markup(preface.html))
        return self._mail([preface.text, self._text], [before], [], _Buttons(), whole=True)

    def _mail(
        self,
        texts: list[str],
        before: list[str],
        after: list[str],
        buttons: _Buttons,
        *,
        whole: bool,
    ) -> Mail:
        """`whole` is whether the reader must get all of the paper, attached if need be."""
        text = "\n\n".join(part.rstrip("\n") for part in texts) + "\n"
        room = self._room(buttons, *before, *after)
        for paper, length in self._papers:
            if length <= room:
                enclosure = self._enclosure if whole and paper is not self._issue.mail else None
                return Mail(
                    self._subject, text, self._framed(before, paper, after, buttons), enclosure
                )
        return self._overflowing(text, before, after, buttons, whole=whole)

    def _overflowing(
        self, text: str, before: list[str], after: list[str], buttons: _Buttons, *, whole: bool
    ) -> Mail:
        """The reader's own pages are too long for a mail, so the enclosure holds them too."""
        paper = self._overflow + (self._papers[-1][0] if self._papers else "")
        room = self._room(buttons, paper)
        kept: tuple[list[str], list[str]] = [], []
        for parts, fitting in zip((before, after), kept, strict=True):
            for part in parts:
                if size(part) <= room:
                    fitting.append(part)
                    room -= size(part)
        own = Markup("".join(before + after))
        if whole:
            page = _html(self._printer, self._issue, self._diary, self._address, private=own)
        else:
            page = self._frame.replace(_GAP, own)
        html = self._framed(kept[0], paper, kept[1], buttons)
        return Mail(self._subject, text, html, _enclosed(self._issue, page))

    def _room(self, buttons: _Buttons, *parts: str) -> int:
        taken = sum(map(size, [self._frame, self._deadlines, *parts]))
        both = buttons.above + buttons.below
        return MAIL_BYTES - taken - size(both) - token_growth(both)

    def _framed(self, before: list[str], paper: str, after: list[str], buttons: _Buttons) -> str:
        parts = [*before, buttons.above, paper, self._deadlines, buttons.below, *after]
        return self._frame.replace(_GAP, "".join(parts))

    def _part(self, macro: str, **arguments: object) -> str:
        return self._printer.macro(_FRAME, macro, **arguments)

    @cached_property
    def _enclosure(self) -> Enclosure:
        html = _html(self._printer, self._issue, self._diary, self._address)
        return _enclosed(self._issue, html)


class _Selected:
    """The parts of a very large game's mail that stand in place of the whole paper."""

    def __init__(self, printer: Printer, text: str, chosen: Selection) -> None:
        self._printer, self._scrapbook, self.text = printer, Scrapbook(chosen), text
        self.notice = Page(
            printer.macro(selection.WORDS, "notice"), printer.macro(_FRAME, "selected")
        )

    def cuttings(self, men: Sequence[str]) -> Page | None:
        kept, left_out = self._scrapbook.about(men)
        if not (kept or left_out):
            return None
        macro = partial(self._printer.macro, all=kept, left_out=left_out)
        return Page(
            macro(selection.WORDS, "cuttings", column=column, fenced=fenced),
            macro(_FRAME, "cuttings", broken=broken),
        )


def _enclosed(issue: Issue, html: str) -> Enclosure:
    return Enclosure(f"gazette-{issue.month}.html", html)


def _text(printer: Printer, issue: Issue, diary: Diary, address: str) -> str:
    return printer.macro(_WORDS, "page", issue=issue, diary=diary, address=address, centred=centred)


def _html(
    printer: Printer,
    issue: Issue,
    diary: Diary,
    address: str,
    on_site: bool = False,
    private: str = "",
) -> str:
    return printer.render(
        "gazette/page.html.j2",
        issue=issue,
        paper=Markup(issue.html if on_site else _unlinked(issue.html)),
        diary=diary,
        address=address,
        on_site=on_site,
        private=private,
    )


def _unlinked(html: str) -> str:
    """Away from the site, links to its pages lead nowhere. People's quotation marks are escaped."""
    return re.sub(r'<a href="[^":]*\.html">(.*?)</a>', r"\1", html)


def _refuse(url: str) -> NoReturn:
    raise ValueError(f"The paper loads nothing: {url}")
