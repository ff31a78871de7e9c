"""What a receipt offered, and what a Yes does with it.

The orders that a Yes adds belong to the Yes: they count for its month, and go wherever the GM
sends it. They take their place among the man's other orders as of the first letter.
"""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from pbm.common.codec import encode
from pbm.mail.letter import Letter
from pbm.office.game import Game
from pbm.office.letters.assent import Assent
from pbm.office.letters.reading import reader_for
from pbm.office.letters.remarks import is_replaced
from pbm.office.letters.senders import replied_to
from pbm.office.letters.sparring_budget import BudgetedSpar, with_sparring_budget
from pbm.office.order_book import order_book_of
from pbm.orders.writer import write_orders
from pbm.render.problems import word_problem
from pbm.render.receipt import Offer
from pbm.rules.characters import Character
from pbm.rules.orders import Challenge, Order, Withdraw
from pbm.rules.requests import NewAddress, Request
from pbm.store.asides import Sort
from pbm.store.letters import StoredLetter
from pbm.store.offers import StoredOffer


class Yes(Struct, frozen=True):
    """What came of a Yes."""

    passage: str = ""  # For the receipt.
    first: StoredLetter | None = None  # The letter that was half understood.
    applied: bool = False
    requests: list[Request | BudgetedSpar] = []  # They have yet to be granted.
    offered: list[Offer] = []  # Anew, since it is not sure that he meant them.


def keep_offer(game: Game, receipt: str, letter: StoredLetter, offered: list[Offer]) -> None:
    assert letter.who
    content = encode({one.text: one.said for one in offered}).decode()
    game.store.offers.put(
        StoredOffer(receipt=receipt, who=letter.who, letter=letter.id, content=content)
    )


def taken_orders(game: Game, letter: StoredLetter, man: Character, month: str) -> list[Order]:
    """The offered orders that are logged under this letter, read again for `month`."""
    offers = game.store.offers.of_letter(man.id, letter.id)
    texts = {text: None for one in offers if one.taken and not one.answer for text in one.lines}
    reading = reader_for(game, man, month, letter.arrived).offer_tester.reread(list(texts))
    return [read.order for read in reading.orders]


def open_offers(game: Game, first: StoredLetter) -> list[Offer]:
    """What was offered for a letter and not answered, less what could no longer be done."""
    man = game.world.characters.get(first.who or "")
    if man is None or not first.month or first.month < game.month.month:
        return []
    if not (lines := _untaken(game, game.store.offers.of_letter(man.id, first.id))):
        return []
    tester = reader_for(game, man, first.month, first.arrived).offer_tester
    return tester.still_open(lines, _later(game, first, man, first.month))


def awaiting_yes(game: Game, men: Sequence[Character]) -> list[str]:
    """What a Yes would still do for these men this month."""
    letters = [one for man in men if man.alive for one in _unanswered(game, man)]
    this_months = [one for one in letters if one.month == game.month.month]
    offers = [offer for first in this_months for offer in open_offers(game, first)]
    return list(dict.fromkeys(line for offer in offers for line in offer.orders))


def say_yes(
    game: Game, stored: StoredLetter, letter: Letter, man: Character, assent: Assent
) -> Yes:
    """Applies or drops the offers of the receipt that the letter answers.

    Only a plain Yes to the very receipt applies anything. Any other is asked again.
    """
    store = game.store
    mail, vouched = replied_to(game, letter)
    while mail and mail.copy_of:
        mail = store.outbox.get(mail.copy_of)
    offer = store.offers.in_receipt(mail.message_id, man.id) if mail else None
    first = store.letters.get(offer.letter) if offer else None
    if not (offer and first and first.month):
        return _ask_the_latest_again(game, man) if assent is Assent.PLAIN else Yes()
    if assent is Assent.REFUSED:
        return _drop_offers(game, first) if stored.month == first.month else Yes()
    if not (lines := _untaken(game, [offer])):
        return Yes(_say(game, "already"))
    if first.month < game.month.month:
        return Yes(_say(game, "published", month=first.month, lines=list(lines)))
    if assent is Assent.HEDGED:
        offered = open_offers(game, first)
        return Yes(_say(game, "hedged"), first, offered=offered) if offered else Yes()
    store.offers.change(offer.id, taken=True, answer=stored.id)
    return _apply(game, first, stored, list(lines), may_move=man.id in vouched)


