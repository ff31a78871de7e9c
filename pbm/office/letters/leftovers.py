"""Keeping for the GM whatever a player's letter said that the game made nothing of."""

import re
from collections.abc import Iterator

from msgspec import Struct

from pbm.common.text import fold
from pbm.mail.letter import Letter
from pbm.office.game import Game
from pbm.office.passwords import masker
from pbm.orders import limits
from pbm.orders.faults import clipped
from pbm.orders.layout.lines import printable
from pbm.orders.parsing.wrapping import joined
from pbm.orders.reader import hide_passwords
from pbm.render.receipt import Receipt, Remark
from pbm.rules.characters import Character
from pbm.store.asides import LEFT_OVER, Aside, Sort
from pbm.store.letters import StoredLetter

_LINES, _CHARACTERS = 30, 6_000  # Kept of one man's letters in a month.
_FORMALITY = re.compile(
    r"((here|these|below|attached) (are|is) |here's |please find )?(my |the |\w+'s )?"
    r"((?!no )\w+ )?orders( for [\w']+( \w+)?)?( below| attached| follow| are below)?"
    r"|(my )?password( is|:)? \*+|on .{1,120} wrote|that's (all|it)( for (now|this month))?"
)


class _Passage(Struct):
    """A line that was left over, with any lines that it was wrapped onto."""

    sort: Sort
    place: tuple[str, int]  # The attachment's name, if it is in one, and its first line.
    text: str


def keep_leftovers(
    game: Game, stored: StoredLetter, letter: Letter, man: Character, month: str, receipt: Receipt
) -> None:
    """Stores for the GM the lines that the game made nothing of, up to a limit for each man."""
    asides = game.store.asides
    for old in asides.of_letter(stored.id, *LEFT_OVER):  # It may have counted for another month.
        asides.drop(old)
    drop_settled(game, man, month, receipt.orders)
    found = list(_leftovers(game, letter, man, receipt))
    if not found:
        return
    kept, mask = [one.text for one in asides.of_man(month, man.id, *LEFT_OVER)], masker(game)
    for sort, said in found:
        if full := len(kept) >= _LINES or sum(map(len, kept)) >= _CHARACTERS:
            sort, said = Sort.UNREAD, _say(game, "more_in_letter", number=stored.number)
        if (text := mask(said)) not in kept:
            asides.add(Aside(month=month, who=man.id, letter=stored.id, sort=sort, text=text))
            kept.append(text)
        if full:
            break


def drop_settled(game: Game, man: Character, month: str, orders: list[str]) -> None:
    """Forgets the lines that a Yes has settled, or that these orders replace."""
    asides, given = game.store.asides, {_label(line) for line in orders}
    for old in asides.of_man(month, man.id, Sort.REFUSED, Sort.OFFERED):
        if _is_settled(game, old, given):
            asides.drop(old)


def _say(game: Game, macro: str, **details: object) -> str:
    return game.printer.line("gm/unjudged.txt.j2", macro, **details)


def _label(line: str) -> str:
    return fold(re.split(":| - ", line)[0])


def _is_settled(game: Game, old: Aside, given: set[str]) -> bool:
    """Whether he has since said Yes to it, or has now given an order with the same label."""
    offers = game.store.offers.of_letter(old.who, old.letter) if old.sort is Sort.OFFERED else []
    return _label(old.text) in given or any(
        offer.taken or _label(text) in given
        for offer in offers
        for text, said in offer.lines.items()
        if said == old.text
    )


def _leftovers(
    game: Game, letter: Letter, man: Character, receipt: Receipt
) -> Iterator[tuple[Sort, str]]:
    """The lines that the game made nothing of, in order, with wrapped sentences joined again."""
    refused = {(one.source, one.line): one for one in receipt.errors if one.text}
    unread = {(one.source, one.line): one for one in receipt.warnings if one.dropped and one.text}
    unread |= {(one.source, one.line): one for one in receipt.ignored if not one.sort}
    lines = [(one, Sort.REFUSED) for one in refused.values()]
    lines += [(one, Sort.UNREAD) for place, one in unread.items() if place not in refused]
    lines.sort(key=lambda pair: (pair[0].source, pair[0].line))
    typed = hide_passwords(letter.body.own).split("\n") if lines else []
    passages: list[_Passage] = []
    above: Remark | None = None
    for one, sort in lines:
        text = _whole(one, typed)
        if above and sort is Sort.UNREAD and _runs_on(above, one):
            passages[-1].text = joined(passages[-1].text, text)
        else:
            passages.append(_Passage(sort, (one.source, one.line), text))
        above = one
    queried = {(one.source, one.line) for one in (*receipt.errors, *receipt.warnings)}
    for passage in passages:
        is_slight = _is_one_word(passage.text) and passage.place not in queried
        if not (is_slight or _is_formality(passage.text, man)):
            yield passage.sort, clipped(passage.text, limits.ORDER)
    for offer in receipt.offered:
        yield Sort.OFFERED, offer.said
    for name in receipt.unread:
        yield Sort.UNREAD, _say(game, "attachment", name=name)


def _whole(remark: Remark, typed: list[str]) -> str:
    """The line as the player typed it, since a receipt repeats only the start of a long one."""
    line = "" if remark.source else "".join(typed[remark.line - 1 : remark.line])
    is_cut = len(remark.text) >= limits.ECHO - 3 and len(line) > limits.ECHO
    line = line[max(line.find(remark.text[:20]), 0) :]  # An order may stand before it.
    return " ".join(printable(line[: 2 * limits.ORDER] if is_cut else remark.text).split())


def _runs_on(above: Remark, below: Remark) -> bool:
    if (above.source, above.line + 1) != (below.source, below.line):
        return False
    wrapped = len(above.text) > limits.LONG_LINE and above.text[-1] not in ".!?"
    return above.text.endswith("-") or (wrapped and ":" not in below.text)


def _is_one_word(text: str) -> bool:
    """Such as "OK", or a name. A number does not count."""
    return len(text.split()) == 1 and not any(map(str.isdigit, text))


def _is_formality(text: str, man: Character) -> bool:
    """Whether the text is a mere formality.

    Such are his name or password alone, a quote's heading, and "Here are my orders for April".
    """
    words = fold(text).strip(" .,:!-~")
    signed = set(words.split()) <= {fold(man.id), *fold(man.name).split()}
    return signed or bool(_FORMALITY.fullmatch(words))
