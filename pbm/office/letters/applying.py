"""Applying a player's letter, and answering it."""

from msgspec.structs import replace

from pbm.mail.letter import Letter, read_letter
from pbm.office.book import book_of
from pbm.office.game import Game, derived
from pbm.office.letters.checking import as_letter
from pbm.office.letters.keywords import OF_ANY_GAME
from pbm.office.letters.leftovers import keep_leftovers
from pbm.office.letters.offers import Yes, keep_offer, say_yes, taken_orders
from pbm.office.letters.questions import pass_on
from pbm.office.letters.reading import addressed, reader_for
from pbm.office.letters.requests import grant
from pbm.office.outbox.post import alert, answers_left, post
from pbm.office.prospects import where_he_stands
from pbm.render.receipt import Receipt, receipt_with_taps
from pbm.rules.characters import Character
from pbm.rules.orders import Challenge
from pbm.rules.requests import Join, Status
from pbm.store.letters import LetterState, StoredLetter, Why
from pbm.store.outbox import Kind


def apply_letter(
    game: Game, stored: StoredLetter, letter: Letter, man: Character, month: str
) -> Receipt:
    """A letter that was applied before is read anew for `month`, in place of its first reading."""
    # If it was turned down, an earlier receipt has been unsaid, and he needs another.
    anew = f" {game.now}" if stored.state is LetterState.REJECTED else ""
    again, numbers = stored.state is LetterState.APPLIED, {}
    if again:
        earlier = [entry.order for entry in game.store.entries.take_back(stored.id)]
        numbers = {
            one.whom: one.number for one in earlier if isinstance(one, Challenge) and one.number
        }
    understood = reader_for(game, man, month, stored.arrived).understand(letter, stored.cut)
    receipt, orders = understood.receipt, understood.orders
    if again:
        orders = orders + taken_orders(game, stored, man, month)
        receipt = _less_offers(receipt, game.store.offers.taken(man.id, stored.id))
    if man.alive:
        book_of(game, month).log(man.id, stored.arrived, orders, stored.id, numbers)
    else:
        receipt = _for_one_gone(receipt, man)
    # After his own orders, since they are later than any that were offered.
    yes = say_yes(game, letter, man) if receipt.assent else Yes("")
    if yes.applied and yes.first and not (orders or understood.requests or receipt.offered):
        month = yes.first.month or month

    if man.alive:
        keep_leftovers(game, stored, letter, man, month, receipt)
    stored = replace(stored, state=LetterState.APPLIED, who=man.id, month=month)
    game.store.letters.put(stored)
    game.report(f"Letter {stored.number}, from {man.name}, counts for {month}.")
    left = answers_left(game, man.emails[0]) if man.emails else 0
    asked = [(one, yes.first or stored) for one in yes.requests]
    asked += [] if again else [(one, stored) for one in understood.requests]
    join = next((request for request, _ in asked if isinstance(request, Join)), None)
    if join and (not man.alive or game.settings.game.open):
        waiting = replace(stored, state=LetterState.HELD, why=Why.JOIN, detail=join.name)
        game.store.letters.put(waiting)
        alert(game, "held", letter=waiting)
    answers = [grant(game, request, source, man, answered=left > 0) for request, source in asked]
    # A letter with no sender is the GM's own, who needs no telling.
    if letter.sender and left > 0 and not again and pass_on(game, stored, man, month, orders):
        answers.append(game.printer.line("mail/answers.txt.j2", "passed_on"))
    offerer = stored if receipt.offered else yes.first
    receipt = replace(
        addressed(game, receipt, man, month),
        answers=[yes.passage, *answers] if yes.passage else answers,
        offered=receipt.offered or yes.offered,
        taken_up=yes.applied,
        last_today=left == 1,
    )
    if left > 0:
        only_asks = asked and not (orders or yes.applied)
        if not (only_asks or any(isinstance(request, Status) for request, _ in asked)):
            receipt = replace(receipt, prospects=where_he_stands(game, man.id, month))
        message_id = _answer(game, receipt, f"{stored.digest} {month}{anew}", letter, man)
        if receipt.offered and offerer:
            keep_offer(game, message_id, offerer, receipt.offered)
    return receipt


def _less_offers(receipt: Receipt, taken: list[str]) -> Receipt:
    return replace(receipt, offered=[one for one in receipt.offered if one.text not in taken])


def _for_one_gone(receipt: Receipt, man: Character) -> Receipt:
    """His player may still ask for things, such as a new man."""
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
    """After a change of address it still goes to the old one, but must not vouch for him."""
    after = game.world.characters[man.id]
    mail = receipt_with_taps(game.printer, receipt, after)
    message_id = post(game, mail, Kind.RECEIPT, "receipt", [man], edition=edition, answering=letter)
    if after.emails != man.emails:
        for fellow in game.households.fellows(after):
            game.store.outbox.end_vouchers(fellow.id)
    return message_id


def set_orders(game: Game, who: str, text: str, this_month: bool = False) -> Receipt:
    """Applies orders as if he had sent them now. He gets the receipt."""
    letters, raw = game.store.letters, as_letter(text)
    with game.transaction():
        number, letter = letters.next_number(), read_letter(raw, known=OF_ANY_GAME)
        stored = StoredLetter(
            digest=derived(str(number), text),
            arrived=game.now,
            number=number,
            sender=game.settings.game.gm,
            subject=letter.subject,
        )
        stored = replace(stored, id=letters.keep(stored, raw))
        month = game.month.month if this_month else game.month_for(game.now)
        return apply_letter(game, stored, letter, game.world.characters[who], month)
