"""What a receipt offered, and what a Yes does with it."""

from collections.abc import Sequence

from msgspec import Struct

from pbm.codec import encode
from pbm.mail.letter import Letter
from pbm.office.book import book_of
from pbm.office.game import Game
from pbm.office.letters.booking import Booking, booked
from pbm.office.letters.reading import reader_for
from pbm.office.letters.remarks import is_replaced
from pbm.office.letters.senders import replied_to
from pbm.orders.writer import write_orders
from pbm.render.problems import word_problem
from pbm.render.receipt import Offer
from pbm.rules.characters import Character
from pbm.rules.orders import Order
from pbm.rules.requests import NewAddress, Request
from pbm.store.letters import StoredLetter
from pbm.store.offers import StoredOffer


class Yes(Struct, frozen=True):
    """What came of a Yes."""

    passage: str  # For the receipt.
    first: StoredLetter | None = None  # The letter that the rest belongs to.
    applied: bool = False
    requests: list[Request | Booking] = []  # They have yet to be granted.
    offered: list[Offer] = []  # Anew, since it is not sure that he meant them.


def keep_offer(game: Game, receipt: str, letter: StoredLetter, offered: list[Offer]) -> None:
    assert letter.who
    content = encode({one.text: one.said for one in offered}).decode()
    game.store.offers.put(
        StoredOffer(receipt=receipt, who=letter.who, letter=letter.id, content=content)
    )


def taken_orders(game: Game, letter: StoredLetter, man: Character, month: str) -> list[Order]:
    """What his Yes had added to a letter that is now to count for another month."""
    texts = game.store.offers.taken(man.id, letter.id)
    reading = reader_for(game, man, month, letter.arrived).offering.reread(texts)
    return [read.order for read in reading.orders]


def awaiting_yes(game: Game, men: Sequence[Character]) -> list[str]:
    """What each man's last offer, if it is this month's, would still do."""
    lines = []
    for man in men:
        offer = game.store.offers.latest(man.id) if man.alive else None
        first = game.store.letters.get(offer.letter) if offer and not offer.taken else None
        if offer and first and first.month == game.month.month:
            done = game.store.offers.taken(man.id, first.id)
            said = {text: words for text, words in offer.lines.items() if text not in done}
            offering = reader_for(game, man, game.month.month, first.arrived).offering
            still_open = offering.still_open(said, _later(game, first, man))
            lines += [line for one in still_open for line in one.orders]
    return lines


def say_yes(game: Game, letter: Letter, man: Character) -> Yes:
    """Only a Yes to the very receipt applies anything. Any other is asked whether it meant to."""
    store = game.store
    mail, vouched = replied_to(game, letter)
    while mail and mail.copy_of:
        mail = store.outbox.get(mail.copy_of)
    answered = store.offers.in_receipt(mail.message_id, man.id) if mail else None
    offer = answered or store.offers.latest(man.id)
    first = offer and store.letters.get(offer.letter)
    if not (offer and first and first.month):
        return Yes(_say(game, "nothing"))
    done = store.offers.taken(man.id, first.id)
    lines = {text: said for text, said in offer.lines.items() if text not in done}
    published = first.month < game.month.month
    if not answered:
        reader = reader_for(game, man, max(first.month, game.month.month), first.arrived)
        offered = [] if published else reader.offering.still_open(lines, _later(game, first, man))
        return Yes(_say(game, "elsewhere" if offered else "nothing"), first, offered=offered)
    if not lines:
        return Yes(_say(game, "already"))
    if published:
        return Yes(_say(game, "published", month=first.month, lines=list(lines)))
    store.offers.change(offer.id, taken=True)
    return _apply(game, first, man, list(lines), may_move=man.id in vouched)


def _apply(
    game: Game, first: StoredLetter, man: Character, texts: list[str], *, may_move: bool
) -> Yes:
    """A receipt stops vouching when he moves, so an address that it offered is out of date."""
    assert first.month
    reading = reader_for(game, man, first.month, first.arrived).offering.reread(texts)
    later = _later(game, first, man)
    orders = [read.order for read in reading.orders if man.alive]
    stale = [one for one in orders if is_replaced(one, later)]
    orders = [one for one in orders if one not in stale]
    asked = [one for one in reading.requests if may_move or not isinstance(one.request, NewAddress)]
    book_of(game, first.month).log(man.id, first.arrived, orders, first.id)

    def written(some: list[Order]) -> list[str]:
        return write_orders(some, game.directory, full_names=True)

    standing = {read.line for read in reading.orders if read.order in orders}
    passage = _say(
        game,
        "taken",
        arrived=game.local(first.arrived),
        month=first.month,
        applied=written(orders) + [texts[one.line - 1] for one in asked],
        replaced=written(stale)
        + [texts[one.line - 1] for one in reading.requests if one not in asked],
        refused=[
            (texts[one.line - 1], word_problem(game.printer, one.kind, one.details))
            for one in reading.errors
        ],
        notes=[
            word_problem(game.printer, one.kind, one.details)
            for one in reading.warnings
            if one.line in standing
        ],
    )
    requests = booked([one.request for one in asked], 0)
    return Yes(passage, first, bool(orders or asked), requests)


def _later(game: Game, first: StoredLetter, man: Character) -> list[Order]:
    """His orders since that letter, in the month that it counts for."""
    if not first.month or first.month < game.month.month:
        return []
    entries = book_of(game, first.month).entries
    since = [one for one in entries if one.who == man.id and one.arrived > first.arrived]
    tied = game.store.entries.just_after(first.id, man.id, first.arrived)
    return [one.order for one in (*tied, *since)]


def _say(game: Game, macro: str, **details: object) -> str:
    return game.printer.macro("mail/offers.txt.j2", macro, **details).strip()
