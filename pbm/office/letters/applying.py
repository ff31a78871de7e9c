"""Applying a player's letter, and answering it."""

from msgspec.structs import replace

from pbm.mail.letter import Letter, read_letter
from pbm.office.game import Game, keyed_hash
from pbm.office.letters.assent import Assent, assent_in
from pbm.office.letters.checking import as_letter
from pbm.office.letters.keywords import OF_ANY_GAME
from pbm.office.letters.leftovers import drop_settled, keep_leftovers
from pbm.office.letters.offers import Yes, keep_offer, say_yes, say_yes_for_him, taken_orders
from pbm.office.letters.questions import pass_on
from pbm.office.letters.reading import Understanding, addressed, reader_for
from pbm.office.letters.requests import grant
from pbm.office.letters.senders import post_answered
from pbm.office.letters.sparring_budget import BudgetedSpar
from pbm.office.letters.writing_back import write_back
from pbm.office.letters.writing_to import orders_alone, send_post
from pbm.office.order_book import order_book_of
from pbm.office.outbox.post import alert, answers_left, post
from pbm.office.society.prospects import where_he_stands
from pbm.render.mails import write_mail
from pbm.render.receipt import Receipt, receipt_with_buttons
from pbm.rules.characters import Character
from pbm.rules.orders import Challenge
from pbm.rules.requests import Join, Request, Retire, Status
from pbm.store.letters import LetterState, StoredLetter, Why
from pbm.store.outbox import Kind

_ANSWERS = "mail/answers.txt.j2"


def apply_letter(
    game: Game, stored: StoredLetter, letter: Letter, man: Character, month: str
) -> Receipt:
    """Logs the letter's orders for `month`, grants its requests, and queues the receipt.

    A letter that was applied before is read anew for `month`, in place of its first reading.
    """
    if answered := post_answered(game, letter):
        write_back(game, stored, letter, man, answered)
        return Receipt(orders=[], understood=[], errors=[], warnings=[], ignored=[], unread=[])
    posted = send_post(game, stored, letter, man)
    letter = orders_alone(game, letter)
    edition = _edition_of_receipt(game, stored, man, month)
    again = stored.state is LetterState.APPLIED
    # A dead man's player has had his requests granted, and his notes passed on.
    answered_before = again or bool(stored.newcomer and stored.month)
    numbers = _forget_reading(game, stored, man) if again else {}
    stored = replace(stored, state=LetterState.APPLIED, who=man.id, month=month)
    understood = understand(game, stored, letter, man, month)
    receipt, orders = understood.receipt, understood.orders
    if again:
        orders = orders + taken_orders(game, stored, man, month)
        receipt = _less_offers(receipt, game.store.offers.taken(man.id, stored.id))
    assent = assent_in(letter, receipt, man)
    if man.alive:
        order_book_of(game, month).log(man.id, stored.arrived, orders, stored.id, numbers)
    else:
        receipt = _without_orders(receipt, man)
    # After his own orders, since they are later than any that were offered.
    yes = Yes() if assent is Assent.NONE else say_yes(game, stored, letter, man, assent)

    if man.alive:
        keep_leftovers(game, stored, letter, man, month, receipt)
    game.store.letters.put(stored)
    game.report(f"Letter {stored.number}, from {man.name}, counts for {month}.")
    left = answers_left(game, man.emails[0]) if man.emails else 0
    asked = [*yes.requests, *understood.requests]
    if answered_before:  # Only a retirement belongs to a month, and so moves with the letter.
        asked = [one for one in asked if again and isinstance(one, Retire)]
    answers = _grant_all(game, asked, stored, man, answered=left > 0)
    asks_for_a_second = man.alive and any(isinstance(one, Join) for one in asked)
    if orders and asks_for_a_second and game.settings.game.open:
        answers.append(game.printer.line(_ANSWERS, "not_for_the_new_man", name=man.name))
    # A letter with no sender is the GM's own, who needs no telling.
    to_pass_on = letter.sender and left > 0 and not answered_before
    if to_pass_on and pass_on(game, stored, man, month, orders):
        answers.append(game.printer.line(_ANSWERS, "passed_on"))
    answers += posted.answers
    offerer = stored if receipt.offered else yes.first
    new_offers = {one.text for one in receipt.offered}
    receipt = replace(
        addressed(game, receipt, man, month),
        answers=[yes.passage, *answers] if yes.passage else answers,
        offered=[one for one in yes.offered if one.text not in new_offers] + receipt.offered,
        errors=[*receipt.errors, *posted.errors],
        taken_up=yes.applied,
        last_today=left == 1,
    )
    if left > 0:
        only_asks = (asked or posted.answers or posted.errors) and not (orders or yes.applied)
        if not (game.ended or only_asks or any(isinstance(request, Status) for request in asked)):
            receipt = replace(receipt, prospects=where_he_stands(game, man.id, month))
        message_id = _answer(game, receipt, edition, letter, man)
        if receipt.offered and offerer:
            keep_offer(game, message_id, offerer, receipt.offered)
    return receipt


