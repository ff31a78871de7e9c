"""The one mail that holds a password."""

from pbm.common.errors import PbmError
from pbm.office.batches import welcome_batch
from pbm.office.game import Game, State
from pbm.office.letters.newcomers import apply_first_letters
from pbm.office.order_book import order_book_of
from pbm.office.outbox.post import post
from pbm.office.passwords import address_of, issue_password
from pbm.office.roster.next_month import men_to_be
from pbm.office.society.prospects import paris_of, prospects_of
from pbm.orders.writer import write_orders
from pbm.render.buttons import Inset, as_html, first_letter_button, with_html
from pbm.render.court import heirs
from pbm.render.links import site_links
from pbm.render.mails import write_mail
from pbm.render.pages import Mail
from pbm.render.private.report import sheet_text
from pbm.render.prospects import prospects_text
from pbm.rules.characters import Character
from pbm.rules.society.first_letter import first_letter, regimental_sword
from pbm.store.mail_texts import SECRET
from pbm.store.outbox import Kind


def welcome(game: Game) -> None:
    """Queues a welcome, with his password, for each player who has not had his."""
    world = game.world
    with game.transaction():
        to_be = men_to_be(game)
        for account in game.store.accounts.unwelcomed():
            man = world.characters.get(account.who)
            if man is None:  # He was imported during review, and comes with the next month.
                continue
            if address_of(man) != account.address == address_of(to_be[man.id]):
                continue  # His new address takes effect only with the next month.
            game.store.accounts.change(man.id, unsent=None)
            if not (man.alive and man.emails):
                continue
            mail = _welcome_mail(game, man)
            batch = welcome_batch(man.id)
            post(
                game, mail, Kind.WELCOME, batch, [man], edition=account.salt, secret=account.unsent
            )
            game.report(f"Welcomed {man.name}.")
        apply_first_letters(game)


def _welcome_mail(game: Game, man: Character) -> Mail:
    """His welcome, with SECRET in place of the password. Its button has a token instead."""
    world, diary = game.world, game.diary if game.state in (State.OPEN, State.ENDED) else None
    first_month = _first_month(game, man)
    several = sum(one.alive for one in game.households.at(man.emails[0])) > 1
    letter = game.printer.render(
        "mail/first_letter.txt.j2", man=man, several=several, rules=game.rules, **first_month
    ).strip()
    links = site_links(game.printer, [man])
    mail = write_mail(
        game.printer,
        "mail/welcome",
        man=man,
        password=SECRET,
        diary=diary,
        sheet=sheet_text(game.printer, man, world, game.rules),
        rules=game.rules,
        letter=letter,
        links=links.text,
        inheritance=heirs.welcome(game.printer, man, world),
        others=[one for one in world.living if one.id != man.id],
        **first_month,
    )
    button = first_letter_button(game.printer, letter.splitlines())
    return with_html(
        game.printer, mail, [Inset(letter, button + as_html(letter)), Inset(links.text, links.html)]
    )


def _first_month(game: Game, man: Character) -> dict[str, object]:
    """The welcome's suggested first letter and its forecast. Both are empty without society."""
    if not game.rules.society.enabled:
        return {"first_letter": [], "prospects": ""}
    orders = first_letter(paris_of(game), man, order_book_of(game).orders(man.id))
    told = prospects_of(game, man.id, orders, "sample")
    assert told
    return {
        "first_letter": [line for one in orders for line in write_orders([one], game.directory)],
        "regimental_sword": regimental_sword(man, orders, game.rules),
        "prospects": prospects_text(game.printer, told),
    }


def renew_password(game: Game, who: str) -> None:
    with game.transaction():
        man = game.world.characters[who]
        if not (man.alive and man.emails):
            raise PbmError(
                f"{man.name} is dead, retired or has no address, so he needs no password."
            )
        issue_password(game, man)
        game.report(f"{man.name} has a new password.")
