"""Applying a player's letter, and answering it."""

from msgspec.structs import replace

from pbm.mail.letter import Letter, read_letter
from pbm.office.book import book_of
from pbm.office.game import Game, derived
from pbm.office.letters.checking import as_letter
from pbm.office.letters.keywords import OF_ANY_GAME
from pbm.office.letters.reading import addressed, reader_for
from pbm.office.letters.requests import grant
from pbm.office.outbox.post import alert, answers_left, post
from pbm.render.receipt import Receipt, receipt_mail
from pbm.rules.characters import Character
from pbm.rules.orders import Challenge
from pbm.rules.requests import Join
from pbm.store.letters import LetterState, StoredLetter, Why
from pbm.store.outbox import Kind


def apply_letter(
    game: Game, stored: StoredLetter, letter: Letter, man: Character, month: str
) -> Receipt:
    """A letter that was applied before is read anew for `month`, in place of its first reading."""
    again, numbers = stored.state is LetterState.APPLIED, {}
    if again:
        earlier = [entry.order for entry in game.store.entries.take_back(stored.id)]
        numbers = {
            one.whom: one.number for one in earlier if isinstance(one, Challenge) and one.number
        }
    reader = reader_for(game, man, month, stored.arrived)
    understood = reader.understand(letter, stored.cut)
    receipt = addressed(game, understood.receipt, man, month)
    if man.alive:
        book_of(game, month).log(man.id, stored.arrived, understood.orders, stored.id, numbers)
    else:
        receipt = replace(
            receipt, gone=man.location, orders=[], understood=[], errors=[], warnings=[]
        )

    stored = replace(stored, state=LetterState.APPLIED, who=man.id, month=month)
    game.store.letters.put(stored)
    game.report(f"Letter {stored.number}, from {man.name}, counts for {month}.")
    left = answers_left(game, man.emails[0]) if man.emails else 0
    requests = [] if again else understood.requests
    join = next((request for request in requests if isinstance(request, Join)), None)
    if join and (not man.alive or game.settings.game.open):
        waiting = replace(stored, state=LetterState.HELD, why=Why.JOIN, detail=join.name)
        game.store.letters.put(waiting)
        alert(game, "held", letter=waiting)
    answers = [grant(game, request, stored, man, answered=left > 0) for request in requests]
    receipt = replace(receipt, answers=answers, last_today=left == 1)
    if left > 0:
        mail = receipt_mail(game.printer, receipt)
        # After a change of address this still goes to the old one, but must not vouch for him.
        post(
            game,
            mail,
            Kind.RECEIPT,
            "receipt",
            [man],
            edition=f"{stored.digest} {month}",
            answering=letter,
        )
        if game.world.characters[man.id].emails != man.emails:
            for fellow in game.households.fellows(game.world.characters[man.id]):
                game.store.outbox.end_vouchers(fellow.id)
    return receipt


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
