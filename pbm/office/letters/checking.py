"""Reading a letter for its receipt alone."""

import re

from msgspec.structs import replace

from pbm.common.text import decode
from pbm.house_rules import standard_rules
from pbm.mail.letter import Letter, read_letter
from pbm.office.game import Game
from pbm.office.letters.carrying import WORDS
from pbm.office.letters.keywords import OF_ANY_GAME
from pbm.office.letters.reading import Reader, Understanding, addressed, reader_for
from pbm.office.letters.senders import likely_writer, texts_of
from pbm.office.letters.sparring_budget import BudgetedSpar
from pbm.office.letters.writing_to import orders_alone
from pbm.office.passwords import masker
from pbm.office.society.prospects import where_he_stands
from pbm.orders.parsing.post import passages_in
from pbm.render.printer import Printer
from pbm.render.receipt import Receipt
from pbm.rules.orders import tag_of

_MAIL_HEADER = re.compile(rb"(?im)^(?:mime-version|message-id|content-type|received|subject):")


def as_letter(text: str) -> bytes:
    head = b"Subject: Orders entered by the GM\nContent-Type: text/plain; charset=utf-8\n\n"
    return head + text.encode(errors="replace")


def letter_in(data: bytes, name: str = "") -> Letter:
    """The letter in a file, which is a saved mail or bare orders in any encoding."""
    head = re.split(rb"\r?\n\r?\n", data, maxsplit=1)[0]
    is_mail = name.lower().endswith(".eml") or (
        re.search(rb"(?im)^from:.*@", head) and _MAIL_HEADER.search(head)
    )
    return read_letter(data if is_mail else as_letter(decode(data)), known=OF_ANY_GAME)


def check_alone(printer: Printer, letter: Letter) -> Receipt:
    understood = Reader(printer, standard_rules()).understand(letter)
    return _noting_post(printer, letter, _receipt(printer, understood))


def check(game: Game, letter: Letter, who: str | None = None) -> Receipt:
    """The receipt that the letter would get. Nothing is changed.

    If the writer is known, his orders are also vetted against the month.
    """
    return _noting_post(game.printer, letter, _check(game, orders_alone(game, letter), who))


def _noting_post(printer: Printer, letter: Letter, receipt: Receipt) -> Receipt:
    if not any(map(passages_in, texts_of(letter))):
        return receipt
    return replace(receipt, answers=[*receipt.answers, printer.line(WORDS, "only_checked")])


def _check(game: Game, letter: Letter, who: str | None) -> Receipt:
    men, month = game.world.characters, game.month_for(game.now)
    man = men[game.directory.id_of(who)] if who else likely_writer(game, letter)
    if man is None:
        mask = masker(game, men.values())
        reader = Reader(
            game.printer, game.rules, game.directory, None, mask, game.settings.game.keywords
        )
        return _receipt(game.printer, reader.understand(letter))
    understood = reader_for(game, man, month, game.now).understand(letter)
    receipt = addressed(game, _receipt(game.printer, understood), man, month)
    return replace(receipt, prospects=where_he_stands(game, man.id, month, understood.orders))


def _receipt(printer: Printer, understood: Understanding) -> Receipt:
    """The receipt for a letter that is only checked: its requests are named, and not granted."""
    asked = [one.spar if isinstance(one, BudgetedSpar) else one for one in understood.requests]
    answers = [
        printer.macro("mail/answers.txt.j2", "only_checked", kind=tag_of(type(one))).strip()
        for one in asked
    ]
    if understood.receipt.assent:
        answers.append(printer.line("mail/answers.txt.j2", "only_checked", kind="Yes"))
    return replace(understood.receipt, answers=answers)