def understand(
    game: Game, stored: StoredLetter, letter: Letter, man: Character, month: str
) -> Understanding:
    reader = reader_for(game, man, month, stored.arrived)
    return replace(reader, joined=stored.newcomer == man.id).understand(letter, stored.cut)


def apply_offers(game: Game, stored: StoredLetter) -> None:
    """Applies what a receipt offered, at the GM's word, and tells the player."""
    man, yes = game.world.characters[str(stored.who)], say_yes_for_him(game, stored)
    answers = [yes.passage, *_grant_all(game, yes.requests, stored, man, answered=True)]
    drop_settled(game, man, game.month.month, [])
    game.report(f"The GM said Yes to what was offered for letter {stored.number}.")
    if man.emails:
        mail = write_mail(
            game.printer, "mail/offer_accepted", man=man, month=stored.month, answers=answers
        )
        post(game, mail, Kind.NOTICE, "offer accepted", [man], edition=stored.digest)
        _end_vouchers_if_moved(game, man)


def _edition_of_receipt(game: Game, stored: StoredLetter, man: Character, month: str) -> str:
    """The name that tells this receipt from any that the same letter has had before."""
    edition = f"{stored.digest} {month}"
    if stored.state is LetterState.REJECTED:  # He was told that the earlier one no longer holds.
        edition += f" {game.now}"
    if stored.newcomer:  # His player may have had a receipt for it already, as another man.
        edition += f" {man.id}"
    return edition


def _forget_reading(game: Game, stored: StoredLetter, man: Character) -> dict[str, int]:
    """Undoes an earlier reading of the letter.

    Returns the numbers that its challenges had, by the man challenged.
    """
    game.store.offers.release(man.id, stored.id)
    earlier = [entry.order for entry in game.store.entries.take_back(stored.id)]
    return {one.whom: one.number for one in earlier if isinstance(one, Challenge) and one.number}


def _grant_all(
    game: Game,
    asked: list[Request | BudgetedSpar],
    stored: StoredLetter,
    man: Character,
    *,
    answered: bool,
) -> list[str]:
    """Grants each request, and returns the receipt's passage for each.

    A wish to join also holds the letter for the GM.
    """
    join = next((request for request in asked if isinstance(request, Join)), None)
    if join and (not man.alive or game.settings.game.open):
        waiting = replace(stored, state=LetterState.HELD, why=Why.JOIN, detail=join.name)
        game.store.letters.put(waiting)
        alert(game, "held", naming=[waiting], letter=waiting)
    return [grant(game, request, stored, man, answered=answered) for request in asked]


def _less_offers(receipt: Receipt, taken: list[str]) -> Receipt:
    return replace(receipt, offered=[one for one in receipt.offered if one.text not in taken])


def _without_orders(receipt: Receipt, man: Character) -> Receipt:
    """The receipt for a dead or retired man, without anything about orders.

    His player may still ask for things, such as a new man.
    """
    offered = [one for one in receipt.offered if one.is_request]
    return replace(
        receipt,
        gone=man.location,
        orders=[],
        understood=[],
        errors=[],
        warnings=[],
        offered=offered,
    )


def _answer(game: Game, receipt: Receipt, edition: str, letter: Letter, man: Character) -> str:
    mail = receipt_with_buttons(game.printer, receipt, game.world.characters[man.id])
    message_id = post(game, mail, Kind.RECEIPT, "receipt", [man], edition=edition, answering=letter)
    _end_vouchers_if_moved(game, man)
    return message_id


def _end_vouchers_if_moved(game: Game, man: Character) -> None:
    """If his address has changed, stops replies to earlier mail from proving who he is.

    This includes the answer to the change itself, which goes to the old address.
    """
    after = game.world.characters[man.id]
    if after.emails != man.emails:
        for fellow in game.households.fellows(after):
            game.store.outbox.end_vouchers(fellow.id)


def set_orders(game: Game, who: str, text: str, this_month: bool = False) -> Receipt:
    """Applies orders as if he had sent them now. He gets the receipt."""
    letters, raw = game.store.letters, as_letter(text)
    with game.transaction():
        number, letter = letters.next_number(), read_letter(raw, known=OF_ANY_GAME)
        stored = StoredLetter(
            digest=keyed_hash(str(number), text),
            arrived=game.now,
            number=number,
            sender=game.settings.game.gm,
            subject=letter.subject,
        )
        stored = replace(stored, id=letters.keep(stored, raw))
        month = game.month.month if this_month else game.month_for(game.now)
        return apply_letter(game, stored, letter, game.world.characters[who], month)
