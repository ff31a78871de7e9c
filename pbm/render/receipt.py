"""The answer to a letter: how it was understood."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from datetime import datetime
from itertools import accumulate, islice

from msgspec import Struct
from msgspec.structs import replace

from pbm.render.buttons import Inset, as_html, form_button, with_html, yes_button
from pbm.render.mails import write_mail
from pbm.render.pages import Diary, Mail
from pbm.render.printer import Printer
from pbm.render.problems import word_problem
from pbm.rules.characters import Character

Paint = Callable[[str, str], str]  # Given the part of the receipt, and some of its text.

# The most that a receipt shows of each part: remarks or lines, and their characters.
_REMARKS = 50, 20_000
_UNDERSTOOD = 1_000, 40_000
_ANSWER = 1_000, 20_000  # Each. Only the guide, his status and five trials can be long.


class Remark(Struct, frozen=True):
    line: int  # 0 if it is about the whole letter.
    text: str
    message: str
    source: str = ""  # The attachment that the line is in.
    # What a warning is, if it is no doubt about the reading: an "offer", or a "note" on an order
    # that was understood. A line that was not read may be a "courtesy".
    sort: str = ""
    dropped: bool = False  # It warns that nothing came of the line.


class Offer(Struct, frozen=True, kw_only=True):
    """What he likely meant. A Yes applies it."""

    line: int = 0  # 0 if it is from an earlier letter.
    source: str = ""
    said: str
    text: str  # In the taught form, to be read again.
    doubt: str = ""  # His words that put it in doubt, if they are not its own.
    orders: list[str]
    understood: list[str]
    is_request: bool = False


class Receipt(Struct, frozen=True, kw_only=True):
    orders: list[str]
    understood: list[str]  # The same, with men named in full.
    errors: list[Remark]
    warnings: list[Remark]
    ignored: list[Remark]
    unread: list[str]  # Attachments.
    said: dict[str, str] = {}  # His own words for a line of `understood`, where they differ.
    asked: dict[str, str] = {}  # Likewise for each request, by its kind.
    offered: list[Offer] = []
    keywords: list[str] = []  # Those of the GM's own that he used.
    assent: bool = False  # He says Yes to an earlier receipt,
    taken_up: bool = False  # and that has changed something.
    doubted: bool = False  # Some sentence was only partly understood, or was taken back.
    # The rest is known only in a game.
    name: str = ""
    month: str = ""
    diary: Diary | None = None
    now: datetime | None = None
    paused: bool = False
    gone: str = ""  # "dead" or "retired".
    answers: list[str] = []  # To what he asked for besides.
    prospects: str = ""  # Where he stands, in a game with society.
    last_today: bool = False
    # Those left out of a mail, for its length.
    more_errors: int = 0
    more_warnings: int = 0


def receipt_mail(printer: Printer, receipt: Receipt, paint: Paint = lambda _, text: text) -> Mail:
    offer = _offer(printer, receipt)
    mail = write_mail(
        printer, "mail/receipt", receipt=_abridged(printer, receipt), offer=offer, paint=paint
    )
    if offer not in mail.text:  # The GM has cut it from his copy, but nobody may say Yes unseen.
        return replace(mail, text=f"{mail.text}\n{offer}\n")
    return mail


def receipt_with_buttons(printer: Printer, receipt: Receipt, man: Character) -> Mail:
    """`man` is as the letter has left him."""
    insets = []
    if offer := _offer(printer, receipt):
        insets.append(Inset(offer, as_html(offer) + yes_button(printer)))
    if man.alive:
        insets.append(Inset("", form_button(printer, None, not man.in_paris)))
    return with_html(printer, receipt_mail(printer, receipt), insets)


def _offer(printer: Printer, receipt: Receipt) -> str:
    if not receipt.offered:
        return ""
    return printer.macro("mail/offers.txt.j2", "offer", offered=receipt.offered).strip()


def _abridged(printer: Printer, receipt: Receipt) -> Receipt:
    """The receipt cut down to the length of a mail.

    The note of what was cut goes inside each part, so that a GM's own template prints it too.
    """

    def more(macro: str, count: int) -> list[str]:
        return [word_problem(printer, f"limits.{macro}", {"count": count})] if count else []

    def remarks(some: list[Remark], macro: str) -> list[Remark]:
        shown = some[: _fitting((one.source + one.text + one.message for one in some), *_REMARKS)]
        for note in more(macro, len(some) - len(shown)):
            shown[-1] = replace(shown[-1], message=f"{shown[-1].message}\n\n{note}")
        return shown

    def lines(some: list[str], macro: str, most: int, characters: int) -> list[str]:
        shown = some[: _fitting(some, most, characters)]
        return shown + more(macro, len(some) - len(shown))

    errors = remarks(receipt.errors, "more_errors")
    warnings = remarks(receipt.warnings, "more_warnings")
    answers = (lines(one.split("\n"), "more_lines", *_ANSWER) for one in receipt.answers)
    said = list(receipt.said.items())
    return replace(
        receipt,
        said=dict(said[: _fitting(receipt.said.values(), *_UNDERSTOOD)]),
        orders=lines(receipt.orders, "more_understood", *_UNDERSTOOD),
        understood=lines(receipt.understood, "more_understood", *_UNDERSTOOD),
        errors=errors,
        warnings=warnings,
        answers=["\n".join(one) for one in answers],
        more_errors=len(receipt.errors) - len(errors),
        more_warnings=len(receipt.warnings) - len(warnings),
    )


def _fitting(texts: Iterable[str], most: int, characters: int) -> int:
    """How many of the texts fit within both limits. The first always does."""
    lengths_so_far = list(accumulate(len(text) for text in islice(texts, most)))
    return max(1, bisect_right(lengths_so_far, characters))


def receipt_json(receipt: Receipt) -> dict[str, object]:
    return {
        "orders": receipt.orders,
        "errors": [_remark_json(one) for one in receipt.errors],
        "warnings": [_remark_json(one) for one in receipt.warnings],
        "ignored": [_remark_json(one) for one in receipt.ignored],
        "offered": [line for one in receipt.offered for line in one.orders],
    }


def _remark_json(remark: Remark) -> dict[str, object]:
    fields: dict[str, object] = {"line": remark.line, "text": remark.text}
    if remark.message:
        fields["message"] = remark.message
    if remark.source:
        fields["attachment"] = remark.source
    return fields