def say_yes_for_him(game: Game, first: StoredLetter) -> Yes:
    """Applies a letter's open offers at the GM's word, as if the letter itself had said Yes."""
    assert first.who
    store, texts = game.store, [one.text for one in open_offers(game, first)]
    offers = store.offers.of_letter(first.who, first.id)
    for offer in offers:
        if _untaken(game, [offer]):
            store.offers.change(offer.id, taken=True)
    may_move = any(first.who in store.outbox.vouched_by(one.receipt) for one in offers)
    return _apply(game, first, first, texts, may_move=may_move)


def _unanswered(game: Game, man: Character) -> list[StoredLetter]:
    """His letters with an offer that was not taken, oldest first."""
    letters = map(game.store.letters.get, game.store.offers.unanswered(man.id))
    return [one for one in letters if one]


def _untaken(game: Game, offers: Sequence[StoredOffer]) -> dict[str, str]:
    """These offers' lines, less those that a Yes has taken from any receipt for the letter."""
    done = game.store.offers.taken(offers[0].who, offers[0].letter) if offers else []
    return {text: said for one in offers for text, said in one.lines.items() if text not in done}


def _drop_offers(game: Game, first: StoredLetter) -> Yes:
    """Forgets a letter's offers after a No, so that neither he nor the GM is asked again."""
    store = game.store
    offers = store.offers.of_letter(str(first.who), first.id)
    if not _untaken(game, offers):
        return Yes()
    for offer in offers:
        if not offer.taken:
            store.offers.remove(offer.id)
    for aside in store.asides.of_letter(first.id, Sort.OFFERED):
        store.asides.drop(aside)
    return Yes(_say(game, "dropped"))


def _ask_the_latest_again(game: Game, man: Character) -> Yes:
    for first in reversed(_unanswered(game, man)):
        if offered := open_offers(game, first):
            return Yes(_say(game, "elsewhere"), first, offered=offered)
    return Yes(_say(game, "nothing"))


def _apply(
    game: Game, first: StoredLetter, answer: StoredLetter, texts: list[str], *, may_move: bool
) -> Yes:
    """Logs the offered orders that he has said Yes to.

    An offered change of address is out of date if he has moved since the receipt.
    """
    assert answer.who and answer.month
    man, month = game.world.characters[answer.who], answer.month
    reading = reader_for(game, man, month, answer.arrived).offer_tester.reread(texts)
    later = _later(game, first, man, month)
    orders = [read.order for read in reading.orders if man.alive]
    stale = [one for one in orders if is_replaced(one, later)]
    orders = [one for one in orders if one not in stale]
    asked = [one for one in reading.requests if may_move or not isinstance(one.request, NewAddress)]
    for order in orders:
        order_book_of(game, month).log(
            man.id, _as_of(game, order, first, answer), [order], answer.id
        )

    def written(some: list[Order]) -> list[str]:
        return write_orders(some, game.directory, full_names=True)

    standing = {read.line for read in reading.orders if read.order in orders}
    if answer is first:
        macro = "taken_by_gm"
    elif month == first.month:
        macro = "taken"
    else:
        macro = "taken_apart"
    passage = _say(
        game,
        macro,
        arrived=game.local(first.arrived),
        month=month,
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
    requests = with_sparring_budget([one.request for one in asked], 0)
    return Yes(passage, first, bool(orders or asked), requests)


def _as_of(game: Game, order: Order, first: StoredLetter, answer: StoredLetter) -> datetime:
    """The time at which an order that a Yes applied counts as having arrived.

    That is the first letter's time, unless it would make a late challenge or withdrawal punctual.
    """
    is_quarrel = isinstance(order, Challenge | Withdraw)
    is_late = answer.arrived > game.month.announcements
    return answer.arrived if is_quarrel and is_late else first.arrived


def _later(game: Game, first: StoredLetter, man: Character, month: str) -> list[Order]:
    """His orders since that letter, in its own month and in the one given."""
    months = sorted({first.month or month, month})
    since = [
        entry
        for name in months
        for entry in game.store.entries.of_month(name)
        if entry.who == man.id and entry.arrived > first.arrived
    ]
    tied = game.store.entries.just_after(first.id, man.id, first.arrived)
    return [one.order for one in (*tied, *since)]


def _say(game: Game, macro: str, **details: object) -> str:
    return game.printer.macro("mail/offers.txt.j2", macro, **details).strip()
