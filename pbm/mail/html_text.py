"""Turning HTML into the lines that its writer saw, each marked as quoted, signature or neither."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pbm.mail.html_lists import Numbering

# HTML5 reopens a formatting element in each later paragraph: 15 KB of them took lexbor 338 MB.
# It also goes over every earlier option, and every attribute of the body. Under another name
# they are ordinary elements.
_COSTLY = re.compile(
    r"(?i)(</?)(?=(?:[abisu]|big|code|em|font|nobr|small|strike|strong|tt|select|option|body|html)"
    r"[\s/>])"
)
_BLOCK = re.compile(
    r"p|div|h[1-6r]|li|[uod]l|d[td]|t[rdh]|table|pre|blockquote|center|address|section|article"
    r"|header|footer|main|aside|figure|caption|x-body"
)
_UNSEEN = frozenset({"style", "script", "title", "xml"})
_STRUCK = frozenset({"x-s", "x-strike", "del"})
_NAMING = ("id", "class", "name", "type", "data-marker", "data-smartmail", "data-signatureblock")
# Outlook and Zimbra mark only where the old mail begins.
_REST_IS_OLD = re.compile(r"divrplyfwdmsg|olk_src_body_section|zwchr")
_OLD_MAIL = re.compile(r"yahoo_quoted|moz-forward-container|name=quote\b|reference-message-cont")
# These hold an attribution and blockquotes, and so also any replies written between them.
_HOLDS_QUOTES = re.compile(r"gmail_quote|protonmail_quote|messagereplysection|zmail_extra")
_SIGNATURE = re.compile(r"signature|_mailautosig|__sig_p")
_BEFORE_SIGNATURE = "lineBreakAtBeginningOfSignature"  # Apple's.
_INDENT_ONLY = re.compile(r"border:(none|0)(?!.*border-left)")
_KEEPS_LINES = re.compile(r"white-space:(pre|break-spaces)")
_NO_MARGIN = re.compile(r"mso(normal|plaintext|listparagraph)|margin(-bottom)?:0")
_ATTRIBUTE_READ = 1000
_LINES_IN_CELL = 3  # A cell of one line may have a blank line on each side.


class TextLine(NamedTuple):
    """One line of the page."""

    text: str
    shown: str  # As a text part may have it: with what is struck out, and no list number.
    depth: int = 0  # How many quote elements it is in.
    old: bool = False  # The markup says outright that it is of an older mail.
    signed: bool = False  # It is in a signature.


class _Setting(NamedTuple):
    """What an element passes on to all that it holds."""

    depth: int = 0
    old: bool = False
    signed: bool = False
    struck: bool = False
    keeps_lines: bool = False
    numbering: Numbering | None = None  # Of the innermost list.


def rows_of(html: str) -> list[TextLine]:
    """The lines of the page. The caller must already have cut the HTML to its limits."""
    tree = LexborHTMLParser(_COSTLY.sub(r"\1x-", html))
    page = _Page(tree)
    # A stack, for a page may be nested deeper than Python recurses.
    stack = [page.visit(tree.body, _Setting())] if tree.body else []
    while stack:
        if inner := next(stack[-1], None):
            stack.append(page.visit(*inner))
        else:
            stack.pop()
    page.end_line()
    return page.rows


class _Page:
    """Lays a tree out in rows."""

    def __init__(self, tree: LexborHTMLParser) -> None:
        self.rows: list[TextLine] = []
        self._pieces: list[tuple[str, _Setting]] = []
        self._number_due = ""  # Of the list item that has begun, until its first line ends.
        self._gap_due = self._rest_is_old = False
        self._around_quotes: set[int] = set()
        for quote in tree.css("blockquote"):
            node = quote.parent
            while node and node.mem_id not in self._around_quotes:
                self._around_quotes.add(node.mem_id)
                node = node.parent
        rules = "".join(sheet.text() for sheet in tree.css("style")).lower().split("}")
        selectors = (rule.partition("{")[0] for rule in rules if "line-through" in rule)
        self._struck = {name for one in selectors for name in re.findall(r"\.([\w-]+)", one)}

    def visit(self, node: LexborNode, outer: _Setting) -> Iterator[tuple[LexborNode, _Setting]]:
        """Yields each element within, to be visited before this one goes on."""
        tag = node.tag or ""
        given = {k: (v or "")[:_ATTRIBUTE_READ].lower() for k, v in node.attributes.items()}
        style = "".join(given.get("style", "").split())
        names = " ".join(f"{key}={given[key]}" for key in _NAMING if key in given)
        block = bool(_BLOCK.fullmatch(tag))
        if block:
            self.end_line()
        if tag in _UNSEEN or "display:none" in style:
            return
        if tag == "br":
            self.end_line(even_if_empty=True)
        elif tag == "li" and outer.numbering:
            self._number_due = outer.numbering.next_number(node)
        self._rest_is_old |= bool(_REST_IS_OLD.search(names))
        wrapper = _HOLDS_QUOTES.search(names) and node.mem_id not in self._around_quotes
        old = block and bool(_OLD_MAIL.search(names))
        # The indent button of Gmail and Apple Mail makes a blockquote with no bar beside it.
        barred = tag == "blockquote" and not _INDENT_ONLY.search(style)
        struck = "line-through" in style or self._struck & set(given.get("class", "").split())
        is_quote = old or barred or (block and bool(wrapper or "type=cite" in names))
        setting = _Setting(
            outer.depth + 1 if is_quote else outer.depth,
            outer.old or old,
            outer.signed or bool(_SIGNATURE.search(names)) or "_mailautosig" in style,
            outer.struck or tag in _STRUCK or bool(struck),
            outer.keeps_lines or tag == "pre" or bool(_KEEPS_LINES.search(style)),
            Numbering(node, outer.numbering) if tag in ("ol", "ul") else outer.numbering,
        )
        cell_starts = []
        signature_due = False
        for child in node.iter(include_text=True):
            if child.tag == "-text":
                self._write(child.text_content or "", setting)
            elif child.tag and not child.tag.startswith("-"):
                if child.tag in ("td", "th"):
                    cell_starts.append(len(self.rows))
                yield child, setting._replace(signed=True) if signature_due else setting
                signature_due = child.id == _BEFORE_SIGNATURE
        if block:
            self.end_line()
            self._gap_due |= tag == "p" and not _NO_MARGIN.search(names + style)
        if tag == "li":
            self._number_due = ""
        if len(cell_starts) > 1:
            self._join_cells(cell_starts)

    def _join_cells(self, starts: list[int]) -> None:
        """Makes a table's row one line with tabs between its cells, if each cell is one line."""
        spans = list(pairwise([*starts, len(self.rows)]))
        if any(end - start > _LINES_IN_CELL for start, end in spans):
            return
        cells = [[row for row in self.rows[start:end] if row.shown] for start, end in spans]
        filled = [row for cell in cells for row in cell]
        if len({row.depth for row in filled}) != 1 or any(len(cell) > 1 for cell in cells):
            return
        text = "\t".join(cell[0].text if cell else "" for cell in cells)
        shown = "\t".join(cell[0].shown if cell else "" for cell in cells)
        self.rows[starts[0] :] = [filled[0]._replace(text=text, shown=shown)]
        self._gap_due = False

    def _write(self, text: str, setting: _Setting) -> None:
        if self._rest_is_old:
            setting = setting._replace(depth=setting.depth + 1, old=True)
        for number, piece in enumerate(text.split("\n") if setting.keeps_lines else [text]):
            if number:
                self.end_line(even_if_empty=True)
            if self._pieces or piece.strip(" \t\n"):
                self._pieces.append((piece.replace("\xa0", " "), setting))

    def end_line(self, *, even_if_empty: bool = False) -> None:
        if not (self._pieces or even_if_empty):
            return
        text = _tidy("".join(piece for piece, setting in self._pieces if not setting.struck))
        shown = _tidy("".join(piece for piece, _ in self._pieces))
        if text:
            text, self._number_due = self._number_due + text, ""
        if self._gap_due and shown and self.rows and self.rows[-1].shown:
            self.rows.append(TextLine("", ""))
        first = self._pieces[0][1] if self._pieces else _Setting()
        self.rows.append(TextLine(text, shown, first.depth, first.old, first.signed))
        self._pieces, self._gap_due = [], False


def _tidy(typed: str) -> str:
    return "-- " if typed.lstrip().rstrip("\n") == "-- " else " ".join(typed.split())
